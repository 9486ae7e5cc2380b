import pytest

from rules.core.errors import Refused
from rules.core.values import replace
from rules.engine.digest import digest
from rules.game_files.roster.actions import Act
from tests.rules.game_files.files import Scene


def test_any_effect_can_have_an_if():
    assert Scene("[{say: A, if: gold == 50}, {say: B, if: gold > 50}]").run().said == ["A"]


@pytest.mark.parametrize(("test", "said"), [("gold", "A"), ("gems", "B")])
def test_then_and_else(test, said):
    assert Scene(f"[{{if: {test}, then: [{{say: A}}], else: [{{say: B}}]}}]").run().said == [said]


@pytest.mark.parametrize(
    ("each", "name", "said"),
    [
        ("each: true", None, ["Ann", "Bob", "Grunts"]),
        ("each: move == 4, from: models", None, ["Ann", "Grunts", "Grunts", "Grunts"]),
        ("each: true, from: captives", None, []),
        ("each: true, from: gear", "Ann", ["Sword"]),
        ("each: true, from: gear", None, ["Relic"]),
        ("each: it.rarity, from: things", None, ["Sword", "Relic"]),
        ("each: true, from: profiles", None, ["Scout", "Grunt"]),
        ("each: true, from: all-profiles", None, ["Boss", "Scout", "Grunt"]),
    ],
)
def test_each(each, name, said):
    assert (
        Scene(f"[{{{each}, do: [{{say: '{{it or fighter}}'}}]}}]", sides="gang: {has: [relic]}")
        .run(name)
        .said
        == said
    )


def test_repeat_takes_an_expression_or_dice():
    scene = Scene("[{repeat: 1 + 1, do: [{gain: 1}]}, {repeat: d3, do: [{gain: 10}]}]").run()
    scene.roll(1, 3)
    assert scene.value("gold") == 82


def test_while():
    assert Scene("[{while: gold >= 15, do: [{pay: 15}]}]").run().value("gold") == 5


@pytest.mark.parametrize("loop", ["repeat: 3", "while: true"])
def test_a_loop_stops_once_its_fighter_has_gone(loop):
    assert Scene(f"[{{{loop}, do: [{{gain: 1}}, {{remove: lost}}]}}]").run("Bob").value("gold") == 51


def test_run_has_variables_of_its_own_and_another_fighter():
    scene = Scene(
        "[{let: {a: 1, b: a + 1}}, {run: inner, with: {a: 7}, for: leader}, {say: '{fighter} {a} {b} {c}'}]",
        "procedures: {inner: [{say: '{fighter} {a} {b} {c}'}, {let: {c: 3}}]}",
    )
    assert scene.run("Bob").said == ["Ann 7 2 0", "Bob 1 2 3"]


def test_run_for_nobody_does_nothing():
    assert Scene("[{run: inner, for: culprit}]", "procedures: {inner: [{say: A}]}").run("Bob").said == []


def test_variables_outlast_a_prompt_but_not_the_procedure():
    scene = Scene("[{let: {a: a + 1}}, {roll: d6}, {gain: a}]")
    for _ in range(2):
        scene.run().roll(1, 1)
    assert scene.value("gold") == 52


def test_run_scenario_does_the_one_that_was_played():
    parts = "scenarios: {raid: {do: [{say: A}]}, duel: {do: [{say: B}]}}"
    assert Scene("[{run: scenario}]", parts, "gang: {last: {scenario: duel}}").run().said == ["B"]


def test_browse_puts_gear_on_sale_in_place_of_the_last_and_gains_nothing():
    scene = Scene("[{browse: [{give: knife}]}, {browse: [{give: relic, times: 2}, {gain: 9}]}]").run()
    assert scene.values("'relic'.stocked; 'knife'.stocked; owns('relic'); gold") == [2, 0, 0, 50]


@pytest.mark.parametrize(
    ("effects", "place"),
    [
        ("[{gain: 1}, {while: true, do: []}]", "procedures.test.2"),
        ("[{run: test}, {gain: 1}]", "procedures.test.1"),
        ("[{gain: 1}, {look-up: fate, total: 3}]", "charts.fate.rows.3-5.do.1"),
    ],
)
def test_a_procedure_that_loops_changes_nothing_and_names_the_place(effects, place):
    parts = """
    actions: {go: {do: [{run: test}]}}
    charts: {fate: {rows: {3-5: {do: [{look-up: fate, total: 3}]}}}}
    """
    scene = Scene(effects, parts)
    before = digest(scene.look())
    assert f"goes round in circles at {place}." in scene.refusal(Act("go"), 1)
    assert digest(scene.look()) == before


def test_a_loop_of_rolls_stops_for_a_player_who_is_away():
    scene = Scene("[{while: true, do: [{roll: d6}]}]")
    scene.put(replace(scene.look().seat(1), presence="away"))
    with pytest.raises(Refused, match="goes round in circles"):
        scene.run()


def test_a_long_procedure_within_the_budget_ends():
    assert Scene("[{while: a < 2400, do: [{let: {a: a + 1}}]}, {gain: a}]").run().value("gold") == 2_450
