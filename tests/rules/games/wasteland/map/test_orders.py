"""Bases, initiative, orders and Outposts."""

import pytest

from rules.core.errors import Refused
from rules.games.wasteland.map.bases import BuildOutpost
from rules.games.wasteland.map.orders import GiveOrder
from rules.games.wasteland.turn.sequence import StartCampaign
from rules.kit import battles
from rules.kit.seats import AddSeat
from rules.kit.turns import MoveOn
from tests.rules.games.wasteland.scenes import BLUES, GREENS, PLAIN_BLOCK, RAIDERS, REDS, SWAT, Scene

PASS = GiveOrder("pass")


@pytest.fixture
def scene():
    return Scene(SWAT, RAIDERS, RAIDERS)


def test_a_campaign_takes_two_gangs():
    assert "two gangs" in Scene(SWAT, start=False).refusal(StartCampaign())


@pytest.mark.parametrize(("seats", "switch", "side"), [(2, 0, 6), (6, 0, 6), (7, 0, 7), (9, 0, 8), (2, 4, 4)])
def test_the_map_has_six_blocks_a_gang_unless_its_size_is_set(seats, switch, side):
    scene = Scene(SWAT, RAIDERS, start=False, **({"map_size": switch} if switch else {}))
    for _ in range(seats - 2):
        scene.play(AddSeat())

    scene.start()

    board = scene.ruleset.board(scene.look())
    assert (board.columns, board.rows, len(board.tiles)) == (side, side, side * side)


def test_bases_are_chosen_in_initiative_order_with_ties_rolled_again():
    scene = Scene(SWAT, RAIDERS, RAIDERS, start=False)
    scene.load_dice(2, 5, 2, 3, 3, 1, 6)  # Reds and Greens tie twice, and even a 6 stays behind Blues
    scene.play(StartCampaign())
    assert scene.prompt(REDS) is None

    scene.choose(BLUES, "D4")
    with pytest.raises(Refused):
        scene.choose(GREENS, "D4")
    scene.choose(GREENS, "D5")
    scene.choose(REDS, "A1")

    assert (scene.look().turn, scene.look().state.initiative) == (1, (BLUES, GREENS, REDS))
    assert scene.holdings(GREENS) == {"D5": "stronghold"}


def test_a_stronghold_has_no_subway_and_no_infestation():
    scene = Scene(SWAT, RAIDERS, start=False)
    scene.load_dice(6, 5, 1, 1, 3, 1)  # a commercial block with a subway and an Apocalypse Site
    scene.play(StartCampaign())

    scene.choose(REDS, "A1")

    block = scene.block("A1")
    assert (block.income, block.subway, block.infestation) == (300, False, "")


@pytest.mark.parametrize(("diagonal", "reach"), [(False, {"A2", "B1"}), (True, {"A2", "B1", "B2"})])
def test_a_gang_moves_next_to_what_it_holds(diagonal, reach):
    scene = Scene(diagonal_moves=True) if diagonal else Scene()

    offered = {offer.fixed["block"] for offer in scene.offers(REDS, "give-order") if "block" in offer.fixed}

    assert offered - {"A1"} == reach
    for key in ("A3", "F1", "A0", "nowhere"):  # the map does not wrap
        assert "next to one of its bases" in scene.refusal(GiveOrder("explore", key), REDS)


def test_an_order_says_whether_it_is_an_attack(scene):
    scene.hold(BLUES, "B1")

    assert "is an attack" in scene.refusal(GiveOrder("explore", "B1"), REDS)
    assert "nothing to attack" in scene.refusal(GiveOrder("attack", "A2"), REDS)


def test_orders_can_be_changed_and_wait_until_all_are_in(scene):
    scene.play(GiveOrder("explore", "B1"), REDS)
    scene.play(GiveOrder("explore", "A2"), REDS)
    scene.play(PASS, BLUES)
    assert scene.block("A2") is None

    scene.play(PASS, GREENS)

    assert (bool(scene.block("A2")), scene.block("B1")) == (True, None)


def test_an_order_given_early_is_carried_out_next_turn(scene):
    scene.all_pass()
    scene.play(GiveOrder("explore", "A2"), REDS)
    scene.next_turn()
    scene.play(PASS, BLUES)
    assert scene.block("A2") is None

    scene.play(PASS, GREENS)

    assert scene.look().seat(REDS).entered == "A2"


def test_an_early_order_that_has_become_impossible_is_asked_again(scene):
    scene.move({BLUES: "B1"})
    scene.play(GiveOrder("explore", "B1"), REDS)
    scene.play(BuildOutpost("B1"), BLUES)
    scene.next_turn()

    scene.all_pass()

    assert "Blues holds B1" in scene.prompt(REDS).detail
    assert "being carried out" in scene.refusal(PASS, GREENS)
    scene.choose(REDS, "B1")
    assert scene.battle().seats == (REDS, BLUES)


def test_a_gang_has_one_battle_a_turn(scene):
    scene.hold(BLUES, "B1")

    scene.move({REDS: "B1", BLUES: "D1", GREENS: "B1"})

    assert scene.block("D1") is None  # the defender loses its move
    assert "already has its battle" in scene.prompt(GREENS).detail
    assert "B1" not in [option.value for option in scene.prompt(GREENS).options]
    scene.play(MoveOn())
    assert (battles.last_key(scene.look()), scene.phase) == (1, "battles")


def test_a_gang_that_has_moved_in_peace_can_still_be_attacked(scene):
    scene.hold(REDS, "B1")

    scene.move({REDS: "A2", BLUES: "B1"})

    assert (scene.battle().attacker, scene.look().seat(REDS).entered) == (BLUES, "A2")


@pytest.mark.parametrize(("winner", "builders"), [(REDS, [REDS]), (BLUES, [BLUES]), ("draw", [])])
def test_gangs_that_meet_on_an_empty_block_skirmish_for_the_right_to_build(scene, winner, builders):
    scene.move({REDS: "B1", BLUES: "B1"})
    assert (scene.battle().name, scene.battle().attacker) == ("Skirmish", BLUES)

    scene.fight(winner=winner)
    scene.finish_aftermath()

    assert [seat for seat in (REDS, BLUES) if not scene.offers(seat, "build-outpost")[0].refusal] == builders


def test_a_block_is_explored_once(scene):
    known = scene.hold(None, "A2", income=450)

    scene.move({REDS: "A2"})

    assert scene.block("A2") == known


def test_an_outpost_costs_600_on_the_block_entered_and_pays_from_next_turn(scene):
    scene.load_dice(*PLAIN_BLOCK)
    scene.move({REDS: "A2"})
    scene.set_funds(REDS, 599)
    assert "costs 600" in scene.refusal(BuildOutpost("A2"), REDS)
    scene.set_funds(REDS, 600)
    assert "only at A2" in scene.refusal(BuildOutpost("B1"), REDS)

    scene.play(BuildOutpost("A2"), REDS)
    assert (scene.holdings(REDS), scene.funds(REDS)) == ({"A1": "stronghold", "A2": "outpost"}, 0)

    scene.next_turn()
    scene.move({REDS: "A3"})
    assert scene.funds(REDS) == 300  # 600 gross, with three fighters


def test_the_right_to_build_lapses_with_the_turn(scene):
    scene.move({REDS: "A2"})
    scene.next_turn()
    scene.all_pass()

    assert "entered and held this turn" in scene.refusal(BuildOutpost("A2"), REDS)


def test_an_order_stays_out_of_the_public_log_until_its_turn_is_over(scene):
    [for_turn_1] = scene.play(GiveOrder("explore", "A2"), REDS)
    scene.all_pass()
    [for_turn_2] = scene.play(GiveOrder("explore", "A2"), REDS)

    assert [line.public_from for line in for_turn_1.lines + for_turn_2.lines if line.secret] == [2, 3]
