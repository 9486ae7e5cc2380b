"""What BattleScribe's entries become."""

import pytest

from rules.core.errors import Refused
from rules.game_files import trying
from rules.game_files.catalogues.notes import Why
from tests.rules.game_files.catalogues.data import (
    DUST,
    KNIFE,
    RIFLE,
    Result,
    catalogue,
    entry,
    group,
    least,
    link,
    model,
    modifier,
    most,
    node,
    only,
    profile,
    shared,
    stats,
    system,
)

IF_ARMED = node("condition", type="atLeast", scope="parent", childId="rifle", value=1)


def test_a_game_has_its_lists_and_limits_and_bots_can_play_it():
    result = Result(DUST)
    assert result.costs() == {"Boss": 50 + 2, "Runt": 10}
    assert result.prices("Boss") == {"Rifle": 12, "Knife": 2}
    assert result.prices("Runt") == {"Rifle": 9}
    boss = result.profiles()["Boss"]
    assert (boss.stats, boss.most, boss.leads, boss.has) == ((5, "4+", 2), 1, True, ("knife",))
    assert (result.preview.cost_type.name, result.preview.funds) == ("Scrip", 300)
    assert (result.noted(Why.OTHER_COST), result.noted(Why.FREE_OPTION)) == (["Runt"], ["Limp"])
    assert result.file.typed.paid
    assert "Limp" in " ".join(each.text for each in result.file.rulings)
    assert trying.check(result.source).faults == []


@pytest.mark.parametrize(
    ("parts", "price"),
    [
        ([entry("Bomb", 3, least(2), entry("Fuse", 1, least(1)))], 10 + 2 * (3 + 1)),
        ([entry("Bomb", 3, least(1, "roster"))], 10),
        ([entry("Bomb", 3, least(1), hidden="true")], 10),
        ([entry("Bomb", 3, defaultAmount=2)], 10 + 2 * 3),
        ([group("Arms", least(2), link("rifle"), link("knife", id="k"), default="k")], 10 + 2 * 2),
        ([group("Arms", least(1), link("rifle", least(1)), link("knife", id="k"), default="k")], 10 + 12),
        ([group("Arms", link("rifle"), link("knife", id="k"), default="k")], 10),
        ([group("Arms", least(1), link("rifle"))], 10 + 12),
        ([link("rifle", least(1), modifier("set", "scrip", 0))], 10),
        ([link("rifle", least(1, id="c"), modifier("set", "c", 2))], 10 + 2 * 12),
        ([modifier("increment", "scrip", 5), modifier("multiply", "scrip", 2)], (10 + 5) * 2),
    ],
)
def test_a_price_counts_what_has_to_be_taken(parts, price):
    result = Result(only(RIFLE, KNIFE, model("Runt", 10, *parts)))
    assert result.costs() == {"Runt": price}
    assert not result.noted(Why.PRICE_VARIES)


@pytest.mark.parametrize(
    ("parts", "price", "why", "name"),
    [
        ([modifier("set", "scrip", 5, IF_ARMED)], 10, Why.PRICE_VARIES, "Runt"),
        ([link("knife", least(1), modifier("set", "scrip", 0, IF_ARMED))], 12, Why.PRICE_VARIES, "Runt"),
        ([link("knife", least(1, id="c"), modifier("set", "c", 0, IF_ARMED))], 12, Why.PRICE_VARIES, "Runt"),
        ([link("knife", least(0, id="c"), modifier("set", "c", 1, IF_ARMED))], 10, Why.LIMIT_VARIES, "Knife"),
        ([node("modifier", type="set", field="scrip", value=5, scope="force")], 10, Why.PRICE_VARIES, "Runt"),
        ([entry("Bomb", 0.5, least(1))], 11, Why.ROUNDED, "Runt"),
        ([entry("Cough", -5)], 10, Why.ODD_PRICE, "Cough"),
        ([entry("Bomb", "lots")], 10, Why.ODD_PRICE, "Bomb"),
        ([group("Arms", least(1), link("rifle"), link("knife"))], 10, Why.CHOICE, "Runt: Arms"),
        ([link("gone", least(1), name="Axe")], 10, Why.BROKEN_LINK, "Axe (from Runt)"),
    ],
)
def test_whatever_is_simplified_is_named(parts, price, why, name):
    result = Result(only(RIFLE, KNIFE, model("Runt", 10, *parts)))
    assert result.costs() == {"Runt": price}
    assert name in result.noted(why)


def test_a_replacement_for_a_default_costs_the_difference():
    arms = group("Arms", least(1), most(1), link("rifle"), link("knife", most(1), id="k"), default="k")
    result = Result(only(RIFLE, KNIFE, model("Runt", 10, arms)))
    assert (result.prices("Runt"), result.noted(Why.SWAP)) == ({"Rifle": 12 - 2}, ["Rifle"])


def test_one_name_with_two_prices_is_told_apart():
    runt = model("Runt", 10, entry("Axe", 4, entry("Gilt", 8)), entry("Club", 1, entry("Gilt", 2)))
    assert Result(only(runt)).prices("Runt") == {"Axe": 4, "Club": 1, "Gilt (Axe)": 8, "Gilt (Club)": 2}


def test_units_are_split_unless_they_have_a_price_of_their_own():
    pups = entry(
        "Pups",
        0,
        stats("Pup", 7),
        entry("Pup", 6, least(2), most(4), type="model"),
        link("knife"),
        most(2),
        type="unit",
    )
    twins = entry("Twins", 30, model("Twin", 5, least(2), most(2)), type="unit")
    hero = model("Hero", 40, model("Dog", 8, most(1)), type="upgrade")
    result = Result(only(KNIFE, pups, twins, hero))
    assert result.costs() == {"Pup": 6, "Twins": 30 + 2 * 5, "Hero": 40, "Dog": 8}
    pup = result.profiles()["Pup"]
    assert (pup.stats[0], pup.most, result.prices("Pup")) == (7, 4 * 2, {"Knife": 2})
    assert (result.noted(Why.SPLIT_UNIT), result.noted(Why.WHOLE_UNIT)) == (["Pups"], ["Twins"])


def test_stats_can_be_on_a_child_or_nowhere():
    runt = entry("Runt", 0, entry("Stats", 9, stats("Runt"), least(1), most(1)), type="unit")
    assert Result(only(runt)).costs() == Result(only(entry("Runt", 9))).costs() == {"Runt": 9}


def test_a_weapon_that_is_typed_as_a_model_is_gear():
    axe = entry("Axe", 0, profile("Axe", "Weapon", Range=1, Power=2), least(1), type="model")
    result = Result(only(model("Runt", 10, axe)))
    assert (result.costs(), result.preview.stats) == ({"Runt": 10}, ["Pace", "Aim", "Grit"])


def test_libraries_are_followed_and_conditions_on_the_faction_applied():
    for_crows = node("condition", type="instanceOf", scope="primary-catalogue", childId="Crows")
    hires = node("catalogueLink", targetId="Hires", importRootEntries="true")
    result = Result(
        only(hires, link("ogre"))
        | {
            "crows.cat": catalogue("Crows", hires),
            "owls.cat": catalogue("Owls", node("catalogueLink", targetId="Hires")),
            "hires.cat": catalogue(
                "Hires",
                model("Scout", 20, modifier("decrement", "scrip", 5, for_crows)),
                model("Cook", 5, modifier("set", "hidden", "true", for_crows)),
                shared(model("Ogre", 80, id="ogre")),
                shared(model("Ghost", 1)),
                library="true",
            ),
        }
    )
    assert result.costs() == {"Ogre": 80, "Scout": 20, "Cook": 5}
    assert result.costs("crows") == {"Scout": 20 - 5}
    assert (result.noted(Why.NO_FIGHTERS), result.noted(Why.UNREACHED)) == (["Owls"], ["Ghost"])


def test_catalogues_that_share_ids_keep_their_own_entries():
    crows = catalogue("Crows", shared(model("Crow", 20, id="same")), link("same"))
    result = Result(only(shared(model("Runt", 10, id="same")), link("same")) | {"crows.cat": crows})
    assert (result.costs(), result.costs("crows")) == ({"Runt": 10}, {"Crow": 20})


def test_a_category_is_limited_across_its_profiles():
    elite = node("categoryLink", targetId="elite", primary="true")
    force = node("forceEntry", node("categoryLink", most(2), targetId="elite"), name="Crew")
    rules = system(node("categoryEntry", id="elite", name="Elite"), force)
    file = Result(only(model("Ace", 30, elite), model("Runt", 10)) | {"dust.gst": rules}).file
    (tag,) = file.profiles["ace"].tags
    assert [each.needs.source for each in file.limits] == [f"count(has('{tag}')) <= 2"]


def test_the_system_that_most_catalogues_use_is_taken_unless_one_is_named():
    files = DUST | {
        "ash.gst": system(id="ash"),
        "moths.cat": catalogue("Moths", model("Moth", 7), system="ash"),
    }
    result = Result(files)
    assert (result.preview.system.why, result.noted(Why.OTHER_SYSTEM)) == (
        "Most catalogues use it: 2 of 3.",
        ["Moths"],
    )
    assert Result(files, system="ASH").costs("moths") == {"Moth": 7}
    assert Result(files, cost_type="fame").costs() == {"Boss": 0, "Runt": 1}


def test_funds_are_ten_typical_fighters_and_never_too_few_for_a_leader():
    assert Result(only(model("Runt", 10), model("Ace", 33), model("Ogre", 90))).preview.funds == 350
    assert Result(DUST, funds=52).file.currencies["money"].start == 52
    with pytest.raises(Refused, match=r"from 52 .* Rats"):
        Result(DUST, funds=51)


def test_awkward_names_make_a_sound_file():
    odd = profile("Done", "Model", Cost=1, XP=2, Max="3 and a great deal more than fits", Count="{x}")
    needed = least(1, "force"), most(1, "force")
    names = ["Done", "Gear", "兵", "{x}", "x" * 200, "Typed fighter"]
    result = Result(only(*(entry(name, 5, odd, *needed, entry(name, 1), type="model") for name in names)))
    assert len(result.costs()) == len(names)
    assert trying.check(result.source).faults == []


def test_links_that_loop_or_multiply_end():
    loop = shared(group("Loop", link("loop"), entry("Box", 1, link("loop")), id="loop"))
    fans = [shared(entry("Fan", 0, *(link(f"f{n + 1}") for _ in range(5)), id=f"f{n}")) for n in range(40)]
    worm = shared(model("Worm", 1, link("worm", least(1)), id="worm"))
    result = Result(only(loop, worm, *fans, link("worm"), model("Runt", 10, link("loop"), link("f0"))))
    assert (result.costs(), result.prices("Runt")) == ({"Runt": 10}, {"Box": 1})
    assert "Worm" in result.noted(Why.ODD_PRICE)
