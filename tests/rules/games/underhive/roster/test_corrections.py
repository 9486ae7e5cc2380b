"""An organizer's corrections."""

from rules.core.records import gang_scope
from rules.games.underhive.roster import corrections
from rules.games.underhive.roster.skills import DrawSkill
from rules.kit.corrections import CorrectMoney
from tests.rules.games.underhive.scenes import Scene

WHY = "Entered wrongly"


def test_gear_cards_and_damage():
    scene = Scene.started()
    scene.play(corrections.GiveGear(WHY, "bus"), 1)
    scene.play(corrections.GiveCard(WHY, "Lamp", "½"), 1)
    bus, lamp = scene.items(1)

    scene.play(corrections.CorrectDamage(WHY, bus.key, 5), 1)

    assert [(item.name, item.damage, item.value) for item in scene.items(1)] == [
        ("Bus", 5, 16 * 4),
        ("Lamp", 0, 2),
    ]
    assert scene.refusal(corrections.CorrectDamage(WHY, lamp.key, 1), 1) == "Only a vehicle takes damage."


def test_skills_territories_and_hard_scenarios():
    scene = Scene.started()
    for command in (
        corrections.GiveSkill(WHY, "stealth", "Sneak"),
        corrections.GiveSkill(WHY, "shoot", "Marksman"),
        corrections.RemoveSkill(WHY, "Marksman"),
        corrections.CorrectTerritory(WHY, "habs"),
        corrections.CorrectTerritory(WHY, "tower-1"),
        corrections.CorrectSurvived(WHY, {"hard": 2, "aaagh": 1}),
    ):
        scene.play(command, 1)

    assert [skill.name for skill in scene.gang(1).skills] == ["Sneak"]
    assert (scene.held(1), scene.gang(1).survived) == (["habs"], ("hard", "hard", "aaagh"))


def test_ranks_and_wounds():
    scene = Scene.started()
    boss, kid = scene.member(1, "Boss").key, scene.member(1, "Kid").key
    assert "1 Leader" in scene.refusal(corrections.CorrectRank(WHY, kid, "leader"), 1)
    assert "only one hit" in scene.refusal(corrections.AddWound(WHY, kid, "old-wound"), 1)

    scene.play(corrections.CorrectRank(WHY, kid, "heavy"), 1)
    scene.play(corrections.AddWound(WHY, boss, "old-wound"), 1)

    assert (scene.stats(1, "Kid"), scene.stats(1, "Boss")) == (("1", "2", "6"), ("1", "4", "6"))


def test_corrections_keep_to_the_gangs_own_limits():
    scene = Scene.started()
    assert "more secondary skills" in scene.refusal(corrections.GiveSkill(WHY, "shoot", "Marksman"), 1)
    assert "starting points" in scene.refusal(CorrectMoney(WHY, 3, "points"), 1)
    assert "one Juve for each" in scene.refusal(
        corrections.CorrectRank(WHY, scene.member(1, "One").key, "juve"), 1
    )


def test_a_skill_that_is_paid_for_counts_before_it_is_named():
    scene = Scene.started()
    scene.play(corrections.GiveSkill(WHY, "stealth", "Sneak"), 1)  # the Delaque's primary
    scene.arrange(lambda game: game.enqueue(gang_scope(1), DrawSkill(1, "shoot")))

    for command in (corrections.GiveSkill(WHY, "melee", "Parry"), corrections.RemoveSkill(WHY, "Sneak")):
        assert "more secondary skills" in scene.refusal(command, 1)


def test_a_change_of_rank_says_which_wounds_it_drops():
    scene = Scene.started()
    boss = scene.member(1, "Boss").key
    scene.play(corrections.AddWound(WHY, boss, "old-wound"), 1)

    scene.play(corrections.CorrectRank(WHY, boss, "ganger"), 1)

    assert "Boss goes from Leader to Ganger, and is rid of Old wound." in scene.log
