"""A campaign stays on its edition until an organizer takes up another, and takes its editions with it."""

import base64
import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from aftermath.hosting.backups import restoring, writing
from campaigns import closing, undo
from campaigns.audit import audit
from campaigns.games import editions
from campaigns.games.editor import drafts
from campaigns.models import Campaign, Edition, UploadedGame
from campaigns.past_standings import past_standings
from rules.core.errors import Refused
from rules.engine.digest import digest
from rules.game_files import ruleset as loader
from rules.game_files.ruleset import digest_of
from rules.games import registry
from rules.kit import battles
from tests.aftermath.api.club import Club
from tests.aftermath.exports.files import exported, forged, imported
from tests.campaigns.games.files import DEARER, scrapyard, source, upload
from tests.club import forget_read_caches

FIRST, SECOND = digest_of(source()), digest_of(source(DEARER))
WINS = "  - {name: Wins, value: wins}\n"


@pytest.fixture
def club(db, settings):
    settings.API_REQUESTS_A_MINUTE = 0
    return Club(scrapyard())


@pytest.fixture
def ship(tmp_path, monkeypatch):
    """As a release that comes with this file would, in a new process."""

    def forget():
        registry.ruleset.cache_clear(), editions._shipped.cache_clear(), loader._kept.clear()

    def release(content):
        (path := tmp_path / "scrapyard.yaml").write_bytes(content)
        monkeypatch.setitem(registry._FILES, "scrapyard", path)
        monkeypatch.setattr(registry, "IDS", (*registry.IDS, "scrapyard"))
        forget()

    yield release
    forget()


def on(club):
    return editions.digest_of(club.look().ruleset)


def take_up(club, edition, replacing=FIRST, **more):
    form = {"_action": "take_up", "edition": edition, "replacing": replacing, **more}
    return club.post("organizer", club.url("edition"), **form)


def at_a_lull(club, turn=1):
    def is_quiet(game):
        waiting = any(queue.steps for queue in game.everything(game.ruleset.kinds["queue"]))
        return game.turn >= turn and not waiting and not battles.unsettled(game)

    return club.play_until(is_quiet)


def as_on_a_new_site():
    for campaign in Campaign.objects.all():
        closing.erase(campaign)
    UploadedGame.objects.all().delete()
    editions.clear_out(), loader._kept.clear(), forget_read_caches()
    assert not Edition.objects.exists()


def test_a_corrected_shipped_file_changes_nothing_until_it_is_taken_up(db, ship):
    ship(source())
    club = at_a_lull(Club("scrapyard"))
    assert "Nothing newer" in club.page("organizer", "edition")
    assert "newer edition" not in club.page("organizer", "manage")
    ship(source(DEARER))
    before = club.version
    assert on(club) == FIRST
    assert "newer edition" in club.page("organizer", "manage")
    assert "Cutter (cost 25 → 30)" in club.page("organizer", "edition")

    assert [take_up(club, SECOND, _nonce="one").status_code for _ in range(2)] == [200, 200]
    assert (on(club), club.version) == (SECOND, before + 1)
    assert "Nothing newer" in club.page("organizer", "edition")
    ship(source(DEARER, ("start: 200", "start: 210")))
    editions.clear_out()
    assert club.client("player").get(club.url("edition_file")).content == source(DEARER)

    undo.undo(club.campaign, club.member("organizer"), before + 1, "undo")
    assert on(club) == FIRST
    assert audit(club.campaign) == []


def test_an_organizers_variant_of_a_shipped_game_is_not_older_than_it(db, ship):
    ship(source())
    club = Club("scrapyard")
    upload(club.users["organizer"], DEARER)
    assert [other["newer"] for other in club.organizer.get("editions/")["others"]] == [True]
    after = club.organizer.post("editions/", {"edition": SECOND})
    assert (after["edition"], after["others"][0]["origin"], after["others"][0]["newer"]) == (
        SECOND,
        "shipped",
        False,
    )


def test_only_an_edition_that_the_organizer_may_use(club):
    upload(club.users["rival"], DEARER)
    other_game = upload(club.users["organizer"], ("id: scrapyard", "id: other")).latest_id
    assert club.organizer.get("editions/") == {"edition": FIRST, "others": []}
    for edition in (SECOND, other_game, "0" * 64):
        command = {"command": "take-up-edition", "edition": edition}
        assert "not an edition that you can use" in take_up(club, edition).text
        for path, body in {
            "editions/": {"edition": edition},
            "commands/": command,
        }.items():
            assert club.organizer.error("POST", path, body) == (409, "stale")
        assert club.organizer.post("commands/preview/", command)["text"] == ""
    assert club.rival.error("POST", "editions/", {"edition": SECOND}) == (403, "forbidden")
    assert club.rival.error("POST", "commands/", {**command, "edition": SECOND}) == (403, "forbidden")
    assert on(club) == FIRST


def test_undoing_it_takes_what_only_that_edition_has(club):
    club.player.give("found-gang", name="Rust Dogs", faction="wreckers")
    new = ("profiles:\n", "profiles:\n  ogre: {rank: veteran, cost: 60, stats: [4, 5, 5]}\n")
    take_up(club, upload(club.users["organizer"], new).latest_id)
    entry = club.version
    club.player.give("recruit", profile="ogre")
    preview = club.organizer.get(f"ledger/{entry}/undo/")
    assert preview["through"] == entry + 1
    club.organizer.post(f"ledger/{entry}/undo/", {"through": entry + 1})
    assert (on(club), club.player.get("gangs/1/")["sheet"]["cards"]) == (FIRST, [])


def test_a_preview_that_is_out_of_date_is_refused(club):
    upload(club.users["organizer"], DEARER)
    club.organizer.give("take-up-edition", edition=SECOND)
    third = upload(club.users["organizer"], ("start: 200", "start: 210")).latest_id
    assert "changed edition meanwhile" in take_up(club, third, replacing=FIRST).text
    assert on(club) == SECOND


def test_a_refusal_is_shown_before_and_after_the_tap(club):
    upload(club.users["organizer"], DEARER)
    club.play_until_a_battle()
    assert "It has to wait until" in club.page("organizer", "edition")
    assert "It has to wait until" in take_up(club, SECOND).text
    at_a_lull(club)
    lacking = upload(club.users["organizer"], ("boss", "chief")).latest_id
    assert "lacks what is in play" in club.organizer.get("editions/")["others"][0]["refusal"]
    assert club.organizer.error("POST", "editions/", {"edition": lacking}) == (422, "refused")


@pytest.mark.parametrize(
    ("change", "kept"), [((WINS, ""), 2), ((WINS, WINS + "  - {name: Size, value: count(true)}\n"), 0)]
)
def test_pages_follow_the_edition_and_old_standings_keep_their_meaning(club, change, kept):
    at_a_lull(club, turn=3)
    before = past_standings(club.access("player"))
    club.organizer.post(
        "editions/", {"edition": upload(club.users["organizer"], change, ("Scrapyard", "Junkyard")).latest_id}
    )
    assert {
        turn: [row.figures for row in rows] for turn, rows in past_standings(club.access("player")).items()
    } == {turn: [row.figures[1:] for row in rows] for turn, rows in list(before.items())[:kept]}
    for route in ("dashboard", "chronicle", "map"):
        assert club.client("player").get(club.url(route)).status_code == 200
    assert "Junkyard" in club.page("player", "house_reference")
    assert "Junkyard" in club.client("player").get("/").text


def test_hot_pages_ask_for_no_edition_once_it_is_loaded(club):
    upload(club.users["organizer"], DEARER)
    take_up(club, SECOND)
    loader._kept.clear()
    club.page("player", "now")
    with CaptureQueriesContext(connection) as captured:
        club.page("player", "now"), club.page("organizer", "dashboard"), club.page("player", "gang")
    assert not [
        query
        for query in captured
        if 'FROM "campaigns_edition"' in query["sql"] or "uploaded" in query["sql"]
    ]


def test_an_export_carries_every_edition_in_its_ledger(club):
    at_a_lull(club)
    upload(club.users["organizer"], DEARER)
    take_up(club, SECOND)
    undo.undo(club.campaign, club.member("organizer"), club.version, "undo")
    take_up(club, third := upload(club.users["organizer"], (WINS, "")).latest_id)
    editions.clear_out()
    content, was = exported(club.play_until(lambda game: game.turn == 3)), digest(club.look())
    columns = list(club.campaign.turns.values_list("columns", flat=True))
    as_on_a_new_site()

    club.campaign, now = imported(content, club.users["organizer"])
    editions.clear_out(), loader._kept.clear()
    assert (now, on(club)) == (was, third)
    assert set(Edition.objects.values_list("pk", flat=True)) == {FIRST, SECOND, third}
    assert list(club.campaign.turns.values_list("columns", flat=True))[:-1] == columns
    assert club.client("organizer").get(club.url("chronicle")).status_code == 200
    assert not UploadedGame.objects.exists()
    assert json.loads(exported(club))["campaign"]["editions"] == json.loads(content)["campaign"]["editions"]


def carrying(content, digest=None):
    given = {"digest": digest or digest_of(content), "source": base64.b64encode(content).decode()}
    return lambda campaign: campaign["editions"].append(given)


def without(digest):
    return lambda campaign: campaign.update(
        editions=[it for it in campaign["editions"] if it["digest"] != digest]
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (carrying(source(DEARER), "0" * 64), "does not match its digest"),
        (carrying(source(("give: limp", "give: lmp"))), r"cannot be played on this site. Line \d+"),
        (carrying(source(("id: scrapyard", "id: other"))), "is for “other”"),
        (lambda campaign: campaign.update(ruleset="wasteland"), "the campaign for “wasteland”"),
        (lambda campaign: campaign["editions"].append({"digest": FIRST, "source": 5}), "cannot be read"),
        (lambda campaign: campaign.pop("edition"), "does not have the game"),
        (without(FIRST), "lacks the game file"),
        (without(SECOND), "needs a game file that is missing"),  # though this site has it
    ],
)
def test_an_export_with_a_bad_game_file_is_refused_with_the_cause(club, change, cause):
    upload(club.users["organizer"], DEARER)
    take_up(club, SECOND)
    with pytest.raises(Refused, match=cause):
        imported(forged(exported(club), change))
    assert (Campaign.objects.count(), Edition.objects.count()) == (1, 2)


def test_a_backup_carries_editions(transactional_db, tmp_path, settings):
    settings.DATA_DIR = tmp_path
    club = Club(scrapyard())
    upload(club.users["organizer"], DEARER)
    take_up(club, SECOND)
    writing.write_file(path := tmp_path / "site.backup")
    restoring.restore(path, replace=True)
    editions.clear_out(), loader._kept.clear()
    assert club.client("player").get(club.url("edition_file")).content == source(DEARER)
    assert editions.source_of(FIRST) == source()


def test_the_edition_page_leads_to_the_editor(club):
    game = upload(club.users["organizer"])
    assert f'"/games/editor/?from={game.key}"' in club.page("organizer", "edition")
    draft = drafts.start(club.users["organizer"], game.key, "")
    assert f'"/games/editor/{draft.pk}/"' in club.page("organizer", "edition")
