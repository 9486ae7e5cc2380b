"""Every row of every faction's advancement charts, and every cap, as the book prints them."""

import re

import pytest

from rules.core.records import Modifier, gang_scope
from rules.games.wasteland.book.loading import book
from rules.games.wasteland.post_game.advancement import ChooseChart, Kill
from rules.games.wasteland.records import Skill
from rules.games.wasteland.roster import stats
from tests.rules.games.wasteland.scenes import RAIDERS, REDS, Scene

# A chart is its six results. In brackets are the six of a second roll, where `x*3` fills three faces.
# A stat is raised by a step, and `*stat` is starred. `Kind` is a new skill, at 10+ and good for 3+ unless
# it says `:start` or `:start>best`. `+Kind` advances a known skill.
CHARTS = {
    "remnant": (
        "(mac*3 charge*2 dc) (dmg*3 hits*3) (mp*2 move*3 speed) Mel +Mel (Str*2 Dex*2 Apt*2)",
        "(rac*3 mp*2 dc) (speed*2 range*2 hits*2) Dex Mark Post Apt",
        "*mac *rac *speed master Apt Post",
    ),
    "swat": (
        "(mac*3 mp*2 dc) (dmg*3 move*2 hits) (mp*3 speed*3) Mel +Mel (Str*2 Dex*4)",
        "(rac*2 hits*2 (Mark*3 speed*3)*2) (speed hits*3 range*2) Apt/Post Mark +Mark Dex",
        "*rac *dc *speed master Apt Post",
    ),
    "iron-brethren": (
        "(mac*3 charge*2 move) (dmg*3 hits*3) (mp*3 speed*3) Mel +Mel (Str*3 Dex*3)",
        "(rac*3 range*3) (speed*2 hits*2 gun-dmg*2) Dex:10>4 Mark +Mark Apt",
        "*rac *mac *speed master Apt Post",
    ),
    "raiders": (
        "(mac*2 dc*2 charge*2) (dmg*3 Mel*3) (mp*2 speed*2 hits*2) Mel Post (Str:10>4*3 Dex:10>4*3)",
        "(rac*3 dc*3) (speed*2 hits*2 range*2) Dex Mark:10>4 +Mark +Mark:10>4",
        "*mac *dc *speed master *rac Post:10>4",
    ),
    "deep-ones": (
        "(mac*3 dc*3) (dmg*3 hits*3) (mp*3 speed move*2) Mel +Mel (Str*2 Dex*2 Post*2)",
        "(rac*3 range dc*2) (speed*2 hits*2 mp*2) (Dex*3 Post*3) Mark +Mark spell",
        "*mac *dc Post master Apt spell",
    ),
    "mi-go": (
        "(mac*3 move*2 dc) (dmg*3 hits*3) (mp*3 speed*3) Mel +Mel (Str*3 Dex*3)",
        "(rac*2 range*2 dc*2) (speed*2 hits*2 mp*2) Dex:9 Mark:9 Post:9 Apt:9",
        "*rac *dc *speed master Post:9 spell",
    ),
    "elder-things": (
        "(mac*3 move*2 dc) (dmg*3 hits*3) (mp*3 dmg*2 speed) Mel:9>4 Post:9>4 (Str:9>4*3 Dex:9>4*3)",
        "",
        "*mac *dc *rac master spell spell",
    ),
    "hasturites": (
        "(mac*2 charge*2 dc*2) (dmg*3 hits*3) (mp*3 speed*3) Mel:9>5 Post:8 (Str:9>5*3 Dex:9>5*3)",
        "(rac*3 range dc*2) (speed move*2 hits*3) Dex:9>5 Mark Post:8 Apt",
        "*mac *dc *speed master Post:8 spell",
    ),
    "cultists": (
        "(mac*3 dc*3) (dmg*2 hits*2 charge*2) (mp*2 speed*2 move*2) Mel:9 Post:9 (Str:10>4*3 Dex:10>4*3)",
        "(rac*2 dc*2 mp*2) (speed*2 hits*2 Apt*2) Dex Mark Post:9 (range*3 spell*3)",
        "*mac *rac *speed master Apt spell",
    ),
    "pyramid": (
        "(mac*2 move*2 dc*2) (dmg*2 hits*2 charge*2) (mp*2 speed*2 move*2) Mel Post (Str:10>4*3 Dex:10>4*3)",
        "(rac*2 dc*2 mp*2) (speed*2 hits*2 range*2) Dex Mark Post Apt:9",
        "*mac *rac *dc master Apt:9 *speed",
    ),
}
# Of the melee chart, then the missile chart, which takes the melee chart's where it prints none.
CAPS = {
    "remnant": ("mac B dc A dmg 4 hits 4 mp 3 speed 4", "rac C dc A hits 4 mp 3 speed 4"),
    "swat": ("mac B dc B dmg 5 hits 5 mp 4 speed 4", "rac C speed 4 hits 5"),
    "iron-brethren": ("mac B dmg 4 hits 4 mp 3 speed 5", "rac C speed 4 hits 4"),
    "raiders": ("mac B dc B dmg 5 hits 5 mp 5 speed 5", "rac C dc C hits 4 speed 5"),
    "deep-ones": ("mac C dc C dmg 4 hits 4 mp 3 speed 5", "rac C dc C hits 4 mp 3 speed 5"),
    "mi-go": ("mac B dc B dmg 4 hits 4 mp 3 speed 5", "rac B dc B mp 5 speed 4 hits 4"),
    "elder-things": ("mac B dc B dmg 5 hits 8 mp 3 speed 5", ""),
    "hasturites": ("mac C dc C dmg 4 hits 4 mp 3 speed 5", "rac C dc C hits 4 speed 5"),
    "cultists": ("mac B dc B dmg 4 hits 4 mp 4 speed 5", "rac C dc C speed 5 hits 4 mp 4"),
    "pyramid": ("mac B dc B dmg 4 hits 4 mp 4 speed 5", "rac C dc C speed 5 hits 4 mp 4"),
}
KILLS = ("melee", "missile", "magic")
SKILLS = {
    "Dex": "duck duck-and-roll go-to-ground leap quickness",
    "Mark": "dual-attack heavy-weapons-specialist luck trained-eye rapid-fire",
    "Mel": "florentine parry lightning-reflexes martial-artist disengage",
    "Str": "good-arm high-pain-threshold pig-man",
    "Apt": "computer-hacker demolitions driving mythos-hound security-specialist safe-cracker truck-driver",
    "Post": "sneak energy-weapons-specialist medic scavenger research",
}
WEAKLING = {"rac": "E", "mac": "E", "dc": "E", "dmg": 1, "hits": 1, "mp": 9, "speed": 1}
UNPRINTED = {"move": 0, "range": 0, "charge": 0, "gun-dmg": 0}
STEPS = {"mp": -1, "range": 3}


def results(chart):
    """Each run of faces, with what it gives."""
    rolls = [[]]
    for token in re.findall(r"\(|\)(?:\*\d)?|[^\s()]+", chart):
        result, times = re.fullmatch(r"(.+?)(?:\*(\d))?", token).groups()
        if result == "(":
            rolls.append([])
        else:
            outcomes = _by_face(rolls.pop()) if result == ")" else {(): result}
            rolls[-1] += [outcomes] * int(times or 1)
    return _by_face(rolls[0]) if chart else {}


def _by_face(faces):
    assert len(faces) == 6
    return {(face, *rest): gain for face, found in enumerate(faces, 1) for rest, gain in found.items()}


def scene_for(faction):
    cheapest = min(
        book().factions[faction].profiles, key=lambda each: (each.advancement != faction, each.cost)
    )
    return Scene((faction, cheapest.id), RAIDERS)


def level_up(scene, kill, faces, **fields):
    """Ada, as a weakling but for `fields`, has just gained a level with a kill, and rolls `faces`."""
    scene.drop_queues()
    ada = scene.change(
        "Ada", **{"stats": WEAKLING, "modifiers": (), "skills": (), "stars": (), "spells": ()} | fields
    )
    scene.arrange(lambda game: game.enqueue(gang_scope(REDS), ChooseChart(REDS, ada.key, (Kill(kill),))))
    for face in faces:
        scene.roll(REDS, face)
    return ada


def figures(fighter):
    return {stat: stats.value(fighter, stat) for stat in WEAKLING | UNPRINTED}


def check_result(scene, kill, faces, result):
    kinds, start, best = re.fullmatch(r"\+?(.+?)(?::(\d+))?(?:>(\d))?", result).groups()
    start, best = int(start or 10), int(best or 3)
    skills = [skill for kind in kinds.split("/") for skill in SKILLS.get(kind, "").split()]
    if result == "master":
        level_up(scene, kill, faces, skills=(Skill("parry", 9, best=5),))
        assert scene.fighter("Ada").skills == (Skill("parry", 3),)
    elif result == "spell":
        level_up(scene, kill, faces)
        scene.answer(REDS, text="Combust")
        assert scene.fighter("Ada").spells == ("Combust",)
    elif result.startswith("+"):
        others = (Skill(skills[1], best), Skill("sneak", 10))  # at the row's best, and of another kind
        level_up(scene, kill, faces, skills=(Skill(skills[0], best + 1), *others))
        assert scene.fighter("Ada").skills == (Skill(skills[0], best), *others)
    elif skills:
        level_up(scene, kill, faces)
        assert {option.value for option in scene.prompt(REDS).options} == set(skills)
        scene.choose(REDS, skills[0])
        assert scene.fighter("Ada").skills == (Skill(skills[0], start, best),)
    else:
        expected, starred = figures(level_up(scene, kill, faces)), result.startswith("*")
        if not starred:
            expected[result] += STEPS.get(result, 1)
        assert figures(scene.fighter("Ada")) == expected
        assert scene.fighter("Ada").stars == ((result[1:],) if starred else ())
    assert scene.prompt(REDS) is None


@pytest.mark.parametrize("faction", book().advancement)
def test_every_row_has_its_effect(faction):
    scene = scene_for(faction)

    for kill, chart in zip(KILLS, CHARTS[faction], strict=True):
        for faces, result in results(chart).items():
            print(kill, faces, result)  # shown if it fails
            check_result(scene, kill, faces, result)

    charts = [chart for chart in book().advance_charts if chart.startswith(f"advance-{faction}-")]
    assert scene.rows_missed(*charts) == []


@pytest.mark.parametrize("faction", book().advancement)
def test_a_stat_rises_to_its_cap_and_is_then_rolled_again(faction):
    scene = scene_for(faction)

    for kill, chart, caps in zip(KILLS, CHARTS[faction], CAPS[faction], strict=False):
        caps = dict(re.findall(r"(\w+) (\w)", caps))
        rolls = {result: faces for faces, result in results(chart).items() if result in WEAKLING}
        assert rolls.keys() == caps.keys()
        for stat, faces in rolls.items():
            at_cap = WEAKLING | {stat: int(caps[stat]) if caps[stat].isdigit() else caps[stat]}
            wound = Modifier(id="wound", name="One short", changes={stat: -STEPS.get(stat, 1)})

            level_up(scene, kill, faces, stats=at_cap, modifiers=(wound,))
            assert stats.written(stat, figures(scene.fighter("Ada"))[stat]) == caps[stat], (kill, stat)

            before = level_up(scene, kill, faces, stats=at_cap)
            assert scene.fighter("Ada") == before, (kill, stat)
            assert scene.prompt(REDS).title.endswith(f"{kill} advancement")  # from the top of the chart


@pytest.mark.parametrize(
    ("faction", "profile", "chart"),
    [("machines", "asd-mk1", "Remnant Forces"), ("mi-go", "delilah", "Hasturites")],
)
def test_some_fighters_borrow_another_factions_charts(faction, profile, chart):
    scene = Scene((faction, profile), RAIDERS)

    level_up(scene, "melee", ())

    assert scene.prompt(REDS).title == f"Ada: {chart} melee advancement"
