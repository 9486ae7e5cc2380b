"""Every row of every chart, by all that it changes on a roster."""

import pytest

from tests.rules.game_files.shipped.frostgrave import (
    ABSENT,
    DOWN,
    GREATER_POTIONS,
    LESSER_POTIONS,
    MAGIC_ARMS,
    MAGIC_ITEMS,
    Case,
    spell_id,
    warband,
)
from tests.rules.game_files.shipped.scenes import fighter, rows_missed, run, table

INJURIES = [
    (1, 2, "lost-toes", {}),
    (3, 6, "smashed-leg", {"Ann.m": -2}),
    (7, 10, "crushed-arm", {"Ann.f": -1}),
    (11, 12, "lost-fingers", {"Ann.s": -1}),
    (13, 14, "never-quite-as-strong", {"Ann.h": -1}),
    (15, 16, "psychological-scars", {"Ann.w": -1}),
    (17, 18, "niggling-injury", {}),
    (19, 19, "smashed-jaw", {}),
    (20, 20, "lost-eye", {}),
]
RANDOM_SPELLS = table("""
Animate Skull|Bones of the Earth|Strike Dead|Control Undead
Curse|Poison Dart|Animal Companion|Familiar
Fleet Feet|Slow|Crumble|Fast Act
Leap|Imp|Plane Walk|Control Demon
Wall|Call Storm|Scatter Shot|Destructive Sphere
Push|Draining Word|Explosive Rune|Write Scroll
Teleport|Invisibility|Beauty|Transpose
Strength|Telekinesis|Enchant Armour|Control Construct
Awareness|True Sight|Mind Lock|Mind Control
Shield|Banish|Blinding Light|Miraculous Cure
Bone Dart|Spell Eater|Steal Health|Raise Zombie
Mud|Fog|Control Animal|Brew Potion
Decay|Time Store|Petrify|Time Walk
Plague of Insects|Planar Tear|Possess|Summon Demon
Elemental Bolt|Elemental Ball|Elemental Hammer|Elemental Shield
Furious Quill|Absorb Knowledge|Power Word|Bridge
Blink|Fool's Gold|Glow|Illusionary Soldier
Enchant Weapon|Grenade|Embed Enchantment|Animate Construct
Combat Awareness|Wizard Eye|Suggestion|Reveal Secret
Circle of Protection|Heal|Dispel|Destroy Undead
""")


def knocked_out(profile, *steps, has=()):
    *steps, expected = steps
    side = warband(Wizard=fighter("wizard", last=ABSENT), Ann=fighter(profile, *has, last=DOWN))
    return Case(side, [run("after-battle"), *steps], expected)


def survival():
    gone, wounded, kit = {"Ann": "gone"}, {"Ann.misses": 1}, ["staff", "fate-stone"]
    for die, expected in {1: gone, 4: gone, 5: wounded, 8: wounded, 9: {}, 20: {}}.items():
        yield knocked_out("thug", die, expected, has=["fate-stone"])
    robbed = {"Ann.fate-stone": -1}
    for die, expected in {1: gone, 2: gone, 7: robbed, 8: robbed, 9: {}, 20: {}}.items():
        yield knocked_out("apprentice", die, expected, has=kit)
    yield knocked_out("apprentice", 5, "Miss the next game", wounded)
    yield knocked_out("apprentice", 6, "Pay a healer", {"gold": -150})
    for low, high, id, changes in INJURIES:
        once = {f"Ann.{id}": 1, **changes}
        yield knocked_out("apprentice", 3, low, once)
        yield knocked_out("apprentice", 4, high, gone if id == "lost-eye" else once, has=[id])
        if id != "lost-eye":
            yield knocked_out("apprentice", 3, low, 20, {"Ann.lost-eye": 1}, has=[id, id])


def treasure(*dice):
    *dice, expected = dice
    return Case(warband(last={"tokens": 1}), [run("treasure"), *dice], expected)


def treasures():
    yield treasure(1, {"gold": 50})
    yield treasure(2, 13, {"gold": 130})
    yield treasure(3, 13, {"gold": 260})
    yield treasure(4, 10, 10, 1, {"gold": 20, "poison": 2, "potion-of-healing": 1})
    yield treasure(6, 2, 1, {"gold": 20, "scroll-curse": 1})
    yield treasure(7, 2, 1, 4, 6, {"gold": 40, "scroll-curse": 1, "scroll-imp": 1})
    for more, gold in enumerate((0, 20, 40)):
        yield treasure(8 + more, 7, {"gold": gold, "bow-1-damage": 1})
        yield treasure(11 + more, 18, {"gold": gold, "fate-stone": 1})
    for die, gold in {14: 0, 15: 20, 16: 40, 17: 60, 18: 80, 19: 100, 20: 120}.items():
        yield treasure(die, 2, 1, {"gold": gold, "grimoire-curse": 1})
    for die, id in enumerate(LESSER_POTIONS, 1):
        yield treasure(5, die, die, {"gold": 40, id: 2})
    for pair, id in enumerate(GREATER_POTIONS, 1):
        yield treasure(5, 19, 2 * pair - 1, 20, 2 * pair, {"gold": 40, id: 2})
    yield from (treasure(8, die, {id: 1}) for die, id in enumerate(MAGIC_ARMS, 1))
    yield from (treasure(11, die, {id: 1}) for die, id in enumerate(MAGIC_ITEMS, 1))
    for die, row in enumerate(RANDOM_SPELLS, 1):
        for column, name in enumerate(row):
            yield treasure(14, die, 5 * column + 1 + die % 5, {f"grimoire-{spell_id(name)}": 1})


def income(base, *dice):
    *dice, expected = dice
    return Case(warband(base), [run("base-income"), *dice], expected)


def bases():
    yield from (
        income("treasury", die, {"gold": gc}) for die, gc in {1: 0, 2: 2, 16: 16, 17: 117, 18: 118}.items()
    )
    yield from (income("treasury", die, 1, {"gold": 50}) for die in (19, 20))
    yield from (income("library", die, {}) for die in (1, 14))
    yield from (income("library", die, 12, 1, {"scroll-mud": 1}) for die in (15, 18))
    yield from (income("library", die, 12, 1, {"grimoire-mud": 1}) for die in (19, 20))
    yield income("temple", 15, {})
    yield income("temple", 16, {"potion-of-healing": 1})
    yield income("brewery", {"gold": 20})


CASES = [*survival(), *treasures(), *bases()]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_row_changes_the_roster(case):
    assert case.scene.changes() == case.expected


def test_the_cases_reach_every_row():
    assert rows_missed("frostgrave", CASES) == set()
