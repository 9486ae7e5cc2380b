"""Every row of every chart, by all that it changes on a roster."""

import pytest

from tests.rules.game_files.shipped.mordheim import DOWN, Case, Scene, warband
from tests.rules.game_files.shipped.scenes import act, fighter, id_of, rows_missed, run, share, table

D6 = range(1, 7)
RIVAL = warband("skaven")


def two_dice(total):
    return total // 2, total - total // 2


def ann(changes):
    return {f"Ann.{id}": change for id, change in changes.items()}


def injury(roll, *steps, has=()):
    *steps, expected = steps
    hero = fighter("champion", "sword", "helmet", "lantern", *has, last=DOWN)
    return Case(warband(Ann=hero), [run("injuries", "Ann"), divmod(roll, 10), *steps], expected, RIVAL)


def injuries():
    gone, stripped = {"Ann": "gone"}, {"sword": -1, "helmet": -1}
    leg, hand = {"leg-wound": 1, "m": -1}, {"hand-injury": 1, "ws": -1}
    yield from (injury(roll, gone) for roll in range(11, 16))
    yield injury(16, 1, (2, 2), ann(leg))
    yield injury(21, 3, (1, 1), (6, 1), (1, 6), (2, 1), (2, 2), (4, 1), (3, 4), ann(leg | hand))
    yield injury(22, ann(leg))
    yield injury(22, ann({"leg-wound": 1, "m": -1}), has=["leg-wound"])
    yield injury(22, {}, has=["leg-wound"] * 3)
    yield injury(23, 1, ann({"one-arm": 1}))
    yield injury(
        23, 1, "Axe", ann({"one-arm": 1, "axe": -1, "bow": -1}) | {"axe": 1, "bow": 1}, has=["axe", "bow"]
    )
    yield from (injury(23, die, ann({"misses": 1})) for die in (2, 6))
    yield from (injury(24, die, ann({"stupidity" if die <= 3 else "frenzy": 1})) for die in D6)
    yield from (injury(25, die, ann({"cannot-run" if die == 1 else "misses": 1})) for die in (1, 2, 6))
    yield injury(26, ann({"chest-wound": 1, "t": -1}))
    yield injury(31, ann({"blind-in-one-eye": 1, "bs": -1}))
    yield injury(31, gone, has=["blind-in-one-eye"])
    yield injury(32, ann({"old-battle-wound": 1}))
    yield injury(33, ann({"nervous-condition": 1, "i": -1}))
    yield injury(34, ann(hand))
    yield injury(35, 3, ann({"misses": 3}))
    yield injury(36, ann(stripped | {"lantern": -1}))
    yield from (injury(roll, {}) for roll in (41, 46, 51, 55))
    yield from (injury(56, die, ann({"hatred": 1})) for die in D6)
    yield injury(61, ann({"captive": 1, "xp": 1}))
    yield from (injury(roll, ann({"hardened": 1})) for roll in (62, 63))
    yield injury(64, ann({"horrible-scars": 1}))
    yield injury(65, "He wins", {"gold": 50, "Ann.xp": 2})
    yield injury(65, "He loses", (3, 6), (4, 1), (5, 6), (6, 1), (6, 5), (6, 6), (3, 4), ann(stripped | hand))
    yield injury(65, "He loses", (1, 5), gone)
    yield injury(66, ann({"xp": 1}))
    for die in D6:
        steps = [run("injuries", "Ann"), die]
        group = fighter("warrior", "sword", models=3, last=DOWN)
        yield Case(warband(Ann=group), steps, {"Ann.models": -(die <= 2)})
        yield Case(warband(Ann=fighter("pit-fighter", last=DOWN)), steps, gone if die <= 2 else {})
    for total, changes in {2: {"addict": 1}, 3: {"addict": 1}, 4: {}, 11: {}, 12: raised("i")}.items():
        side = warband(Ann=fighter("champion", "crimson-shade"))
        yield Case(side, [run("wear-and-tear", "Ann"), two_dice(total)], ann(changes | {"crimson-shade": -1}))


def raised(stat):
    return {stat: 1, f"more-{stat}": 1}


def advance(who, total, *steps):
    *steps, expected = steps
    return Case(warband(Ann=who), [run("own-advances", "Ann"), two_dice(total), *steps], expected)


def advances():
    hero, group = fighter("champion", advances=1), fighter("warrior", models=3, advances=1)
    for total in (2, 3, 4, 5, 10, 11, 12):
        yield advance(hero, total, "Mighty Blow", ann({"mighty-blow": 1}))
    for total, (low, high) in {6: ("s", "a"), 8: ("i", "ld"), 9: ("w", "t")}.items():
        yield from (advance(hero, total, die, ann(raised(low if die <= 3 else high))) for die in D6)
    for stat in ("ws", "bs"):
        for who, total in ((hero, 7), (group, 6), (group, 7)):
            yield advance(who, total, f"{stat.upper()} +1", ann(raised(stat)))
    for total, stat in {2: "i", 3: "i", 4: "i", 5: "s", 8: "a", 9: "ld"}.items():
        yield advance(group, total, ann(raised(stat)))
    for total in (10, 11, 12):
        promotion = ["Combat", "Speed", (1, 1), "Dodge", (6, 6), (4, 4)]
        yield advance(group, total, *promotion, ann(raised("a") | {"models": -1}) | {"new warrior": 1})


LORES = ["hedge-wizard", "priest", "necromantic", "ritualist", "horned-one"]
SPELLS = table("""
Fires of U'Zhul 7|Hammer of Sigmar 7|Lifestealer 10|Vision of Torment 10|Warpfire 8
Flight of Zimmeran 7|Hearts of Steel 8|Re-Animation 5|Eye of God 7|Children of the Horned Rat 0
Dread of Aramar 7|Soulfire 9|Death Vision 6|Dark Blood 8|Gnawdoom 7
Silver Arrows of Arha 7|Shield of Faith 6|Spell of Doom 9|Lure of Chaos 9|Black Fury 8
Luck of Shemtek 6|Healing Hand 5|Call of Vanhel 6|Wings of Darkness 7|Eye of the Warp 8
Sword of Rezhebel 8|Armour of Righteousness 9|Spell of Awakening 0|Word of Pain 7|Sorcerer's Curse 6
""")


def spells():
    for die, row in enumerate(SPELLS, 1):
        for lore, spell in zip(LORES, row, strict=True):
            side, id = warband(Ann=fighter("champion", lore)), id_of(spell.rpartition(" ")[0])
            yield Case(side, [run("joins", "Ann"), die], ann({id: 1}))


SHARDS = {5: 1, 11: 2, 17: 3, 24: 4, 30: 5, 35: 6, 36: 7}  # up to each total
MAPS = {
    1: {"false-map": 1},
    2: {"map-rerolls": 1},
    3: {"map-rerolls": 1},
    4: {"catacomb-map": 1},
    5: {"map-rerolls": 3},
    6: {"master-map": 1},
}
ARTEFACTS = ["boots-and-rope", "misericordia", "attlas-plate-mail", "bow-of-seeking"]
ARTEFACTS += ["executioners-hood", "eye-of-numas"]


def found(dice, *steps, by="reikland", **more):
    """The shards for the total come on top of what is expected."""
    *steps, expected = steps
    faces = tuple(map(int, str(dice)))
    shards = expected.get("shards", 0) + next(n for most, n in SHARDS.items() if sum(faces) <= most)
    side = warband(by, heroes=len(faces), **more)
    return Case(side, [run("exploration"), faces, *steps], expected | {"shards": shards})


def each_face(dice, *results):
    """A result for each face of a D6: a thing, "D3 thing", or the further steps and what they bring."""
    assert len(results) == 6
    for die, result in enumerate(results, 1):
        if isinstance(result, str):
            result = (2, {result[3:]: 2}) if result.startswith("D3 ") else ({result: 1},)
        yield found(dice, die, *result)


def gold(amount):
    return {"gold": amount}


def small_finds():
    yield found(11, "H2", 3, {"shards": 1})
    yield found(11, "H2", 4, {"H2.misses": 1})
    yield found(22, 1, {"gold": 1, "lucky-charm": 1})
    yield found(22, 2, gold(2))
    yield from each_face(33, (5, gold(5)), (6, gold(6)), "dagger", "axe", "sword", "light-armour")
    yield found(44, (3, 6), gold(9), by="skaven")
    yield found(44, {"Boss.xp": 1}, by="possessed")
    yield found(44, {"new zombie": 1}, by="undead")
    yield from (found(44, {"stragglers-tip": 1}, by=by) for by in ("reikland", "sisters", "witch-hunters"))
    purse, jewelled = ((2, 5), gold(7)), ({"jewelled-sword": 1, "jewelled-dagger": 1},)
    yield from each_face(55, (1, MAPS[1]), (4, MAPS[4]), purse, purse, jewelled, jewelled)
    yield from (found(55, 1, die, changes) for die, changes in MAPS.items())
    yield found(66, 4, gold(4))

    yield found(111, (4, 4), (1, 2, 3, 4), gold(10))
    yield found(111, (4, 5), 3, gold(3))
    yield from (found(111, (6, 6, 6, 5), gold(23), by=by) for by in ("undead", "sisters", "witch-hunters"))
    yield from each_face(222, "sword", "double-handed-weapon", "flail", "D3 halberd", "lance", purse)
    yield found(333, 3, share(Boss=2, H3=1), {"Boss.xp": 2, "H3.xp": 1}, by="possessed")
    yield found(333, 3, {"new zombie": 3}, by="undead")
    yield found(333, (1, 2, 4), gold(7), by="skaven")
    group = fighter("warrior", "sword", models=2, xp=3)
    yield found(333, (6, 6), "Men", {"gold": 12 - 10, "Men.models": 1}, Men=group)
    yield found(333, (6, 6), "Send him on his way", gold(12), Men=group)
    yield found(333, (1, 1), gold(2), by="witch-hunters", Dogs=fighter("warhound"))
    yield from each_face(
        444, "D3 short-bow", "D3 short-bow", "D3 bow", "D3 long-bow", "hunting-arrows", "D3 crossbow"
    )
    yield found(555, *purse)
    yield found(666, "Ogre Bodyguard", {"new ogre-bodyguard": 1})


def large_finds():
    three = (2, 3, 6)
    braces = [({"pistol": 2},), ({"duelling-pistol": 2},)]
    yield from each_face(
        1111, "blunderbuss", *braces, "D3 handgun", "D3 superior-blackpowder", "hunting-rifle"
    )
    yield found(2222, three, gold(11))
    for by in ("sisters", "witch-hunters"):
        yield found(2222, three, "H2", {"gold": 11, "H2.blessed-weapon": 1}, by=by)
        yield found(5555, 4, share(Boss=3, H2=1), {"Boss.xp": 3, "H2.xp": 1}, by=by)
    yield found(3333, three, gold(11))
    shields = [("Shield", 3, {"shield": 3}), ("Buckler", 2, {"buckler": 2})]
    yield from each_face(4444, *shields, "D3 helmet", "D3 light-armour", "D3 heavy-armour", "ithilmar-armour")
    yield found(5555, "Rob the graves", 4, {"gold": 40, "grave-robbers": 1})
    yield found(5555, "Leave the dead in peace", {})
    yield found(6666, {"tunnels": 1})

    yield found(11111, 5, gold(50))
    yield found(22222, three, "H3", {"gold": 11, "H3.learns-academic": 1})
    yield from (found(33333, *dice, {"jewels": 1}) for dice in JEWELS)
    yield found(44444, (3, 4), gold(35))
    yield found(44444, (3, 3), {"freetraders-symbol": 1})
    yield found(55555, 2, (4, 4), {"shards": 2, "wardog": 1})
    yield found(55555, 3, (4, 5), {"shards": 3})
    yield found(66666, {"catacomb-entrance": 1})

    yield found(111111, "Nobody", {})
    yield found(111111, "H2", 1, {"H2": "gone"})
    yield found(111111, "H2", 2, 6, {"shards": 7})
    five = (1, 2, 3, 4, 5)
    hoard = {"shards": 2, "gems": 3, "holy-relic": 1, "heavy-armour": 1, "elven-cloak": 1, "holy-tome": 1}
    yield found(222222, five, 4, 2, 4, 3, 5, 5, 5, 5, 5, 1, gold(75) | hoard | {"boots-and-rope": 1})
    yield found(222222, five, 3, 3, 4, 4, 4, 4, 4, gold(75))
    gromril = [f"gromril-{each}" for each in ("axe", "hammer", "double-handed-weapon", "armour")]
    yield from each_face(333333, "D3 double-handed-weapon", "D3 heavy-armour", *gromril)
    spoils = {"shield": 1, "helmet": 2, "sword": 3, "light-armour": 1, "bow": 2, "heavy-armour": 1}
    dice = [2, 1, 2, 2, 3, 3, 4, 1, 4, 6, 4, 2, 5, 5, 3]
    yield found(444444, three, 5, *dice, spoils | {"gold": 55, "dagger": 5, "master-map": 1, "halberd": 3})
    yield found(444444, three, 5, 1, 1, 2, 3, 3, 3, 4, 4, {"gold": 55, "dagger": 5})
    yield found(555555, "Sell it for 100 gc", gold(100))
    yield found(555555, "Have a hero study it", "H2", {"H2.arena-training": 1})
    coins, doses, artefact = (3, gold(30)), (5, {"crimson-shade": 5}), (2, {"misericordia": 1})
    yield from each_face(666666, coins, coins, doses, doses, artefact, artefact)
    yield from (found(666666, 5, die, {id: 1}) for die, id in enumerate(ARTEFACTS, 1))


JEWELS = {(1, 3): 15, (2, 6): 30, (3,): 20, (4,): 20, (5,): 50, (6, 4): 60}
CASES = [*injuries(), *advances(), *spells(), *small_finds(), *large_finds()]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_row_changes_the_roster(case):
    assert case.scene.changes() == case.expected


def test_the_cases_reach_every_row():
    assert rows_missed("mordheim", CASES) == set()


@pytest.mark.parametrize(("dice", "worth"), JEWELS.items())
def test_jewels_are_worth_what_was_rolled(dice, worth):
    assert found(33333, *dice, {}).scene.value("total('jewels', it.paid)") == worth


@pytest.mark.parametrize(
    ("die", "whom"), [(1, "Boss"), (3, "Boss"), (4, "Boss"), (5, "Side 2"), (6, "Skaven")]
)
def test_bitter_enmity_names_who_is_hated(die, whom):
    assert f"Ann: Hates: {whom}." in injury(56, die, {}).scene.log


def test_spells_have_their_difficulties():
    scene = Scene(warband())
    for name, _, difficulty in (spell.rpartition(" ") for row in SPELLS for spell in row):
        assert scene.value(f"'{id_of(name)}'.difficulty") == int(difficulty), name


def test_a_map_that_is_bought_is_rolled_for():
    scene = Scene(warband(funds={"gold": 50}, Ann=fighter("champion", searches=1)))

    scene.play(act("rare-search", "Ann"), "Mordheim map", (4, 5), (1, 2, 3, 4), "Buy it", 5)

    assert scene.changes() == {"gold": -30, "map-rerolls": 3}
