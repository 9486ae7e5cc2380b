"""Restoring a member undoes all that its loss did, or says what is left."""

import pytest

from rules.core.values import replace
from rules.engine import invariants
from rules.games.underhive.records import Showing
from rules.games.underhive.roster.corrections import CorrectRank
from rules.games.underhive.roster.holdings import members
from rules.kit.corrections import RemoveFighter, RestoreFighter
from tests.rules.games.underhive.scenes import FIVE, Scene

WHY = "Entered wrongly"


def restore(scene, name):
    scene.play(RestoreFighter(WHY, scene.member(1, name).key), 1)
    assert list(invariants.of_state(scene.look())) == []


def ranks(scene):
    return {member.name: member.profile for member in members(scene.look(), 1)}


def leaderless(**funds):
    scene = Scene.started()
    scene.fund(1, **funds)
    scene.play(RemoveFighter(WHY, scene.member(1, "Boss").key, "dead"), 1)
    return scene


@pytest.mark.parametrize("choice", ["Big: Heavy to Leader", "Kid: Juve to Leader", "Recruit a Leader", None])
def test_a_restored_leader_is_the_only_one_and_the_succession_is_refunded(choice):
    scene = leaderless(experience=5, fame=6)
    if choice:
        scene.pick(1, choice)

    restore(scene, "Boss")

    assert (ranks(scene), scene.gang(1).leader) == (FIVE, scene.member(1, "Boss").key)
    assert (scene.has(1, "experience"), scene.has(1, "fame"), scene.prompt(1)) == (5, 6, None)


def test_a_successor_with_no_record_of_its_rise_becomes_a_ganger_and_the_log_says_what_stays():
    scene = leaderless(experience=5)
    scene.pick(1, "Big: Heavy to Leader")
    scene.put(replace(scene.member(1, "Big"), succession=None))
    scene.put(replace(scene.member(1, "Boss"), departure=None))

    restore(scene, "Boss")

    assert (ranks(scene), scene.has(1, "experience")) == (FIVE | {"Big": "ganger"}, 3)
    assert "What Big cost as a Leader is not on record, and stays spent." in scene.log


def test_a_recruited_leader_who_has_fought_stays_as_a_ganger_for_a_gangers_price():
    scene = leaderless(fame=6)
    scene.pick(1, "Recruit a Leader")
    newcomer = scene.put(replace(members(scene.look(), 1)[-1], fights=1))

    restore(scene, "Boss")

    assert (ranks(scene), scene.has(1, "fame")) == (FIVE | {newcomer.name: "ganger"}, 6 - 2)


@pytest.mark.parametrize(
    ("captors", "fate", "choice", "currency"),
    [
        ("cawdor", "knocked-out", "Sell to the slavers", "credits"),
        ("scavvy", "knocked-out", "Eat", "fame"),
        ("scavvy", "killed", None, "fame"),
    ],
)
def test_the_captor_gives_back_the_weapons_and_what_it_was_paid(captors, fate, choice, currency):
    scene = Scene.started("delaque", captors)
    scene.give(2, "axe")
    axe, _ = scene.give(1, "axe", "Big"), scene.give(1, "knife", "Big")
    scene.fight({(1, "Big"): Showing(fate, carried_off=2, looted={str(axe): 2})})
    if choice:
        scene.skip_to(2, "Captives")
        scene.pick(2, choice)
    scene.pass_prompts()
    held = scene.has(2, currency)

    restore(scene, "Big")

    assert (scene.gear(1, "Big"), scene.gear(2)) == (["axe", "knife"], ["axe"])
    assert scene.has(2, currency) == held - 2  # half of a Heavy's 4 Fame


def test_a_body_that_is_restored_before_the_feast_is_not_eaten():
    scene = Scene.started("delaque", "scavvy")
    scene.fund(2, fame=2)
    scene.fight({(1, "Big"): Showing("killed", carried_off=2)})

    restore(scene, "Big")
    scene.pass_prompts()

    assert "eats" not in scene.log


def test_a_heavy_whose_place_is_taken_is_refused_beforehand():
    scene = Scene.started()
    scene.play(RemoveFighter(WHY, scene.member(1, "Big").key), 1)
    for name in ("One", "Two"):
        scene.play(CorrectRank(WHY, scene.member(1, name).key, "heavy"), 1)

    [offer] = scene.offers(1, "restore-fighter", True)

    assert offer.refusal == "A gang may have 2 Heavies. Change the rank of one, or remove one, first."


@pytest.mark.parametrize("sold", [False, True])
def test_a_heavy_who_steps_down_gets_his_weapon_back_or_is_said_not_to(sold):
    scene = leaderless(experience=5)
    scene.give(1, "heavy-stub", "Big")
    scene.pick(1, "Big: Heavy to Leader")
    [stowed] = scene.items(1)
    assert stowed.holder is None
    if sold:
        scene.arrange(lambda game: game.delete(stowed))

    restore(scene, "Boss")

    assert [item.holder for item in scene.items(1)] == ([] if sold else [scene.member(1, "Big").key])
    assert ("Big goes without the Heavy Stub: it is not in the stash any more." in scene.log) == sold
