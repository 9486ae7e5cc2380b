"""Drafts, the preview and share links, through the pages and the API."""

import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from factions.models.drafts import Draft
from factions.rosters import saving
from rules.games.registry import IDS
from tests.aftermath.api.club import Club
from tests.factions.rosters.sheets import SHEETS
from tests.rules.kit.rosters.files import PUNK, build

pytestmark = pytest.mark.django_db

SECRETS = "Name,Cost,Bullets,Bullets cost,Deploys late\nScout,40,,,yes\nScout,40,,,\nBoss,100,7,77,"


@pytest.fixture
def club():
    return Club(PUNK)


def saved(club, sheet=SECRETS, game=PUNK):
    return saving.create(club.users["player"], build(sheet, game))


def form_of(response):
    """The preview's fields, as a browser would send them untouched."""
    fields = re.findall(r'<input (?:type="hidden" )?name="([^"]+)" value="([^"]*)"', response.text)
    ticked = re.findall(r'<input type="checkbox" name="([^"]+)" value="(yes)" checked', response.text)
    chosen = re.findall(r'<select name="(\w+)">.*?value="([^"]+)" selected', response.text)
    return {name: html.unescape(value) for name, value in fields + ticked + chosen}


@pytest.mark.parametrize("game", IDS)
def test_every_page_of_a_draft_is_drawn_and_its_list_saves_unchanged(club, game):
    draft, client = saved(club, SHEETS[game][0], game), club.client("player")
    saving.share(draft, on=True)
    before = draft.open().roster
    card = draft.ruleset.sheet(draft.open().game, 1).cards[0]
    pages = [("draft", draft.pk), ("draft_fighter", draft.pk, card.key), ("shared_draft", draft.share_token)]
    for name, *arguments in [*pages, ("share_draft", draft.pk)]:
        assert card.name in client.get(reverse(name, args=arguments)).text
    assert client.get(reverse("new_draft", args=[game])).status_code == 200

    url = reverse("draft_lines", args=[draft.pk])
    assert client.post(url, form_of(client.get(url)) | {"_action": "save"}).status_code == 302
    assert Draft.objects.get().open().roster == before


def test_a_draft_is_built_within_its_own_limit_and_a_double_tap_counts_once(club):
    founding = {"command": "found-gang", "name": "Watch", "faction": "swat", "_limit": "2,500", "_nonce": "a"}
    for _ in range(2):
        club.post("player", reverse("new_draft", args=["wasteland"]), **founding)
    url = Draft.objects.get().get_absolute_url()

    replies = [club.post("player", url, command="recruit", profile="sniper", _nonce=tap) for tap in "aabc"]

    assert [reply.status_code for reply in replies] == [200, 200, 200, 422]
    assert "Sniper costs 1,220 pts, and the gang has 60 pts" in replies[-1].text
    assert len(Draft.objects.get().open().roster.lines) == 2


def test_nothing_is_saved_until_the_preview_is_right(club):
    client, url = club.client("player"), reverse("import_draft")
    upload = SimpleUploadedFile("Rats.csv", b"Name,Cost\n<b>Boss</b>,lots\nRunt,30\nGhost,10")
    preview = client.post(url, {"_action": "read", "ruleset": PUNK, "file": upload})
    assert "Row 2: Cost is “lots”" in preview.text
    assert "<b>Boss" not in preview.text

    form = form_of(preview) | {
        "_action": "save",
        "0-name": "Boss",
        "2-drop": "on",
        "3-name": "Dog",
        "3-cost": "5",
    }
    assert client.post(url, form).status_code == 422
    assert not Draft.objects.exists()

    assert client.post(url, form | {"0-cost": "120"}).status_code == 302
    roster = Draft.objects.get().open().roster
    assert roster.name == "Rats"
    assert [(line.name, line.cost) for line in roster.lines] == [
        ("Boss", "120"),
        ("Runt", "30"),
        ("Dog", "5"),
    ]


def test_pasted_text_that_cannot_be_read_is_kept(club):
    for url in (reverse("import_draft"), club.url("enter_roster")):
        reply = club.client("player").post(url, {"_action": "read", "ruleset": PUNK, "pasted": "Boss\t120"})
        assert reply.status_code == 422
        assert "no header row" in reply.text
        assert "Boss\t120</textarea>" in reply.text


def test_a_copy_keeps_everything_but_the_link_and_goes_its_own_way(club):
    saving.share(draft := saved(club), on=True)
    club.post("player", draft.get_absolute_url(), _action="copy")
    copy = Draft.objects.latest("pk")

    assert (copy.open().roster.lines, copy.share_token) == (draft.open().roster.lines, None)
    club.post("player", copy.get_absolute_url(), _action="delete")
    assert list(Draft.objects.all()) == [draft]


def test_a_link_shows_the_same_whatever_the_secrets_are(club):
    def seen(draft):
        saving.share(draft, on=True)
        token = draft.share_token
        paths = [reverse(name, args=[token]) for name in ("shared_draft", "shared_draft_csv")]
        paths += [f"/api/v1/shared-rosters/{token}/{part}" for part in ("", "roster.csv", "roster.txt")]
        club.post("rival", paths[0], _action="copy")
        copy = saving.drafts_of(club.users["rival"]).first()
        pages = [re.sub(r"X-CSRFToken.*", "", Client().get(path).text).replace(token, "") for path in paths]
        return pages, copy.records

    with_secrets, without = seen(saved(club)), seen(saved(club, "Name,Cost\nScout,40\nBoss,100"))

    assert with_secrets == without
    assert all("Boss" in page for page in without[0])


def test_a_link_that_is_switched_off_never_works_again(club):
    draft = saved(club)
    share = reverse("share_draft", args=[draft.pk])
    assert "include secrets" in club.post("player", share, _action="share").text
    url = reverse("shared_draft", args=[Draft.objects.get().share_token])
    assert Client().get(url).status_code == 200

    for action in ("unshare", "share"):
        club.post("player", share, _action=action)
        assert Client().get(url).status_code == 404


def test_a_draft_enters_a_campaign_once_and_the_gang_can_be_kept_as_a_draft(club):
    draft, client, url = saved(club), club.client("player"), club.url("enter_roster")
    assert club.client("rival").get(url, {"draft": draft.pk}).status_code == 404
    form = form_of(client.get(url, {"draft": draft.pk})) | {"_action": "save"}
    version = club.version

    assert [client.post(url, form)["Location"] for _ in range(2)] == [club.url("gang")] * 2

    assert club.version == version + 1
    club.post("player", club.url("export_gang", 1), _action="keep")
    assert Draft.objects.latest("pk").open().roster == draft.open().roster
    assert Draft.objects.count() == 2


def test_the_api_reads_saves_builds_and_enters(club):
    read = club.player.post("/rosters/read/", {"ruleset": PUNK, "content": "TmFtZSxDb3N0CkJvc3MsMTIw"})
    assert (read["cost"], read["legal"]) == (120, True)
    assert club.player.error("POST", "/rosters/read/", {"ruleset": PUNK, "text": "<a"}) == (400, "invalid")

    draft = club.player.post("/rosters/", {"ruleset": PUNK, "limit": 350, "roster": read["roster"]})
    more = {"command": "add-line", "line": {"name": "Tank", "cost": 300}}
    draft = club.player.post(f"/rosters/{draft['id']}/commands/", more)
    assert draft["sheet"]["problems"] == ["The gang is over the limit of 350 points."]

    assert club.player.post("roster-check/", draft["roster"])["legal"]
    club.player.give("enter-roster", roster=draft["roster"])
    assert club.player.get("gangs/1/roster/")["roster"] == draft["roster"]
    assert club.rival.get("gangs/1/roster/")["roster"]["lines"] == []


@pytest.mark.parametrize("closing", ["muster", "end-campaign"])
def test_a_draft_is_offered_only_to_campaigns_that_can_take_it(club, closing):
    draft, client, url = saved(club), club.client("player"), club.url("enter_roster")
    client.post(url, form_of(client.get(url, {"draft": draft.pk})) | {"_action": "save"})
    assert "Enter into" in client.get(draft.get_absolute_url()).text

    (club.player if closing == "muster" else club.organizer).give(closing)

    assert "Enter into" not in client.get(draft.get_absolute_url()).text
