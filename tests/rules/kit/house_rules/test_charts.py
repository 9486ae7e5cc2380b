from fractions import Fraction
from random import Random

import pytest

from rules.core.dice import odds as totals_of
from rules.core.errors import Refused
from rules.core.records import gang_scope
from rules.core.values import replace
from rules.engine.parsing import parse_command
from rules.games import registry
from rules.games.wasteland.post_game.wounds import RollWound
from rules.kit.house_rules import fields, odds, rows
from rules.kit.house_rules.edits import notes
from rules.kit.house_rules.rows import SetHouseRow
from rules.kit.house_rules.withdrawing import WithdrawHouseRule
from rules.simulation import Simulation
from tests.rules.games.wasteland.scenes import REDS, Scene
from tests.rules.table import Table

WASTELAND = registry.ruleset("wasteland")
WITH_CHARTS = [each for each in registry.IDS if registry.ruleset(each).charts]


def row(chart, low, high, *effects, name="New"):
    return SetHouseRow(chart, low, high, name, does={"effects": list(effects)})


def chances(edit):
    tables = odds.compare(WASTELAND, edit.tried(WASTELAND), edit.chart)
    return {table.name: {each.name: (each.before, each.after) for each in table.chances} for table in tables}


def test_the_odds_follow_a_further_roll_into_every_chart_that_leads_to_it():
    found = chances(row("wounds-heavy-limb", 6, 6, {"do": "dies"}))
    assert found["Limb immobilized"]["Death"] == ("0", "1/6")
    # An 11 or a 12 kills (3 in 36), and now an 8 (5 in 36) followed by a 6.
    assert found["Heavy weapon and magic wounds"] == {
        "Death": ("1/12", str(Fraction(3, 36) + Fraction(5, 36) / 6)),
        "Out of the campaign": ("1/36", "1/36"),
        "Capture": ("1/18", "1/18"),
        "A lasting wound": ("1/3", str(Fraction(4 + 3, 36) + Fraction(5, 36) * Fraction(5, 6))),
    }
    assert found["Results that change"] == {"Leg wound": ("2/3", "1/2"), "New (house)": ("0", "1/6")}
    assert "Melee wounds" not in found


def spans(edit, ruleset=WASTELAND):
    return [each.span for each in edit.tried(ruleset).charts[edit.chart].rows]


def test_neighbouring_rows_give_way():
    assert spans(row("wounds-missile", 7, 8)) == ["2", "3", "4", "5", "6", "7–8", "9", "10", "11", "12"]
    assert spans(row("wounds-missile", 3, 7)) == ["2", "3–7", "8–9", "10", "11", "12"]
    block = SetHouseRow("area", 15, 22, "Park", does={"type": "residential", "income": 10})
    assert spans(block)[3:6] == ["14", "15–22", "23"]


def test_the_top_row_still_takes_a_modified_roll_past_the_dice():
    edit = SetHouseRow("resources", 5, 6, "×9", does={"number": 9})
    assert spans(edit, registry.ruleset("apocalypse-z")) == ["1–2", "3–4", "5–7"]


def test_a_waiting_roll_is_asked_again_and_the_new_row_is_played():
    scene = Scene()
    wound = RollWound(REDS, scene.fighter("Ada").key, "wounds-melee")
    scene.arrange(lambda game: game.enqueue(gang_scope(REDS), wound))
    scene.play(row("wounds-melee", 10, 12, {"do": "lower-stat", "stat": "dc"}, name="Winded"))
    assert (scene.prompt(REDS).stakes[-1].name, scene.prompt(REDS).stakes[-1].chance) == (
        "Winded (house)",
        "1/6",
    )
    assert "House rule. Melee wounds, 10–12: Winded. A stat falls (Stat: DC)" in scene.log

    scene.roll(REDS, 6, 6)
    assert scene.fighter("Ada").status == "active"
    assert [each.changes for each in scene.fighter("Ada").modifiers] == [{"dc": -1}]
    assert WASTELAND.charts["wounds-melee"].row(12).name == "Decapitated", "other campaigns play by the book"


def test_a_row_set_twice_is_one_rule_and_withdrawing_it_restores_the_book():
    table = Table("wasteland")
    table.play(row("wounds-melee", 10, 10, name="First"))
    table.play(row("wounds-melee", 10, 11, name="Second"))
    assert [each.name for each in notes(table.look().ruleset)] == ["Melee wounds, 10–11: Second"]
    table.play(WithdrawHouseRule(2))
    assert table.look().ruleset.charts == WASTELAND.charts


AGAIN = {"do": "roll-again", "chart": "wounds-heavy"}


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (row("chess", 2, 2), "one of the charts"),
        (row("wounds-melee", 1, 2), "2d6 cannot roll 1"),
        (row("wounds-melee", 5, 4), "lower roll to the higher"),
        (row("wounds-melee", 2, 2, name=" "), "“Result” is needed"),
        (row("wounds-melee", 2, 2, {"do": "explodes"}), "not a row of Melee wounds"),
        (row("wounds-melee", 2, 2, {"do": "lower-stat", "stat": "luck"}), "one of those that are listed"),
        (row("wounds-melee", 2, 2, *[{"do": "lose-gear"}] * 4), "3 at most"),
        (row("wounds-melee", 2, 2, {"do": "dies"}, {"do": "captured"}), "only effect"),
        (row("wounds-melee", 2, 2, {"do": "lose-eye"}, {"do": "leg-wound"}), "last effect"),
        (row("wounds-melee", 2, 2, AGAIN, AGAIN), "one further roll at most"),
        (row("wounds-heavy-limb", 1, 1, AGAIN), "round in a circle"),
        (row("wounds-melee", 2, 12, {"do": "dies"}), "one row has to be neither"),
        (row("events-armory", 1, 1, {"do": "gain", "amount": -5}), "runs from 1 to 10,000"),
        (SetHouseRow("scenario", 1, 8, "Always", does={"scenario": "assault"}), "needs something else"),
        (SetHouseRow("advance-area", 1, 6, "Always", does={"chart": "missile"}), "no missile chart"),
        (SetHouseRow("apocalypse-race", 1, 1, "None", does={"monsters": {}}), "is needed"),
    ],
)
def test_a_row_that_could_not_be_played_is_refused(edit, message):
    assert message in Table("wasteland").refusal(edit)


def sent(controls, choose):
    """The form as a browser would send it, already nested."""
    data = {}
    for control in controls:
        if isinstance(control, fields.Counted):
            merge(data, sent(control, choose))
            continue
        field = control.field if isinstance(control, fields.Either) else control
        if (value := choose(field)) in (None, ""):
            continue
        path, listed, _ = field.name.partition("[")
        nested = (
            [value]
            if listed
            else list(value)
            if isinstance(value, tuple)
            else str(value).lower()
            if isinstance(value, bool)
            else str(value)
        )
        for step in reversed(path.split(".")):
            nested = {step: nested}
        merge(data, nested)
        if isinstance(control, fields.Either):
            merge(data, sent(control.variants[value], choose))
    return data


def merge(into, more):
    for key, value in more.items():
        if isinstance(into.get(key), dict):
            merge(into[key], value)
        else:
            into[key] = into.get(key, []) + value if isinstance(value, list) else value


def command(ruleset, chart, row, choose):
    data = sent(rows.form(ruleset, chart, row), choose)
    return parse_command(ruleset, {"command": "set-house-row", "chart": chart.id, **data})


@pytest.mark.parametrize("ruleset", [*map(registry.ruleset, WITH_CHARTS)], ids=WITH_CHARTS)
def test_the_form_of_every_printed_row_says_just_what_the_row_does(ruleset):
    for chart in ruleset.charts.values():
        hints = rows.hints_for(ruleset, chart)
        for printed in chart.rows:
            read = fields.cleaned(
                command(ruleset, chart, printed, lambda field: field.value).row(chart), hints
            )
            assert read == replace(printed, high=min(printed.high, max(totals_of(chart.dice))))


def at_random(chance):
    def choose(field):
        if field.name in ("low", "high", "name") or (field.value not in (None, "") and chance.random() < 0.3):
            return field.value
        values = [each.value for each in field.options]
        match field.kind:
            case "choice":
                return "" if field.optional and chance.random() < 0.4 else chance.choice(values)
            case "many":
                return tuple(chance.sample(values, 2))
            case "number":
                return chance.choice([field.low, field.high, chance.randint(field.low, field.high)])
        return chance.random() < 0.5 if field.kind == "flag" else "Something"

    return choose


def scramble(table, chance, tries):
    for _ in range(tries):
        ruleset = table.look().ruleset
        charts = list(ruleset.charts.values())
        shape = chance.choice(
            [type(chart.rows[0]) for chart in charts[::-1] if "advance-" not in chart.id]
            + [type(charts[len(charts) // 2].rows[0])]
        )
        chart = chance.choice([each for each in charts if type(each.rows[0]) is shape])
        try:
            table.play(command(ruleset, chart, chance.choice(chart.rows), at_random(chance)))
        except Refused:
            continue


@pytest.mark.parametrize("ruleset", WITH_CHARTS)
def test_bots_can_play_whatever_rows_are_accepted(ruleset):
    bots = Simulation(table := Table(ruleset), 1)
    scramble(table, Random(1), 40)
    assert notes(table.look().ruleset)
    bots.seat_bots(3)
    assert bots.play_turns(3).violations == []
