"""Every figure here was read from the book, and each total worked out by hand."""

import pytest

from rules.engine.parsing import parse_command
from rules.games.apocalypse_z.book import CORE_TRAIT, book
from rules.games.apocalypse_z.cards import weapon_text
from rules.games.apocalypse_z.stats import StatLine
from rules.games.apocalypse_z.units import AddUnit
from tests.rules.games.apocalypse_z.armies import army, build
from tests.rules.kit.league.scenes import figures, refused, sheet

BOTH = {"ambush": 1, "infiltrators": 1}
MOUNTED = {"hmmwv": 1, "hmmwv_m230": 1}

# The smallest size and its cost, then the dearest legal build and its cost.
UNITS = {
    "zombie-horde": (
        10,
        100,
        {"models": 20, "brute": 2, "quick": 1, "brute_quick": 2, "infiltrators": 1},
        325,
    ),
    "bile-zombies": (5, 60, BOTH, 185),
    "plague-zombies": (5, 60, BOTH, 185),
    "soldier-zombies": (5, 80, {"models": 10, "magnum": 9, "infiltrators": 1}, 225),
    "zombie-abomination": (1, 75, {"abnormally_large": 2, "nimble": 1, "tough": 1, "pounce": 1, **BOTH}, 250),
    "zombie-bats": (5, 100, {"models": 10, "powerful_attacks": 1, "infiltrators": 1}, 265),
    "zombie-beast": (1, 45, {"nimble": 1, **BOTH}, 185),
    "zombie-hounds": (5, 55, {"mastiff": 2, "quick": 1, "mastiff_crushing_attacks": 2, **BOTH}, 216),
    "zombie-monkeys": (5, 100, {"models": 10, "infiltrators": 1}, 225),
    "zombie-super-soldier": (1, 75, {"nimble": 1, "at4": 1, "m230": 1, **BOTH}, 285),
    "zombie-overlord": (
        1,
        50,
        {"call_of_the_flesh": 1, "shroud_of_darkness": 1, "vermin_swarm": 1, **BOTH},
        325,
    ),
    "militia-squad": (6, 60, {"models": 10, "shotgun": 10}, 150),
    "penal-unit": (10, 30, {"models": 20}, 60),
    "firefighter-platoon": (6, 70, {"models": 10, "extrication_tool": 1}, 128),
    "riot-police-squad": (6, 80, {"models": 10}, 132),
    "sniper": (1, 30, {"m107": 1, "expert_marksmanship": 1, "perfect_shot": 1, "superior_position": 1}, 75),
    "zombie-cleansers": (4, 160, {"models": 6}, 240),
    "swat-team": (
        6,
        100,
        {"sniper": 1, "sniper_superior_position": 1, "concussion_grenades": 6, "purifier_rounds": 5},
        185,
    ),
    "watcher-infantry": (8, 100, {"saw": 2, "at4": 1, "magnum_shotgun": 5, **MOUNTED}, 285),
    "watcher-special-forces": (8, 160, {"saw": 2, "purifier_rounds": 6, **MOUNTED}, 310),
    "veteran-police-sergeant": (1, 20, {"inspire_troops": 1, "natural_leader": 1, "riposte": 1}, 95),
    "watcher-lieutenant": (1, 20, {"superior_reflexes": 1, "heroic_effort": 1, "nimble": 1}, 95),
    "monica-banks": (1, 50, {}, 50),
    "william-hamilton": (1, 50, {"naginata": 1}, 60),
    "general-blake-palmer": (1, 100, {}, 100),
}

# From the appendices (the data is from the entries): Size, Move, Close Combat, Target, Armor, Kill and Hits.
APPENDIX = {
    "zombie-horde": "1 3″ D10 4+ 2+ 7+ 1",
    "zombie-horde/brute": "1 3″ 2xD10 4+ 2+ 7+ 2",
    "bile-zombies": "1 4″ D10+1 4+ 2+ 7+ 1",
    "plague-zombies": "1 3″ D10 4+ 2+ 7+ 1",
    "soldier-zombies": "1 3″ D10 4+ 2+ 7+ 1",
    "zombie-abomination": "2 4″ 2xD10+1 5+ 2+/6+ 8+ 4",
    "zombie-bats": "1 4″ D6+1 5+ 6+/4+ 7+ 1",
    "zombie-beast": "2 4″ 2xD10 4+ 2+ 7+ 4",
    "zombie-hounds": "1 5″ D6 5+ 5+/5+ 8+ 1",
    "zombie-hounds/mastiff": "1 5″ D10 5+ 5+/5+ 8+ 2",
    "zombie-monkeys": "1 4″ D6 4+ 6+/3+ 6+ 1",
    "zombie-super-soldier": "2 4″ D10+1 5+ 2+/6+ 8+ 4",
    "zombie-overlord": "1 4″ D10 5+ 2+/5+ 8+ 3",
    "militia-squad": "1 4″ D6 4+ 6+ 6+ 1",
    "penal-unit": "1 5″ D6 3+ – 5+ 1",
    "penal-unit/officer": "1 5″ D6 4+ 6+ 6+ 1",
    "firefighter-platoon": "1 4″ D6+2 4+ 4+/6+ 6+ 1",
    "riot-police-squad": "1 3″ D6 4+ 4+ 6+ 1",
    "sniper": "1 5″ D6 4+ 6+/6+ 7+ 1",
    "zombie-cleansers": "1 4″ D6 4+ 4+ 7+ 1",
    "swat-team": "1 5″ D6+1 4+ 5+ 7+ 1",
    "watcher-infantry": "1 5″ D6+1 4+ 5+ 7+ 1",
    "watcher-infantry/hmmwv": "2 6″ 2xD10 6+ 5+ 8+ 2",
    "watcher-special-forces": "1 5″ 2xD6+1 4+ 6+/6+ 7+ 1",
    "veteran-police-sergeant": "1 5″ D6+1 5+ 5+/4+ 8+ 1",  # the saves are the entry's, by our ruling
    "watcher-lieutenant": "1 5″ D6+1 5+ 4+/5+ 8+ 1",
    "monica-banks": "1 5″ D6+1 5+ 4+/4+ 7+ 1",
    "william-hamilton": "1 5″ D6+1 5+ 5+/5+ 8+ 1",
    "general-blake-palmer": "1 5″ D6+2 5+ 5+/5+ 8+ 1",
}

# A legal build at one limit, and what takes it just past.
LIMITS = [
    ("zombie-horde", {"brute": 2}, {"brute": 3}, "the limit is 2"),
    ("zombie-horde", {"claws": 1}, {"acid_blood": 1}, "only one augmentation"),
    ("zombie-horde", {"quick": 1}, {"quick": 2}, "only one augmentation"),
    ("zombie-horde", {"quick": 1}, {"quick": 0, "pounce": 1}, "more than 4 points"),
    ("zombie-horde", {"brute": 2, "brute_claws": 1, "brute_quick": 1}, {"brute": 1}, "for each Brute"),
    ("zombie-horde", {"brute": 1, "brute_quick": 1}, {"brute_quick": 0, "brute_pounce": 1}, "more than 4"),
    ("zombie-horde", {"ambush": 1}, {"models": 11}, "smallest size"),
    ("zombie-horde", {"ambush": 1}, {"ambush": 2}, "the limit is 1"),
    ("zombie-hounds", {"mastiff": 2}, {"mastiff": 3}, "the limit is 2"),
    ("zombie-hounds", {"quick": 1}, {"quick": 0, "bile_spit": 1}, "more than 4"),
    ("zombie-hounds", {"mastiff": 1, "mastiff_claws": 1}, {"mastiff_quick": 1}, "for each Mastiff"),
    ("zombie-bats", {"quick": 1}, {"claws": 1}, "only one augmentation"),
    ("zombie-bats", {"quick": 1}, {"quick": 0, "sixth_sense": 1}, "more than 4"),
    ("zombie-beast", {"quick": 1}, {"quick": 2}, "only one augmentation"),
    ("zombie-super-soldier", {"nimble": 1}, {"claws": 1}, "only one augmentation"),
    ("zombie-super-soldier", {"at4": 1}, {"at4": 2}, "the limit is 1"),
    ("soldier-zombies", {"models": 10, "benelli": 1}, {"benelli": 2}, "the limit is 1"),
    ("soldier-zombies", {"models": 6, "benelli": 1}, {"models": 5}, "needs an extra model"),
    ("soldier-zombies", {"magnum": 4}, {"magnum": 5}, "1 more of the Glock"),
    (
        "zombie-abomination",
        {"nimble": 1, "tough": 1, "abnormally_large": 2, "pounce": 1},
        {"claws": 1},
        "51 points",
    ),
    ("zombie-abomination", {"quick": 2}, {"quick": 3}, "only twice"),
    ("zombie-abomination", {"claws": 1}, {"claws": 2}, "only once"),
    (
        "zombie-overlord",
        {"call_of_the_flesh": 1, "vermin_swarm": 1, "shroud_of_darkness": 1},
        {"claws": 1},
        "151",
    ),
    ("zombie-overlord", {"visage_of_death": 1, "visage_re_roll": 1}, {"visage_of_death": 0}, "needs Visage"),
    ("militia-squad", {"shotgun": 6}, {"shotgun": 7}, "1 more of the Hunting Rifle"),
    ("firefighter-platoon", {"extrication_tool": 1}, {"extrication_tool": 2}, "the limit is 1"),
    ("sniper", {"perfect_shot": 1}, {"perfect_shot": 2}, "only once"),
    ("swat-team", {"sniper": 1}, {"sniper": 2}, "the limit is 1"),
    ("swat-team", {"sniper": 1, "sniper_perfect_shot": 1}, {"sniper": 0}, "for each SWAT Sniper"),
    (
        "swat-team",
        {"sniper": 1, "sniper_perfect_shot": 1},
        {"sniper_superior_position": 1},
        "only one sniper",
    ),
    ("swat-team", {"concussion_grenades": 6}, {"concussion_grenades": 7}, "the limit is 6"),
    ("swat-team", {"purifier_rounds": 6}, {"sniper": 1}, "only 5 with the HK MP5"),
    ("watcher-infantry", {"saw": 2}, {"saw": 3}, "the limit is 2"),
    ("watcher-infantry", {"at4": 1}, {"at4": 2}, "the limit is 1"),
    ("watcher-infantry", {"magnum_shotgun": 8}, {"saw": 1}, "1 more of the M16"),
    ("watcher-infantry", {"purifier_rounds": 8}, {"at4": 1}, "only 7 with the M16"),
    ("watcher-infantry", {"hmmwv": 1}, {"hmmwv": 2}, "the limit is 1"),
    ("watcher-infantry", MOUNTED, {"hmmwv_m240b": 1}, "only one gun"),
    ("watcher-infantry", MOUNTED, {"hmmwv": 0}, "for each HMMWV"),
    ("watcher-special-forces", {"saw": 2}, {"saw": 3}, "the limit is 2"),
    (
        "watcher-lieutenant",
        {"inspire_troops": 1, "natural_leader": 1, "riposte": 1},
        {"quick": 1},
        "limit is 75",
    ),
    (
        "veteran-police-sergeant",
        {"inspire_troops": 1, "natural_leader": 1, "riposte": 1},
        {"quick": 1},
        "limit is 75",
    ),
    ("watcher-lieutenant", {"extra_attacks": 2}, {"extra_attacks": 3}, "only twice"),
    ("william-hamilton", {"naginata": 1}, {"naginata": 2}, "the limit is 1"),
]


def faults(profile, **arguments):
    return " ".join(build(profile, **{key: count for key, count in arguments.items() if count}).problems)


def card(profile, **arguments):
    return sheet(army(build(profile, **arguments))).cards[0]


def notes(found):
    return {note.name: note.text for section in found.sections for note in section.notes}


def test_the_tables_here_cover_every_unit():
    assert set(UNITS) == {unit.id for faction in book().factions.values() for unit in faction.units}
    assert set(UNITS) <= set(APPENDIX)


@pytest.mark.parametrize("profile", UNITS)
def test_the_cheapest_build(profile):
    size, cost, *_ = UNITS[profile]
    shown = figures(sheet(army(profile)).figures)
    assert (shown["Models"], shown["Points"], faults(profile)) == (str(size), f"{cost} / 9,000", "")


@pytest.mark.parametrize("profile", UNITS)
def test_the_dearest_build_has_room_for_nothing_more(profile):
    *_, arguments, cost = UNITS[profile]
    assert (card(profile, **arguments).value, faults(profile, **arguments)) == (str(cost), "")
    for key in (key.replace("-", "_") for key in book().purchases[profile]):
        assert faults(profile, **{**arguments, key: arguments.get(key, 0) + 1}), key


@pytest.mark.parametrize(
    ("profile", "most", "extra"),
    [
        ("zombie-horde", 20, 10),
        ("bile-zombies", 10, 12),
        ("plague-zombies", 10, 12),
        ("soldier-zombies", 10, 15),
        ("zombie-bats", 10, 20),
        ("zombie-hounds", 10, 11),
        ("zombie-monkeys", 10, 20),
        ("militia-squad", 10, 10),
        ("penal-unit", 20, 3),
        ("firefighter-platoon", 10, 12),
        ("riot-police-squad", 10, 13),
        ("zombie-cleansers", 6, 40),
        ("swat-team", 6, 0),
        ("watcher-infantry", 8, 0),
        ("watcher-special-forces", 8, 0),
    ],
)
def test_unit_sizes_on_both_sides_of_both_limits(profile, most, extra):
    least, cost, *_ = UNITS[profile]
    assert [bool(faults(profile, models=size)) for size in (least - 1, least, most, most + 1)] == [1, 0, 0, 1]
    assert build(profile, most).cost == cost + (most - least) * extra


@pytest.mark.parametrize("profile", [profile for profile, (size, *_) in UNITS.items() if size == 1])
def test_a_single_model_stays_single(profile):
    assert "must have exactly 1" in faults(profile, models=2)


@pytest.mark.parametrize(("profile", "legal", "change", "message"), LIMITS)
def test_each_option_on_both_sides_of_its_limit(profile, legal, change, message):
    assert faults(profile, **legal) == ""
    assert message in faults(profile, **{**legal, **change})


@pytest.mark.parametrize("name", APPENDIX)
def test_stat_lines_agree_with_the_appendices(name):
    profile, _, model = name.partition("/")
    unit = book().profiles[profile]
    line = unit.stat_line(unit.model(model) if model else unit.models[0])
    assert " ".join(stat.value for stat in line.shown()) == APPENDIX[name]


def test_upgrade_prices():
    prices = {key: [each.cost for each in listed.upgrades] for key, listed in book().upgrades.items()}
    assert prices == {
        "augmentations": [10, 2, 10, 5, 1, 4, 8, 15, 5, 4, 4, 5, 10],
        "powers": [50, 20, 25, 5, 50, 40, 40, 50],
        "hero-abilities": [10, 5, 4, 20, 40, 10, 30, 15, 4, 5, 5, 40, 5, 10],
        "sniper-abilities": [10, 10, 20],
        "vehicle-guns": [10, 20],
    }
    assert build("zombie-horde", powerful_attacks=1).cost == 100 + 40  # the book's own example
    assert build("soldier-zombies", 6, benelli=1).cost == 80 + 17


def test_the_armoury():
    assert {key: weapon_text(weapon) for key, weapon in book().weapons.items() if weapon.damage} == {
        "magnum": "10″, D6+1",
        "m107": "60″, D6+2, Accurate, Piercing/2",
        "glock": "10″, D6",
        "m16": "24″, D6, Auto",
        "m230": "30″, 3xD6+1, Auto, Piercing/1",
        "concussion-grenade": "10″, D6+1, Concussion Grenade, Slow",
        "fire-axe": "Close combat, D6+2, Piercing/1",
        "m240b": "30″, 2xD6, AA, Auto, Piercing/1, Prone",
        "hunting-rifle": "24″, D6",
        "katana": "Close combat, D6+2, Parry, Piercing/1",
        "magnum-shotgun": "14″, D10, Shotgun Shells",
        "mp5": "18″, D6, Selectable Fire",
        "naginata": "Close combat, D10, Reach/1″, Piercing/1",
        "at4": "40″, D10+3, Lethal Zone/1″, Multihit, Piercing/3, Slow",
        "saw": "30″, 2xD6, Auto, Prone",
        "benelli": "12″, D6+2, Shotgun Shells",
        "m40a3": "40″, D6, Accurate",
        "cleanser": "12″, 2xD10, Zombie Cleanser, Piercing/3, Retaliate",
        "bile-spit": "6″, D10, Piercing/2",
    }


def test_a_card_shows_its_stats_with_upgrades_applied_and_marks_them():
    found = card(
        "zombie-abomination", abnormally_large=1, quick=2, extra_attacks=1, powerful_attacks=2, agile=1
    )
    assert " ".join(stat.value for stat in found.stats) == "3 6″ 3xD10+3 5+ 2+/5+ 8+ 6"
    assert [stat.label for stat in found.stats if not stat.tone] == ["Target", "Kill"]


def test_upgrades_at_their_edges():
    def after(text, *changes):
        line = StatLine.read(text)
        for change in changes:
            line = line.improved(change)
        return " ".join(stat.value for stat in line.shown())

    assert after("1 4 D6+1 4+ 2+ 7+", {"bonus": 1}, {"dodge": 1}) == "1 4″ D6+2 4+ 2+/6+ 7+ 1"
    assert after("1 4 D6+2 4+ 2+/3+ 7+", {"bonus": 1}, {"dodge": 1}) == "1 4″ D10 4+ 2+/3+ 7+ 1"
    assert after("1 4 D6 4+ 2+ 7+", {"hits": 2}).endswith(" 2")
    assert after("1 4 D6 4+ 2+ 7+", {"hits": 2}, {"hits": 2}).endswith(" 4")
    assert "Leap Attack/7.5″" in notes(card("zombie-overlord", pounce=1, quick=1))


def test_brutes_have_their_own_augmentations_and_do_not_pay_for_the_rest():
    found = card("zombie-horde", brute=2, quick=1, brute_powerful_attacks=1)
    assert found.value == str(100 + 2 * 10 + 8 * 4 + 4)
    models = [(note.name, note.text.split(", ")[1:3]) for note in found.sections[0].notes]
    assert models == [
        ("Zombie ×8", ["Move 4″", "CC D10"]),
        ("Brute", ["Move 3″", "CC 2xD10+1"]),
        ("Brute", ["Move 3″", "CC 2xD10"]),
    ]


def test_a_card_counts_the_weapons_after_swaps():
    assert [note.name for note in card("watcher-infantry", saw=2, hmmwv=1, hmmwv_m240b=1).gear] == [
        "M16 Assault Rifle ×6",
        "M240B Heavy Machine Gun",
        "Squad Automatic Weapon ×2",
    ]


@pytest.mark.parametrize("profile", UNITS)
def test_every_trait_on_a_card_is_explained(profile):
    assert all(notes(card(profile, **UNITS[profile][2])).values())


def test_a_traits_figure_is_worked_into_its_text_and_core_traits_are_not_invented():
    found = notes(card("bile-zombies"))
    assert "On 6+ the victim rises" in found["Procreation/6+"]
    assert found["Retaliate"] == CORE_TRAIT


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"profile": "militia-squad"}, "not in the list for Zombie Hordes"),
        ({"models": 0}, "10 to 20 models"),
        ({"options": {"hmmwv": 1}}, "no option “hmmwv”"),
        ({"options": {"brute": -1}}, "runs from 0"),
        ({"options": {"brute": -1}, "picks": {"a": "brute"}}, "runs from 0"),
        ({"options": {"brute": 10**6}}, "runs from 0"),
        ({"picks": {"a": ("wings",)}}, "no option “wings”"),
    ],
)
def test_nonsense_is_refused(arguments, message):
    with refused(message):
        army("zombie-horde").play(AddUnit(**{"profile": "zombie-horde", **arguments}), 1)


@pytest.mark.parametrize("profile", UNITS)
def test_saving_a_units_form_untouched_changes_nothing(profile):
    table = army(build(profile, **UNITS[profile][2]))
    before, [offer] = sheet(table), table.offers(1, "change-unit")
    data = {"command": offer.command, **offer.fixed}
    for field in (field for field in offer.fields if field.value != ""):
        group, _, key = field.name.rpartition(".")
        (data.setdefault(group, {}) if group else data)[key] = field.value
    table.play(parse_command(table.ruleset, data), 1)
    assert sheet(table) == before
