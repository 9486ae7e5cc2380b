"""Amounts, names and commands as people type or send them."""

import pytest

from rules.core import words
from rules.core.currency import Currency
from rules.core.errors import Refused
from rules.core.prompts import Answer
from rules.engine.parsing import parse_command
from rules.games.registry import ruleset
from rules.kit.answers import AnswerPrompt
from rules.kit.roster import RenameFighter

POINTS, QUARTERS = Currency("points", "Points", "pts"), Currency("bullets", "Bullets", "b", parts=4)


@pytest.mark.parametrize(
    ("currency", "amount", "figure"),
    [
        (POINTS, 0, "0"),
        (POINTS, 1_234_567, "1,234,567"),
        (POINTS, -50, "−50"),
        (QUARTERS, 1, "¼"),
        (QUARTERS, -2, "−½"),
        (QUARTERS, 7, "1¾"),
        (QUARTERS, 4_002, "1,000½"),
    ],
)
def test_a_figure_reads_back_as_its_amount(currency, amount, figure):
    assert currency.figure(amount) == figure
    assert currency.read(figure) == amount


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        (" +3 ", 12),
        ("-3", -12),
        ("1 1/2", 6),
        ("3/4", 3),
        ("-1/2", -2),
        ("0.5", 2),
        ("0,25", 1),
        ("1,250", 5_000),
    ],
)
def test_amounts_as_people_type_them(text, amount):
    assert QUARTERS.read(text) == amount


@pytest.mark.parametrize("text", ["", "-", "ten", "1e3", "0.1", "1/3", "1/0", "11/2", "1½½", "²", "9" * 9])
def test_anything_else_is_refused_with_the_step(text):
    with pytest.raises(Refused, match="Enter Bullets as a number in steps of ¼"):
        QUARTERS.read(text)


def test_whole_currencies_take_no_fractions():
    with pytest.raises(Refused, match="Enter Points as a whole number"):
        POINTS.read("1.5")


@pytest.mark.parametrize("name", ["Łucja", "影の団", "مريم", "<b>&amp;</b>", "👩\u200d🚀", "x" * 60])
def test_names_in_any_script_are_kept(name):
    assert words.typed(f"  {name}\n", "name") == name


@pytest.mark.parametrize(
    ("name", "message"),
    [(" ", "is needed"), ("\u200b", "is needed"), ("a\x07", "control characters"), ("x" * 61, "this has 61")],
)
def test_names_that_cannot_be_shown_are_refused(name, message):
    with pytest.raises(Refused, match=message):
        words.typed(name, "name")


def parse(data):
    return parse_command(ruleset("wasteland"), data)


def rename(**fields):
    return {"command": "rename-fighter", "fighter": 2, "name": "Ada"} | fields


def answer(**fields):
    return {"command": "answer-prompt", "prompt": "4-1", "answer": fields}


def test_a_forms_text_becomes_numbers_only_where_numbers_belong():
    assert parse(rename(fighter="2", name="7")) == RenameFighter(2, "7")
    assert parse(answer(dice=["3", 4])) == AnswerPrompt("4-1", Answer(dice=(3, 4)))


@pytest.mark.parametrize(
    ("data", "field", "message"),
    [
        (["rename-fighter"], "", "Send the command as an object"),
        ({}, "command", "no such command"),
        ({"command": ["muster"]}, "command", "no such command"),
        ({"command": "rename-fighter", "name": "Ada"}, "fighter", "“Fighter” is needed"),
        (rename(price=0), "", "takes no “price”"),
        (rename(fighter="two"), "fighter", "“Fighter” must be a whole number"),
        (rename(fighter=1.5), "fighter", "“Fighter” must be a whole number"),
        (rename(name=7), "name", "“Name” must be text"),
        (rename(name="A\x00"), "name", "control characters"),
        (rename(name="\ud800"), "name", "control characters"),
        (rename(fighter=10**30), "fighter", "1,000,000,000 at most"),
        (rename(fighter="1000000001"), "fighter", "1,000,000,000 at most"),
        (rename(fighter=float("nan")), "fighter", "at most"),
        (rename(name=[[[[[[[[[["deep"]]]]]]]]]]), "", "nested too deeply"),
        (answer(dice=3), "answer.dice", "“Dice” must be a list"),
        (answer(dice=["x"]), "answer.dice", "“Dice” must be a whole number"),
        ({"command": "give-order", "order": "dance"}, "order", "not one of the options for “order”"),
    ],
)
def test_a_malformed_command_is_refused_with_its_cause(data, field, message):
    with pytest.raises(Refused, match=message) as refused:
        parse(data)

    assert (refused.value.field, refused.value.code) == (field, "invalid")
