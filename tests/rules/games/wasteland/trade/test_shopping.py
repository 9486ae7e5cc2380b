"""Baskets and their prices, selling, the merchant and the Machines' plant."""

import pytest

from rules.core.values import replace
from rules.games.wasteland.book.loading import book
from rules.games.wasteland.post_game import wounds
from rules.games.wasteland.records import Item, Showing
from rules.games.wasteland.roster import equipment
from rules.games.wasteland.roster.equipment import MoveGear
from rules.games.wasteland.strongholds import laboratory
from rules.games.wasteland.trade import bazaar, visits
from rules.games.wasteland.trade.bazaar import Sell
from rules.games.wasteland.trade.merchant import BuyFromMerchant, Manufacture, Repair
from rules.games.wasteland.trade.prices import Counter
from rules.games.wasteland.trade.shopping import Buy
from rules.kit.features.town import TradeCenter
from tests.rules.games.wasteland.scenes import BLUES, RAIDERS, REDS, SWAT, Scene
from tests.rules.games.wasteland.towns import FUNDS, QUIET, TROUBLE, Town

MACHINES = ("machines", "csd-mk1", "asd-mk1", "asd-mk1")
EMPTY_HANDED = Scene()
DEEP_ONES = ("deep-ones", "swordsman", "hybrid", "forker")


def stored(town, gear_id):
    return [item for item in town.look().scan(Item, REDS) if item.gear == gear_id and not item.holder]


@pytest.mark.parametrize(
    ("site", "answers", "basket", "cost"),
    [
        ("armory", [QUIET], {"shotgun": 1, "shotgun-ammo": 3, "ds-shells": 1}, 130 + 51 + 34),
        ("armory", [TROUBLE, 4], {"pistol": 1, "pistol-ammo": 3}, 32 + 12),  # 31¼ and 11¼, rounded up
        ("armory", [TROUBLE, 5], {"pistol": 1, "pistol-ammo": 3}, 19 + 7),  # 18¾ and 6¾
        ("armory", [TROUBLE, 3], {"incinerator": 1, "plasma-mine": 2}, 375 + 200),
        ("armory", [TROUBLE, 7], {"plasma-rifle": 2, "pistol-tcr": 2, "pistol": 1}, 813 + 15 + 25),
        ("black-market", [QUIET], {"plasma-rifle": 1, "toughout": 1}, 700),
        ("black-market", [TROUBLE, 5], {"medkit": 2, "pistol": 1}, 300 + 225 + 35),
        ("bazaar", [QUIET], {"rope": 1, "pistol": 0}, 100),
        ("leanores-lab", [QUIET], {"medkit": 1, "crazyhorse": 2}, 350),
    ],
)
def test_a_basket_is_bought_at_the_prices_of_its_visit(site, answers, basket, cost):
    town = Town()
    buy = Buy(town.send("Abe", site, *answers), basket)
    assert f"for {cost:,} pts, leaving {FUNDS - cost:,}" in buy.preview(town.look(), REDS)

    town.play(buy, REDS)

    assert town.funds(REDS) == FUNDS - cost
    assert town.stores(REDS) == {key: count for key, count in basket.items() if count}


@pytest.mark.parametrize(
    ("basket", "why"),
    [
        ({}, "empty"),
        ({"pistol": -1}, "from 0 to 99"),
        ({"pistol": 100}, "from 0 to 99"),
        ({"medkit": 1}, "not on this price list"),
        ({"nonsense": 1}, "not on this price list"),
        ({"plasma-pistol": 1}, "Rare Find"),
        ({"assault-rifle": 15}, "costs 5,250 pts, and the gang has 5,000"),
    ],
)
def test_a_bad_basket_is_refused_whole(basket, why):
    town = Town()
    visit = town.send("Abe", "armory", QUIET)

    assert why in town.refusal(Buy(visit, basket), REDS)


def test_a_rare_find_is_one_gun_and_a_bargain_one_item():
    town = Town()
    armory, market = town.send("Abe", "armory", TROUBLE, 3), town.send("Amy", "black-market", TROUBLE, 5)
    assert "single" in town.refusal(Buy(armory, {"incinerator": 1, "plasma-pistol": 1}), REDS)

    for buy in (Buy(armory, {"plasma-pistol": 1}), Buy(market, {"rope": 1}), Buy(market, {"rope": 1})):
        town.play(buy, REDS)

    assert town.funds(REDS) == FUNDS - 70 - 90 - 120
    assert "Rare Find" in town.refusal(Buy(armory, {"plasma-pistol": 1}), REDS)


def test_a_visit_ends_with_the_turn_and_is_one_gang_s_own():
    town = Town()
    buy = Buy(town.send("Abe", "armory", QUIET), {"pistol": 1})
    assert "not one of this turn's" in town.refusal(buy, BLUES)

    town.next_build_step()

    assert "not one of this turn's" in town.refusal(buy, REDS)


def test_one_item_of_a_shoddy_basket_is_faulty_and_can_blow_up():
    town = Town()
    visit = town.send("Abe", "armory", TROUBLE, 2)
    town.load_dice(2)
    town.play(Buy(visit, {"pistol-ammo": 2, "shotgun": 2}), REDS)
    assert [(item.shoddy, item.count) for item in stored(town, "shotgun")] == [(False, 1), (True, 1)]
    assert "over" in town.refusal(Buy(visit, {"pistol": 1}), REDS)

    town.play(MoveGear(stored(town, "shotgun")[1].key, town.key("Abe")), REDS)
    assert "5–6" in next(note.text for note in town.card("Abe").gear if note.name == "Shotgun (shoddy)")
    town.fight({"Abe": Showing(spent={str(town.item("Abe", "shotgun").key): 1})}, winner=BLUES)
    assert "shotgun" not in town.carried("Abe")


def test_a_guarantee_pays_30_at_most_for_what_its_buyer_dies_carrying():
    town = Town()
    town.play(
        Buy(town.send("Abe", "armory", TROUBLE, 6), {"shotgun": 1, "shotgun-ammo": 2, "magnum": 1}), REDS
    )
    for gear_id in ("shotgun", "shotgun-ammo"):
        town.play(MoveGear(stored(town, gear_id)[0].key, town.key("Abe")), REDS)
    before = town.funds(REDS)

    town.fight({"Abe": "missile"}, winner=BLUES)
    town.roll(REDS, 5, 6)

    assert town.funds(REDS) == before + 30 + 2 * 17
    assert town.stores(REDS) == {"magnum": 1, "pistol": 1, "pistol-ammo": 1, "tear-gas-grenade": 1}
    assert town.gang(REDS).bodies == ("Abe",)


def test_gear_sells_for_half_its_lowest_price_and_selling_is_the_whole_visit():
    town = Town()
    goods = {"plasma-pistol": 1, "pistol-ammo": 3, "fine-china": 1, "mini-nuke": 1}
    keys = {gear_id: str(town.give(REDS, gear_id, count).key) for gear_id, count in goods.items()}
    seller, buyer = town.send("Abe", "bazaar", QUIET), town.send("Amy", "bazaar", QUIET)
    for basket in ({keys["mini-nuke"]: 1}, {str(town.item("Abe", "pistol").key): 1}):
        assert "only priced gear, from the stores" in town.refusal(Sell(seller, basket), REDS)
    assert "hold only" in town.refusal(Sell(seller, {keys["pistol-ammo"]: 4}), REDS)

    town.play(
        Sell(seller, {keys[gear_id]: goods[gear_id] for gear_id in goods if gear_id != "mini-nuke"}), REDS
    )

    assert (town.funds(REDS), town.stores(REDS)) == (FUNDS + 35 + 4 + 250, {"mini-nuke": 1})
    assert "whole visit" in town.refusal(Buy(seller, {"rope": 1}), REDS)
    town.play(Buy(buyer, {"rope": 1}), REDS)
    assert "whole visit" in town.refusal(Sell(buyer, {str(stored(town, "rope")[0].key): 1}), REDS)


def fetches(gear, count):
    game = EMPTY_HANDED.look()
    return bazaar.receipt(game, equipment.give(game, REDS, gear), count)


def test_no_way_of_getting_an_item_costs_less_than_it_sells_for():
    """However lines are split: costs round up and receipts down, so each is a bound for any sequence."""
    game, data = Town().look(), book()
    counters = [Counter({key: price for key in data.gear if (price := data.list_price(key))}, markup=-25)]
    counters += [Counter(shop.prices, shop.id, terms=("cheap",)) for shop in data.shops.values()]

    for count in (1, 2, 3, 99):
        for counter in counters:
            for key in counter.prices:
                assert counter.cost(data, key, count, bargain=True) * 2 >= data.list_price(key) * count, key
        for key in data.makeable:
            assert laboratory.production_cost(game, key, count) * 2 >= data.list_price(key) * count, key
        for key in filter(data.list_price, data.gear):
            assert fetches(key, count) * 2 <= data.list_price(key) * count, key


def test_no_recruit_or_mercenary_costs_less_than_its_kit_sells_for():
    data = book()
    for profile in (
        *(each for faction in data.factions.values() for each in faction.profiles),
        *data.mercenaries.values(),
    ):
        assert sum(fetches(key, count) for key, count in profile.gear.items()) < profile.cost / 2


@pytest.mark.parametrize(
    ("dice", "shop"),
    [((4, 5), ""), ((5, 5, 2), "bazaar"), ((6, 4, 3), "black-market"), ((6, 6, 5), "armory")],
)
def test_the_merchant_calls_on_10_or_more_without_a_prompt(dice, shop):
    scene = Scene()
    scene.load_dice(*dice, 1, 1)
    scene.all_pass()

    assert (scene.gang(REDS).merchant, scene.gang(BLUES).merchant, scene.prompt(REDS)) == (shop, "", None)


def test_the_merchant_asks_a_quarter_more_and_leaves_with_the_turn():
    town = Town()
    town.set_gang(REDS, merchant="armory")
    assert "Rare Find" in town.refusal(BuyFromMerchant({"incinerator": 1}), REDS)
    assert "No merchant" in town.refusal(BuyFromMerchant({"pistol": 1}), BLUES)

    town.play(BuyFromMerchant({"assault-rifle": 1}), REDS)
    assert town.funds(REDS) == FUNDS - 438

    town.next_turn()
    assert town.gang(REDS).merchant == ""


def test_machines_manufacture_for_a_quarter_less_and_never_go_to_town():
    town = Town(MACHINES, RAIDERS)
    town.play(Manufacture({"auto-cannon": 1, "plasma-rifle": 1, "medkit": 1}), REDS)

    assert town.funds(REDS) == FUNDS - 263 - 244 - 150
    assert "not on this price list" in town.refusal(Manufacture({"mini-nuke": 1}), REDS)
    assert "Machines cannot enter" in town.refusal(town.sending(Abe="bazaar"), REDS)
    assert "Only the Machines" in town.refusal(Manufacture({"pistol": 1}), BLUES)
    assert "merchant calls on Reds" not in town.log


def test_a_repair_clears_one_wound_with_all_that_it_did():
    town = Town(MACHINES, RAIDERS)
    whole = town.stats("Ada")
    town.fight({"Ada": "melee"}, winner=BLUES)
    town.roll(REDS, 1, 1)
    town.finish_aftermath()
    fighter = town.fighter("Ada")
    town.put(
        replace(
            fighter,
            modifiers=(*fighter.modifiers, replace(wounds.condition(town.look(), "one-eye", "x"), key=99)),
        )
    )

    town.play(Repair(fighter.key, fighter.modifiers[0].key), REDS)

    assert (town.stats("Ada"), town.marks("Ada"), town.funds(REDS)) == (whole, {"one-eye": None}, FUNDS - 75)


def test_of_the_deep_ones_only_hybrids_go_to_town():
    town = Town(DEEP_ONES, SWAT)

    assert "only Hybrids" in town.refusal(town.sending(Ada="armory"), REDS)
    town.send("Abe", "armory", QUIET)
    assert visits.is_open(town.look(), town.visit("Abe"))


def test_the_town_screen_knows_where_an_item_is_cheapest_and_the_odds_there():
    town = Town()
    town.send("Abe", "black-market", QUIET)
    view = town.ruleset.part(TradeCenter).town(town.look(), REDS)
    medkit = next(bargain for bargain in view.bargains if bargain.name == "Medkit")
    ware = next(ware for ware in view.outings[0].baskets[0].wares if ware.name == "Medkit")

    assert (medkit.price, medkit.site.name, medkit.site.trouble) == (
        "200",
        "Leanore's Lab",
        "33% chance of an event",
    )
    assert (ware.price, ware.hint) == ("300 pts", "Leanore's Lab lists it at 200.")
