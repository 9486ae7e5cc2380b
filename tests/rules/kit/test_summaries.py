"""The summary after a battle, and the questions about a prisoner that can follow it."""

import pytest

from rules.core.records import Debrief
from rules.games.underhive.records import Showing
from tests.rules.games.underhive.scenes import Scene


def told(scene, seat):
    debrief = scene.look().peek(Debrief, 0, seat)
    stories = {story.name: [note.name for note in story.notes] for story in debrief.stories}
    return stories, {figure.label: figure.after for figure in debrief.figures}


@pytest.fixture
def scene():
    """Ash has carried off Bolt's Heavy, who has an axe."""
    scene = Scene.started()
    scene.give(2, "axe", "Big")
    scene.fund(2, experience=5)
    scene.fight({(2, "Big"): Showing("knocked-out", carried_off=1)})
    scene.skip_to(1, "Captives")
    return scene


def finish(scene, seat):
    while scene.look().busy(f"gang:{seat}"):
        scene.by_default(seat)


def test_a_captive_who_is_ransomed_after_the_summary(scene):
    finish(scene, 2)
    assert told(scene, 2)[0] == {"Big": ["Captive of Ash"]}
    scene.pick(1, "Ask a ransom")
    scene.answer(1, text="¾")
    scene.pick(2, "Pay")
    stories, figures = told(scene, 2)
    assert stories == {"Big": ["Back from captivity"], "Bolt": ["Lost Axe"]}
    assert figures["Credits"] == "¼"


def test_a_captive_who_is_sold_after_the_summary(scene):
    finish(scene, 2)
    scene.pick(1, "Sell to the slavers")
    stories, figures = told(scene, 2)
    assert stories == {"Big": ["Gone"], "Bolt": ["Lost Axe"]}
    assert figures["Members' Fame"] == str(15 - 4)


def test_the_ransom_is_asked_ahead_of_the_owners_own_post_game(scene):
    own = scene.prompt(2).title
    scene.pick(1, "Ask a ransom")
    scene.answer(1, text="¾")
    assert scene.prompt(2).title == "Pay Ash a ransom for Big?"
    scene.pick(2, "Pay")
    finish(scene, 1)
    assert scene.prompt(2).title == own


def test_a_looted_gun_is_in_both_summaries():
    scene = Scene.started()
    gun = scene.give(2, "lasgun", "One")
    scene.fight({(2, "One"): Showing("knocked-out", looted={str(gun): 1})})
    scene.pass_prompts()
    assert (told(scene, 1)[0], told(scene, 2)[0]) == ({"Ash": ["Gained Lasgun"]}, {"Bolt": ["Lost Lasgun"]})
