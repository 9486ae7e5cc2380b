"""An organizer can change, add or remove anything, with a reason."""

import pytest

from rules.common.corrections import CorrectMoney, RemoveFighter, RemoveItem, RemoveModifier, RestoreFighter
from rules.wasteland.corrections import (
    AddFighter,
    AddGear,
    AddWound,
    ChangeExperience,
    ChangeSkill,
    ChangeStat,
    CorrectBlock,
)
from rules.wasteland.equipment import MoveGear
from rules.wasteland.records import Skill
from tests.rules.wasteland.scenes import BLUES, REDS, Scene

WHY = "Entered by mistake"


@pytest.fixture
def scene():
    return Scene()


@pytest.fixture
def ada(scene):
    return scene.fighter("Ada").key


def test_a_correction_needs_a_reason_and_an_organizer(scene):
    assert scene.refusal(CorrectMoney(" ", 5), REDS) == "A reason is needed."
    assert scene.offers(REDS, "correct-money") == []

    scene.play(CorrectMoney(WHY, 5), REDS)

    assert f"Correction: {WHY}" in scene.log


def test_money_can_be_taken_down_to_nothing_and_no_further(scene):
    scene.set_funds(REDS, 1_250)
    assert "up to 1,250 pts to take" in scene.refusal(CorrectMoney(WHY, -1_251), REDS)

    scene.play(CorrectMoney(WHY, "−1,250"), REDS)

    assert scene.funds(REDS) == 0


def test_fighters_and_gear_are_added_free_and_gear_is_removed(scene):
    before = scene.funds(REDS)

    scene.play(AddFighter(WHY, "cadet", "Ash"), REDS)
    scene.play(AddGear(WHY, "medkit", 3), REDS)
    scene.play(RemoveItem(WHY, scene.item("Ash", "pistol").key), REDS)

    assert (scene.funds(REDS), scene.stores(REDS)) == (before, {"medkit": 3})
    assert scene.carried("Ash") == {"pistol-ammo": 1, "tear-gas-grenade": 1}
    assert "to remove" in scene.refusal(RemoveItem(WHY, scene.item("Ash", "pistol-ammo").key, 2), REDS)


@pytest.mark.parametrize("faces", [(5, 6), (6, 6)], ids=["gear kept", "gear lost"])
def test_the_dead_are_restored_with_their_gear(scene, ada, faces):
    kit = scene.carried("Ada")
    scene.fight({"Ada": "missile"})
    scene.roll(REDS, *faces)
    scene.next_turn()

    scene.play(RestoreFighter(WHY, ada), REDS)

    assert (scene.fighter("Ada").status, scene.carried("Ada"), scene.stores(REDS)) == ("active", kit, {})
    assert "does not apply" in scene.refusal(RestoreFighter(WHY, ada), REDS)


def test_gear_that_was_handed_on_is_not_restored_twice(scene):
    abe = scene.fighter("Abe").key
    scene.play(RemoveFighter(WHY, abe, "dead"), REDS)
    [pistol] = [note for note in scene.ruleset.sheet(scene.look(), REDS).stores if note.name == "Pistol"]
    scene.play(MoveGear(pistol.item, scene.fighter("Amy").key), REDS)

    scene.play(RestoreFighter(WHY, abe), REDS)

    assert ("pistol" in scene.carried("Abe"), scene.carried("Amy")["pistol"]) == (False, 2)
    assert "without Pistol" in scene.log


def test_healing_one_wound_leaves_the_other(scene, ada):
    for wound in ("leg-wound", "leg-wound", "one-eye"):
        scene.play(AddWound(WHY, ada, wound), REDS)
    assert scene.stats("Ada")["Move"] == "4″"

    scene.play(RemoveModifier(WHY, ada, scene.fighter("Ada").modifiers[0].key), REDS)

    assert scene.stats("Ada")["Move"] == "5″"
    assert [modifier.id for modifier in scene.fighter("Ada").modifiers] == ["leg-wound", "one-eye"]


def test_an_added_severed_arm_costs_what_a_rolled_one_does(scene, ada):
    scene.play(AddWound(WHY, ada, "severed-arm"), REDS)

    assert (scene.stats("Ada")["DC"], scene.stats("Ada")["RAC"]) == ("D", "D")


def test_added_gangrene_gets_its_clock(scene, ada):
    scene.play(AddWound(WHY, ada, "gangrene"), REDS)

    scene.roll(REDS, 4)

    assert [modifier.last_turn for modifier in scene.fighter("Ada").modifiers] == [5]


@pytest.mark.parametrize(
    ("stat", "steps", "label", "shown"),
    [("mac", 1, "MAC", "B"), ("mac", 4, "MAC", "A"), ("dc", -4, "DC", "E"), ("mp", 1, "MP", "5")],
)
def test_a_stat_moves_in_steps_between_e_and_a(scene, ada, stat, steps, label, shown):
    scene.play(ChangeStat(WHY, ada, stat, steps), REDS)

    assert scene.stats("Ada")[label] == shown


def test_levels_and_skills(scene, ada):
    scene.play(ChangeExperience(WHY, ada, level=3, threshold=4), REDS)
    for skill, level in [("parry", 9), ("duck", 7), ("parry", 5), ("duck", None)]:
        scene.play(ChangeSkill(WHY, ada, skill, level), REDS)

    fighter = scene.fighter("Ada")
    assert (fighter.level, fighter.threshold, fighter.skills) == (3, 4, (Skill("parry", 5),))
    assert "from 3 to 10" in scene.refusal(ChangeSkill(WHY, ada, "parry", 2), REDS)


def test_blocks_are_given_and_taken(scene):
    scene.play(CorrectBlock(WHY, "F6", income=450), REDS)
    assert (scene.holdings(REDS)["F6"], scene.block("F6").income) == ("outpost", 450)

    scene.play(CorrectBlock(WHY, "F6", "none"), REDS)
    assert scene.holdings(REDS) == {"A1": "stronghold"}
    assert "not on the map" in scene.refusal(CorrectBlock(WHY, "G1"), REDS)


def test_a_gang_whose_stronghold_is_given_away_chooses_another(scene):
    scene.play(CorrectBlock(WHY, "C1"), REDS)

    scene.choose(BLUES, "F6")

    assert (scene.holdings(BLUES), scene.block("C1").owner) == ({"F6": "stronghold"}, REDS)
