"""`any-game`, whose players type everything in."""

import pytest

from rules.core.records import Debrief
from rules.game_files.battle.report import ReportBattle, Told
from rules.game_files.roster.building import FoundGang, Muster
from rules.game_files.rounds import StartCampaign
from rules.game_files.stats import moved
from rules.game_files.typed.lines import AddLine, EditLine, Line
from rules.game_files.typed.measures import NameMeasures
from rules.game_files.typed.write_up import Befell, MoveMoney, RollDice, WriteUp
from rules.kit import turns
from rules.kit.battles import ConfirmReport
from rules.kit.corrections import RestoreFighter
from rules.kit.house_rules.withdrawing import WithdrawHouseRule
from rules.kit.matches import StartBattle
from rules.kit.seats import AddSeat
from tests.rules.kit.rosters.files import build, check
from tests.rules.table import Table

KAY = Line(
    name="Kay",
    title="Boss",
    cost=90,
    stats={"m": '5"', "ws": "3+"},
    gear="Axe, Axe, Rope",
    counters={"xp": 4},
)


class Club(Table):
    def __init__(self, *house_rules):
        super().__init__("any-game")
        for rule in house_rules:
            self.play(rule)
        for seat, name in enumerate(("Reds", "Blues"), 1):
            self.play(AddSeat())
            self.play(FoundGang(name, "Goliath"), seat)
            self.play(AddLine(KAY if not house_rules else Line(name="Kay", stats={"grit": 3})), seat)
            self.play(AddLine(Line(name="Dog", cost=10, count=2)), seat)
            self.play(Muster(), seat)
        self.play(StartCampaign())

    @property
    def sheet(self):
        return self.look().ruleset.sheet(self.look(), 1)

    def card(self, name):
        return next(card for card in (*self.sheet.cards, *self.sheet.former) if card.name == name)

    def fight(self, *fallen):
        self.play(StartBattle(against=(2,)), 1)
        told = {f"1-{self.card(name).key}": Told(1, {"1": f"2-{self.card('Kay').key}"}) for name in fallen}
        self.play(ReportBattle(1, winner=1, fighters=told), 1)
        self.play(ConfirmReport(1), 2)


def figures(sheet):
    return {figure.label: figure.value for figure in sheet.figures}


def test_a_fighter_is_shown_as_it_was_typed():
    club = Club()

    assert [card.name for card in club.sheet.cards] == ["Kay", "Dog", "Dog 2"]
    assert [(stat.label, stat.value) for stat in club.card("Kay").stats] == [("M", '5"'), ("WS", "3+")]
    assert [note.name for note in club.card("Kay").gear] == ["Axe ×2", "Rope"]
    assert (club.sheet.faction, figures(club.sheet)) == (
        "Goliath",
        {"Credits": "0", "Value": "110", "Models": "3"},
    )


def test_a_change_is_logged_for_all_to_see():
    club = Club()
    line = Line(
        name="Kay", title="Boss", cost=90, stats={"m": '5"', "ws": "2+"}, gear="Axe, Rope", injuries="Limp"
    )

    club.play(EditLine(club.card("Kay").key, line), 1)

    assert club.lines[-1].text == "Kay: WS 3+ → 2+, loses Axe, gains Limp."
    assert club.refusal(EditLine(club.card("Kay").key, line), 1) == "Nothing was changed."


def test_the_aftermath_is_one_form_and_comes_before_the_next_battle():
    club = Club()
    club.fight("Kay", "Dog")
    kay, dog = (str(club.card(name).key) for name in ("Kay", "Dog"))
    assert turns.task(club.look(), 1).title == "Write up the battle"
    assert "to write up first" in club.refusal(StartBattle(against=(2,)), 1)
    written = WriteUp(
        1, {kay: Befell({"xp": 3}, "rests", "Bad knee"), dog: Befell(fate="dead")}, {"money": 40}
    )

    club.play(written, 1)

    assert [badge.name for badge in club.card("Kay").badges] == ["Misses 1 battle", "7 XP"]
    assert [note.name for note in club.card("Kay").sections[0].notes] == ["Bad knee"]
    assert figures(club.sheet) == {"Credits": "40", "Value": "100", "Models": "2"}
    assert {story.name for story in club.look().peek(Debrief, 0, 1).stories} == {"Kay", "Dog"}
    assert club.refusal(written, 1) == "There is nothing to write up."
    club.play(RestoreFighter("Not dead", int(dog)), 1)
    assert figures(club.sheet)["Models"] == "3"


def test_money_cannot_be_overspent():
    club = Club()
    club.play(MoveMoney("A bet", {"money": 30}), 1)

    assert club.refusal(MoveMoney("A gun", {"money": "-31"}), 1) == "Reds has 30 cr."
    club.play(MoveMoney("A gun", {"money": "-30"}), 1)
    assert figures(club.sheet)["Credits"] == "0"


def test_dice_are_rolled_in_the_open():
    club = Club()
    club.load_dice(4, 5)

    club.play(RollDice("2D6 x 10", "loot"), 1)

    assert (club.lines[-1].text, club.lines[-1].rolls[0].faces) == ("Reds rolls 2D6x10 for loot: 90.", (4, 5))
    assert "up to 9 dice" in club.refusal(RollDice("100d6"), 1)


def test_an_organizer_names_the_stats_and_currencies():
    club = Club(NameMeasures("Grit Cost Sił", "Gold, Glory"))
    club.play(MoveMoney("A prize", {"money": 5, "money-2": 2}), 1)

    assert list(club.look().book.stat_labels.values()) == ["Grit", "Cost", "Sił"]
    assert "still has Glory" in club.refusal(NameMeasures("Grit", "Gold"))
    assert "still has Glory" in club.refusal(WithdrawHouseRule(1))
    club.play(NameMeasures("Nerve, Grit", "Crowns, Glory"))
    assert [(stat.label, stat.value) for stat in club.card("Kay").stats] == [("Grit", "3")]
    assert figures(club.sheet).items() >= {"Crowns": "5", "Glory": "2"}.items()
    assert "twice" in club.refusal(NameMeasures("M, m", "Gold"))


@pytest.mark.parametrize(
    ("sheet", "stats"),
    [
        (
            "Name,Type,Cost,M,WS,BS,S,T,W,I,A,Ld,Equipment,Exp,Skills,Injuries\nKay,Boss,90,4,4,4,3,3,1,4,1,8,",
            "444331418",
        ),
        (
            "Fighter,Type,Credits,M,WS,BS,S,T,W,I,A,Ld,Cl,Wil,Int,Wargear,XP,Skills,Lasting injuries\n"
            'Kay,Boss,90,"5""",3+,4+,3,3,2,4+,2,5+,6+,7+,8+,',
            '5"3+4+3324+25+6+7+8+',
        ),
    ],
)
def test_a_spreadsheet_keeps_every_column_that_matches(sheet, stats):
    sheet += "Axe + Rope,20,Dodge,Limp"
    [card] = (bench := build(sheet, "any-game")).ruleset.sheet(bench.game, 1).cards

    assert check(sheet, "any-game").warnings == []
    assert (card.name, card.title, card.value) == ("Kay", "Boss", "90 cr")
    assert "".join(stat.value for stat in card.stats) == stats
    assert [note.name for note in (*card.gear, *card.badges)] == ["Axe", "Rope", "20 XP"]
    assert [(each.title, each.notes[0].name) for each in card.sections] == [
        ("Skills", "Dodge"),
        ("Injuries", "Limp"),
    ]


@pytest.mark.parametrize(
    ("stat", "change", "after"),
    [(3, 1, 4), ("4+", -1, "3+"), ('5"', 1, '6"'), ("+0", 2, "+2"), ("D6", 1, "D6+1")],
)
def test_a_change_moves_only_a_stats_figure(stat, change, after):
    assert moved(stat, change) == after


def test_a_gang_is_in_its_aftermath_until_it_has_written_up():
    club = Club()
    club.fight()
    club.play(WriteUp(1), 2)
    game = club.look()

    assert [turns.task(game, seat).only_waits for seat in (1, 2)] == [False, True]
    strips = (game.ruleset.phases(game, seat) for seat in (1, 2))

    assert [each.name for phases in strips for each in phases if each.state == "now"] == [
        "Aftermath",
        "Opponent",
    ]


def test_a_round_of_open_play_waits_for_its_write_ups():
    club = Club()
    club.fight("Dog")

    club.play(WriteUp(1), 2)
    assert club.look().turn == 1
    club.play(WriteUp(1, {str(club.card("Dog").key): Befell(fate="dead")}), 1)

    assert (club.look().peek(Debrief, 0, 1).turn, club.look().turn) == (1, 2)
