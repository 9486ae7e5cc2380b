"""What is the same on every route: errors, paging, ETags, idempotency and rate limits."""

import threading
from datetime import timedelta

import pytest
from django.core.cache import caches
from django.db import connection
from django.db.models import F
from django.utils import timezone

from aftermath.api.models import Allowance, Receipt
from aftermath.api.routes import state
from campaigns.models import Campaign
from tests.aftermath.api.club import Caller, Club

FOUNDING = {"command": "found-gang", "name": "Rust Dogs", "faction": "raiders"}
NEW = {"name": "Second", "ruleset": "wasteland"}


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code", "field"),
    [
        ("POST", "commands/", b"{", 400, "invalid", ""),
        ("POST", "commands/", b"\xff\xfe", 400, "invalid", ""),
        ("POST", "commands/", b'{"command": "\\ud800"}', 400, "invalid", ""),
        pytest.param("POST", "commands/", b"[" * 100_000, 400, "invalid", "", id="deep"),
        pytest.param("POST", "commands/", b" " * 3_000_000, 413, "too-large", "", id="huge"),
        ("POST", "commands/", [], 400, "invalid", ""),
        ("POST", "commands/", None, 400, "invalid", "command"),
        ("POST", "commands/", {"command": "cheat"}, 400, "invalid", "command"),
        ("POST", "commands/", FOUNDING | {"name": "a\0b"}, 400, "invalid", ""),
        ("POST", "commands/", FOUNDING | {"faction": "elves"}, 422, "refused", "faction"),
        ("POST", "prompts/1-1/", {"dice": ["six"]}, 400, "invalid", "dice"),
        ("POST", "prompts/1-1/", {}, 409, "stale", ""),
        ("POST", "/campaigns/", {"name": "No game"}, 400, "invalid", "ruleset"),
        ("POST", "/campaigns/", NEW | {"ruleset": "chess"}, 400, "invalid", "ruleset"),
        ("POST", "/campaigns/", NEW | {"owner": 1}, 400, "invalid", "owner"),
        ("POST", "/campaigns/", NEW | {"name": " "}, 422, "refused", "name"),
        ("GET", "ledger/?limit=0", None, 400, "invalid", "limit"),
        ("GET", "ledger/?after=99999999999999999999", None, 400, "invalid", "after"),
        ("GET", "gangs/9/", None, 404, "not-found", ""),
        ("GET", "/campaigns/99999999999999999999/", None, 404, "not-found", ""),
        ("GET", "/rulesets/chess/", None, 404, "not-found", ""),
        ("DELETE", "map/", None, 405, "method-not-allowed", ""),
    ],
)
def test_bad_input_gets_the_one_error_shape_and_changes_nothing(
    club, method, path, body, status, code, field
):
    before = club.version
    response = club.player.send(method, path, body)
    error = response.json()
    assert (response.status_code, error.pop("code"), error.pop("field")) == (status, code, field)
    assert list(error) == ["message"]
    assert club.version == before


def test_a_backslash_before_u0000_is_only_text(club):
    club.player.post("commands/", FOUNDING | {"name": "\\u0000"})
    assert club.player.get("gangs/1/")["gang"]["name"] == "\\u0000"


def test_a_form_is_not_json(club):
    response = club.player.client.post("/api/v1/campaigns/", NEW)
    assert (response.status_code, response.json()["code"]) == (415, "not-json")


def test_a_fault_of_ours_is_logged_and_gives_nothing_away(club, monkeypatch, caplog):
    monkeypatch.setattr(state, "gang_summaries", lambda access: {}["hush"])
    response = club.player.send("GET", "gangs/")
    assert (response.status_code, response.json()["code"]) == (500, "server-error")
    assert b"hush" not in response.content
    assert "hush" in caplog.text


def test_a_browser_needs_its_csrf_token_to_change_anything(club):
    browser = Caller(club.campaign)
    browser.client.force_login(club.users["player"])
    assert browser.get("/me/") == {"name": "player", "token": None, "may_start_campaigns": True}
    assert browser.error("POST", "commands/", FOUNDING) == (403, "forbidden")
    browser.send("GET", "/docs/")
    browser.post("commands/", FOUNDING, X_CSRFToken=browser.client.cookies["csrftoken"].value)


def test_paging_gives_each_entry_once_while_more_are_made(club):
    club.start()
    numbers, path = [], "ledger/?limit=7"
    while path:
        page = club.organizer.get(path)
        numbers += [entry["number"] for entry in page["results"]]
        if len(numbers) == 7:
            club.player.give("go-away")
        path = page["next"] and page["next"].removeprefix("http://testserver/api/v1")
    assert numbers == list(range(1, club.version + 1))
    assert club.organizer.get(f"ledger/?after={club.version}") == {"results": [], "next": None}


def test_campaigns_page_by_id(club):
    second = club.player.post("/campaigns/", NEW)["id"]
    first = club.player.get("/campaigns/?limit=1")
    assert [each["id"] for each in first["results"]] == [club.campaign.pk]
    rest = club.player.get(first["next"].removeprefix("http://testserver/api/v1"))
    assert ([each["id"] for each in rest["results"]], rest["next"]) == ([second], None)


@pytest.mark.parametrize("encoding", ["identity", "gzip"])
def test_an_etag_holds_until_something_changes(club, encoding):
    etag = club.player.send("GET", "gangs/", Accept_Encoding=encoding)["ETag"]
    unchanged = club.player.send("GET", "gangs/", If_None_Match=etag)
    assert (unchanged.status_code, unchanged.content) == (304, b"")
    assert "private" in unchanged["Cache-Control"]
    club.rival.post("commands/", FOUNDING)
    assert club.player.send("GET", "gangs/", If_None_Match=etag).status_code == 200


def test_a_command_sent_twice_is_given_once(club):
    first = club.player.post("commands/", FOUNDING, Idempotency_Key="k")
    assert club.player.post("commands/", dict(reversed(FOUNDING.items())), Idempotency_Key="k") == first
    assert club.version == first["entry"]["number"]
    other = FOUNDING | {"name": "Others"}
    assert club.player.error("POST", "commands/", other, Idempotency_Key="k") == (422, "key-reused")
    assert club.rival.post("commands/", other, Idempotency_Key="k")["entry"]["by"] == "rival"


def test_any_other_post_sent_twice_is_done_once(club):
    first = club.player.post("/campaigns/", NEW, Idempotency_Key="k")
    again = club.player.send("POST", "/campaigns/", NEW, Idempotency_Key="k")
    assert (again.status_code, again.json()) == (201, first)
    assert (
        club.player.error("POST", "/campaigns/", NEW | {"play": True}, Idempotency_Key="k")[1] == "key-reused"
    )
    assert Campaign.objects.count() == 2
    assert club.rival.post("/campaigns/", NEW, Idempotency_Key="k")["id"] != first["id"]

    Receipt.objects.update(created=F("created") - timedelta(hours=25))
    assert club.player.post("/campaigns/", NEW, Idempotency_Key="k")["id"] != first["id"]


def test_a_refusal_does_not_spend_its_key(club):
    assert club.player.error("POST", "/campaigns/", NEW | {"name": " "}, Idempotency_Key="k")[1] == "refused"
    assert club.player.post("/campaigns/", NEW, Idempotency_Key="k")["name"] == "Second"


@pytest.mark.parametrize("key", ["two words", "k" * 201, "é"])
def test_a_key_that_cannot_be_stored_is_refused(club, key):
    assert club.player.error("POST", "commands/", FOUNDING, Idempotency_Key=key) == (400, "invalid")


@pytest.mark.parametrize(("path", "body"), [("/campaigns/", NEW), ("commands/", FOUNDING)])
def test_twins_that_arrive_together_get_one_reply(transactional_db, path, body):
    club, replies, together = Club(), [], threading.Barrier(4)

    def send():
        together.wait()
        replies.append(Caller(club.campaign, club.player.token).send("POST", path, body, Idempotency_Key="k"))
        connection.close()

    threads = [threading.Thread(target=send) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [reply.status_code < 300 for reply in replies] == [True] * 4
    assert [reply.json() for reply in replies] == [replies[0].json()] * 4


def test_the_rate_limit_is_for_a_user_whatever_their_tokens(club, settings):
    settings.API_REQUESTS_A_MINUTE = 3
    for _ in range(3):
        club.player.get("/me/")
    refused = club.caller("player").send("GET", "/me/")
    assert (refused.status_code, refused.json()["code"]) == (429, "rate-limited")
    assert 1 <= int(refused["Retry-After"]) <= 60
    assert club.rival.get("/me/")["name"] == "rival"


def test_a_stranger_cannot_shake_off_the_rate_limit_with_a_header(club, settings):
    settings.API_REQUESTS_A_MINUTE = 2
    replies = [club.anonymous.send("GET", "/rulesets/", X_Forwarded_For=f"192.0.2.{n}") for n in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]


def test_processes_share_one_allowance_and_most_requests_write_nothing(club, settings):
    settings.API_REQUESTS_A_MINUTE, statuses = 180, []
    for _process in range(70):
        caches["rates"].clear()
        statuses += [club.player.send("GET", "/me/").status_code for _ in range(3)]
    assert statuses == [200] * 180 + [429] * 30

    club.rival.get("/me/")
    club.rival.get("/me/")
    assert Allowance.objects.get(caller=club.users["rival"].pk).drawn == 3
    Allowance.objects.update(ends=timezone.now())
    caches["rates"].clear()
    assert club.player.send("GET", "/me/").status_code == 200
