"""The mutants' side of the three games, for two players."""

import pytest

from rules.games.uprising.games import Deeds
from tests.rules.games.uprising.scenes import Arc
from tests.rules.kit.tabletop.phones import Phones

PLUG_THE_HOLE, USUAL_SUSPECTS, FIRE_TRAP = 1, 2, 3


def playing(game, players=2):
    return Phones(Arc(players, game))


def test_shutting_every_entry_point_wins_and_one_left_open_loses():
    for shut, winners in ((6, (1, 2)), (5, ())):
        phones = playing(PLUG_THE_HOLE)
        for number in range(1, shut + 1):
            phones.tap(f"entry-{number}.shut", 1 if number <= 4 else 2)
        phones.tap("deeds.2.mutants", 1, times=3)

        assert bool(phones.view().ending) == bool(winners)
        battle = phones.end()
        assert battle.winners == winners
        assert battle.deeds == {"1": Deeds(shut=4), "2": Deeds(shut=shut - 4, mutants=3)}


def test_red_dice_move_to_open_entry_points_five_at_most_and_each_is_rolled():
    phones = playing(PLUG_THE_HOLE)
    for number in range(1, 5):
        phones.tap(f"entry-{number}.shut", 1)
    assert phones.warnings() == ["4 red dice to move"]
    assert "Move the red dice" in phones.refusal("spawns")
    phones.tap("entry-5.die", times=4)

    said = phones.tap("spawns", roll=(0, 3, 0, 1, 0, 2))

    assert said == "Arriving: 4 mutants at entry point 5; 2 mutants at entry point 6."
    assert "spawns" not in phones.controls()
    phones.tap("entry-6.shut", 2)  # its die has nowhere to go
    assert (phones.warnings(), phones.badges("entry-5")) == ([], ["5 red dice"])


def test_in_game_1_an_ambush_is_one_mutant_and_a_bogus_blip_a_charge():
    phones = playing(PLUG_THE_HOLE)
    phones.tap("blip.ambush", times=2)
    phones.tap("deeds.1.mutants", 1)

    assert "demolition charge" in phones.tap("blip.bogus")
    assert phones.scores() == ["0/6", "1", "17"]


@pytest.mark.parametrize(
    ("roll", "said"),
    [
        ((0, 0), "An ambush by 1 mutant. Attacking at once: none."),
        ((1, 3), "An ambush by 2 mutants. Attacking at once: 2."),
        ((2, 3), "An ambush by 1 Biggun. Attacking at once: 1."),
    ],
)
def test_an_ambush_in_game_2(roll, said):
    assert playing(USUAL_SUSPECTS).tap("blip.ambush", roll=roll) == said


@pytest.mark.parametrize(("deed", "winners"), [("big-captives", (1,)), ("bigguns", ())])
def test_game_2_ends_with_the_last_blip_and_mutant_and_is_won_with_a_captive(deed, winners):
    phones = playing(USUAL_SUSPECTS, players=1)
    phones.tap("blip.other", times=9)
    phones.tap("blip.ambush", roll=(2, 0))
    assert not phones.view().ending
    phones.tap(f"deeds.1.{deed}", 1)

    assert phones.view().ending == "No blip or mutant is left."
    assert phones.end().winners == winners


@pytest.mark.parametrize(
    ("turn", "roll", "mob"),
    [(6, (1,), "2 mutants"), (7, (2, 1), "1 Biggun and 1 mutant"), (13, (2, 2, 1), "2 Bigguns")],
)
def test_ambushes_in_game_3_grow_with_every_six_turns(turn, roll, mob):
    phones = playing(FIRE_TRAP)
    phones.tap("turn", times=turn - 1)

    assert phones.tap("blip.ambush", roll=roll) == f"An ambush by {mob}."


def test_the_trap_springs_with_the_last_blip_and_each_exit_rolls_two_red_dice():
    phones = playing(FIRE_TRAP)
    phones.tap("blips", -1, times=19)
    assert "spawns" not in phones.controls()
    assert phones.tap("blip.civilians", roll=(2,)) == "The blip hides 3 civilians."

    assert phones.warnings() == ["The trap is sprung"]
    assert phones.tap("spawns", roll=(3, 2, 0, 0)) == "Arriving: 1 Biggun and 2 mutants at exit 1."


@pytest.mark.parametrize(("rescued", "winners"), [(2, (1,)), (0, ())])
def test_game_3_ends_with_everyone_out_or_down_and_is_won_with_a_rescue(rescued, winners):
    phones = playing(FIRE_TRAP, players=1)
    phones.tap("blip.civilians", roll=(2,))
    for _ in range(rescued):
        phones.tap("deeds.1.civilians", 1)
    for control, fate in zip(
        [id for id in phones.controls() if "fate" in id], ("out", "down", "out"), strict=True
    ):
        assert not phones.view().ending
        phones.tap(control, fate)

    assert phones.view().ending
    assert phones.value("civilians") == 3 - rescued
    assert phones.end().winners == winners
