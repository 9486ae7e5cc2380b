"""Prices and additions, withdrawing them, and taking them to another campaign."""

import msgspec
import pytest

from rules.core.offers import refusal
from rules.core.values import replace
from rules.games import registry
from rules.games.apocalypse_z.army_lists import scenario_for
from rules.games.apocalypse_z.scenarios import PickScenario
from rules.games.apocalypse_z.units import AddUnit
from rules.games.underhive.roster import building, shop
from rules.games.wasteland.display import floor_plans
from rules.games.wasteland.map import areas
from rules.games.wasteland.roster.corrections import AddGear
from rules.games.wasteland.roster.recruiting import Recruit
from rules.games.wasteland.trade.prices import Counter
from rules.kit import money
from rules.kit.house_rules import sharing
from rules.kit.house_rules.additions import Addition
from rules.kit.house_rules.base import House
from rules.kit.house_rules.edits import in_force, notes
from rules.kit.house_rules.prices import SetHousePrice
from rules.kit.house_rules.rows import SetHouseRow
from rules.kit.house_rules.sharing import LoadHouseRules
from rules.kit.house_rules.withdrawing import WithdrawHouseRule
from rules.kit.league import lists
from rules.kit.seats import AddSeat
from rules.kit.settings import ChangeSettings
from rules.simulation import Simulation
from tests.rules.games.wasteland.scenes import Scene
from tests.rules.kit.house_rules.examples import addition, additions
from tests.rules.monkey import show_every_page
from tests.rules.table import Table

every_game = pytest.mark.parametrize("ruleset", registry.IDS)


def sheets(table):
    game = table.look()
    return [game.ruleset.sheet(game, gang.seat) for gang in game.gangs()], game.ruleset.standings(game)


def options(table, seat, command):
    return {each.label: each for each in table.offers(seat, command)[0].fields[0].options}


@every_game
def test_additions_are_marked_played_with_and_withdrawn_without_touching_a_gang(ruleset):
    bots = Simulation(table := Table(ruleset), 1)
    rules = additions(table.ruleset)
    kinds = (each for each in table.ruleset.commands.values() if issubclass(each, Addition))
    assert {type(each) for each in rules} == {
        each for each in kinds if not refusal(each.ready, table.look(), 0)
    }
    for rule in rules:
        table.play(rule)
    described = msgspec.json.encode(table.look().ruleset.book, enc_hook=repr).decode()
    assert all(f"{rule.name} (house)" in described for rule in rules)
    bots.seat_bots(3)
    assert bots.play_turns(1).violations == []

    before = sheets(table)
    for rule, edit in in_force(table.look().ruleset):
        if not refusal(edit.require_unused, table.look()):
            table.play(WithdrawHouseRule(rule.key))
    assert sheets(table) == before
    show_every_page(table, 1)
    assert table.look().ruleset.reference()
    assert bots.play_turns(3).violations == []


@pytest.mark.parametrize("ruleset", ["wasteland", "underhive", "apocalypse-z"])
def test_new_prices_change_nothing_that_a_gang_has(ruleset):
    bots = Simulation(table := Table(ruleset), 2)
    bots.seat_bots(2)
    bots.play_turns(2)
    before, house = sheets(table), table.ruleset.part(House)
    owned = msgspec.json.encode(
        [table.look().everything(kind) for kind in table.ruleset.kinds.values()]
    ).decode()
    prices = [each for each in house.prices(table.ruleset.book) if f'"{each.key.partition("/")[2]}"' in owned]
    assert len(prices) > 3
    for price in prices:
        table.play(SetHousePrice(price.key, 777))
    now = {each.key: each.amount for each in house.prices(table.look().ruleset.book)}
    assert {now[each.key] for each in prices} == {777 * table.ruleset.currency().parts}
    assert sheets(table) == before


def test_a_house_price_is_charged_and_marked():
    scene = Scene(start=False)
    scene.play(SetHousePrice("faction:swat/cadet", "1,111"))
    scene.play(SetHousePrice("armory/pistol", 7))
    seat = scene.join("swat")
    assert options(scene, seat, "recruit")["Cadet"].price == "1,111 pts (house)"
    assert "house" not in options(scene, seat, "recruit")["Sergeant"].price
    funds = money.balance(scene.look(), seat)
    scene.play(Recruit("cadet"), seat)
    assert funds - money.balance(scene.look(), seat) == 1111

    def pistol(site):
        wares = Counter(scene.look().ruleset.book.shops[site].prices, site).wares(scene.look(), seat)
        return next(ware.price for ware in wares if ware.name == "Pistol")

    assert pistol("armory") == "7 pts (house)"
    assert "house" not in pistol("black-market")


def test_a_house_price_for_a_room_is_marked_on_the_floor_plan():
    scene = Scene()
    scene.play(SetHousePrice("rooms/laboratory", 450))
    game = scene.look()
    plan = floor_plans.plan(game, areas.holdings(game, 1)[0].key, 1)
    prices = {blueprint.name: blueprint.price for blueprint in plan.blueprints}
    assert (prices["Laboratory"], prices["Garage"]) == ("450 pts (house)", "200 pts")


@pytest.mark.parametrize(
    ("price", "message"),
    [("0", "runs from 1"), ("-4", "runs from 1"), ("1.5", "whole number"), (100_001, "runs from")],
)
def test_a_price_is_checked(price, message):
    assert message in Table("wasteland").refusal(SetHousePrice("armory/pistol", price))


@pytest.mark.parametrize(
    ("ruleset", "noun", "changes", "message"),
    [
        ("wasteland", "profile", {"faction": "elves"}, "“Faction” has to be one of"),
        ("wasteland", "profile", {"gear": ["wand"]}, "“Gear” has to be one of"),
        ("wasteland", "profile", {"hits": 0}, "“Hits” runs from 1 to 30"),
        ("wasteland", "gear", {"ammo": "medkit"}, "“Ammunition” has to be one of"),
        ("wasteland", "skill", {"name": "x" * 41}, "40 characters long at most"),
        ("underhive", "gear", {"cost": "1/3"}, "in steps of ¼"),
        ("underhive", "card", {"cost": -1}, "Enter from 0"),
        ("apocalypse-z", "profile", {"stats": "fast"}, "is not a stat line"),
        ("apocalypse-z", "profile", {"fewest": 5}, "cannot be fewer"),
    ],
)
def test_an_addition_is_checked(ruleset, noun, changes, message):
    table = Table(ruleset)
    assert message in table.refusal(addition(table.ruleset, noun, **changes))


def test_a_withdrawn_gun_stays_as_it_was_when_another_takes_its_name():
    scene = Scene()
    scene.play(gun := addition(scene.ruleset, "gear"))
    better = addition(scene.ruleset, "gear", damage="9")
    assert "Withdraw that one first" in scene.refusal(better)
    scene.give(1, gun.id, to="Ada")
    scene.put(replace(scene.gang(1), designs=(gun.id,)))
    before = sheets(scene)
    scene.play(WithdrawHouseRule(1))
    assert "Pick the gear from the list" in scene.refusal(AddGear("A gift", gun.id), 1)
    scene.play(better)
    assert sheets(scene) == before
    show_every_page(scene, 1)
    assert gun.id not in scene.look().ruleset.book.shops["armory"].prices


def test_an_addition_stays_while_another_rule_needs_it():
    table = Table("wasteland")
    table.play(gun := addition(table.ruleset, "gear"))
    table.play(SetHouseRow("scavenge", 0, 1, "A nail gun", does={"gear": [gun.id]}))
    assert "needed by “Scavenging, 0–1: A nail gun”" in table.refusal(WithdrawHouseRule(1))
    table.play(WithdrawHouseRule(2))
    table.play(WithdrawHouseRule(1))
    assert "not in force" in table.refusal(WithdrawHouseRule(1))


def test_an_underhive_gang_keeps_a_withdrawn_weapon_and_cannot_buy_another():
    table = Table("underhive")
    table.play(gun := addition(table.ruleset, "gear"))
    table.play(AddSeat())
    table.play(building.FoundGang("Rats", "orlocks"), 1)
    table.play(shop.BuyGear(gun.id), 1)
    before = sheets(table)
    assert before[0][0].stores[0].name == "Nail Gun (house)"
    table.play(WithdrawHouseRule(1))
    assert sheets(table) == before
    assert table.refusal(shop.BuyGear(gun.id), 1)


def test_an_army_keeps_a_withdrawn_unit_and_a_weapon_on_a_list_cannot_be_withdrawn():
    table = Table("apocalypse-z")
    table.play(bikers := addition(table.ruleset, "profile", extra=15))
    table.play(gun := addition(table.ruleset, "gear"))
    table.play(AddSeat())
    table.play(lists.FoundGang("Valley", "enclave"), 1)
    table.play(AddUnit(profile=bikers.id, models=3), 1)
    table.play(AddUnit(profile="militia-squad", options={gun.id: 1}), 1)
    before = sheets(table)
    assert [card.value for card in before[0][0].cards] == ["80", "63"]
    table.play(WithdrawHouseRule(1))
    assert sheets(table) == before
    assert "not in the list" in table.refusal(AddUnit(profile=bikers.id), 1)
    assert "Valley has Nail Gun on its list" in table.refusal(WithdrawHouseRule(2))


def test_a_house_scenario_is_played_only_when_picked():
    bots = Simulation(table := Table("apocalypse-z"), 1)
    rotation = [scenario_for(table.look(), number) for number in range(1, 12)]
    table.play(well := addition(table.ruleset, "scenario"))
    assert [scenario_for(table.look(), number) for number in range(1, 12)] == rotation
    table.play(PickScenario(well.id))
    bots.seat_bots(2)
    assert bots.play_turns(1).battles == 1
    assert "The Last Well (house)" in table.log


def load(saved):
    return LoadHouseRules(saved.ruleset, saved.switches, tuple(saved.rules))


@every_game
def test_a_file_gives_another_campaign_the_same_book(ruleset):
    first, second = Table(ruleset), Table(ruleset)
    for rule in additions(first.ruleset):
        first.play(rule)
    switch = next(
        each
        for each in first.ruleset.switches.values()
        if type(each.default) is int and each.default < each.high
    )
    first.play(ChangeSettings(switches={switch.id: switch.default + 1}))

    second.play(load(saved := sharing.saved(first.look())))

    assert second.look().ruleset.book == first.look().ruleset.book != first.ruleset.book
    assert second.look().setting(switch.id) == switch.default + 1
    assert "nothing new" in second.refusal(load(saved))


def test_a_file_is_loaded_whole_or_not_at_all():
    table = Table("wasteland")
    good = {"command": "set-house-price", "item": "armory/pistol", "price": 7}
    for bad, message in [
        ({**good, "item": "armory/wand"}, "Rule 2 of 2: Pick one of the prices"),
        ({"command": "end-campaign"}, "Rule 2 of 2: It is not a house rule"),
    ]:
        assert message in table.refusal(LoadHouseRules("wasteland", rules=(good, bad)))
    assert "another game" in table.refusal(LoadHouseRules("underhive", rules=(good,)))
    assert notes(table.look().ruleset) == []
