"""Changing a price."""

from collections.abc import Iterator
from typing import Self

from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.values import replace
from rules.engine.game import BookT, Game
from rules.engine.ruleset import Ruleset
from rules.kit.house_rules import books, marks, variants
from rules.kit.house_rules.base import House, Price
from rules.kit.house_rules.edits import Edit

DEAREST = 100_000
GANGS_KEEP_THEIRS = "Whatever a gang has already keeps its price and its value."
LISTS_KEEP_THEIRS = "A unit keeps its cost until it is changed or starts a new round. Its player is told."


class SetHousePrice(Edit, frozen=True):
    """`item` is one of the offer's options. What gangs have bought keeps its price and its value."""

    label = "Change a price"

    item: str
    price: int | str

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        ruleset = game.ruleset
        if prices := list(ruleset.part(House).prices(ruleset.book)):
            changed = marks.repriced(ruleset)
            options = tuple(
                Option(
                    each.key,
                    each.name,
                    "",
                    _shown(ruleset, each) + marks.MARK * (each.key in changed),
                    "",
                    each.heading,
                )
                for each in prices
            )
            yield cls.offer(
                detail=LISTS_KEEP_THEIRS if "league" in ruleset.features else GANGS_KEEP_THEIRS,
                fields=(Field("item", "What?", "choice", options), Field("price", "New price", "text")),
            )

    def find(self, ruleset: Ruleset[BookT], book: BookT) -> Price | None:
        return next((each for each in ruleset.part(House).prices(book) if each.key == self.item), None)

    def tidied(self, ruleset: Ruleset) -> Self:
        if (listed := self.find(ruleset, ruleset.book)) is None:
            raise Refused("Pick one of the prices that are listed.", field="item")
        currency = listed.currency or ruleset.currency()
        amount = currency.read(str(self.price), "price")
        if not 0 < amount <= DEAREST * currency.parts:
            raise Refused(f"A price runs from {currency.figure(1)} to {DEAREST:,}.", field="price")
        if amount == listed.amount:
            raise Refused(
                f"{listed.name} costs {currency.show(amount)} already.", field="price", code="unchanged"
            )
        return replace(self, price=currency.figure(amount))

    def amend(self, ruleset: Ruleset[BookT], book: BookT) -> BookT:
        if (listed := self.find(ruleset, book)) is None:
            raise LookupError(self.item)
        amount = (listed.currency or ruleset.currency()).read(str(self.price))
        return books.put(book, listed.path, ruleset.part(House).as_written(amount))

    @property
    def subject(self) -> str:
        return f"the price of {self.price} for {self.item}"

    def replaces(self, earlier: Edit) -> bool:
        return isinstance(earlier, SetHousePrice) and earlier.item == self.item

    def note(self, ruleset: Ruleset) -> Note:
        now, was = self.find(ruleset, ruleset.book), self.find(ruleset, variants.printed(ruleset).book)
        assert now
        return Note(
            f"{now.heading}: {now.name} costs {_shown(ruleset, now)}",
            f"The book has {_shown(ruleset, was)}." if was else "",
        )


def _shown(ruleset: Ruleset, price: Price) -> str:
    return (price.currency or ruleset.currency()).show(price.amount)
