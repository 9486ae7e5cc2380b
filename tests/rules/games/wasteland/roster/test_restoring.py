"""Restoring a fighter, and taking off a wound or an advance, undo all of it or say what is left."""

import pytest

from rules.core.values import replace
from rules.engine import invariants
from rules.games.wasteland.records import Contract, Item
from rules.games.wasteland.roster import equipment
from rules.games.wasteland.roster.corrections import AddWound
from rules.games.wasteland.roster.equipment import MoveGear
from rules.games.wasteland.roster.presence import available
from rules.games.wasteland.roster.recruiting import NameLeader
from rules.games.wasteland.roster.retirement import RetireFighter
from rules.games.wasteland.trade.mercenaries import HireMercenary, ReleaseMercenary
from rules.kit.corrections import RemoveFighter, RemoveModifier, RestoreFighter
from tests.rules.games.wasteland.scenes import BLUES, REDS
from tests.rules.games.wasteland.towns import FUNDS, QUIET, Town

WHY = "Entered by mistake"
SEVERED_ARM, TAKEN_PRISONER, DEAD, UNSEEN = (1, 1), (1, 2), (5, 6), 1


@pytest.fixture
def town():
    return Town()


def wound(town, name, roll, harm="melee"):
    town.fight({name: harm}, winner=BLUES)
    town.roll(REDS, *roll)
    town.finish_aftermath()


def restore(town, name):
    """Gives what the log says of it, which has to be what the offer said."""
    [offer] = [
        each for each in town.offers(REDS, "restore-fighter", True) if each.fixed["fighter"] == town.key(name)
    ]
    _, *lines = town.play(RestoreFighter(WHY, town.key(name)), REDS)[0].lines
    said = " ".join(line.text for line in lines)
    assert (offer.detail, list(invariants.of_state(town.look()))) == (f"What it does: {said}", [])
    return said


def as_first_released(town, name):
    """As the first release stored it, with no note of what else the loss had done."""
    kept = tuple(each for each in town.fighter(name).belongings if not each.taken_by)
    town.change(name, departure=None, belongings=kept)


def captor_chooses(town, choice):
    town.next_turn()
    town.all_pass()
    town.choose(BLUES, choice)


@pytest.mark.parametrize("old_record", [False, True])
@pytest.mark.parametrize("then", ["", "execute", "enslave"])
def test_a_captive_comes_back_with_the_gear_and_leaves_nothing_with_the_captor(town, then, old_record):
    kit, value = town.carried("Abe"), equipment.gang_value(town.look(), REDS)
    town.build("slave-pen", BLUES, "C1")
    wound(town, "Abe", TAKEN_PRISONER)
    if then:
        captor_chooses(town, then)
    if old_record:
        as_first_released(town, "Abe")

    said = restore(town, "Abe")

    assert (town.carried("Abe"), equipment.gang_value(town.look(), REDS)) == (kit, value)
    assert (town.stores(BLUES), town.gang(BLUES).bodies, town.block("C1").captives) == ({}, (), 0)
    assert ("Any other gear stays with Blues" in said) == old_record


def test_what_the_captor_has_handed_out_is_named(town):
    wound(town, "Abe", TAKEN_PRISONER)
    [pistol] = [item for item in town.look().scan(Item, BLUES) if item.gear == "pistol" and not item.holder]
    town.play(MoveGear(pistol.key, town.key("Bob")), BLUES)

    assert "Abe goes without Pistol: not in the stores of Blues any more." in restore(town, "Abe")


def test_gear_lost_in_a_capture_that_was_ransomed_stays_lost(town):
    wound(town, "Abe", TAKEN_PRISONER)
    captor_chooses(town, "release")
    town.play(RemoveFighter(WHY, town.key("Abe")), REDS)

    restore(town, "Abe")

    assert town.carried("Abe") == {}


@pytest.mark.parametrize("old_record", [False, True])
def test_the_body_can_no_longer_be_sold(town, old_record):
    wound(town, "Abe", DEAD)
    if old_record:
        as_first_released(town, "Abe")

    restore(town, "Abe")

    assert "not one of the things" in town.refusal(town.sending(Amy="bodies"), REDS)


@pytest.mark.parametrize(("purse", "left", "unpaid"), [(1_000, 700, ""), (100, 0, "200 pts")])
def test_the_price_of_a_body_is_given_back_as_far_as_it_can_be(town, purse, left, unpaid):
    wound(town, "Abe", DEAD)
    town.send("Amy", "bodies", UNSEEN)
    town.finish_aftermath()
    town.set_funds(REDS, purse)

    said = restore(town, "Abe")

    assert (town.funds(REDS), f"not taken back: {unpaid}" in said) == (left, bool(unpaid))


def test_a_guarantee_is_paid_back_and_its_gear_returned(town):
    guaranteed = {"holder": town.key("Abe"), "paid": 100, "guarantee": town.ref("Abe")}
    town.arrange(lambda game: equipment.give(game, REDS, "shotgun", **guaranteed))
    wound(town, "Abe", DEAD)
    assert town.funds(REDS) == FUNDS + 30

    restore(town, "Abe")

    assert (town.funds(REDS), town.item("Abe", "shotgun").guarantee) == (FUNDS, town.ref("Abe"))


@pytest.mark.parametrize("successor", [False, True])
def test_a_leader_leads_again(town, successor):
    wound(town, "Ada", DEAD)
    if successor:
        town.play(NameLeader(town.key("Abe")), REDS)

    said = restore(town, "Ada")

    assert (town.gang(REDS).leader, "in place of Abe" in said) == (town.key("Ada"), successor)


def test_one_who_retired_brings_back_the_weapon(town):
    kit = town.carried("Abe")
    town.play(RetireFighter(town.key("Abe"), town.item("Abe", "pistol").key), REDS)

    restore(town, "Abe")

    assert (town.carried("Abe"), town.stores(REDS)) == (kit, {})


def test_one_who_could_not_walk_loses_the_last_leg_wound(town):
    for _ in range(6):
        town.play(AddWound(WHY, town.key("Abe"), "leg-wound"), REDS)
    assert town.fighter("Abe").status == "retired"

    restore(town, "Abe")

    assert town.stats("Abe")["Move"] == "1″"


def test_a_sentence_that_ran_out_meanwhile_is_over(town):
    town.afflict("Abe", "jailed", 0)
    town.play(RemoveFighter(WHY, town.key("Abe")), REDS)
    town.next_turn()

    assert "Over by now: In jail." in restore(town, "Abe")
    assert town.fighter("Abe") in available(town.look(), REDS)


@pytest.mark.parametrize("old_record", [False, True])
def test_a_mercenary_is_back_under_contract_with_the_kit_unless_hired_since(town, old_record):
    town.play(HireMercenary(town.send("Abe", "grub-pub", QUIET), "briggs"), REDS)
    kit, key = town.carried("Briggs"), town.key("Briggs")
    town.play(ReleaseMercenary(key), REDS)
    if old_record:
        town.change("Briggs", departure=None, belongings=())

    restore(town, "Briggs")
    assert (town.carried("Briggs"), town.look().peek(Contract, "briggs").released) == (kit, False)

    town.play(RemoveFighter(WHY, key), REDS)
    assert town.stores(REDS) == {}
    town.play(HireMercenary(town.send("Bob", "grub-pub", QUIET), "briggs"), BLUES)
    assert "hired since, by Blues" in town.refusal(RestoreFighter(WHY, key), REDS)


def first_stored_by_hand(town):
    """A severed arm that an organizer added under the first release, whose parts have two sources."""
    town.play(AddWound(WHY, town.key("Ada"), "severed-arm"), REDS)
    arm, *rest = town.fighter("Ada").modifiers
    town.change("Ada", modifiers=(replace(arm, source="Turn 1: an organizer's correction"), *rest))


@pytest.mark.parametrize("part", [0, 2])
@pytest.mark.parametrize("sever", [lambda town: wound(town, "Ada", SEVERED_ARM), first_stored_by_hand])
def test_a_severed_arm_goes_with_both_its_penalties_and_nothing_else(town, sever, part):
    sever(town)
    town.play(AddWound(WHY, town.key("Ada"), "leg-wound"), REDS)
    [offer] = town.offers(REDS, "remove-modifier", True)
    assert [option.label for option in offer.fields[0].options] == ["Severed arm", "Leg wound"]
    assert "no longer has Severed arm, −1 DC and −1 RAC" in offer.fields[0].options[0].detail

    town.play(RemoveModifier(WHY, town.key("Ada"), town.fighter("Ada").modifiers[part].key), REDS)

    assert [town.stats("Ada")[stat] for stat in ("DC", "RAC", "Move")] == ["C", "C", "5″"]


def test_an_advance_goes_with_the_level_that_brought_it(town):
    town.change("Ada", threshold=0)
    town.fight(winner=REDS)
    town.roll(REDS, 6)
    town.finish_aftermath()
    [advance] = town.fighter("Ada").modifiers

    town.play(RemoveModifier(WHY, town.key("Ada"), advance.key), REDS)

    assert (town.fighter("Ada").level, town.fighter("Ada").modifiers) == (0, ())
    assert "threshold stays at 6" in town.log


def test_an_addiction_goes_with_its_withdrawal(town):
    for status in ("addicted-def-x", "withdrawal"):
        town.afflict("Abe", status)
    addict = town.change("Abe", dry_battles={"def-x": 2})

    town.play(RemoveModifier(WHY, addict.key, addict.modifiers[0].key), REDS)

    assert (town.marks("Abe"), town.fighter("Abe").dry_battles) == ({}, {})
