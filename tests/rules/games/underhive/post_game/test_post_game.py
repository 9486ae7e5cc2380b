"""The post-game: Fame, recruiting, Experience, promotion and skills."""

import dataclasses

import pytest

from rules.core.records import Debrief
from rules.core.values import replace
from rules.games.underhive.book.contents import book
from rules.games.underhive.book.schema import SkillClass
from rules.games.underhive.records import Conduct, Showing
from tests.rules.games.underhive.scenes import Scene

KILLED = Showing("killed")


def test_the_steps_come_in_the_books_order():
    scene = Scene.started()
    scene.fund(1, fame=3, experience=3)
    scene.give(1, "lasgun", "One")
    scene.fight({(1, "Two"): Showing("wounded"), (2, "One"): Showing("knocked-out", carried_off=1)})

    asked = [title.partition(":")[0] for seat, title in scene.pass_prompts() if seat == 1]

    assert asked == ["Recruitment", "Respect", "Promotion", "Skills", "Captives", "Wounded"]
    said = [line.text.partition(":")[0] for line in scene.lines if line.seat == 1]
    steps = ["Territory", "Fame", "Experience", "Captives", "Wounded", "Upkeep"]
    assert [step for step in said if step in steps] == steps
    figures = scene.look().peek(Debrief, 0, 1).figures
    assert [(each.before, each.after) for each in figures[:3]] == [("0", "2"), ("3", "4"), ("3", "4")]


@pytest.mark.parametrize(("losses", "fame"), [({}, [1, 1]), ({(2, "Kid"): KILLED}, [1, 2])])
def test_fame_for_fighting_and_for_the_smallest_gang(losses, fame):
    scene = Scene.started()

    scene.fight(losses)

    assert [scene.has(seat, "fame") for seat in (1, 2)] == fame


@pytest.mark.parametrize(("whole_campaign", "fame"), [(False, 2), (True, 1)])
def test_underdogs_among_the_fight_or_the_campaign(whole_campaign, fame):
    scene = Scene.started("delaque", "cawdor", "brat")  # the Brats, on 11 Fame, stay at home
    if whole_campaign:
        scene.switch("campaign-underdogs", True)

    scene.fight({(2, "Kid"): KILLED})

    assert scene.has(2, "fame") == fame


@pytest.mark.parametrize(
    ("second", "skills", "experience"),
    [
        ("cawdor", (), [1, 1]),
        ("cawdor", ("faith",), [2, 1]),
        ("nomad", (), [1, 2]),
        ("nomad", ("stealth",), [2, 1]),
    ],
)
def test_experience_for_staying_and_for_the_fewest_skills(second, skills, experience):
    scene = Scene.started("delaque", second)
    scene.teach(2, *skills)

    scene.fight()
    scene.pass_prompts()

    assert [scene.has(seat, "experience") for seat in (1, 2)] == experience


def test_a_gang_that_bails_learns_and_one_that_leaves_early_does_not():
    scene = Scene.started()

    scene.fight({(1, "One"): KILLED}, terms={"bail": 1}, gangs={"2": Conduct(left_early=True)})
    scene.pass_prompts()

    assert [scene.has(seat, "experience") for seat in (1, 2)] == [1, 0]


def test_the_summary_names_a_member_recruited_in_the_post_game():
    scene = Scene.started()
    scene.fund(1, fame=10)
    scene.fight()
    scene.pick(1, "Heavy")
    scene.pass_prompts()

    [story] = scene.look().peek(Debrief, 0, 1).stories
    assert [note.name for note in story.notes] == ["Joined the gang"]
    assert f"{story.name} joins" in scene.log


def test_recruiting_costs_fame_and_keeps_to_the_limits():
    scene = Scene.started()
    scene.fund(1, fame=10)
    scene.fight()
    assert scene.options(1) == {
        "Heavy": "4 Fame",
        "Ganger": "2 Fame",
        "Juve": "1 Fame",
        "Done recruiting": "",
    }

    scene.pick(1, "Heavy")
    scene.pick(1, "Juve")

    assert list(scene.options(1)) == ["Ganger", "Done recruiting"]
    assert scene.has(1, "fame") == 6


def test_respect_costs_3_fame_and_is_neither_primary_nor_secondary():
    scene = Scene.started()
    scene.fund(1, fame=2, experience=2)
    scene.fight()
    scene.skip_to(1, "Respect")

    scene.pick(1, "A Respect skill")
    scene.answer(1, text="Feared")

    assert scene.has(1, "fame") == 0
    scene.skip_to(1, "Skills")
    assert list(scene.options(1)) == ["Stealth", "Keep the Experience"]


def test_promotion_is_one_step_for_each_survivor():
    scene = Scene.started()
    scene.fund(1, experience=5)
    scene.fight({(1, "Two"): Showing("absent")})
    scene.skip_to(1, "Promotion")
    assert scene.options(1) == {
        "One: Ganger to Heavy": "2 Exp",
        "Kid: Juve to Ganger": "1 Exp",
        "Done promoting": "",
    }

    scene.pick(1, "Kid: Juve to Ganger")
    assert scene.lines[-1].event == "fighter-advanced"
    assert list(scene.options(1)) == ["One: Ganger to Heavy", "Done promoting"]
    scene.pick(1, "One: Ganger to Heavy")

    assert (scene.stats(1, "Kid"), scene.stats(1, "One")) == (("1", "1", "6"), ("1", "2", "6"))
    assert (scene.has(1, "experience"), scene.sheet(1).figures[-1].value) == (3, "18")


def test_the_last_ganger_cannot_leave_a_juve_behind_and_brats_have_no_heavies():
    scene = Scene.started("delaque", "brat")
    for seat in (1, 2):
        scene.fund(seat, experience=5)

    scene.fight({(1, "Two"): KILLED})

    for seat in (1, 2):
        scene.skip_to(seat, "Promotion")
        assert list(scene.options(seat)) == ["Kid: Juve to Ganger", "Done promoting"]


def test_habs_let_fame_pay_for_a_promotion():
    scene = Scene.started(territory="habs")
    scene.fight()
    prompt = scene.skip_to(1, "Promotion")

    scene.choose(1, next(option.value for option in prompt.options if option.price == "1 Fame"))

    assert (scene.member(1, "Kid").title, scene.has(1, "fame"), scene.has(1, "experience")) == (
        "Ganger",
        0,
        1,
    )


def test_a_dead_leader_has_to_be_replaced_and_each_step_is_paid_for():
    scene = Scene.started()
    scene.fund(1, fame=4, experience=4)
    scene.give(1, "heavy-stub", "Big")
    scene.fight({(1, "Boss"): KILLED})
    scene.skip_to(1, "Who leads")
    assert scene.options(1) == {
        "Big: Heavy to Leader": "2 Exp",
        "One: Ganger to Leader": "4 Exp",
        "Two: Ganger to Leader": "4 Exp",
        "Kid: Juve to Leader": "5 Exp",
        "Recruit a Leader": "6 Fame",
    }

    scene.pick(1, "Big: Heavy to Leader")

    assert (scene.stats(1, "Big"), scene.gear(1, None)) == (("1", "5", "6"), ["heavy-stub"])


def test_a_gang_that_cannot_afford_a_leader_fights_on_until_it_can():
    scene = Scene.started()
    scene.fight({(1, "Boss"): KILLED})
    scene.next_round()
    assert scene.gang(1).leader is None

    scene.fight()
    scene.pass_prompts()

    assert scene.member(1, "Big").title == "Leader"


def test_skills_cost_3_and_secondary_never_outnumbers_primary():
    scene = Scene.started("escher", "cawdor")
    scene.fund(1, experience=9)
    scene.fight()
    scene.skip_to(1, "Skills")
    assert list(scene.options(1)) == ["Agility", "Keep the Experience"]

    scene.pick(1, "Agility")
    scene.answer(1, text="Catfall")
    assert list(scene.options(1)) == ["Agility", "Melee", "Shoot", "Keep the Experience"]
    scene.pick(1, "Shoot")
    scene.answer(1, text="Marksman")

    assert list(scene.options(1)) == ["Agility", "Keep the Experience"]
    assert scene.has(1, "experience") == 4


def test_the_adeptus_teaches_another_class_for_3_fame():
    scene = Scene.started(territory="adeptus")
    scene.teach(1, "stealth")
    scene.fund(1, fame=2, experience=2)
    scene.fight()
    scene.skip_to(1, "Skills")
    assert scene.options(1)["Muscle"] == "3 Exp and 3 Fame"

    scene.pick(1, "Muscle")
    scene.answer(1, text="Bulging")

    assert (scene.has(1, "fame"), scene.has(1, "experience"), scene.gang(1).skills[-1].kind) == (
        0,
        0,
        "muscle",
    )


def test_the_app_draws_from_a_deck_that_has_been_filled():
    scene = Scene.started()
    classes = book().skill_classes | {"stealth": SkillClass("stealth", "Stealth", ("Sneak", "Ambush"))}
    scene.ruleset = dataclasses.replace(scene.ruleset, book=replace(book(), skill_classes=classes))
    scene.fund(1, experience=5)
    scene.fight()
    scene.skip_to(1, "Skills")
    scene.load_dice(2)

    scene.pick(1, "Stealth")
    scene.pick(1, "Stealth")

    assert [skill.name for skill in scene.gang(1).skills] == ["Ambush", "Sneak"]
