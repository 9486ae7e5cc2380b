"""Being away, joining late and dropping out, none of which may stall a turn."""

import pytest

from rules import invariants
from rules.common import turns
from rules.common.battles import DisputeReport
from rules.common.seats import ComeBack, DropOut, GoAway
from rules.common.turns import MoveOn
from rules.simulation import Simulation
from rules.wasteland.bases import BuildOutpost
from rules.wasteland.orders import GiveOrder
from rules.wasteland.recruiting import FoundGang, Muster
from rules.wasteland.turn import EndTurn, StartCampaign
from tests.rules.wasteland.scenes import BLUES, GOLDS, GREENS, RAIDERS, REDS, SWAT, Scene

PASS = GiveOrder("pass")


def test_an_away_gang_passes_is_paid_and_cannot_be_attacked():
    scene = Scene()
    scene.hold(BLUES, "B1")
    scene.set_funds(BLUES, 0)
    scene.play(GiveOrder("explore", "D1"), BLUES)
    scene.play(GoAway(), BLUES)
    assert "Blues is away" in scene.refusal(GiveOrder("attack", "B1"), REDS)

    scene.play(PASS, REDS)
    scene.play(EndTurn(), REDS)
    assert (scene.look().turn, scene.funds(BLUES), scene.block("D1")) == (2, 300, None)

    scene.play(ComeBack(), BLUES)
    assert turns.task(scene.look(), BLUES).title == "Give your order"


def test_with_everyone_away_no_turn_goes_by():
    scene = Scene()

    scene.play(GoAway(), REDS)
    scene.play(GoAway(), BLUES)

    assert (scene.look().turn, scene.phase) == (1, "orders")


def test_going_away_postpones_an_unplayed_battle_which_is_called_off_if_nobody_returns():
    scene = Scene()
    scene.attack()

    scene.play(GoAway(), BLUES)
    assert (scene.battle().status, scene.battle().turn) == ("open", 2)

    scene.play(EndTurn(), REDS)
    assert (scene.look().turn, scene.battle().status) == (2, "called-off")


def test_a_gang_asked_for_another_order_may_attack_one_that_comes_back():
    scene = Scene()
    scene.hold(BLUES, "B1")
    scene.play(GiveOrder("attack", "B1"), REDS)
    scene.play(GoAway(), BLUES)
    assert "Blues is away" in scene.prompt(REDS).detail

    scene.play(ComeBack(), BLUES)

    assert scene.battle().seats == (REDS, BLUES)


def play_up_to(stage):
    """Three gangs, with Blues in the thick of it."""
    scene = Scene(SWAT, RAIDERS, RAIDERS, start=False)
    stages = {
        "mustered": lambda: None,
        "choosing a base": lambda: (
            scene.load_dice(6, 5, 4),
            scene.play(StartCampaign()),
            scene.choose(REDS, "A1"),
        ),
        "owing an order": lambda: (scene.choose(BLUES, "C1"), scene.choose(GREENS, "B2")),
        "attacked in secret": lambda: (scene.hold(BLUES, "B1"), scene.play(GiveOrder("attack", "B1"), REDS)),
        "in a battle": lambda: (scene.load_dice(1, 1), scene.all_pass()),
        "reported against": lambda: scene.report({"Abe": "melee", "Bob": "melee", "Bud": "melee"}),
        "disputing": lambda: scene.play(DisputeReport(1, reason="No"), BLUES),
        "rolling wounds": lambda: scene.fight({"Abe": "melee", "Bob": "melee"}),
        "awaited for an exchange": lambda: scene.roll(REDS, 1, 2),
        "holding a prisoner": lambda: scene.roll(BLUES, 3, 4),
        "building": scene.finish_aftermath,
    }
    for name, reach in stages.items():
        reach()
        if name == stage:
            return scene
    raise LookupError(stage)


STAGES = ["choosing a base", "owing an order", "attacked in secret", "in a battle", "reported against"]
STAGES += ["rolling wounds", "awaited for an exchange", "holding a prisoner", "building"]


@pytest.mark.parametrize(
    ("command", "stage"),
    [(command, stage) for command in (DropOut, GoAway) for stage in STAGES] + [(DropOut, "disputing")],
)
def test_the_others_play_on_without_an_organizer(command, stage):
    scene = play_up_to(stage)

    scene.play(command(), BLUES)
    bots = Simulation(scene, seed=1)
    turns_reached = (game.turn for game in bots.moves(resting=lambda seat: seat in (0, BLUES)))

    assert 2 in turns_reached
    assert bots.violations + list(invariants.of_state(scene.look())) == []
    if command is DropOut:
        assert (scene.holdings(BLUES), scene.gang(BLUES).status) == ({}, "retired")


def test_dropping_out_before_the_start_leaves_the_others_to_it():
    scene = play_up_to("mustered")

    scene.play(DropOut(), BLUES)
    scene.start()

    assert (scene.look().turn, scene.look().state.initiative) == (1, (REDS, GREENS))
    assert "Come back first" in scene.refusal(FoundGang("Again", "swat"), BLUES)


def test_a_latecomer_is_granted_the_others_average_gain_and_holds_nobody_up():
    scene = Scene()
    scene.hold(BLUES, "D1")
    scene.next_turn()  # Reds gain 200 and Blues 300

    scene.join(*RAIDERS)
    assert scene.funds(GREENS) == 10_000 + 250 - 1_565

    scene.play(Muster(), GREENS)
    for command in (PASS, EndTurn()):
        for seat in (REDS, BLUES):
            scene.play(command, seat)
    assert scene.look().turn == 3

    scene.choose(GREENS, "F6")
    scene.move({GREENS: "F5"})
    assert scene.look().seat(GREENS).entered == "F5"


def test_a_gang_that_arrives_after_the_moves_is_first_paid_next_turn():
    scene = Scene()
    scene.all_pass()
    scene.play(Muster(), scene.join(*RAIDERS))
    scene.choose(GREENS, "F6")

    for seat in (REDS, BLUES):
        scene.play(EndTurn(), seat)

    assert (scene.look().turn, scene.funds(GREENS)) == (2, 10_000 - 1_565)


@pytest.fixture
def two_latecomers():
    scene = Scene()
    for _ in range(2):
        scene.play(Muster(), scene.join(*RAIDERS))
    assert scene.prompt(GREENS).default == scene.prompt(GOLDS).default
    return scene


def test_moving_on_gives_two_latecomers_different_bases(two_latecomers):
    two_latecomers.play(MoveOn())

    assert len(two_latecomers.holdings(GREENS) | two_latecomers.holdings(GOLDS)) == 2


def test_a_latecomer_is_not_offered_a_block_that_has_been_taken_since(two_latecomers):
    scene = two_latecomers
    scene.choose(GREENS, "F6")
    assert "F6" not in [option.value for option in scene.prompt(GOLDS).options]

    for seat, order in {REDS: GiveOrder("explore", "A2"), BLUES: PASS, GREENS: PASS}.items():
        scene.play(order, seat)
    scene.play(BuildOutpost("A2"), REDS)
    assert "A2" not in [option.value for option in scene.prompt(GOLDS).options]
