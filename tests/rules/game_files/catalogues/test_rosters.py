"""Rosters against a converted game. A Boss is 50 and a knife at 2, and his rifle is 12; a Runt's is 9."""

import pytest

from rules.game_files.ruleset import from_file
from rules.kit.features.rosters import rostering
from rules.kit.rosters import drafts, readers
from tests.rules.game_files.catalogues.data import DUST, Result, cost, node, stats

RULESET = from_file(Result(DUST).source)


def chosen(name, price, *parts, **attributes):
    return node("selection", cost(price), *parts, name=name, **{"type": "upgrade"} | attributes)


def fighter(name, price, *parts):
    return chosen(name, price, stats(name), node("rule", name="Sly"), *parts, type="model")


BOSS = fighter("Boss", 50, chosen("Knife", 2), chosen("Rifle", 12))


def checked(data):
    return drafts.check(RULESET, readers.read(data.encode(), rostering(RULESET).layout), None)


def roster(*selections):
    return checked(node("roster", node("force", *selections, catalogueName="Rats"), name="Vermin")[1])


def test_each_profile_pays_its_own_prices_and_not_twice_for_what_it_comes_with():
    check = roster(BOSS, fighter("Runt", 10, chosen("Rifle", 9)))
    assert (check.cost, check.problems, check.warnings) == (64 + 19, [], [])


@pytest.mark.parametrize("price", [0, 7])
def test_what_the_game_lacks_is_kept_at_the_price_in_the_file(price):
    check = roster(fighter("Boss", 50, chosen("Knife", 2), chosen("Hat", price)))
    assert (check.cost, check.problems) == (52 + price, [])
    assert check.warnings == [f"Line 1: Not on its list, and entered as written for {price} Scrip: “Hat”."]


def test_limits_hold():
    assert roster(BOSS, BOSS).problems == ["Line 2: The gang can have 1 Boss at most."]
    assert roster(fighter("Runt", 10)).problems == ["It needs its leader: Boss."]


def test_a_sheet_lists_what_is_bought_on_top_and_a_slip_is_refused():
    assert checked("Profile,Gear\nBoss,Knife").cost == 52 + 2
    assert checked("Profile,Gear,Cost\nBoss,Knife,54").cost == 52 + 2
    assert "The nearest is “Rifle”" in checked("Profile,Gear\nBoss,Rilfe").problems[0]
