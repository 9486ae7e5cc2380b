"""Each trap of the format, in each of its three wrappings."""

import pytest

from rules.kit.rosters.cells import in_writing, written
from tests.rules.kit.rosters.files import (
    BLADE,
    BODY,
    as_json,
    as_ros,
    as_rosz,
    build,
    check,
    costs,
    fighter,
    force,
    pick,
    profile,
    tree,
)

pytestmark = pytest.mark.parametrize("saved", [as_ros, as_rosz, as_json])


def lines(checked):
    return [(line.name, line.count, written(line.gear), line.cost) for line in checked.roster.lines]


def test_a_custom_name_is_the_name_and_settings_are_no_fighters(saved):
    roster = tree(
        force(pick("Game size", 0, pick("Small")), fighter("Scout", 11, customName="Wren")), total=11
    )
    checked = check(saved(roster))

    assert (checked.roster.name, checked.roster.faction) == ("Night Shift", "Scrappers")
    assert [(line.name, line.profile) for line in checked.roster.lines] == [("Wren", "Scout")]
    assert "Left out, as they cost nothing and are not fighters: “Game size”." in checked.warnings


def test_a_stat_profile_tells_a_fighter_whatever_the_types_say(saved):
    leader = fighter("Boss", 0, pick("Maul", 200, type="model", has=[BLADE]), type="upgrade")
    guard = pick("Guard", 0, pick("Spear and shield", 90, type="model", has=[BLADE, BODY]), type="model")
    rider = fighter("Rider", 30, fighter("Horse", 10, type="upgrade"))

    assert lines(check(saved(tree(force(leader, guard, rider))))) == [
        ("Boss", "1", "Maul", "200"),
        ("Guard", "1", "Spear and shield", "90"),
        ("Rider", "1", "Horse", "40"),
    ]


def test_a_cost_already_covers_its_number_and_headings_are_passed_through(saved):
    mob = fighter("Mob", 0, pick("Thug", 30, type="model", number=6), pick("Pikes", 6), type="upgrade")
    pair = fighter("Twin", 20, pick("Knife", 4, number=4), number=2)
    roster = saved(tree(force(pick("Band", 0, pair, pick("Followers", 0, mob)))))

    assert lines(check(roster)) == [("Twin", "2", "Knife ×2", "12"), ("Mob", "6", "Pikes", "6")]
    assert lines(check(roster, "apocalypse-z")) == [
        ("Twin", "2", "Knife ×4", "24"),
        ("Mob", "6", "Pikes", "36"),
    ]
    assert {(each.cost, each.models) for each in (check(roster), check(roster, "apocalypse-z"))} == {(60, 8)}


def test_a_unit_that_does_not_divide_evenly_keeps_its_total_and_each_model_its_gear(saved):
    champion, rest = pick("Lad", 0, pick("Banner"), type="model"), pick("Lad", 0, type="model", number=6)
    checked = check(saved(tree(force(fighter("Lads", 100, champion, rest, type="unit")))))

    assert lines(checked) == [("Lads", "1", "Banner", "15"), ("Lads", "1", "", "15"), ("Lads", "5", "", "14")]


def test_points_are_found_among_other_cost_types_in_any_order(saved):
    first, second = fighter("A", costs=costs(5, Power=90)), fighter("B", costs=costs(7, Power=80)[::-1])
    checked = check(saved(tree(force(first, second))))

    assert checked.cost == 12
    assert "Costs are read from “Points”, not from “Power”." in checked.warnings


@pytest.mark.parametrize(("total", "warned"), [(480, True), (65, False), (None, False)])
def test_the_sum_is_used_whatever_the_total_claims(saved, total, warned):
    checked = check(saved(tree(force(fighter("Seer", 65)), total=total)))

    assert checked.cost == 65
    assert (
        "The file gives its total as 480. Its lines come to 65, which is used." in checked.warnings
    ) == warned


def test_forces_nest(saved):
    inner = force(fighter("C", 4))
    checked = check(saved(tree(force(fighter("A", 1), forces=[force(fighter("B", 2), forces=[inner])]))))
    assert (checked.cost, checked.models) == (7, 3)


@pytest.mark.parametrize(("total", "cost"), [(10, 10), (None, 10), (35, 35)])
def test_a_forces_own_cost_counts_only_if_the_total_has_it(saved, total, cost):
    checked = check(saved(tree(force(fighter("A", 10), costs=costs(25)), total=total)))

    assert checked.cost == cost
    assert any("“Force”" in warning for warning in checked.warnings)


def test_negative_fractional_and_ownerless_costs_keep_the_total(saved):
    selections = [fighter("A", 12.5), fighter("B", 20.5, pick("Limp", -3)), fighter("C", -4), pick("Pact", 9)]
    checked = check(saved(tree(force(*selections))))

    assert (checked.cost, checked.models, checked.legal) == (35, 3, True)
    assert "Belonging to no fighter, and added to B: “Pact”, for 9." in checked.warnings
    assert any("evened out" in warning for warning in checked.warnings)


def test_the_spanish_catalogue_gives_stats_and_secret_bullets(saved):
    figures = {
        "Acciones": 2,
        "Combate": 5,
        "Precisión": 4,
        "Agilidad": 3,
        "Fuerza": 4,
        "Dureza": 6,
        "Técnica": "",
    }
    bullets = pick("Cargador", 20, has=[profile("Munición", **{"Nº de Balas": 2})])
    boss = fighter("Jefa", 70, pick("Pistola", 15, bullets), has=[profile("Perfil", **figures)])
    named = [{"name": "Puntos", "typeId": "id-1", "value": 105}]
    bench = build(saved(tree(force(boss), costs=named)))

    [line] = in_writing(bench.roster).lines
    assert (line.gear, line.cost) == ("Pistola", "85")
    stats = {"act": "2", "com": "5", "pre": "4", "agi": "3", "str": "4", "tou": "6"}
    assert line.more == {**stats, "bullets": "2", "bullets-cost": "20"}
    assert bench.adapter.roster(bench.rivals_view(), 1).lines[0].more == stats


def test_text_that_is_too_long_is_cut_short_and_named(saved):
    checked = check(saved(tree(force(fighter("N" * 99, 5, pick("G" * 99))))))

    assert checked.legal
    assert any(warning.startswith("Too long, and cut short") for warning in checked.warnings)


def stats(name, combat):
    return profile("Unit", Actions=2, Combat=combat) | {"name": name}


def one(saved, *selections, total=None, game="punkapocalyptic"):
    return check(saved(tree(force(*selections), total=total)), game)


SQUADS = {
    "troopers typed as upgrades": pick(
        "Crew",
        0,
        pick("Boss", 30, type="model", has=[stats("Boss", 5)]),
        pick("Scrapper", 40, number=4, has=[stats("Scrapper", 3)]),
        type="unit",
    ),
    "troopers whose stats are on the unit": pick(
        "Crew",
        0,
        pick("Boss", 30),
        pick("Scrapper w/ Club", 40, number=4),
        type="unit",
        has=[stats("Boss", 5), stats("Scrapper", 3)],
    ),
    "a count in a name": pick("Rats", 0, pick("5 Rats", 70, type="model"), type="unit"),
    "a count in an upgrade's name": pick("Rats", 0, pick("5x Rat", 70), type="unit", has=[BODY]),
    "a size": pick("Rats", 0, pick("5 models", 70), type="unit", has=[BODY]),
    "a count above the models that it counts": pick(
        "Rats", 70, pick("5 Rats", 0, pick("Rat", type="model", number=5)), type="unit", has=[BODY]
    ),
    "a squad typed as a model": fighter("Rats", 0, pick("Rat", 70, type="model", number=5)),
    "a count in the unit's own name": fighter("5 Rats", 70),
    "a handler with a pack": fighter("Handler", 30, pick("Hound", 40, number=4, has=[stats("Hound", 3)])),
}


@pytest.mark.parametrize("game", ["punkapocalyptic", "apocalypse-z"])
@pytest.mark.parametrize("shape", SQUADS)
def test_a_squad_of_five_is_five_models_however_it_is_written(saved, shape, game):
    checked = one(saved, SQUADS[shape], game=game)

    assert (checked.models, checked.cost) == (5, 70)


def test_a_number_in_the_name_of_a_weapon_or_of_one_model_counts_nothing(saved):
    armed = fighter("Guard", 10, pick("12 Gauge Shotgun"), pick("2 Knives"), type="unit")
    damaged = fighter("Truck", 50, pick("Damage track", has=[BODY]), type="unit")

    assert one(saved, armed, damaged, fighter("42 Commando", 5)).models == 3


def test_each_member_keeps_its_own_name_cost_stats_and_gear(saved):
    handler = pick("Handler", 60, pick("Whip"), type="model", has=[stats("Handler", 5)], customName="Marta")
    hounds = pick("Hound", 30, pick("Teeth"), type="model", number=2, has=[stats("Hound", 3)])
    checked = one(saved, pick("Pack", 0, handler, hounds, type="unit"))

    assert lines(checked) == [("Marta", "1", "Whip", "60"), ("Hound", "2", "Teeth", "15")]
    assert [line.more["com"] for line in checked.roster.lines] == ["5", "3"]


def test_gear_listed_once_for_a_unit_goes_to_one_model_each_with_its_cost(saved):
    thugs = pick("Thug", 50, type="model", number=5, has=[BODY])
    checked = one(saved, pick("Mob", 0, thugs, pick("Banner", 10), pick("Drum", 5), type="unit"))

    assert lines(checked) == [
        ("Thug", "1", "Banner", "20"),
        ("Thug", "1", "Drum", "15"),
        ("Thug", "3", "", "10"),
    ]


def test_a_wrapper_is_not_a_second_weapon(saved):
    cleaver, pair = (
        pick("Cleaver", 0, pick("Cleaver", 5)),
        pick("Axe and Pistol", 2, pick("Axe"), pick("Pistol")),
    )
    boss = fighter("Boss", 40, cleaver, pair, pick("2 Claws", 0, pick("Claw", number=2)))
    boss["selections"].append(pick("Heavy Armour", 0, pick("Armour")))

    assert lines(one(saved, boss)) == [
        ("Boss", "1", "Cleaver + Axe + Pistol + Claw ×2 + Heavy Armour + Armour", "47")
    ]


@pytest.mark.parametrize(
    ("own", "total", "cost"), [(50, 50, 50), (50, 100, 100), (50, None, 100), (65, 65, 65)]
)
def test_a_units_cost_includes_its_childrens_only_if_the_total_shows_it(saved, own, total, cost):
    mob = pick("Mob", own, pick("Thug", 50, type="model", number=5, has=[BODY]), type="unit")

    assert one(saved, mob, total=total).cost == cost


@pytest.mark.parametrize(
    ("name", "bullets"),
    [
        *(
            (name, None)
            for name in ("Bullet-proof vest", "Ammo belt", "Chaleco antibalas", "Munición Irradiada")
        ),
        *(("Bullets", "1"), ("3 Balas", "3"), ("Balas normales", "1"), ("Ammo x4", "4")),
    ],
)
def test_only_bullets_are_bullets(saved, name, bullets):
    [line] = one(saved, fighter("Boss", 70, pick(name, 15))).roster.lines

    assert (line.more.get("bullets"), written(line.gear)) == (bullets, "" if bullets else name)


def pack(name, model):
    return tree(force(pick(name, 0, pick(model, 50, number=5), type="unit", has=[{**BODY, "name": name}])))


@pytest.mark.parametrize(
    ("unit", "model"),
    [("Wolves", "Wolf"), ("Spearmen", "Spearman"), ("Harpies", "Harpy"), ("Witches", "Witch")],
)
def test_models_are_known_by_any_plural(saved, unit, model):
    checked = check(saved(pack(unit, model)))
    assert (lines(checked), checked.faults) == ([(unit, "5", "", "10")], [])


def test_a_unit_of_one_with_five_of_something_unknown_is_asked_about(saved):
    [fault] = check(saved(pack("Hunting Pack", "Hound"))).faults
    assert "Is “Hound ×5” its gear, or its models?" in fault
