"""Thresholds, the handicap, the choice of chart, stars, rerolls and skills."""

import re

import pytest

from rules.core.records import Debrief
from rules.games.wasteland.records import Showing, Skill
from tests.rules.games.wasteland.scenes import BLUES, NAMES, RAIDERS, REDS, Scene


@pytest.fixture
def scene():
    return Scene()


def to_beat(scene, name):
    prompt = scene.skip_to(scene.fighter(name).seat, f"{name}: advancement")
    return int(re.match(r"Roll over (\S+)", prompt.detail)[1].replace("−", "-"))


def promote(scene, name, *harms):
    """A fighter of Reds gains a level, having killed one of Blues with each of `harms`."""
    scene.finish_aftermath()
    scene.change(name, threshold=-9)
    scene.fight(
        {victim: Showing(harm, scene.ref(name)) for victim, harm in zip(NAMES[BLUES], harms, strict=False)}
    )
    to_beat(scene, name)
    scene.roll(REDS, 1)


def roll_each(scene, *faces):
    for face in faces:
        scene.roll(REDS, face)


def test_each_failure_makes_the_next_try_easier_until_a_level_resets_it(scene):
    for face, level, threshold in [(6, 0, 5), (5, 0, 4), (5, 1, 6)]:
        scene.fight()
        to_beat(scene, "Abe")
        scene.roll(REDS, face)

        assert (scene.fighter("Abe").level, scene.fighter("Abe").threshold) == (level, threshold)
        scene.finish_aftermath()


@pytest.mark.parametrize(
    ("sizes", "needed"),
    [
        ("same", 5),
        ("smaller", 5),
        ("smaller smaller", 5),
        ("larger", 4),
        ("larger larger", 3),
        ("same smaller", 4),
    ],
)
def test_kills_count_by_size_and_round_in_the_killers_favour(scene, sizes, needed):
    victims = zip(NAMES[BLUES], sizes.split(), strict=False)

    scene.fight({name: Showing("melee", scene.ref("Abe"), size) for name, size in victims})

    assert to_beat(scene, "Abe") == needed
    scene.finish_aftermath()
    assert scene.fighter("Abe").threshold == 5  # kills count for one battle only


def test_monsters_count_as_kills_and_the_routed_do_not(scene):
    scene.fight({"Abe": Showing(monsters={"missile": 2}), "Bob": Showing("routed", scene.ref("Amy"))})

    assert [to_beat(scene, "Abe"), to_beat(scene, "Amy")] == [4, 6]


@pytest.mark.parametrize(("winner", "needed"), [(REDS, [5, 6, 6]), (BLUES, [6, 6, 5]), ("draw", [6, 6, 6])])
def test_only_the_winners_leader_is_helped(scene, winner, needed):
    scene.fight(winner=winner)

    assert [to_beat(scene, name) for name in ("Ada", "Abe", "Bea")] == needed


@pytest.mark.parametrize(("level", "needed"), [(1, 6), (2, 7), (3, 7), (4, 8)])
def test_every_two_levels_make_it_harder(scene, level, needed):
    scene.change("Abe", level=level)

    scene.fight()

    assert to_beat(scene, "Abe") == needed


def test_a_scenario_modifier_is_for_its_own_side(scene):
    scene.fight(conditions={str(REDS): -2})

    assert [to_beat(scene, "Abe"), to_beat(scene, "Bob")] == [4, 6]


def test_the_absent_the_dead_and_the_captive_do_not_roll(scene):
    scene.fight({"Ada": "absent", "Abe": "melee", "Amy": "melee"})
    scene.roll(REDS, 6, 6)
    scene.roll(REDS, 1, 2)
    scene.finish_aftermath()

    assert [scene.fighter(name).threshold for name in ("Ada", "Abe", "Amy")] == [6, 6, 6]


@pytest.mark.parametrize(("winner", "points"), [(REDS, 5), (BLUES, 3), ("draw", 3)])
def test_the_handicap_counts_those_fielded_and_is_halved_upward_without_a_win(scene, winner, points):
    scene.change("Bea", level=5)
    scene.change("Bob", level=9)

    scene.fight({"Bob": "absent"}, winner=winner)

    assert scene.prompt(REDS).total == points
    assert sum(scene.prompt(REDS).default.values()) == points
    assert scene.prompt(BLUES).title == "Bea: advancement"


def test_without_kills_a_die_picks_the_chart(scene):
    for face, chart in enumerate(["melee"] * 2 + ["missile"] * 2 + ["supernatural"] * 2, 1):
        promote(scene, "Abe")
        scene.roll(REDS, face)

        assert scene.prompt(REDS).title == f"Abe: SWAT {chart} advancement"
        scene.drop_queues()
    assert not scene.rows_missed("advance-area")


@pytest.mark.parametrize(
    ("harm", "chart"),
    [("melee", "melee"), ("missile", "missile"), ("heavy", "missile"), ("magic", "supernatural")],
)
def test_a_kill_opens_the_chart_of_its_kind(scene, harm, chart):
    promote(scene, "Abe", harm)

    assert scene.prompt(REDS).title == f"Abe: SWAT {chart} advancement"


@pytest.mark.parametrize(
    ("tags", "harms", "charts"),
    [
        ((), ("melee", "heavy"), ["melee", "missile"]),
        (("supernatural",), ("melee",), ["melee", "supernatural"]),
    ],
)
def test_the_player_chooses_among_the_open_charts(scene, tags, harms, charts):
    scene.change("Abe", tags=tags)
    promote(scene, "Abe", *harms)

    assert [option.value for option in scene.prompt(REDS).options] == charts
    scene.choose(REDS, charts[1])
    assert scene.prompt(REDS).title == f"Abe: SWAT {charts[1]} advancement"


def test_elder_things_have_no_missile_chart_and_their_damage_rises_by_dice():
    scene = Scene(("elder-things", "senior"), RAIDERS)
    promote(scene, "Ada")
    scene.roll(REDS, 3)
    assert scene.prompt(REDS).title == "Ada: which chart?"

    promote(scene, "Ada", "missile")
    roll_each(scene, 2, 1)  # on the melee chart, +1 DMG

    assert scene.stats("Ada")["DMG"] == "2×4"


def test_a_star_lets_a_stat_pass_its_cap_by_one(scene):
    promote(scene, "Ada", "magic")
    scene.roll(REDS, 1)
    assert scene.stats("Ada")["RAC"] == "C★"  # C is the cap

    for _ in range(2):
        promote(scene, "Ada", "missile")
        roll_each(scene, 1, 1)
        assert scene.stats("Ada")["RAC"] == "B★"

    assert scene.prompt(REDS).title == "Ada: SWAT missile advancement"


def test_a_fighter_hired_above_a_cap_keeps_the_stat():
    scene = Scene(("swat", "lieutenant"), RAIDERS)
    promote(scene, "Ada", "missile")

    roll_each(scene, 1, 1)

    assert scene.stats("Ada")["RAC"] == "B"
    assert scene.prompt(REDS).title == "Ada: SWAT missile advancement"


@pytest.mark.parametrize(
    ("harm", "face", "chart"),
    [
        ("magic", 1, "supernatural"),
        ("magic", 4, "supernatural"),
        ("magic", 6, "supernatural"),
        ("melee", 5, "melee"),
    ],
    ids=["a second star", "mastery of no skill", "a spell without magic", "an advance of no skill"],
)
def test_a_result_that_cannot_be_taken_is_rolled_again(harm, face, chart):
    scene = Scene(("deep-ones", "hybrid"), RAIDERS)
    scene.change("Ada", stars=("mac",))
    promote(scene, "Ada", harm)
    scene.switch(magic=False)
    before = scene.fighter("Ada")

    scene.roll(REDS, face)

    assert scene.fighter("Ada") == before
    assert scene.prompt(REDS).title == f"Ada: Deep Ones {chart} advancement"


def test_a_fighter_who_has_exhausted_a_chart_may_use_any_factions():
    scene = Scene(("elder-things", "spawn"), RAIDERS)
    scene.change("Ada", stars=("mac", "dc", "rac"))
    promote(scene, "Ada", "magic")
    scene.switch(magic=False)

    assert "advance-elder-things-supernatural" not in [option.value for option in scene.prompt(REDS).options]
    scene.choose(REDS, "advance-swat-missile")
    roll_each(scene, 1, 1)

    assert scene.stats("Ada")["RAC"] == "D★"


@pytest.mark.parametrize(("level", "face", "after"), [(10, 1, 9), (9, 1, 9), (9, 2, 8), (4, 6, 4), (4, 7, 3)])
def test_a_used_skill_advances_on_more_than_ten_less_its_level(scene, level, face, after):
    scene.change("Abe", skills=(Skill("parry", level),))
    scene.fight({"Abe": Showing(skills=("parry", "parry"))})

    scene.skip_to(REDS, "Parry")
    scene.roll(REDS, face)

    assert scene.fighter("Abe").skills == (Skill("parry", after),)
    assert scene.prompt(REDS) is None  # once a battle


def test_a_skill_that_was_not_used_or_is_at_its_best_is_not_rolled_for(scene):
    scene.change("Amy", skills=(Skill("parry", 5, best=5), Skill("duck", 10)))
    scene.fight({"Amy": Showing(skills=("parry",))})

    to_beat(scene, "Amy")
    scene.roll(REDS, 1)

    assert scene.prompt(REDS) is None


def test_the_summary_tells_what_changed_for_whom(scene):
    promote(scene, "Abe", "melee")
    roll_each(scene, 1, 1)  # +1 MAC
    scene.finish_aftermath()

    [story] = scene.look().peek(Debrief, 0, REDS).stories

    assert story.name == "Abe"
    assert [(each.label, each.before, each.after) for each in story.differences] == [("MAC", "D", "C")]
    assert [note.name for note in story.notes] == ["Level 1"]


def test_a_new_spell_can_be_chosen_later():
    scene = Scene(("deep-ones", "hybrid"), RAIDERS)
    promote(scene, "Ada", "magic")
    scene.roll(REDS, 6)

    scene.take_default(REDS)

    assert (scene.fighter("Ada").spells, scene.fighter("Ada").unnamed_spells) == ((), 1)
