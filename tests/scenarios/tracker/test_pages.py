"""The briefing and the tracker over HTTP, with taps in the database."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from campaigns import audit, undo
from rules.core.values import replace
from rules.games.punkapocalyptic.records import Bullets, Model
from rules.games.registry import IDS
from rules.games.wasteland.battle.scenarios import AddBattle
from rules.games.wasteland.roster.presence import available
from rules.kit import battles
from rules.kit.house_rules.withdrawing import WithdrawHouseRule
from rules.kit.league.game import lines
from scenarios.models import Tap
from scenarios.tracker import tables
from tests.club import Club
from tests.forms import form_at


class AtTable:
    def __init__(self, club):
        self.club = club
        self.key = battles.current(club.look(), 1)[-1].key
        self.made = 0

    @classmethod
    def skirmish(cls):
        club = Club().play_until(lambda game: game.turn == 1 and game.state.phase == "orders")
        club.give("organizer", AddBattle(1, 2))
        return cls(club)

    @property
    def version(self):
        self.club.campaign.refresh_from_db()
        return self.club.campaign.version

    def get(self, name, route="tracker", **headers):
        return self.club.client(name).get(self.club.url(route, self.key), headers=headers)

    def post(self, name, taps, **query):
        url, form = self.club.url("tracker", self.key, **query), {"_action": "taps", "taps": taps}
        return self.club.client(name).post(url, form, headers={"X-Table": ""})

    def send(self, name, *taps, **query):
        self.made += len(taps)
        numbered = [{"id": f"tap-{self.made - place:04}", **tap} for place, tap in enumerate(taps)]
        return self.post(name, json.dumps({"taps": numbered}), **query)

    def fighter(self, seat):
        return str(available(self.club.look(), seat)[0].ref)

    def view(self, name="player"):
        return tables.table_for(self.club.access(name), self.key).view()


@pytest.fixture
def table(db):
    return AtTable.skirmish()


@pytest.mark.parametrize("ruleset", IDS)
def test_every_game_has_both_pages_and_only_its_players_get_controls(db, ruleset):
    table = AtTable(Club(ruleset).play_until_a_battle())

    assert 'class="table-drawing' in table.get("player", "briefing").text
    assert 'id="next-turn"' in table.get("player").text
    assert 'id="next-turn"' not in table.get("organizer").text
    assert "Turn" in table.send("player", {"control": "turn"}).text


def test_plain_taps_stay_out_of_the_ledger_and_a_roll_goes_in_once(table):
    version = table.version
    table.send("player", {"control": "turn"})
    assert table.version == version

    for _ in range(2):
        table.send("player", {"id": "sent-twice", "control": "terrain.count"})

    [entry] = table.club.campaign.entries.filter(number__gt=version)
    assert entry.log[0].rolls == table.view().history[0].rolls
    assert Tap.objects.count() == 2
    assert "Terrain: " in table.club.client("rival").get(table.club.url("log")).text
    assert audit.audit(table.club.campaign) == []


def test_a_poll_gets_204_until_there_is_a_tap(table):
    headers = {"X-Table": table.get("rival").context["version"]}
    assert table.get("rival", **headers).status_code == 204

    table.send("player", {"control": "turn"})

    assert table.get("rival", **headers).text.lstrip().startswith('<div class="stack tracker" id="table"')


@pytest.mark.parametrize(
    "taps",
    [
        "",
        "[]",
        '{"taps": [{"id": "x", "control": "turn"}]}',
        '{"taps": [{"id": "long-enough", "control": "tu\\u0000rn"}]}',
        '{"taps": [{"id": "long-enough", "control": "turn", "words": "\\ud800"}]}',
        '{"taps": [{"id": "long-enough", "control": "turn", "turn": -1}]}',
    ],
)
def test_taps_that_cannot_be_read_are_refused_in_plain_text(table, taps):
    response = table.post("player", taps)

    assert (response.status_code, response["Content-Type"]) == (422, "text/plain")
    assert not Tap.objects.exists()


def test_a_tap_that_cannot_be_read_is_refused_on_import():
    with pytest.raises(ValueError, match="seat"):
        Tap(key="the-first-tap", image={"key": "the-first-tap", "control": "turn"}).imported()


def test_a_players_words_stay_text(table):
    page = table.send("player", {"control": "gone", "words": '"><b>bold</b>'}).text

    assert "&lt;b&gt;bold" in page
    assert "<b>bold" not in page


def test_the_report_is_filled_in_from_the_taps_and_says_when_more_have_come(table):
    victim, name = table.fighter(2), table.club.look().name(1)
    blank = table.get("player", "battle")
    assert blank.context["tracked"] is None
    table.send("rival", {"control": f"{victim}.fate", "value": "melee"})

    assert f'name="fighters.{victim}.fate" value="melee" checked' in table.get("player", "battle").text
    assert battles.find(table.club.look(), table.key, battles.Battle).report is None

    table.club.access("player").give(table.view().report, "report")
    assert "has had taps since this report" not in table.get("rival", "battle").text
    table.send("rival", {"control": f"{victim}.fate", "value": "standing"})
    page = table.get("rival", "battle")
    assert page.context["battle"].outcome.startswith(f"{name} wins")
    assert "has had taps since this report" in page.text


def test_undoing_a_battle_takes_its_taps_with_it(table):
    added = table.version
    table.send("player", {"control": "terrain.count"})

    undo.undo(table.club.campaign, table.club.member("organizer"), added, "undo", previewed=table.version)

    assert not Tap.objects.exists()


def test_an_organizer_who_plays_cannot_reach_a_rivals_bullets(db):
    table = AtTable(Club("punkapocalyptic").play_until_a_battle())
    club, game = table.club, table.club.look()
    club.campaign.members.filter(user=club.users["rival"]).update(is_organizer=True)
    model = next(each for each in lines(game, 1, game.seat(1).gang, Model) if not each.hidden)
    club.arrange(lambda game: game.put(replace(model, bullets=Bullets(7, 0))))
    fire, version = (
        {"control": f"1-{model.key}.bullets", "value": "-1"},
        table.get("rival").context["version"],
    )

    assert fire["control"] in table.send("player", fire).text
    assert table.get("rival", **{"X-Table": version}).status_code == 204
    acting = table.send("rival", fire, **{"as": 1}).text
    assert fire["control"] not in acting
    assert [each.status for each in table.view().history] == ["refused", "counted"]


def test_taps_from_many_requests_at_once_are_each_taken_once(transactional_db):
    table = AtTable.skirmish()
    clients = [table.club.client("player") for _ in range(4)]
    taps = [{"id": f"at-once-{number}", "control": "turn"} for number in range(5)]
    form = {
        "_action": "taps",
        "taps": json.dumps({"taps": [*taps, {"id": "one-roll", "control": "terrain.count"}]}),
    }

    def send(client):
        try:
            return client.post(
                table.club.url("tracker", table.key), form, headers={"X-Table": ""}
            ).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(send, clients)) == [200] * 4

    assert (table.view().turn, Tap.objects.count()) == (6, 6)
    assert table.club.campaign.entries.filter(key__startswith="tap:").count() == 1


def test_a_row_changed_on_its_page_reaches_the_briefing_and_the_reference(table):
    club = table.club
    table.send("player", {"control": "terrain.count"})
    assert club.url("house_chart", "placement") in club.client("organizer").get(club.url("house_charts")).text
    form = form_at(
        club.client("organizer"), club.url("house_chart", "placement", row=1), command="set-house-row"
    )
    assert form.type({"high": "6", "name": "In a crater"}).send().status_code == 200

    table.send("player", {"control": "terrain.next"})

    reference = club.client("player").get(club.url("house_reference") + "table/")
    assert "In a crater (house)" in reference.text
    club.give("organizer", WithdrawHouseRule(1))
    assert "In a crater (house)" in table.get("player", "briefing").text
    assert audit.audit(club.campaign) == []
