"""Being away, joining late and dropping out, none of which may stall a turn."""

import pytest

from rules.core.records import Gang
from rules.engine import invariants
from rules.games.wasteland.map.bases import BuildOutpost
from rules.games.wasteland.map.orders import GiveOrder
from rules.games.wasteland.roster.recruiting import FoundGang, Muster
from rules.games.wasteland.turn.sequence import EndTurn, StartCampaign
from rules.kit import battles, turns
from rules.kit.battles import DisputeReport, SettleBattle
from rules.kit.results import CorrectResult
from rules.kit.seats import AddSeat, ComeBack, DropOut, GoAway
from rules.kit.turns import MoveOn
from rules.simulation import Simulation
from tests.rules.games.wasteland.scenes import BLUES, GOLDS, GREENS, RAIDERS, REDS, SWAT, Scene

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


STAGES = ["choosing a base", "owing an order", "attacked in secret", "in a battle"]
STAGES += ["rolling wounds", "awaited for an exchange", "holding a prisoner", "building"]
UNSETTLED = ["reported against", "disputing"]


@pytest.mark.parametrize("stage", STAGES + UNSETTLED)
@pytest.mark.parametrize("command", [DropOut, GoAway])
def test_the_others_play_on_and_need_an_organizer_only_for_a_report(command, stage):
    scene = play_up_to(stage)

    scene.play(command(), BLUES)
    if stage in UNSETTLED:
        assert (0, "Settle Skirmish at B1: Reds v Blues") in turns.holdups(scene.look())
        scene.play(SettleBattle(1))
        assert (scene.gang(REDS).won, scene.gang(BLUES).lost) == (1, 1)
    bots = Simulation(scene, seed=1)
    turns_reached = (game.turn for game in bots.moves(resting=lambda seat: seat in (0, BLUES)))

    assert 2 in turns_reached
    assert bots.violations + list(invariants.of_state(scene.look())) == []
    if command is DropOut:
        assert (scene.holdings(BLUES), scene.gang(BLUES).status) == ({}, "retired")


def test_dropping_out_does_not_cheat_a_rival_of_a_base_that_it_has_stormed():
    scene = Scene()
    scene.attack("assault")
    scene.report(winner=REDS)

    scene.play(DropOut(), BLUES)
    scene.play(SettleBattle(1))
    scene.finish_aftermath()

    assert (scene.holdings(REDS), scene.holdings(BLUES)) == ({"A1": "stronghold", "B1": "outpost"}, {})


def test_a_seats_second_gang_starts_on_the_books_points_and_old_battles_keep_the_first():
    scene = Scene()
    scene.fight(winner=BLUES)
    scene.next_turn()
    scene.set_funds(REDS, 30_000)
    for command in (DropOut(), ComeBack(), FoundGang("Phoenix", "swat")):
        scene.play(command, BLUES)
    assert scene.funds(BLUES) == 10_000
    assert battles.title(scene.look(), scene.battle(1)) == "Skirmish: Reds v Blues"

    scene.play(CorrectResult(battle=1, result="draw", reason="Miscounted"))

    assert [(gang.name, gang.won, gang.drawn) for gang in scene.look().scan(Gang, BLUES)] == [
        ("Blues", 0, 1),
        ("Phoenix", 0, 0),
    ]


def test_the_latecomers_grant_can_be_switched_off():
    scene = Scene(catch_up_grant=False)
    scene.next_turn()

    scene.join("raiders")

    assert scene.funds(GREENS) == 10_000


def test_starting_says_who_is_not_ready():
    scene = Scene(SWAT, RAIDERS, start=False)
    scene.join(*RAIDERS)
    scene.play(AddSeat())

    [offer] = scene.offers(0, "start-campaign", organizer=True)

    assert offer.warning == "Not ready: Greens and 1 player with no gang yet. Start without them?"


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
