"""The lists, against figures read from the book."""

import pytest

from rules.core.errors import Refused
from rules.core.values import plain
from rules.games.registry import ruleset
from rules.games.underhive.book.contents import book
from rules.games.underhive.book.currencies import quarters
from rules.games.uprising import dice
from tests.rules.games.underhive.scenes import Scene

# Cost in quarters, dice, graze and fail.
WEAPONS = {
    "melee": """Knife 2 o W -; Club 2 o S -; Shield 4 −o - -; Axe 4 oo W -; Sword 4 oR W -; Chains 8 - - -;
        Flail / Whip 8 oo S -; Chain Sword 12 Oo W -; Power Sword 16 OoR W -; Power Maul 16 Oo KO -;
        Power Axe 20 OO W -; Power Glove 24 OO K -""",
    "pistol": """Zip Gun 2 oo W X; Stub Gun 2 oo S J; Hand Bow 2 oo W -; Las Pistol 4 oo S -;
        Auto Pistol 4 oo W J; Full Auto Pistol 12 oo W J; Bolt Pistol 8 oo K X; Hand Flamer 12 Oo W X;
        Shuriken Pistol 16 ooo W J; Plasma Pistol 24 OO W J""",
    "basic": """Crossbow 2 oo W -; Musket 2 oo W X; Lasgun 4 oo S -; Autogun 4 oo W J; Shotgun 4 oo S J;
        Bolter 8 oo K X; Shuriken Catapult 16 ooo W J; Storm Bolter 16 Oo K X; Sniper Rifle 20 ooo W J""",
    "heavy": """Heavy Stub 20 OO S J; Grenade Launcher 20 OO S X; Automusket 20 OOO W X; Flamer 24 Oo W X;
        Meltagun 24 OOo W J; Ripper Gun 24 OOo S J; Plasma Gun 28 OO W J; Heavy Bolter 28 OO K X;
        Missile Launcher 28 OO W X; Las Cannon 32 OOO S -""",
}
CATALOGUE = plain(ruleset("underhive").describe())


@pytest.mark.parametrize("kind", WEAPONS)
def test_weapons(kind):
    found = [
        f"{each.name} {each.price} {each.dice or '-'} {each.graze or '-'} {each.fail or '-'}"
        for each in book().gear.values()
        if each.kind == kind
    ]

    assert found == [line.strip() for line in WEAPONS[kind].split(";")]


def test_extras_and_vehicles():
    prices = {each["id"]: each["cost"] for each in CATALOGUE["prices"]["weapons"]}
    vehicles = [
        (each["name"], each["cost"], each["move"], each["ram"]) for each in CATALOGUE["prices"]["vehicles"]
    ]

    assert [prices[key] for key in ("heavy-choke", "burner", "molotov", "frag", "fuel", "knife")] == [
        1
    ] * 5 + [0.5]
    assert vehicles == [
        ("Charger", 8, "16", "2"),
        ("Jaguar", 8, "14", "1"),
        ("Bronco", 10, "12", "3"),
        ("Bus", 16, "10", "3"),
        ("Bike", 6, "2×8", "+1"),
    ]


def test_ranks():
    [orlocks] = (faction for faction in CATALOGUE["factions"] if faction["id"] == "orlocks")

    assert [(each["id"], each["cost"], each["stats"]) for each in orlocks["profiles"]] == [
        ("leader", 6, {"armor": 1, "hits": 5, "move": 6}),
        ("heavy", 4, {"armor": 1, "hits": 2, "move": 6}),
        ("ganger", 2, {"armor": 1, "hits": 1, "move": 6}),
        ("juve", 1, {"armor": 0, "hits": 1, "move": 8}),
    ]


def test_gang_types():
    types = book().types

    assert {key: " ".join((kind.primary, *kind.secondary)) for key, kind in types.items()} == {
        "orlocks": "shoot melee",
        "goliaths": "muscle melee",
        "escher": "agility melee shoot",
        "delaque": "stealth shoot",
        "van-saar": "shoot tech",
        "cawdor": "faith melee",
        "tech": "tech faith",
        "brat": "agility tech",
        "scavvy": "stealth melee",
        "nomad": "stealth shoot",
        "psyker": "psy agility",
        "mutant": "mutant muscle",
    }
    assert [key for key in types if types[key].outsider] == ["brat", "scavvy", "nomad", "psyker", "mutant"]
    assert [key for key in types if types[key].primitive] == ["scavvy", "mutant"]
    assert [key for key in types if types[key].no_heavies] == ["brat", "psyker"]


def test_hired_guns():
    found = {
        gun.name: (quarters(gun.hire), quarters(gun.keep), *gun.stats.values())
        for gun in book().hired_guns.values()
    }

    assert found == {
        "Scum": (2, 1, 1, 1, 6),
        "Ratskin": (4, 2, 1, 1, 8),
        "Wyrd": (4, 2, 1, 1, 6),
        "Bounty Hunter": (4, 4, 1, 2, 6),
    }


def test_the_dice_and_their_switch():
    scene = Scene()
    assert dice.white(scene.look()).dice[0].faces == (0, 0, 0, 0, 1, 2)
    assert [die.faces for die in dice.red(scene.look(), 2).dice] == [(0, 0, 0, 1, 2, 3)] * 2

    scene.switch("red-die", "0, 0, 1, 1, 2, 4")

    assert dice.red(scene.look()).dice[0].faces == (0, 0, 1, 1, 2, 4)


@pytest.mark.parametrize("faces", ["1,2,3", "a,b,c,d,e,f", "0,0,0,1,2,30", "", "0,0,0,1,2,²"])
def test_faces_that_make_no_die_are_refused(faces):
    with pytest.raises(Refused, match="six digits"):
        Scene().switch("white-die", faces)


def test_the_reference_has_every_weapon_and_even_rows():
    tables = [table for chapter in ruleset("underhive").reference() for table in chapter.tables]

    assert all(len(row) == len(table.columns) for table in tables for row in table.rows)
    assert {each.name for each in book().gear.values()} <= {row[0] for table in tables for row in table.rows}
