"""What gear adds to a gang's value, and what it sells for."""

from random import Random

import pytest

from rules.games.wasteland.roster import equipment
from rules.games.wasteland.roster.equipment import MoveGear
from rules.games.wasteland.roster.presence import living
from rules.games.wasteland.trade.bazaar import Sell
from rules.games.wasteland.trade.shopping import Buy
from rules.kit import gear
from rules.kit.corrections import RemoveFighter
from rules.kit.house_rules.prices import SetHousePrice
from tests.rules.games.wasteland.scenes import RAIDERS, REDS, Scene
from tests.rules.games.wasteland.towns import FUNDS, QUIET, Town

OFFICERS = ("swat", "patrol-officer", "patrol-officer")  # 900 points each, with an Auto Pistol worth 90


def value(scene):
    total = equipment.gang_value(scene.look(), REDS)
    cards = scene.ruleset.sheet(scene.look(), REDS).cards
    assert sum(int(card.value.replace(",", "")) for card in cards) == total
    return total


def test_two_officers_who_swap_their_auto_pistols_are_worth_what_they_were():
    scene = Scene(OFFICERS, RAIDERS)
    pistols = {to: scene.item(owner, "auto-pistol") for owner, to in (("Ada", "Abe"), ("Abe", "Ada"))}

    for name, pistol in pistols.items():
        scene.play(MoveGear(pistol.key, scene.fighter(name).key), REDS)
        assert value(scene) == 1_800


def test_a_bought_gun_counts_only_on_top_of_the_kit_that_is_paid_for():
    scene = Scene(OFFICERS, RAIDERS)
    own, spare = scene.item("Ada", "auto-pistol"), scene.give(REDS, "auto-pistol")

    scene.play(MoveGear(spare.key, own.holder), REDS)
    assert value(scene) == 1_890

    scene.play(MoveGear(own.key), REDS)
    assert value(scene) == 1_800


def test_kit_counts_as_extra_once_its_owner_is_gone():
    scene = Scene(OFFICERS, RAIDERS)
    scene.play(MoveGear(scene.item("Ada", "auto-pistol").key, scene.fighter("Abe").key), REDS)

    scene.play(RemoveFighter("Left", scene.fighter("Ada").key), REDS)

    assert value(scene) == 990


@pytest.mark.parametrize("seed", range(3))
def test_a_gangs_value_goes_by_how_much_of_each_thing_it_carries_whoever_has_which(seed):
    scene, chance, values = Scene((*OFFICERS, "cadet"), RAIDERS), Random(seed), {}
    for extra in ("auto-pistol", "pistol", "pistol-ammo"):
        scene.give(REDS, extra, 2)
    for _ in range(80):
        item = chance.choice([each for each in gear.items(scene.look(), REDS) if "pistol" in each.gear])
        places = [None, *(fighter.key for fighter in living(scene.look(), REDS))]
        to = chance.choice([place for place in places if place != item.holder])

        scene.play(MoveGear(item.key, to, chance.randint(1, item.count)), REDS)

        assert values.setdefault(frozenset(scene.stores(REDS).items()), value(scene)) == value(scene)
    assert len(values) < 60


@pytest.mark.parametrize("price", [400, 20])
def test_gear_sells_for_half_of_what_it_listed_at_when_it_was_bought(price):
    town = Town()
    town.play(Buy(town.send("Abe", "bazaar", QUIET), {"flashlight": 2}), REDS)
    for shop in town.ruleset.book.shops.values():
        if "flashlight" in shop.prices:
            town.play(SetHousePrice(f"{shop.id}/flashlight", price))
    [torches] = gear.stored(town.look(), REDS)

    town.play(Sell(town.send("Amy", "bazaar", QUIET), {str(torches.key): 2}), REDS)

    assert town.funds(REDS) == FUNDS - 200 + 100
