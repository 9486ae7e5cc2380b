"""Removing and restoring fighters and their wounds. A game says what else each of those takes."""

from collections import defaultdict
from typing import Generic, Literal, TypeVar, cast

import msgspec

from rules.core import words
from rules.core.errors import Refused
from rules.core.records import Belonging, Fighter, Gang, Item, Modifier, Party
from rules.core.values import replace
from rules.engine.game import AnyGame, Game
from rules.kit import departures, gear, roster

F = TypeVar("F", bound=Fighter)
Parts = tuple[Modifier, ...]

BY_AN_ORGANIZER = "removed by an organizer"


class Mender(Generic[F]):
    """A ruleset that has more to do has a subclass among its parts. Whatever is left undone is said."""

    def remove(self, game: AnyGame, fighter: F, status: Literal["dead", "retired"]) -> None:
        roster.remove(game, fighter, status, BY_AN_ORGANIZER)

    def restore(self, game: AnyGame, fighter: F) -> None:
        if game.gang(fighter.seat).status == "retired":
            raise Refused(f"{game.name(fighter.seat)} has left the campaign.")
        belongings, back = self.belongings(game, fighter), departures.come_home(game, fighter)
        game.say(f"{fighter.name} is back on the roster.", fighter.seat, tone="good")
        self._return_gear(game, fighter, belongings)
        for proceeds in fighter.departure.proceeds if fighter.departure else ():
            departures.repay(game, proceeds)
        lapsed = [
            each for each in back.modifiers if each.last_turn is not None and each.last_turn < game.turn
        ]
        if lapsed:
            roster.unmodify(game, back, lapsed.__contains__)
            game.say(f"Over by now: {words.listing(each.name for each in lapsed)}.", fighter.seat)

    def belongings(self, game: AnyGame, fighter: F) -> tuple[Belonging, ...]:
        return fighter.belongings

    def is_the_same(self, item: Item, stack: Item) -> bool:
        return (item.gear, item.paid) == (stack.gear, stack.paid)

    def _return_gear(self, game: Game, fighter: F, belongings: tuple[Belonging, ...]) -> None:
        """From the stores that it went to. What has been handed out or sold since stays where it is."""
        found: defaultdict[str, list[str]] = defaultdict(list)
        missing: defaultdict[str, list[str]] = defaultdict(list)
        for belonging in belongings:
            item = cast(Item, msgspec.convert(belonging.item, game.ruleset.kinds[Item.kind]))
            keeper = belonging.taken_by or departures.party(game, fighter.seat)
            count = item.count if belonging.lost else self._take_from_stores(game, keeper, item)
            name = gang_called(game, keeper)
            if count:
                gear.place(game, replace(item, count=count))
                found[f" from {name}" if belonging.taken_by else ""].append(words.times(item.name, count))
            if count < item.count:
                missing[name].append(words.times(item.name, item.count - count))
        for source, names in found.items():
            game.say(f"{fighter.name} gets back {words.listing(names)}{source}.", fighter.seat)
        stores = game.ruleset.words.get("stores", "stores")
        for name, names in missing.items():
            why = f"not in the {stores} of {name} any more"
            game.say(f"{fighter.name} goes without {words.listing(names)}: {why}.", fighter.seat)

    def _take_from_stores(self, game: Game, keeper: Party, item: Item) -> int:
        stores = gear.stored(game, keeper.seat) if departures.still_plays(game, keeper) else []
        own = item.issued_to if keeper.seat == item.seat else None  # anyone else's kit is left alone
        stacks = [each for each in stores if self.is_the_same(item, each) and each.issued_to in (None, own)]
        wanted = item.count
        for stack in sorted(stacks, key=lambda stack: stack.issued_to != own):
            if taken := min(wanted, stack.count):
                gear.use_up(game, stack, taken)
                wanted -= taken
        return item.count - wanted

    def wounds_and_advances(self, game: AnyGame, fighter: F) -> list[Parts]:
        """Its modifiers, with those that came as one thing together."""
        return [(modifier,) for modifier in fighter.modifiers]

    def take_off(self, game: AnyGame, fighter: F, parts: Parts) -> None:
        roster.unmodify(game, fighter, parts.__contains__)
        game.say(f"{fighter.name} no longer has {words.listing(each.name for each in parts)}.", fighter.seat)


def mender_of(game: Game) -> Mender[Fighter]:
    return game.ruleset.part(Mender) if game.ruleset.has(Mender) else Mender()


def gang_called(game: Game, party: Party) -> str:
    gang = game.peek(Gang, party.gang, party.seat)
    return gang.name if gang else game.name(party.seat)


def named_in_fate(game: Game, fighter: Fighter) -> Party | None:
    """The captor, for a record that has only its fate in words, such as "executed by Blues"."""
    gangs = (gang for gang in game.everything(Gang) if gang.seat != fighter.seat)
    return next(
        (Party(gang.seat, gang.key) for gang in gangs if fighter.fate.endswith(f" by {gang.name}")), None
    )
