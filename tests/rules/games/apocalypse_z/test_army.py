import dataclasses

import pytest

from rules.core.errors import BadData
from rules.core.values import replace
from rules.games.apocalypse_z.book import book, check
from rules.games.apocalypse_z.scenarios import PickScenario
from rules.games.apocalypse_z.units import AddLine, AddUnit, ChangeUnit, EditLine, TypedUnit
from tests.rules.games.apocalypse_z.armies import army, build, problems
from tests.rules.kit.league.scenes import (
    ENCLAVE,
    MODERN,
    ZOMBIES,
    hand_in,
    refused,
    sheet,
    started,
    win_breakthrough,
)

HORDE, MILITIA = "zombie-horde", "militia-squad"


def locks(table):
    [offer] = table.offers(1, "add-unit")
    return {option.value: option.caution for option in offer.fields[0].options}


def test_500_points_are_legal_at_500_and_501_are_not():
    hordes = [HORDE] * 3
    assert problems(*hordes, build(HORDE, 20), points_limit=500) == ()
    one_more = build(HORDE, 19, brute=1, brute_claws=1)
    assert problems(*hordes, one_more, points_limit=500) == ("The army is 1 point over the limit of 500.",)


def test_an_illegal_unit_is_kept_and_shown_so_that_it_can_be_mended():
    table = army(build(HORDE, 21))
    assert sheet(table).problems == ("Zombie Horde has 21 models, and must have 10 to 20.",)
    assert sheet(table).cards[0].badges[0].tone == "bad"
    with refused("21 models"):
        hand_in(table)
    table.play(ChangeUnit(fighter=sheet(table).cards[0].key, models=20), 1)
    hand_in(table)


@pytest.mark.parametrize("taken", [1, 2])
@pytest.mark.parametrize(
    ("unit", "core", "per"),
    [
        ("zombie-hounds", HORDE, 1),
        ("plague-zombies", HORDE, 2),
        ("zombie-bats", HORDE, 2),
        ("zombie-beast", HORDE, 2),
        ("bile-zombies", HORDE, 3),
        ("soldier-zombies", HORDE, 3),
        ("zombie-monkeys", HORDE, 3),
        ("zombie-abomination", HORDE, 6),
        ("zombie-super-soldier", HORDE, 6),
        ("penal-unit", MILITIA, 3),
        ("firefighter-platoon", MILITIA, 3),
        ("riot-police-squad", MILITIA, 3),
        ("zombie-cleansers", MILITIA, 4),
        ("swat-team", MILITIA, 4),
        ("sniper", MILITIA, 5),
        ("watcher-infantry", MILITIA, 6),
        ("watcher-special-forces", MILITIA, 6),
        ("veteran-police-sergeant", MILITIA, 4),
        ("watcher-lieutenant", MILITIA, 4),
    ],
)
def test_each_rarity_on_both_sides_of_its_ratio(unit, core, per, taken):
    assert problems(*[unit] * taken, *[core] * (per * taken)) == ()
    [problem] = problems(*[unit] * taken, *[core] * (per * taken - 1))
    assert "the army needs 1 " in problem


@pytest.mark.parametrize("option", ["ambush", "infiltrators"])
def test_ambush_and_infiltrators_come_one_to_six_hordes(option):
    special = build(HORDE, **{option: 1})
    assert problems(special, *[HORDE] * 5) == problems(special, special, *[HORDE] * 10) == ()
    for units in ([special, *[HORDE] * 4], [special, special, *[HORDE] * 9]):
        assert problems(*units)[0].endswith("needs 1 more Zombie Horde.")


def test_rarities_are_independent_as_in_the_books_example():
    assert problems(*[HORDE] * 4, "bile-zombies", "plague-zombies", *["zombie-hounds"] * 4) == ()


def test_the_builder_says_what_would_unlock_a_unit():
    found = locks(army(*[HORDE] * 4, "bile-zombies", "zombie-overlord"))
    assert found["zombie-abomination"] == found["bile-zombies"] == "Needs 2 more Zombie Hordes"
    assert (found["plague-zombies"], found["zombie-overlord"]) == ("", "Only one in an army")
    found = locks(army(MILITIA))
    assert found["william-hamilton"] == "Needs 1 Riot Police Squad or SWAT Team"
    assert found["watcher-lieutenant"] == "Needs 3 more non-hero units"


def test_one_overlord_needs_no_horde_and_a_second_is_never_allowed():
    assert problems("zombie-overlord") == ()
    assert problems(*["zombie-overlord"] * 2, *[HORDE] * 6) == ("An army can have only one Zombie Overlord.",)


def test_the_enclave_needs_militia():
    assert problems(faction="enclave") == ("The Enclave needs at least 1 Militia Squad.",)
    assert problems(MILITIA) == ()


def test_any_basic_unit_unlocks_support_but_only_militia_unlock_the_other_basic_units():
    basic = [*[MILITIA] * 3, "penal-unit", "firefighter-platoon"]
    assert problems(*basic, "sniper") == ()
    assert problems(*basic, MILITIA, "penal-unit") == (
        "For Penal Unit ×2, the army needs 2 more Militia Squads.",
    )


def test_generic_heroes_share_one_ratio_and_do_not_count_toward_it():
    heroes = ["veteran-police-sergeant", "watcher-lieutenant"]
    assert problems(*heroes, *[MILITIA] * 7, "sniper") == ()
    assert problems(*heroes, *[MILITIA] * 7) == ("For its heroes, the army needs 1 more non-hero unit.",)


@pytest.mark.parametrize(
    ("hero", "unit"),
    [
        ("monica-banks", "firefighter-platoon"),
        ("william-hamilton", "riot-police-squad"),
        ("william-hamilton", "swat-team"),
        ("general-blake-palmer", "swat-team"),
        ("general-blake-palmer", "watcher-infantry"),
        ("general-blake-palmer", "watcher-special-forces"),
    ],
)
def test_a_unique_hero_needs_its_unit_and_comes_once(hero, unit):
    militia = [MILITIA] * 6
    assert problems(hero, unit, *militia) == ()
    assert "the army needs 1 " in problems(hero, "sniper", *militia)[0]
    assert "only one" in problems(hero, hero, unit, unit, *militia * 2)[0]


def test_a_switch_counts_unique_heroes_against_the_ratio():
    units = [*[MILITIA] * 3, "firefighter-platoon", "monica-banks", "watcher-lieutenant"]
    assert problems(*units) == ()
    assert problems(*units, unique_heroes_count=True) == (
        "For its heroes, the army needs 4 more non-hero units.",
    )


@pytest.mark.parametrize(("arm", "cost"), [("infantry", "75"), ("vehicle", "113"), ("aircraft", "150")])
def test_units_of_other_armies_pay_a_surcharge_once(arm, cost):
    table, line = army(faction=MODERN), TypedUnit(name="Guests", cost=75, count=2, arm=arm)
    table.play(AddLine(line), 1)
    [offer] = table.offers(1, "edit-line")
    assert {field.name: field.value for field in offer.fields}["line.cost"] == "75"
    table.play(EditLine(offer.fixed["fighter"], line), 1)
    assert ([(card.title, card.value) for card in sheet(table).cards], sheet(table).problems) == (
        [("2 models", cost)],
        (),
    )


def test_modern_units_can_join_the_enclave_but_not_the_zombies():
    for core, expected in ((MILITIA, 0), (HORDE, 1)):
        table = army(core)
        table.play(AddLine(TypedUnit(name="Marines", cost=100)), 1)
        assert len(sheet(table).problems) == expected


def test_a_unit_from_the_book_cannot_be_given_a_typed_price():
    table = army(HORDE)
    with refused("comes from the book"):
        table.play(EditLine(sheet(table).cards[0].key, TypedUnit(name="Cheap", cost=1)), 1)


def test_extraction_bans_vehicles_and_sends_back_a_list_that_has_one():
    table = army(*[MILITIA] * 6, build("watcher-infantry", hmmwv=1))
    table.play(AddLine(TypedUnit(name="Apache", cost=100, arm="aircraft")), 1)
    table.play(AddUnit(profile="watcher-special-forces"), 1)
    hand_in(table)
    table.play(PickScenario("extraction"))
    assert sheet(table).problems == (
        "Watcher Infantry has a vehicle, and Extraction allows the humans none.",
        "Apache is a vehicle, and Extraction allows the humans none.",
    )


def test_the_introductory_scenario_has_fixed_forces_and_needs_no_list():
    table = army(faction="zombie-hordes")
    table.play(PickScenario("introductory"))
    assert "Two units of 6 Zombies" in sheet(table).sections[0].notes[0].text
    hand_in(table)


def test_a_new_price_reaches_a_list_only_when_it_is_copied_for_the_next_round():
    table = started(ZOMBIES, ENCLAVE)
    zombies = book().factions[ZOMBIES]
    dearer = replace(zombies, units=tuple(replace(unit, cost=unit.cost + 5) for unit in zombies.units))
    table.ruleset = dataclasses.replace(
        table.ruleset, book=check(replace(book(), factions={**book().factions, ZOMBIES: dearer}))
    )
    assert sheet(table).cards[0].value == "100"
    win_breakthrough(table, 1)
    assert sheet(table).cards[0].value == "105"


def test_a_book_with_a_loose_end_is_refused():
    with pytest.raises(BadData, match="no weapon 'bile-spit'"):
        check(
            replace(book(), weapons={key: each for key, each in book().weapons.items() if key != "bile-spit"})
        )
