import csv
import io
import re

import pytest
from django.utils.html import escape

from aftermath.chronicle.telling import chronicle
from aftermath.exports.spreadsheets import as_text
from campaigns import undo
from rules.core.records import Battle, Fighter
from rules.core.values import replace
from rules.games import registry
from rules.games.wasteland.records import Block
from rules.games.wasteland.roster.corrections import ChangeExperience, CorrectBlock
from rules.kit import roster
from rules.kit.corrections import RemoveFighter, RestoreFighter
from rules.kit.roster import RenameGang
from tests.club import Club

pytestmark = pytest.mark.django_db


def fetch(club, name, who="player"):
    return club.client(who).get(club.url("data_file", name)).getvalue().decode("utf-8-sig")


def rows(club, name):
    return list(csv.reader(io.StringIO(fetch(club, name))))


def rename(club, seat, name):
    club.arrange(lambda game: game.put(replace(game.gang(seat), name=name)))


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_every_game_has_its_report_chronicle_and_sheets(ruleset):
    club = Club(ruleset).play_until(lambda game: game.turn == 3)
    rename(club, 1, "<script>Łódź</script>")
    for name in ("report.html", "chronicle.html"):
        page = fetch(club, name)
        assert "&lt;script&gt;Łódź" in page
        assert not re.search(r"<script|<form|<link| href=| src=", page), "it needs nothing outside itself"
    assert [turn.number for turn in chronicle(club.campaign).turns] == [1, 2, 3]
    standings, battles = rows(club, "standings.csv"), rows(club, "battles.csv")
    assert {row[1] for row in standings[1:]} == {"<script>Łódź</script>", club.look().name(2)}
    assert len(battles) == 1 + len(club.look().everything(Battle))
    assert len({*map(len, standings)}) == len({*map(len, battles)}) == 1


def test_a_report_has_each_turn_of_the_log_and_an_etag():
    club = Club().play_until(lambda game: game.turn == 3)
    club.give("player", RenameGang("<!-- the log -->"))
    log = fetch(club, "report.html").partition("<h2>Log</h2>")[2]
    assert re.findall("<summary><strong>(.*?)<", log) == [
        "Before the first turn",
        "Turn 1",
        "Turn 2",
        "Turn 3",
    ]
    browser, url = club.client("player"), f"/api/v1/campaigns/{club.campaign.pk}/report.html"
    assert browser.get(url, headers={"If-None-Match": browser.get(url)["ETag"]}).status_code == 304


def test_a_report_holds_ones_own_secrets_and_no_rivals():
    club = Club("punkapocalyptic").play_until(lambda game: roster.everyone(game, 1, Fighter))
    model = roster.everyone(club.look(), 1, Fighter)[0]
    club.arrange(lambda game: game.put(replace(model, name="Hidden Hilda")))
    assert "Hidden Hilda" in fetch(club, "report.html")
    assert "Hidden Hilda" not in fetch(club, "report.html", "rival")
    assert "Hidden Hilda" not in fetch(club, "chronicle.html")


def test_a_report_leaves_out_a_rivals_secret_lines():
    club = Club().play_until(lambda game: game.seat(1).ordered)
    order = next(line for line in club.campaign.entries.latest("number").log if line.secret)
    assert escape(order.text) in fetch(club, "report.html")
    assert escape(order.text) not in fetch(club, "report.html", "rival")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1"])
def test_text_that_would_start_a_formula_stays_text(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize(
    ("name", "written"),
    [("x;=1+1;", "x;'=1+1;"), ("\t=1", "\t'=1"), ('x; "@a";-1', "x;' \"@a\";'-1"), ("a;b-c", "a;b-c")],
)
def test_nor_does_a_formula_start_where_another_separator_would_split(name, written):
    assert as_text(name) == written


def test_the_sheets_hold_numbers_and_quoted_text():
    club = Club().play_until_a_battle()
    rename(club, 1, '=HYPERLINK("x");=1')
    club.arrange(lambda game: game.put(replace(game.gang(1), won=2, drawn=0, lost=1)))
    heading, *standings = rows(club, "standings.csv")
    assert heading == ["Rank", "Gang", "Blocks", "Gross", "Gang value", "Levels", "Won", "Drawn", "Lost"]
    assert ["'=HYPERLINK(\"x\");'=1", "2", "0", "1"] in [[row[1], *row[-3:]] for row in standings]
    assert '"\'=HYPERLINK(""x"");\'=1"' in fetch(club, "battles.csv")
    assert rows(club, "battles.csv")[-1][7] == "To be fought"
    assert as_text(-3) == -3


def test_the_chronicle_has_each_turns_map_its_fallen_and_the_top_fighters():
    club = Club().play_until(lambda game: game.turn == 1)
    doomed, spared, hero = roster.living(club.look(), 1, Fighter)[:3]
    club.give("organizer", RemoveFighter("Shot", doomed.key, "dead"), seat=1)
    club.give("organizer", RemoveFighter("A slip", spared.key, "dead"), seat=1)
    club.give("organizer", RestoreFighter("It was a slip", spared.key), seat=1)
    club.give("organizer", ChangeExperience("Earned", hero.key, 40, 6), seat=1)
    club.arrange(lambda game: game.put(replace(game.peek(Fighter, hero.key, 1), kills=1)))
    club.play_until(lambda game: game.turn == 2)
    fogged = next(key for key in ("A1", "C3", "D4", "F6", "B5") if not club.look().peek(Block, key))
    gift = club.give("organizer", CorrectBlock("A gift", fogged), seat=2)

    def owners():
        club.campaign.refresh_from_db()
        turns = chronicle(club.campaign).turns
        return [next(tile.owner for tile in turn.board.tiles if tile.key == fogged) for turn in turns]

    assert owners() == [None, 2]
    told = chronicle(club.campaign)
    assert [turn.open for turn in told.turns] == [False, True]
    assert [each.name for each in told.turns[0].fallen] == [doomed.name]
    assert (told.top_fighters[0].name, told.top_fighters[0].feats[0].value) == (hero.name, "40")
    assert all(int(each.feats[1].value) for each in told.top_fighters), "one who felled nobody is honoured"

    undo.undo(club.campaign, club.member("organizer"), gift.number, "undo")
    assert owners() == [None, None]
