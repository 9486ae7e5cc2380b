import pytest

from rules.core.errors import Refused
from rules.core.records import Debrief
from rules.games.wasteland.post_game.prisoners import DealWithPrisoner
from rules.games.wasteland.records import Showing
from rules.kit.corrections import CorrectMoney
from rules.kit.seats import DropOut
from tests.rules.games.wasteland.scenes import BLUES, REDS, Scene

TAKEN_PRISONER = (1, 2)


def status(scene, *names):
    return [scene.fighter(name).status for name in names]


@pytest.fixture
def scene():
    """Reds hold Bob, and are asked what becomes of him."""
    scene = Scene()
    scene.all_pass()
    scene.fight({"Bob": "melee"})
    scene.roll(BLUES, *TAKEN_PRISONER)
    scene.skip_to(BLUES)
    scene.skip_to(REDS, "What becomes of Bob")
    return scene


def demand(scene, amount):
    scene.choose(REDS, "ransom")
    scene.answer(REDS, number=amount)


def a_turn_later(scene):
    scene.next_turn()
    scene.all_pass()
    return scene.skip_to(REDS, "What becomes of Bob")


def test_a_ransom_moves_the_money_and_the_captor_keeps_the_gear(scene):
    scene.set_funds(REDS, 0)
    scene.set_funds(BLUES, 500)
    demand(scene, 500)

    scene.choose(BLUES, "pay")

    assert (scene.funds(REDS), scene.funds(BLUES), status(scene, "Bob")) == (500, 0, ["active"])
    assert (scene.carried("Bob"), scene.stores(REDS)) == ({}, {"club": 1})


def test_both_summaries_take_in_a_ransom_that_is_paid_after_them(scene):
    demand(scene, 100)
    before = {seat: scene.funds(seat) for seat in (REDS, BLUES)}
    scene.choose(BLUES, "pay")

    reds, blues = (scene.look().peek(Debrief, 0, seat) for seat in (REDS, BLUES))
    assert reds.figures[0].after == f"{before[REDS] + 100:,}"
    assert blues.figures[0].after == f"{before[BLUES] - 100:,}"
    [bob] = (story for story in blues.stories if story.name == "Bob")
    assert [note.name for note in bob.notes] == ["Back from captivity"]


def test_a_ransom_cannot_be_paid_until_the_money_is_there(scene):
    scene.set_funds(BLUES, 499)
    demand(scene, 500)
    with pytest.raises(Refused, match="The ransom costs 500"):
        scene.choose(BLUES, "pay")

    scene.play(CorrectMoney("Found in a boot", 1), BLUES)
    scene.choose(BLUES, "pay")

    assert status(scene, "Bob") == ["active"]


def test_a_prisoner_is_executed_only_after_a_turn(scene):
    with pytest.raises(Refused, match="until next turn"):
        scene.choose(REDS, "execute")
    demand(scene, 500)
    scene.choose(BLUES, "refuse")
    assert status(scene, "Bob") == ["captive"]

    a_turn_later(scene)
    scene.choose(REDS, "execute")

    assert (status(scene, "Bob"), scene.fighter("Bob").held_by) == (["dead"], None)


def test_a_last_refusal_cannot_be_answered_with_another_demand(scene):
    a_turn_later(scene)
    demand(scene, 500)
    scene.choose(BLUES, "refuse")

    with pytest.raises(Refused, match="have refused to pay"):
        scene.choose(REDS, "ransom")


def test_no_default_kills_a_prisoner(scene):
    a_turn_later(scene)

    scene.take_default(REDS)

    assert status(scene, "Bob") == ["active"]


def test_a_prisoner_is_not_fielded(scene):
    scene.finish_aftermath()

    with pytest.raises(Refused, match="neither gang can field"):
        scene.fight({"Bob": "melee"})


@pytest.mark.parametrize(("seat", "after"), [(REDS, "active"), (BLUES, "retired")])
def test_when_either_gang_drops_out_the_cell_is_emptied(scene, seat, after):
    demand(scene, 500)

    scene.play(DropOut(), seat)
    scene.next_turn()

    assert status(scene, "Bob") == [after]


def test_prisoners_are_freed_by_taking_the_stronghold_that_holds_them(scene):
    scene.next_turn()
    scene.hold(BLUES, "B1")
    scene.attack(attacker=BLUES, block="A1")

    scene.fight(winner=BLUES)

    assert status(scene, "Bob") == ["active"]


def test_the_exchange_waits_for_both_sides_wounds_and_the_freed_roll_for_advancement():
    scene = Scene()
    scene.fight({"Abe": "melee", "Bob": "melee"})
    scene.roll(REDS, *TAKEN_PRISONER)
    assert (status(scene, "Abe"), scene.prompt(REDS)) == (["captive"], None)

    scene.roll(BLUES, *TAKEN_PRISONER)
    scene.finish_aftermath()

    assert status(scene, "Abe", "Bob") == ["active", "active"]
    assert (scene.fighter("Abe").threshold, scene.stores(REDS)) == (5, {"club": 1})


def test_of_two_as_close_in_cost_the_dearer_is_exchanged():
    scene = Scene()
    scene.change("Amy", cost=400)  # Abe is worth 300, and Bob 350
    scene.fight({"Abe": "melee", "Amy": "melee", "Bob": "melee"})

    for seat in (REDS, REDS, BLUES):
        scene.roll(seat, *TAKEN_PRISONER)

    assert status(scene, "Abe", "Amy", "Bob") == ["captive", "active", "active"]
    assert scene.skip_to(BLUES, "What becomes of").title == "What becomes of Abe?"


@pytest.mark.parametrize(
    ("showing", "switches", "winner", "after"),
    [
        (Showing("melee"), {}, REDS, "active"),
        (Showing("melee", abandoned=True), {}, REDS, "captive"),
        (Showing(abandoned=True), {}, REDS, "captive"),
        (Showing("melee"), {"capture_all": True}, REDS, "captive"),
        (Showing("melee"), {"capture_all": True}, BLUES, "active"),
        (Showing("melee"), {"capture_all": True}, "draw", "active"),
        (Showing("routed"), {"capture_all": True}, REDS, "active"),
    ],
)
def test_who_is_left_behind(showing, switches, winner, after):
    scene = Scene(**switches)

    scene.fight({"Bob": showing}, winner=winner)
    scene.finish_aftermath()

    assert status(scene, "Bob") == [after]


def test_nobody_waits_for_an_exchange_with_a_gang_that_has_left():
    scene = Scene()
    scene.fight({"Abe": "melee", "Bob": "melee"})
    scene.play(DropOut(), BLUES)

    scene.roll(REDS, *TAKEN_PRISONER)

    assert scene.prompt(REDS).title == "Ada: advancement"


def test_a_captor_can_reopen_the_bargaining(scene):
    scene.choose(REDS, "keep")
    assert "not a prisoner of yours" in scene.refusal(DealWithPrisoner(scene.ref("Bud")), REDS)

    scene.play(DealWithPrisoner(scene.ref("Bob")), REDS)
    scene.choose(REDS, "release")

    assert status(scene, "Bob") == ["active"]
