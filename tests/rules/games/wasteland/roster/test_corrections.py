"""An organizer can change, add or remove anything, with a reason."""

import pytest

from rules.games.wasteland.records import Skill
from rules.games.wasteland.roster.corrections import (
    AddFighter,
    AddGear,
    AddWound,
    ChangeExperience,
    ChangeSkill,
    ChangeStat,
    CorrectBlock,
)
from rules.games.wasteland.roster.equipment import MoveGear
from rules.kit.corrections import CorrectMoney, RemoveFighter, RemoveItem, RemoveModifier, RestoreFighter
from tests.rules.games.wasteland.scenes import BLUES, REDS, Scene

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
    [("mac", 1, "MAC", "B"), ("dc", -4, "DC", "E"), ("mp", 1, "MP", "5")],
)
def test_a_stat_moves_in_steps_between_e_and_a(scene, ada, stat, steps, label, shown):
    scene.play(ChangeStat(WHY, ada, stat, steps), REDS)

    assert scene.stats("Ada")[label] == shown


@pytest.mark.parametrize(
    ("stat", "steps", "why"),
    [("mac", 4, "Ada's MAC has passed its cap"), ("hits", -4, "Ada's Hits is below 1")],
)
def test_a_stat_is_held_to_what_the_rules_could_make_it(scene, ada, stat, steps, why):
    assert why.lower() in scene.refusal(ChangeStat(WHY, ada, stat, steps), REDS).lower()


def test_steps_past_e_are_not_kept_to_swallow_a_later_advance(scene, ada):
    scene.play(ChangeStat(WHY, ada, "dc", -4), REDS)
    assert "no worse" in scene.refusal(ChangeStat(WHY, ada, "dc", -1), REDS)

    scene.play(ChangeStat(WHY, ada, "dc", 1), REDS)

    assert scene.stats("Ada")["DC"] == "D"


def test_an_added_wound_does_not_stack_where_a_rolled_one_would_not(scene, ada):
    for wound in ("disfigured", "one-eye"):
        scene.play(AddWound(WHY, ada, wound), REDS)
    assert "has that already" in scene.refusal(AddWound(WHY, ada, "disfigured"), REDS)

    scene.play(AddWound(WHY, ada, "one-eye"), REDS)

    assert scene.fighter("Ada").status == "retired"


def test_a_fighter_is_not_added_or_restored_past_the_force_maximum(scene):
    scene.play(RemoveFighter(WHY, abe := scene.fighter("Abe").key), REDS)
    scene.switch(force_maximum=2_000)

    assert "force maximum" in scene.refusal(AddFighter(WHY, "cadet"), REDS)
    assert "force maximum" in scene.refusal(RestoreFighter(WHY, abe), REDS)


def test_a_block_changes_hands_with_a_word_to_its_owner_and_not_under_a_battle(scene):
    scene.hold(BLUES, "F6", subway=True)
    scene.attack()
    assert "settled or called off first" in scene.refusal(CorrectBlock(WHY, "B1"), REDS)

    scene.play(CorrectBlock(WHY, "F6", "stronghold"), REDS)

    assert "Blues loses the Outpost at F6" in scene.log
    assert not scene.block("F6").subway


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
