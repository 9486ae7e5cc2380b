"""Buying, selling and handing round weapons."""

from collections.abc import Iterator
from itertools import groupby

from rules.core import words
from rules.core.currency import Currency
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option, refusal
from rules.engine.inputs import Command
from rules.games.underhive.book.currencies import CREDITS, ONE, POINTS, quarters
from rules.games.underhive.book.schema import Gear
from rules.games.underhive.display import profiles
from rules.games.underhive.game import Game
from rules.games.underhive.records import CARD, Fighter, Item
from rules.games.underhive.roster import arms, ranks
from rules.games.underhive.roster.holdings import find_item, items, type_of
from rules.games.underhive.turn import territories, timing
from rules.kit import founding, gear, money, moving, roster

STASH = Option("", "The stash")


def price(game: Game, seat: int, entry: Gear) -> int:
    if entry.of_fuel:
        return game.number("fuel-price") * ONE
    if entry.kind == "vehicle" and territories.holds(game, seat, territories.GARAGE):
        return max(entry.price - quarters(game.book.figures.garage_saving), 0)
    return entry.price


def sales_left(game: Game, seat: int) -> int:
    gang = game.gang(seat)
    allowed = 2 if territories.holds(game, seat, territories.BUNKER) else 1
    return max(allowed - gang.sold, 0) if gang.fought_round else 0


def _purse(game: Game, seat: int) -> Currency:
    return POINTS if founding.drafting(game, seat) else CREDITS


def _chit_for(game: Game, seat: int, entry: Gear) -> Item | None:
    """A Molotov is made from a chit that the gang holds, or else from one bought on the spot."""
    return next(iter(arms.fuel(game, seat)), None) if entry.of_fuel and entry.id != arms.FUEL else None


class BuyGear(Command, frozen=True):
    """With no `fighter`, it goes to the stash."""

    label = "Buy"
    place = "shop"

    gear: str
    fighter: int | None = None

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_draft_or_in_play(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        book, kind = game.book, type_of(game, seat)
        usable = (
            entry for entry in book.gear.values() if not refusal(arms.require_usable, book, kind, entry)
        )
        armed = {item.holder for item in items(game, seat)}
        fighters = sorted(roster.active(game, seat, Fighter), key=ranks.precedence)
        for heading, group in groupby(usable, lambda entry: profiles.KIND_NAMES[entry.kind]):
            shelf = list(group)
            fields = [
                Field("gear", "Which?", "choice", tuple(cls.ware(game, seat, entry) for entry in shelf))
            ]
            if able := [each for each in fighters if not refusal(arms.require_carrier, game, each, shelf[0])]:
                carriers = (*(Option(str(each.key), f"{each.name} ({each.title})") for each in able), STASH)
                neediest = min(able, key=lambda each: each.key in armed)
                fields.insert(
                    0, Field("fighter", "For", "choice", carriers, str(neediest.key), optional=True)
                )
            yield cls.offer(label=f"Buy {heading.lower()}", fields=tuple(fields))

    @classmethod
    def ware(cls, game: Game, seat: int, entry: Gear) -> Option:
        cost = "1 fuel" if _chit_for(game, seat, entry) else _purse(game, seat).show(price(game, seat, entry))
        short = refusal(cls.require_means, game, seat, entry) and "More than the gang has."
        return Option(entry.id, entry.name, profiles.gear_text(entry), cost, short)

    @staticmethod
    def require_means(game: Game, seat: int, entry: Gear) -> None:
        if not _chit_for(game, seat, entry):
            money.afford(game, seat, price(game, seat, entry), entry.name, _purse(game, seat).id)

    def check(self, game: Game, seat: int) -> None:
        if (entry := game.book.gear.get(self.gear)) is None:
            raise Refused("Pick something from the list.", field="gear")
        arms.require_usable(game.book, type_of(game, seat), entry)
        if self.fighter is not None:
            fighter = roster.find_active(game, seat, self.fighter, Fighter)
            if self.holder(entry):
                arms.require_carrier(game, fighter, entry)
        self.require_means(game, seat, entry)

    def holder(self, entry: Gear) -> int | None:
        return None if entry.kind in ("vehicle", "fuel") else self.fighter

    def apply(self, game: Game, seat: int) -> None:
        entry = game.book.gear[self.gear]
        holder, chit, cost = self.holder(entry), _chit_for(game, seat, entry), price(game, seat, entry)
        whom = f" for {roster.find(game, seat, holder, Fighter).name}" if holder else ""
        if chit:
            gear.use_up(game, chit)
            game.say(f"{game.name(seat)} turns a fuel chit into a {entry.name}{whom}.", seat)
        else:
            money.pay(game, seat, cost, f"{game.name(seat)} buys {entry.name}{whom}.", _purse(game, seat).id)
        arms.give(game, seat, entry.id, holder=holder, paid=chit.paid if chit else cost)


class ReturnGear(Command, frozen=True):
    label = "Put back"
    place = "item"

    item: int

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        founding.require_draft(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for item in items(game, seat):
            yield cls.offer(fixed={"item": item.key}, price=f"+{POINTS.show(item.paid)}")

    def check(self, game: Game, seat: int) -> None:
        find_item(game, seat, self.item)

    def apply(self, game: Game, seat: int) -> None:
        item = find_item(game, seat, self.item)
        gear.use_up(game, item)
        money.earn(game, seat, item.paid, f"{game.name(seat)} puts back {item.name}.", POINTS.id)


def _require_at_hand(game: Game, item: Item) -> None:
    if item.holder:
        roster.find_active(game, item.seat, item.holder, Fighter, field="item")


def sell(game: Game, item: Item) -> None:
    gear.use_up(game, item)
    money.earn(game, item.seat, arms.worth(item), f"{game.name(item.seat)} sells {item.name}.")


class SellGear(Command, frozen=True):
    label = "Sell"
    place = "item"

    item: int

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_in_play(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for item in items(game, seat):
            if not refusal(cls(item.key).check, game, seat):
                yield cls.offer(fixed={"item": item.key}, price=f"+{CREDITS.show(arms.worth(item))}")

    def check(self, game: Game, seat: int) -> None:
        item = find_item(game, seat, self.item)
        _require_at_hand(game, item)
        if (entry := arms.entry_of(game, item)) is None:
            return
        if entry.of_fuel:
            raise Refused("Fuel cannot be sold.", field="item")
        if not sales_left(game, seat):
            raise Refused("A gang sells one weapon after each fight, or two if it holds a Bunker.")

    def apply(self, game: Game, seat: int) -> None:
        item = find_item(game, seat, self.item)
        if item.gear != CARD:
            game.change_gang(seat, sold=game.gang(seat).sold + 1)
        sell(game, item)


class MoveGear(moving.MoveGear, frozen=True):
    """With no `to`, it goes to the stash. What a hired gun is given is a loan."""

    label = "Hand over"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_calm(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        fighters = roster.active(game, seat, Fighter)
        for item in items(game, seat):
            if (entry := arms.entry_of(game, item)) is None or refusal(_require_at_hand, game, item):
                continue
            able = (each for each in fighters if not refusal(arms.require_carrier, game, each, entry))
            if to := cls.places(game, item, able):
                yield cls.offer(fixed={"item": item.key}, fields=to)

    def check(self, game: Game, seat: int) -> None:
        item = find_item(game, seat, self.item)
        _require_at_hand(game, item)
        if (entry := arms.entry_of(game, item)) is None:
            raise Refused("Equipment cards belong to the whole gang.", field="item")
        super().check(game, seat)
        if self.to is not None:
            arms.require_carrier(game, roster.find(game, seat, self.to, Fighter), entry, "to")

    def apply(self, game: Game, seat: int) -> None:
        item = gear.move(game, find_item(game, seat, self.item), self.to)
        to = self.destination(game, seat)
        game.say(f"{game.name(seat)} hands {words.times(item.name, item.count)} to {to}.", seat)
