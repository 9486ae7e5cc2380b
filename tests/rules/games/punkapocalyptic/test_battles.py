import pytest

from rules.games.punkapocalyptic.records import Turn
from rules.games.punkapocalyptic.report import ReportBattle
from rules.kit.unplayed import ResolveUnplayed
from tests.rules.games.punkapocalyptic.scenes import ATTACK, BITE_THE_BULLET, TOXIC_EFFECT, facing
from tests.rules.kit.league.scenes import agree_on, battle_of, refused

SAME = Turn(holding="as-before")


def held(first="", second=""):
    return Turn(held={"1": tuple(first.split()), "2": tuple(second.split())})


def report(*turns, **arguments):
    return ReportBattle(1, {str(number): turn for number, turn in enumerate(turns, 1)}, **arguments)


def test_the_scenario_table():
    assert [battle_of(facing(face), 1).name for face in range(2, 11)] == [
        "Toxic Effect",
        "Attack!",
        "Bite the Bullet",
        "Splash",
        "The Lost World",
        "The Hunt",
        "The Perfect Storm",
        "The Living Daylights",
        "Maximum Overdrive",
    ]


def test_on_a_1_the_winner_of_a_roll_off_chooses():
    table = facing(1, 4, 4, 3, 9)
    assert (table.prompt(1), len(table.prompt(2).options)) == (None, 9)
    with refused("not been chosen"):
        table.play(report(), 1)
    table.choose(2, "attack")
    assert battle_of(table, 1).name == "Attack!"


def test_the_choice_is_dropped_with_its_battle():
    table = facing(1, 3, 9)
    table.play(ResolveUnplayed(battle=1, how="call-off"))
    assert (table.prompt(2), table.look().turn) == (None, 2)


def test_a_switch_rolls_only_the_two_that_are_described():
    assert [battle_of(facing(face, described_only=True), 1).scenario for face in (1, 2)] == [
        "toxic-effect",
        "attack",
    ]


def test_toxic_effect_scores_1_in_either_zone_2_in_the_pool_and_3_in_the_centre():
    turns = held("a-zone-1 a-zone-2", "b-zone-1"), held("centre b-zone-2 a-pool-1", "b-pool-1 a-pool-2")
    battle = agree_on(facing(TOXIC_EFFECT), report(*turns))
    assert [note.text for note in battle.account] == ["Ash 2, Bolt 1.", "Ash 6, Bolt 4."]
    assert (battle.winners, battle.outcome) == ((1,), "Ash wins, 8 to 5.")


def test_holding_all_nine_objectives_for_six_turns_scores_90():
    everything = "centre a-pool-1 a-pool-2 b-pool-1 b-pool-2 a-zone-1 a-zone-2 b-zone-1 b-zone-2"
    assert (
        agree_on(facing(TOXIC_EFFECT), report(held("", everything), *[SAME] * 5)).outcome
        == "Bolt wins, 90 to 0."
    )


def test_attack_scores_nothing_at_home_1_in_the_middle_and_3_in_the_rivals_zone():
    turns = (
        held("a-zone-1 a-zone-2", "b-zone-1 b-zone-2"),
        held("middle-1 b-zone-1", "a-zone-1 a-zone-2 middle-2"),
    )
    battle = agree_on(facing(ATTACK), report(*turns))
    assert [(note.name, note.text) for note in battle.account] == [("Turn 2", "Ash 4, Bolt 7.")]


def test_equal_scores_draw_and_an_objective_counts_once():
    battle = agree_on(facing(ATTACK), report(held("middle-1 middle-1", "middle-2"), SAME))
    assert (battle.winners, battle.outcome) == ((), "A draw, 2 to 2.")


def test_ticks_that_the_form_has_folded_away_do_not_score():
    stale = {"1": ("b-zone-1",)}
    turns = held("", "middle-1"), Turn(stale, holding="as-before"), Turn(stale, holding="nothing"), SAME
    assert agree_on(facing(ATTACK), report(*turns)).outcome == "Bolt wins, 2 to 0."


def test_a_gang_with_no_models_left_loses_whatever_the_score():
    battle = agree_on(facing(ATTACK), report(held("b-zone-1"), wiped_out=1))
    assert (battle.winners, battle.outcome) == ((2,), "Bolt wins, 0 to 3: Ash was wiped out.")


def test_the_other_scenarios_are_scored_by_hand_or_simply_decided():
    turns = Turn(points={"1": 2, "2": 5}), Turn(points={"1": 4})
    assert agree_on(facing(BITE_THE_BULLET), report(*turns)).outcome == "Ash wins, 6 to 5."
    assert agree_on(facing(BITE_THE_BULLET), report(result="2")).outcome == "Bolt wins."
    assert agree_on(facing(BITE_THE_BULLET), report(*turns, result="draw")).winners == ()


@pytest.mark.parametrize(
    ("roll", "command", "message"),
    [
        (ATTACK, report(held("middle-1", "middle-1")), "same objective in turn 1"),
        (ATTACK, report(held("centre")), "objectives that are listed"),
        (ATTACK, report(Turn(points={"1": 50})), "objectives that are listed"),
        (ATTACK, report(*[held()] * 7), "from 1 to 6"),
        (ATTACK, report(Turn(held={"3": ()})), "Only the two sides"),
        (ATTACK, report(result="1"), "decided by its score"),
        (ATTACK, report(wiped_out=3), "one of the two sides"),
        (BITE_THE_BULLET, report(held("centre")), "scored by hand"),
        (BITE_THE_BULLET, report(Turn(points={"1": -1})), "from 0 to 999"),
        (BITE_THE_BULLET, report(result="3"), "one of the two sides"),
        (BITE_THE_BULLET, report(result="1", wiped_out=1), "no models left loses"),
    ],
)
def test_an_impossible_report_is_refused(roll, command, message):
    with refused(message):
        facing(roll).play(command, 1)
