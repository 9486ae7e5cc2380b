import pytest

from rules.engine.parsing import parse_command
from rules.kit.freeform.commands import CopyLine, RemoveLine
from rules.kit.freeform.lines import MOST_LINES, joined, names
from tests.rules.kit.league.scenes import entered, figures, refused, sheet


@pytest.fixture
def table():
    return entered("punkapocalyptic", "", "")


def send(table, command, seat=1, **arguments):
    table.play(parse_command(table.ruleset, {"command": command, **arguments}), seat)


def test_a_line_is_shown_as_it_was_typed(table):
    line = {"name": " Żuk ", "cost": "1,250", "stats": {"act": "3", "tou": "4+"}, "gear": "Axe, Armour +1"}
    send(table, "add-line", line={**line, "special_rules": "Hatred (mutants, dogs), Leader"})
    [card] = sheet(table).cards
    assert (card.name, card.value) == ("Żuk", "1,250")
    assert [stat.value for stat in card.stats] == ["3", "–", "–", "–", "–", "4+", "–"]
    assert [note.name for note in card.gear] == ["Axe", "Armour +1"]
    assert [note.name for note in card.sections[0].notes] == ["Hatred (mutants, dogs)", "Leader"]


def test_a_count_repeats_the_line_and_copies_go_on_counting(table):
    send(table, "add-line", line={"name": "Scout", "cost": 40, "count": 2})
    table.play(CopyLine(sheet(table).cards[1].key), 1)
    assert [card.name for card in sheet(table).cards] == ["Scout", "Scout 2", "Scout 3"]
    assert figures(sheet(table).figures)["Points"] == "120 / 500"


def test_a_line_can_be_edited_and_removed_by_its_owner_alone(table):
    send(table, "add-line", line={"name": "Scout", "cost": 40, "gear": "Axe"})
    key = sheet(table).cards[0].key
    send(table, "edit-line", fighter=key, line={"name": "Boss", "cost": 90})
    assert [(card.name, card.value, card.gear) for card in sheet(table).cards] == [("Boss", "90", ())]
    with refused("not in the gang"):
        table.play(RemoveLine(key), 2)
    table.play(RemoveLine(key), 1)
    assert sheet(table).cards == ()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"name": " "}, "A name is needed"),
        ({"cost": -1}, "A cost runs from 0"),
        ({"cost": "lots"}, "whole number"),
        ({"count": 0}, "A count runs from 1"),
        ({"count": 201}, "A count runs from 1"),
        ({"stats": {"luck": 3}}, "no stat “luck”"),
        ({"stats": {"act": "x" * 17}}, "16 characters"),
        ({"gear": "x," * 41}, "40 of these"),
        ({"gear": "x" * 5000}, "too long"),
        ({"bullets": -1}, "0 to 99 bullets"),
        ({"bullets_cost": -1}, "A cost runs from 0"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(table, line, message):
    with refused(message):
        send(table, "add-line", line={"name": "Scout", **line})


def test_a_roster_has_a_largest_size(table):
    send(table, "add-line", line={"name": "Rat", "count": MOST_LINES})
    with refused("200 lines at most"):
        table.play(CopyLine(sheet(table).cards[0].key), 1)


@pytest.mark.parametrize(
    "listed", [(), ("Axe", "Pistol"), ("Knife, rusty",), ("Knife, rusty", "Rope (10, 20)")]
)
def test_names_survive_the_edit_form(listed):
    assert names(joined(listed), "gear", "Gear") == listed
