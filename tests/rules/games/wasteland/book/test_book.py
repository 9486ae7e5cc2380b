"""The wasteland data against figures read from the rulebook."""

from fractions import Fraction

import pytest

from rules.games.wasteland.book import schema
from rules.games.wasteland.book.loading import book

COSTS = {
    "machines": [1095, 1980, 800, 785, 940],
    "remnant": [2000, 1525, 1400, 1510, 1640, 300],
    "swat": [1700, 1510, 1220, 900, 940, 300],
    "iron-brethren": [1600, 1400, 1100, 1100, 1300, 1485, 1550, 1375, 600],
    "raiders": [1935, 865, 1250, 1250, 1000, 350],
    "deep-ones": [425, 425, 675, 850, 325],
    "mi-go": [1300, 1300, 1145, 975, 985, 885, 800],
    "elder-things": [2600, 2150, 725],
    "hasturites": [1215, 1005, 1000, 410],
    "cultists": [1000, 1000, 925, 475],
    "pyramid": [875, 1430, 1300, 880, 845, 300],
}


def profiles():
    return [(faction.id, profile) for faction in book().factions.values() for profile in faction.profiles]


def advance(faction, kind, *rolls):
    effect = schema.RollAgain(book().advancement[faction].charts[kind].chart)
    for roll in rolls:
        effect = book().advance_charts[effect.chart].row(roll).effect
    return effect


def test_every_profile_has_its_printed_cost():
    assert {id: [p.cost for p in faction.profiles] for id, faction in book().factions.items()} == COSTS
    assert len(profiles()) == 61


@pytest.mark.parametrize(
    ("faction", "id", "line", "armour"),
    [
        ("machines", "csd-mk2", "C D D 1 3 7 3", 2),
        ("remnant", "sergeant", "C D B 3 4 6 4", 0),
        ("swat", "sniper", "B D C 2 2 6 4", 0),
        ("iron-brethren", "inquisitor", "C B C 3 3 6 5", 1),
        ("iron-brethren", "recon-initiate", "E E B 1 2 8 2", 0),
        ("raiders", "bbq-bob", "E C D 3 3 7 2", 0),
        ("deep-ones", "gunner", "D C D 3 2 7 2", 0),
        ("mi-go", "professor", "E D C 2 4 6 3", 0),
        ("elder-things", "senior", "D C B 3 5 6 4", 0),
        ("hasturites", "goon", "E E E 2 1 7 2", 0),
        ("cultists", "cult-hero", "C D D 2 3 5 3", 0),
        ("pyramid", "ronin", "C B C 4 4 5 4", 0),
    ],
)
def test_stat_lines(faction, id, line, armour):
    profile = book().profile(faction, id)
    stats = [profile.stats[stat] for stat in ("rac", "mac", "dc", "dmg", "hits", "mp", "speed")]
    assert (" ".join(map(str, stats)), profile.armour) == (line, armour)


def test_starting_kit():
    assert book().profile("swat", "combat-officer").gear == {
        "shotgun": 1,
        "shotgun-ammo": 3,
        "ds-shells": 1,
        "emp-grenade": 1,
        "tear-gas-grenade": 1,
    }
    assert [(p.id, p.skills) for _, p in profiles() if p.skills] == [("corpsman", {"medic": 6})]
    assert book().profile("cultists", "jill-lucas").spells == ("Armor Ward", "Combust")
    assert book().profile("mi-go", "soldier").swaps == {"electric-gun": "mist-projector"}
    senior = book().profile("elder-things", "senior")
    assert (senior.attacks, senior.free_spells) == (2, 2)


def test_every_starting_gun_is_loaded():
    for _, profile in profiles():
        guns = [book().gear[id] for id in profile.gear if book().gear[id].kind == "gun"]
        assert [gun.id for gun in guns if gun.ammo not in profile.gear] == []


def test_only_machines_and_controlled_humans_borrow_advancement_charts():
    borrowed = [(faction, p.advancement) for faction, p in profiles() if p.advancement != faction]
    assert borrowed == [("machines", "remnant")] * 5 + [("mi-go", "hasturites")] * 5


def test_an_unknown_profile_is_a_key_error():
    with pytest.raises(KeyError):
        book().profile("swat", "paladin")


def test_skills_by_category():
    categories = [skill.category for skill in book().skills.values()]
    assert {category: categories.count(category) for category in categories} == {
        "dexterity": 5,
        "marksmanship": 5,
        "melee": 5,
        "strength": 3,
        "aptitude": 7,
        "post-apocalyptic": 5,
    }


def test_weapon_figures():
    rifle, plasma = book().gear["assault-rifle"], book().gear["plasma-pistol"]
    assert (rifle.damage, rifle.rof, rifle.range, rifle.heavy) == ("5", 4, 36, False)
    assert (plasma.damage, plasma.rof, plasma.range, plasma.heavy) == ("3", 1, 15, True)
    assert book().gear["shotgun"].damage == "5/6"
    assert {id: gear.melee_damage for id, gear in book().gear.items() if gear.melee_damage} == {
        "incinerator-sword": 4,
        "chain-saw": 4,
        "powerfist": 5,
        "gooses-chainsaw": 3,
    }


def test_a_name_or_alias_means_one_piece_of_gear():
    names = [name.casefold() for gear in book().gear.values() for name in (gear.name, *gear.aliases)]
    assert sorted(names) == sorted(set(names))


@pytest.mark.parametrize(
    ("gear", "prices"),
    [
        ("pistol", {"armory": 25, "black-market": 35, "bazaar": 30}),
        ("plasma-pistol", {"armory": 70, "black-market": 150}),
        ("ds-shells", {"armory": 34, "black-market": 50}),
        ("fine-clothes", {"black-market": 200, "bazaar": 300}),
        ("medkit", {"black-market": 300, "leanores-lab": 200}),
        ("heap-missile", {"machines": 70}),
        ("mini-nuke", {}),
    ],
)
def test_prices(gear, prices):
    assert {id: shop.prices[gear] for id, shop in book().shops.items() if gear in shop.prices} == prices
    assert book().list_price(gear) == min(prices.values(), default=None)


def test_the_black_markets_unlisted_stock_costs_a_quarter_more_than_the_armorys():
    market, armory = book().shops["black-market"], book().shops["armory"]
    assert "missile-launcher" in market.house_prices
    for gear in market.house_prices:
        assert market.prices[gear] == -(-armory.prices[gear] * 5 // 4)


def test_thresholds():
    assert {id: shop.threshold for id, shop in book().shops.items() if shop.threshold} == {
        "armory": 5,
        "black-market": 3,
        "bazaar": 5,
        "grub-pub": 4,
        "leanores-lab": 5,
    }
    assert {id: block.monster_threshold for id, block in book().block_types.items()} == {
        "commercial": 5,
        "industrial": 4,
        "residential": 6,
        "urban-jungle": 3,
        "technology": 5,
    }


def test_area_chart():
    rows = book().area.rows
    assert [row.income for row in rows] == [
        *(300, 300, 400, 400, 450, 500),
        *(400, 500, 600, 550, 450, 400),
        *(200, 200, 150, 250, 200, 150),
        *(200, 100, 100, 150, 150, 100),
        *(250, 150, 250, 300, 250, 200),
        *(100, 400, 250, 300, 500, 600),
    ]
    subways = [11, 13, 14, 16, 23, 24, 32, 34, 36, 44, 52, 53, 56, 61, 63, 64, 65, 66]
    assert [row.low for row in rows if row.subway] == subways
    assert [row.low for row in rows if row.special] == [11, 26, 31, 46, 56]
    assert [row.low for row in rows if row.site == "apocalypse"] == [43, 55]
    assert (book().area.row(62).type, book().area.row(62).site) == ("industrial", "train-yard")


def test_special_sites_and_scenarios():
    sites = "army-base educational apocalypse jail theater hospital fire-station train-yard"
    scenarios = "skirmish advance ambush patrol skirmish raid assault assault"
    assert " ".join(book().special.row(roll).site for roll in range(1, 9)) == sites
    assert " ".join(book().scenario_chart.row(roll).scenario for roll in range(1, 9)) == scenarios


def test_wandering_monsters():
    heads = [sum(book().wandering.row(roll).monsters.values()) for roll in range(3, 19)]
    assert heads == [10, 4, 4, 5, 3, 1, 3, 2, 6, 2, 3, 3, 4, 6, 6, 6]
    assert book().wandering.row(18).monsters == {"asd-mk1": 1, "csd-mk1": 4, "csd-mk2": 1}
    assert book().monsters["csd-mk1"] == book().profile("machines", "csd-mk1")


@pytest.mark.parametrize(
    ("id", "harmless", "deadly"),
    [
        ("wounds-missile", [4, 6, 7, 8, 9], Fraction(3, 36)),
        ("wounds-heavy", [4, 6, 7, 9], Fraction(3, 36)),
        ("wounds-melee", [5, 6, 7, 8], Fraction(6, 36)),
    ],
)
def test_wound_charts(id, harmless, deadly):
    chart = book().wound_charts[id]
    assert [roll for roll in range(2, 13) if not chart.row(roll).effects] == harmless
    assert chart.row(3).effects == (schema.Captured(),)
    deaths = [row for row in chart.rows if any(isinstance(effect, schema.Dies) for effect in row.effects)]
    assert sum(map(chart.chance, deaths)) == deadly


@pytest.mark.parametrize(
    ("faction", "kind", "rolls", "effect"),
    [
        ("remnant", "melee", (1, 5), schema.Raise("charge")),
        ("swat", "missile", (1, 5, 3), schema.LearnSkill(("marksmanship",))),
        ("swat", "missile", (1, 6, 4), schema.Raise("speed")),
        ("swat", "missile", (3,), schema.LearnSkill(("aptitude", "post-apocalyptic"))),
        ("iron-brethren", "missile", (2, 6), schema.Raise("gun-dmg")),
        ("iron-brethren", "missile", (3,), schema.LearnSkill(("dexterity",), start=10, best=4)),
        ("raiders", "missile", (6,), schema.ImproveSkill("marksmanship", best=4)),
        ("deep-ones", "missile", (6,), schema.LearnSpell()),
        ("mi-go", "supernatural", (4,), schema.MasterSkill()),
        ("elder-things", "melee", (6, 1), schema.LearnSkill(("strength",), start=9, best=4)),
        ("hasturites", "melee", (5,), schema.LearnSkill(("post-apocalyptic",), start=8, best=3)),
        ("cultists", "melee", (3, 3), schema.Raise("speed")),
        ("pyramid", "supernatural", (6,), schema.Star("speed")),
    ],
)
def test_advancement_rows(faction, kind, rolls, effect):
    assert advance(faction, kind, *rolls) == effect


def test_a_chart_keeps_its_own_caps_and_borrows_the_rest():
    charts = book().advancement["raiders"].charts
    shared = {"rac": "C", "mac": "B", "mp": 5, "speed": 5}
    assert charts["melee"].caps == shared | {"dc": "B", "dmg": 5, "hits": 5}
    assert charts["missile"].caps == shared | {"dc": "C", "dmg": 4, "hits": 4}


def test_only_elder_things_lack_a_chart():
    short = {id: list(each.charts) for id, each in book().advancement.items() if len(each.charts) < 3}
    assert short == {"elder-things": ["melee", "supernatural"]}


def test_a_row_that_rolls_again_says_what_follows():
    assert book().charts()["advance-swat-melee"].row(6).text == "1–2: Strength skill · 3–6: Dexterity skill"


def test_income_table_column_by_column():
    assert [" ".join(map(str, column)) for column in zip(*book().income.net, strict=True)] == [
        "100 200 300 320 350 350 350 350 350 350 350 350 350 350 350",
        "80 180 350 500 675 750 750 750 750 750 750 750 750 750 750",
        "70 160 320 450 700 850 1000 1000 1000 1000 1000 1000 1000 1000 1000",
        "60 160 290 400 650 800 900 1100 1400 1400 1400 1400 1400 1400 1400",
        "50 140 200 300 550 650 800 900 1200 1500 1600 1600 1600 1600 1600",
        "0 120 150 200 300 500 600 725 1000 1275 1400 1500 1800 1800 1800",
        "0 0 100 150 200 400 500 650 775 950 1100 1200 1400 1700 2100",
    ]


@pytest.mark.parametrize(
    ("gross", "size", "net"),
    [(200, 4, 100), (201, 4, 200), (600, 5, 350), (600, 16, 320), (600, 17, 290), (9000, 40, 2100)],
)
def test_income_bands_include_their_upper_bound_and_clamp(gross, size, net):
    assert book().income.look_up(gross, size) == net


def test_switches_and_their_defaults():
    assert {
        switch.id: switch.default for ruling in book().rulings.values() for switch in ruling.switches
    } == {
        "extra-battles": True,
        "ranking": "total",
        "best-battles": 5,
        "battles-a-pair": 0,
        "base-move": 6,
        "turn-limit": 0,
        "catch-up-grant": True,
        "magic": True,
        "starting-points": 10_000,
        "force-maximum": 32_000,
        "map-size": 0,
        "diagonal-moves": False,
        "reroll-assault": False,
        "always-assault": False,
        "capture-all": False,
        "sole-survivor": False,
        "income-scale": 100,
        "armory-d6": False,
        "addiction-threshold": 6,
    }


def test_charts_have_the_ids_that_scripts_rely_on():
    public = {"area", "wounds-missile", "wounds-heavy", "wounds-melee", "wandering-monsters"}
    assert public <= book().charts().keys()


def test_every_faction_has_enough_different_names():
    for faction in COSTS:
        assert len(set(book().names[faction])) >= 40
        assert len(set(book().gang_names[faction])) == 4
