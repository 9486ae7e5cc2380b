"""Uploading a game, who may then use it, and what outlives it."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from accounts.models import User
from aftermath.exports import account_deletion
from campaigns import closing, membership
from campaigns.access import Access
from campaigns.games import catalogue, editions, uploads
from campaigns.models import Campaign, Edition, UploadedGame
from factions.models.drafts import Draft
from rules.game_files import ruleset as loader
from rules.game_files.format.nodes import LARGEST_FILE
from rules.kit import schedule
from tests.aftermath.api.club import Caller, Club
from tests.campaigns.games.files import DEARER, source, upload

MARKUP = "<b id=x>"


@pytest.fixture
def club(db, settings):
    settings.API_REQUESTS_A_MINUTE = 0
    club = Club("punkapocalyptic")
    club.users["owner"] = User.objects.create_user("owner", is_owner=True)
    return club


def send(club, content, who="organizer"):
    form = {"_action": "upload", "file": SimpleUploadedFile("game.yaml", content)}
    return club.client(who).post(reverse("own_games"), form, follow=True)


def start(club, who, ruleset, **more):
    return club.client(who).post(reverse("new_campaign"), {"name": "Scrap", "ruleset": ruleset, **more})


def offer(club, game, action="offer"):
    form = {"_action": action, "game": game.key, "edition": game.latest_id}
    return club.client("owner").post(reverse("site_games"), form, follow=True)


def test_a_sound_file_is_chosen_for_a_new_campaign_and_is_nobody_elses(club):
    page, game = send(club, source()), UploadedGame.objects.get()
    assert f'value="{game.key}" data-schedule="open" checked' in page.text
    assert start(club, "organizer", game.key).status_code == 302
    assert Campaign.objects.latest("pk").edition_id == loader.digest_of(source())
    for id in (game.key, "scrapyard"):
        assert start(club, "rival", id).status_code == 422
        assert club.rival.error("POST", "/campaigns/", {"name": "X", "ruleset": id}) == (400, "invalid")
        assert club.rival.error("GET", f"/rulesets/{id}/") == (404, "not-found")
        assert club.organizer.get(f"/rulesets/{id}/")["id"] == game.key
        assert club.caller("organizer", only=club.campaign).error("GET", f"/rulesets/{id}/")[0] == 404
    for route in ("new_campaign", "games", "drafts", "import_draft"):
        assert "Scrapyard" in club.client("organizer").get(reverse(route)).text
        assert "Scrapyard" not in club.client("rival").get(reverse(route)).text


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (
            source(("{give: limp}", "{give: lmp}"), ("rank: crowd", "rank: crwod")),
            ["Line ", "“limp”", "“crowd”"],
        ),
        (source(("scrap == 40", "scrap == 41")), ["Line ", "scrap == 41"]),
        (b"a: [", ["not YAML"]),
        (b"", ["one YAML document"]),
        (b"\x80\x81", ["UTF-8"]),
        (b"#" * (LARGEST_FILE + 1), ["5 MB"]),
        (source(("name: Scrapyard", r'name: "Scrap\0yard"')), ["Line 3"]),
        (source(("name: Scrapyard", r'name: "Scrap\ud800yard"')), ["Line 3"]),
    ],
    ids=["names", "example", "yaml", "empty", "bytes", "large", "nul", "surrogate"],
)
def test_a_faulty_file_gets_every_fault_and_nothing_is_stored(club, content, told):
    page, reply = send(club, content), club.organizer.send("POST", "/games/", content)
    assert (page.status_code, reply.status_code) == (422, 400)
    assert all(words in page.text and words in reply.json()["message"] for words in told)
    assert not Edition.objects.exists()
    assert not UploadedGame.objects.exists()


def test_the_same_id_makes_an_edition_and_the_same_file_nothing(club):
    first = club.organizer.post("/games/", source())
    assert "is unchanged" in send(club, source()).text
    assert "has a new edition" in send(club, source(DEARER)).text
    [game] = club.organizer.get("/games/")["results"]
    assert (game["id"], game["edition"]) == (first["id"], loader.digest_of(source(DEARER)))
    assert club.organizer.send("GET", f"/rulesets/{game['id']}/game.yaml").content == source(DEARER)


def test_an_id_shadows_neither_a_shipped_game_nor_another_persons(club):
    mine, theirs = upload(club.users["organizer"]), upload(club.users["rival"], DEARER)
    namesake = upload(club.users["rival"], ("id: scrapyard", "id: wasteland"))
    offer(club, theirs), offer(club, namesake)
    assert catalogue.find(club.users["organizer"], "scrapyard").digest == mine.latest_id
    assert catalogue.find(club.users["player"], "scrapyard") is None
    assert catalogue.find(club.users["rival"], "wasteland").origin == "shipped"
    ids = [each["id"] for each in club.organizer.get("/rulesets/")["results"]]
    assert len(set(ids)) == len(ids)
    assert {mine.key, theirs.key, namesake.key} < set(ids)


def test_the_owner_offers_the_edition_that_they_saw_and_can_withdraw_it(club):
    seen = upload(club.users["organizer"])
    assert "is offered to the site" in offer(club, seen).text
    later = upload(club.users["organizer"], DEARER)
    assert "Another edition has been uploaded" in offer(club, seen).text
    assert Client().get(reverse("game_file", args=[seen.key])).content == source()
    assert club.client("owner").get(reverse("site_game_file", args=[seen.key])).content == source(DEARER)
    campaign = club.rival.post("/campaigns/", {"name": "Theirs", "ruleset": seen.key})["id"]

    owner = club.caller("owner")
    assert owner.put(f"/site/games/{seen.key}/offer/", edition=later.latest_id)["offered"] == later.latest_id
    assert club.rival.get(f"/campaigns/{campaign}/editions/")["others"][0]["newer"]
    offer(club, later, "withdraw")
    assert owner.get("/site/games/")["results"][0]["offered"] is None
    assert start(club, "rival", seen.key).status_code == 422
    assert club.rival.get(f"/campaigns/{campaign}/editions/")["others"] == []
    assert club.rival.send("GET", f"/campaigns/{campaign}/game.yaml").content == source()


def test_limits(club, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_GAMES", 1)
    monkeypatch.setattr(uploads, "MOST_AN_HOUR", 3)
    send(club, source())
    assert "You can keep 1 games" in send(club, source(("id: scrapyard", "id: other"))).text
    assert "has a new edition" in send(club, source(DEARER)).text
    assert "3 files an hour" in send(club, source()).text
    reply = club.organizer.send("POST", "/games/", source())
    assert reply.status_code == 429
    assert 3000 < int(reply["Retry-After"]) <= 3601
    User.objects.filter(username="rival").update(starts_campaigns=False)
    assert send(club, source(), "rival").status_code == 403
    assert club.rival.error("POST", "/games/", source()) == (403, "forbidden")


@pytest.mark.parametrize(
    ("asked", "is_open"), [({}, True), ({"schedule": "open"}, True), ({"schedule": "rounds"}, False)]
)
def test_open_play_is_the_default(club, asked, is_open):
    key = upload(club.users["organizer"]).key
    start(club, "organizer", key, **asked)
    club.organizer.post("/campaigns/", {"name": "Scrap", "ruleset": key, **asked})
    found = [schedule.is_open(Access(each).game) for each in Campaign.objects.filter(name="Scrap")]
    assert found == [is_open] * 2


def test_a_draft_stays_on_its_edition(club):
    written = {"ruleset": upload(club.users["player"]).key}
    written["roster"] = {"faction": "wreckers", "lines": [{"profile": "Boss", "gear": "Cutter"}]}
    before = club.player.post("/rosters/", written)
    upload(club.users["player"], DEARER)
    assert club.player.call("PUT", f"/rosters/{before['id']}/", written)["sheet"] == before["sheet"]
    assert (
        club.player.post(f"/rosters/{before['id']}/copy/")["sheet"]["figures"] == before["sheet"]["figures"]
    )
    assert club.player.post("/rosters/", written)["sheet"] != before["sheet"]
    assert club.client("player").get(reverse("draft", args=[before["id"]])).status_code == 200


def test_a_roster_is_imported_for_an_offered_game(club):
    offer(club, game := upload(club.users["organizer"]))
    form = {"_action": "read", "ruleset": game.key, "pasted": "Profile\nBoss"}
    assert (
        f'name="ruleset" value="{game.key}"' in club.client("rival").post(reverse("import_draft"), form).text
    )


def test_campaigns_and_drafts_outlive_the_game_and_its_uploader(club):
    author, player = club.users["outsider"], club.users["player"]
    offer(club, game := upload(author))
    campaign = membership.start(author, "Scrap", catalogue.chosen(author, game.key), plays=False)
    membership.join(campaign, player)
    upload(author, DEARER)
    offer(club, upload(author, ("start: 200", "start: 210")))
    draft = club.player.post("/rosters/", {"ruleset": game.key, "roster": {"faction": "wreckers"}})["id"]
    account_deletion.erase(author, by_choice=True)
    editions.clear_out()
    loader._kept.clear()
    assert (UploadedGame.objects.count(), Edition.objects.count()) == (0, 2)
    assert club.client("player").get(reverse("edition_file", args=[campaign.pk])).content == source()
    assert club.player.get(f"/rosters/{draft}/")["limit"] == 210

    closing.erase(campaign), Draft.objects.all().delete(), editions.clear_out()
    assert not Edition.objects.exists()


def test_a_files_text_stays_text(club):
    marked = ("name: Scrapyard", f"name: {MARKUP}"), ("summary: ", f"credit: {MARKUP}.\nsummary: {MARKUP}")
    user = club.users["owner"]
    pages = [
        send(club, source(*marked), "owner"),
        send(club, source(("give: limp", f"give: {MARKUP}")), "owner"),
    ]
    game = UploadedGame.objects.get()
    campaign = membership.start(user, "Scrap", catalogue.chosen(user, game.key), plays=True)
    uploads.upload(user, io.BytesIO(source(*marked, ("pipe: {", f"pipe: {{name: {MARKUP}, "))))
    routes = [(name, []) for name in ("home", "own_games", "site_games", "new_campaign", "games", "drafts")]
    routes += [(name, [campaign.pk]) for name in ("edition", "manage", "house_reference", "site_campaign")]
    pages += [club.client("owner").get(reverse(name, args=args)) for name, args in routes]
    for page in pages:
        assert MARKUP not in page.text
        assert "&lt;b id=x&gt;" in page.text


def test_lists_of_games_load_no_file(club):
    game = upload(club.users["organizer"])
    loader._kept.clear()
    assert club.organizer.get("/rulesets/")["results"][0]["words"]["gang"] == "crew"
    for route in ("own_games", "new_campaign", "games", "drafts"):
        club.client("organizer").get(reverse(route))
    assert game.latest_id not in loader._kept


def test_the_schema_is_open_to_all(db):
    assert "factions" in Caller(None).get("/game-schema/")["$defs"]["GameFile"]["properties"]
