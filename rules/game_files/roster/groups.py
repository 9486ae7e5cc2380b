"""Adding a model to a group, with gear to match: from the stores where they have it, and else bought."""

from collections import Counter
from typing import NamedTuple

from rules.core import words
from rules.game_files.band import Member, band_of
from rules.game_files.book import Game
from rules.game_files.roster import fighters, limits, prices
from rules.game_files.scope import Focus, Scope
from rules.kit import gear, money


class Quote(NamedTuple):
    cost: int
    from_the_stores: Counter[str]


def quote(game: Game, group: Member, price: int) -> Quote:
    """Or a refusal."""
    seat, stored = group.fighter.seat, Counter[str]()
    band = band_of(game, seat)
    limits.require_room(game, band, fighters.resized(group, group.fighter.models + 1))
    recruit = fighters.recruit_of(band, group.fighter.profile)
    scope, cost = Scope(game, Focus(band, recruit)), price + group.fighter.extras
    for ware, number, item in group.gear:
        if item and not item.fixed:
            in_store = sum(each.count for each in band.stores if each.gear == ware.id) - stored[ware.id]
            taken = 0 if band.gang.status == "draft" else min(number, in_store)
            stored[ware.id] += taken
            if number > taken:  # a draft's refunds are of what was paid
                each = item.paid if band.gang.status == "draft" else prices.price_of(scope, ware.id).price
                cost += each * (number - taken)
    money.afford(game, seat, cost, f"One more for {group.fighter.name}")
    return Quote(cost, +stored)


def reinforce(game: Game, group: Member, price: int) -> None:
    seat, (cost, stored) = group.fighter.seat, quote(game, group, price)
    used = words.listing(words.times(game.book.names[id], number) for id, number in stored.items())
    for item in gear.stored(game, seat):
        if taken := min(stored[item.gear], item.count):
            stored[item.gear] -= taken
            gear.use_up(game, item, taken)
    fighter = fighters.resize(game, group, group.fighter.models + 1)
    stores = f", with {used} from the {game.ruleset.words['stores']}" * (used != words.listing([]))
    money.pay(game, seat, cost, f"One more joins {fighter.name}{stores}.")
