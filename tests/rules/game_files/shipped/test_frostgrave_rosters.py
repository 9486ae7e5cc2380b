"""Profiles, spells, prices and limits."""

import pytest

from rules.game_files.roster import limits
from tests.rules.game_files.shipped.frostgrave import (
    GREATER_POTIONS,
    LESSER_POTIONS,
    MAGIC_ARMS,
    MAGIC_ITEMS,
    Scene,
    spell_id,
    warband,
)
from tests.rules.game_files.shipped.scenes import command, fighter, figures, gang, ids, table

RICH = {"gold": 5000}
# Profile, cost, stats, gear, and whether it is a specialist
PROFILES = table("""
wizard|0|6 2 0 10 4 14||
apprentice|100|6 0 0 10 2 12||
thug|0|6 2 0 10 -1 10|hand weapon|
thief|0|7 1 0 10 0 10|dagger|
war-hound|10|8 1 0 10 -2 8||
infantryman|50|6 3 0 11 0 10|two-handed weapon, light armour|
man-at-arms|75|6 3 0 12 1 12|hand weapon, shield, light armour|
apothecary|75|6 1 0 10 3 12|staff, potion of healing|
archer|75|6 1 2 11 0 10|bow, quiver, dagger, light armour|yes
crossbowman|75|6 1 2 11 0 10|crossbow, quiver, dagger, light armour|yes
treasure-hunter|100|7 3 0 11 2 12|hand weapon, dagger, light armour|yes
tracker|100|7 1 2 11 1 12|staff, bow, quiver, light armour|yes
knight|125|5 4 0 13 1 12|hand weapon, dagger, shield, heavy armour|yes
templar|125|5 4 0 12 1 12|two-handed weapon, heavy armour|yes
ranger|125|7 2 2 11 2 12|bow, quiver, hand weapon, light armour|yes
barbarian|125|6 4 0 10 3 14|two-handed weapon, dagger|yes
marksman|125|5 2 2 12 1 12|crossbow, quiver, hand weapon, heavy armour|yes
small-construct||6 1 0 11 0 10||
medium-construct||5 3 0 12 0 12||
large-construct||4 4 0 13 0 14||yes
bear||6 4 0 12 3 14||
ice-toad||4 2 0 10 3 5||
snow-leopard||8 3 0 10 5 10||
wolf||8 1 0 10 3 6||
zombie||4 1 0 12 0 6||
""")
SCHOOLS = table("""
chronomancer|elementalist necromancer soothsayer|enchanter
elementalist|chronomancer enchanter summoner|illusionist
enchanter|elementalist sigilist witch|chronomancer
illusionist|sigilist soothsayer thaumaturge|elementalist
necromancer|chronomancer summoner witch|thaumaturge
sigilist|enchanter illusionist thaumaturge|summoner
soothsayer|chronomancer illusionist thaumaturge|witch
summoner|elementalist necromancer witch|sigilist
thaumaturge|illusionist sigilist soothsayer|necromancer
witch|enchanter necromancer summoner|soothsayer
""")
SPELLS = {
    "chronomancer": "Crumble 10, Decay 12, Fast Act 8, Fleet Feet 10, Petrify 10, Slow 10, Time Store 14, "
    "Time Walk 14",
    "elementalist": "Call Storm 12, Destructive Sphere 12, Elemental Ball 12, Elemental Bolt 12, "
    "Elemental Hammer 10, Elemental Shield 10, Scatter Shot 12, Wall 10",
    "enchanter": "Animate Construct 10, Control Construct 12, Embed Enchantment 14, Enchant Armour 8, "
    "Enchant Weapon 8, Grenade 10, Strength 10, Telekinesis 10",
    "illusionist": "Beauty 10, Blink 12, Fool's Gold 10, Glow 10, Illusionary Soldier 12, Invisibility 12, "
    "Teleport 10, Transpose 12",
    "necromancer": "Animate Skull 8, Bone Dart 10, Bones of the Earth 10, Control Undead 12, "
    "Raise Zombie 10, Spell Eater 12, Steal Health 10, Strike Dead 18",
    "sigilist": "Absorb Knowledge 12, Bridge 10, Draining Word 14, Explosive Rune 10, Furious Quill 10, "
    "Power Word 14, Push 8, Write Scroll 12",
    "soothsayer": "Awareness 12, Combat Awareness 12, Mind Control 12, Mind Lock 12, Reveal Secret 12, "
    "Suggestion 12, True Sight 10, Wizard Eye 8",
    "summoner": "Control Demon 10, Imp 10, Leap 8, Plague of Insects 10, Planar Tear 12, Plane Walk 10, "
    "Possess 12, Summon Demon 12",
    "thaumaturge": "Banish 10, Blinding Light 8, Circle of Protection 12, Destroy Undead 10, Dispel 12, "
    "Heal 8, Miraculous Cure 16, Shield 10",
    "witch": "Animal Companion 10, Brew Potion 12, Control Animal 12, Curse 8, Familiar 10, Fog 8, Mud 10, "
    "Poison Dart 10",
}
RESOURCES = {
    "kennel": 400,
    "giant-cauldron": 250,
    "enchanters-workshop": 400,
    "crystal-ball": 250,
    "scriptorium": 200,
    "celestial-telescope": 250,
    "summoning-circle": 300,
    "carrier-pigeons": 50,
    "arcane-candle": 100,
    "summoning-candle": 100,
    "sarcophagus-of-healing": 300,
}
PRICES = {**LESSER_POTIONS, **GREATER_POTIONS, **MAGIC_ARMS, **MAGIC_ITEMS}
PRICES |= {"grimoire-mud": [500, 200], "scroll-fog": [250, 30], "heavy-armour-1-armour": [None, 200]}


@pytest.mark.parametrize("row", PROFILES, ids=lambda row: row[0])
def test_a_profile(row):
    profile, cost, stats, gear, specialist = row
    hiring = Scene(gang("witch")).play(
        command("recruit", profile=profile, refused="can be hired" * (not cost))
    )
    scene = Scene(
        warband(Ann=fighter(profile)) if profile != "wizard" else gang("witch", Ann=fighter(profile))
    )

    assert hiring.value("gold") == 400 - int(cost or 0)
    assert scene.stats("Ann") == figures(stats)
    assert {each.ware.id for each in scene.member(scene.game(), "Ann", 1).gear} == set(ids(gear))
    assert scene.value("specialists") == bool(specialist)
    assert scene.value("slots", "Ann") == {"wizard": 5, "apprentice": 4}.get(profile, bool(gear))


@pytest.mark.parametrize(("own", "aligned", "opposed"), SCHOOLS)
def test_every_casting_number(own, aligned, opposed):
    scene, penalties = Scene(warband(school=own)), {own: 0, opposed: 6} | dict.fromkeys(aligned.split(), 2)
    expected = {
        spell_id(name): int(cn) + penalties.get(school, 4)
        for school, spells in SPELLS.items()
        for name, _, cn in (spell.rpartition(" ") for spell in spells.split(", "))
    }
    spells = scene.ruleset.book.wares_with(frozenset(["spell"]))

    assert {each.id: scene.value(f"cn_of('{each.id}')") for each in spells} == expected


@pytest.mark.parametrize("id", PRICES)
def test_buying_and_selling(id):
    buy, sell, *ingredients = PRICES[id]
    scene = Scene(warband(id, funds=RICH, Wizard=fighter("wizard", "mud")))

    assert scene.play(command("sell-item", item=id)).changes() == {"gold": sell, id: -1}
    scene.play(command("buy", basket={id: 1}, refused="not on sale" * (not buy)))
    assert scene.value("gold") == 5000 + sell - (buy or 0)
    assert scene.value(f"'{id}'.ingredients") == sum(ingredients)


@pytest.mark.parametrize(("id", "cost"), RESOURCES.items())
def test_a_resource_needs_a_base_and_is_bought_once(id, cost):
    Scene(warband(funds=RICH)).play(command("buy", basket={id: 1}, refused="not on sale"))
    scene = Scene(warband("crypt", funds=RICH)).play(command("buy", basket={id: 1}))

    assert scene.changes() == {"gold": -cost, id: 1}
    scene.play(command("buy", basket={id: 1}, refused="not on sale"))


def test_at_creation_gold_buys_no_items():
    Scene(gang("witch")).play(command("buy", basket={"poison": 1}, refused="not on sale"))


@pytest.mark.parametrize(
    ("spells", "refused"),
    [
        ("fog mud curse familiar", "3 different spells"),
        ("fog fog", "3 different spells"),
        ("imp leap", "one spell at most"),
        ("wall push heal", "2 neutral"),
        ("awareness", "opposed"),
    ],
)
def test_starting_spells(spells, refused):
    Scene(gang("witch")).play(
        command("recruit", profile="wizard", name="Ann"),
        command("choose-abilities", fighter="Ann", abilities=spells.split(), refused=refused),
        command("muster", refused="needs 8 spells"),
    )


@pytest.mark.parametrize(
    ("has", "profile", "most"),
    [
        ([], "thug", 8),
        ([], "archer", 4),
        ([], "apprentice", 1),
        (["inn"], "thug", 9),
        (["inn"], "archer", 5),
        (["crypt", "kennel"], "thug", 8),
        (["crypt", "kennel"], "war-hound", 9),
        (["inn", "kennel"], "war-hound", 10),
    ],
)
def test_how_many_can_be_hired(has, profile, most):
    Scene(warband(*has, funds=RICH)).play(
        *[command("recruit", profile=profile)] * most,
        command("recruit", profile=profile, refused="at most" if most == 1 else f"room for {most}"),
    )


@pytest.mark.parametrize(("profile", "cost"), [("knight", 115), ("thug", 0), ("apprentice", 130)])
def test_carrier_pigeons_are_for_soldiers(profile, cost):
    scene = Scene(warband("crypt", "carrier-pigeons", funds=RICH, counters={"level": 3}))

    assert scene.play(command("recruit", profile=profile)).value("gold") == 5000 - cost


# Profile, what it has, what it is handed, and any words of the refusal
HANDED = table("""
apprentice|staff poison poison poison|fate-stone|4 item slots
apprentice|staff poison poison poison|dagger|
apprentice|dagger staff poison poison poison|dagger|4 item slots
apprentice|poison poison poison|two-handed-weapon-1-damage|4 item slots
apprentice||light-armour-1-armour|no armour
apprentice||shield-1-armour|no armour
apprentice||scroll-fog|
thug||scroll-fog|Only a spellcaster
thug|poison|fate-stone|1 item slots
thug||hand-weapon-1-damage|
thug||bow-1-damage|magic version
thug||light-armour-1-armour|magic version
thug||hand-weapon|magic version
thug||cloak-of-night-elemental-absorption|
templar||two-handed-weapon-1-damage|
thief|poison|dagger-1-damage|1 item slots
war-hound||poison|no items
bear||poison|no items
small-construct||construct-hammer|medium or large
medium-construct||construct-hammer|
large-construct|construct-hammer|construct-hammer|one Construct Hammer
""")


@pytest.mark.parametrize(("profile", "has", "item", "refused"), HANDED)
def test_who_can_carry_what(profile, has, item, refused):
    scene = Scene(warband(item, Ann=fighter(profile, *has.split())))

    scene.play(command("move-gear", item=item, to="Ann", refused=refused))

    assert scene.changes() == ({} if refused else {item: -1, f"Ann.{item}": 1})


def test_a_casters_bow_needs_a_quiver():
    scene = Scene(warband()).play(command("equip", fighter="Wizard", gear=["bow"]))

    assert "needs a quiver" in scene.problems(limits.FOR_A_BATTLE)
    assert not scene.play(command("equip", fighter="Wizard", gear=["quiver"])).problems(limits.FOR_A_BATTLE)


def test_the_apprentice_follows_the_wizards_advances_but_not_injuries_or_items():
    has = ["more-fight", "more-shoot", "more-will", "more-health", "smashed-leg", "ring-of-will"]
    scene = Scene(warband(Wizard=fighter("wizard", *has), Ann=fighter("apprentice", "boots-of-speed")))

    assert (scene.stats("Wizard"), scene.stats("Ann")) == ([4, 3, 1, 10, 6, 15], [7, 1, 1, 10, 3, 13])


def test_a_brewery_is_for_soldiers():
    scene = Scene(warband("brewery", Ann=fighter("bear")))

    assert (scene.value("w", "Ann"), scene.value("w", "Wizard")) == (4, 4)
