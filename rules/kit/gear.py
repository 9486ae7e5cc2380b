"""Stacks of gear: giving, moving and using up."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from rules.core import words
from rules.core.errors import Refused
from rules.core.records import Fighter, Item
from rules.core.values import replace
from rules.engine.game import Game

ItemT = TypeVar("ItemT", bound=Item)


def items(game: Game, seat: int) -> list[Item]:
    return game.of_with(Item, seat, "gang", game.seat(seat).gang)


def carried(game: Game, fighter: Fighter) -> list[Item]:
    return game.of_with(Item, fighter.seat, "holder", fighter.key)


def by_holder(game: Game, seat: int) -> defaultdict[int | None, list[Item]]:
    held = defaultdict(list)
    for item in items(game, seat):
        held[item.holder].append(item)
    return held


def stored(game: Game, seat: int) -> list[Item]:
    gang = game.seat(seat).gang
    return [item for item in game.of_with(Item, seat, "holder", None) if item.gang == gang]


def pooled(stacks: Iterable[ItemT], kind: Callable[[ItemT], Hashable]) -> list[list[ItemT]]:
    """Stacks that a player cannot tell apart, together: they differ only in what was paid, or for whom."""
    pools = defaultdict(list)
    for item in stacks:
        pools[kind(item)].append(item)
    return list(pools.values())


def as_one(pool: list[ItemT]) -> ItemT:
    """For showing. It has the key of the first."""
    return replace(pool[0], count=sum(item.count for item in pool)) if len(pool) > 1 else pool[0]


def find(game: Game, seat: int, key: int) -> Item:
    item = game.get(Item, key, seat)
    if item is None or item.gang != game.seat(seat).gang:
        raise Refused("The gang no longer has that item.", field="item")
    return item


def label(item: Item) -> str:
    return words.times(item.name, item.count)


def give(game: Game, seat: int, **fields: Any) -> Item:
    """New gear for a gang, with the fields of an `Item`."""
    return place(game, game.new(Item, seat=seat, key=0, gang=game.seat(seat).gang, **fields))


def place(game: Game, item: Item) -> Item:
    """Add a stack to its gang, joining one that is alike in all but count."""
    for other in game.of(Item, item.seat):
        if other.gear == item.gear and replace(other, key=item.key, count=item.count) == item:
            return game.put(replace(other, count=other.count + item.count))
    return game.put(replace(item, key=game.next_key(item.seat)))


def use_up(game: Game, item: Item, count: int = 1) -> None:
    if count >= item.count:
        game.delete(item)
    else:
        game.put(replace(item, count=item.count - count))


def move(game: Game, item: Item, holder: int | None, count: int | None = None) -> Item:
    """To a fighter of the same gang, or with no holder to the stores."""
    count = count or item.count
    use_up(game, item, count)
    return place(game, replace(item, holder=holder, count=count))


def hand_over(game: Game, item: Item, seat: int, count: int | None = None) -> Item:
    """Into another gang's stores."""
    count = count or item.count
    use_up(game, item, count)
    return place(
        game, replace(item, seat=seat, gang=game.seat(seat).gang, holder=None, issued_to=None, count=count)
    )
