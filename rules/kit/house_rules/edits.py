"""A house rule is a command that the state remembers: a price, an addition, or in `rows` a chart's row."""

import re
import zlib
from collections.abc import Iterator
from typing import Any, ClassVar, Self

import msgspec

from rules.core import words
from rules.core.display import Note
from rules.core.errors import BadData, Refused
from rules.core.offers import Field, Offer, Option
from rules.core.records import HouseRule
from rules.core.values import plain, replace
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.engine.ruleset import Ruleset
from rules.kit.house_rules import books, fields, marks, variants
from rules.kit.house_rules.base import Hint, Hints, Price, book_of, house_of

MOST_RULES = 300
DEAREST = 100_000
GANGS_KEEP_THEIRS = "Whatever a gang has already keeps its price and its value."
LISTS_KEEP_THEIRS = "A unit keeps its cost until it is changed or starts a new round. Its player is told."


class HouseCommand(Command, frozen=True):
    place = "house"
    who = "organizer"


class Edit(HouseCommand, frozen=True, omit_defaults=True):
    """Defaults are left out, so that a stored rule reads the same after its command gains a field."""

    def tidied(self, ruleset: Ruleset) -> Self:
        """As it is stored, or a refusal."""
        raise NotImplementedError

    def amend(self, ruleset: Ruleset, book: Any) -> Any:
        """`book`, with this change."""
        raise NotImplementedError

    def keep(self, book: Any) -> Any:
        """`book`, with whatever has to outlast this rule's withdrawal."""
        return book

    def note(self, ruleset: Ruleset) -> Note:
        """What it does, in a ruleset that has it."""
        raise NotImplementedError

    def replaces(self, earlier: "Edit") -> bool:
        return False

    def require_unused(self, game: Game) -> None:
        """Refuse to be withdrawn, if that would take something from a gang."""

    def tried(self, ruleset: Ruleset) -> Ruleset:
        """The ruleset with this rule too."""
        rules = variants.rules_of(ruleset)
        if len(rules) >= MOST_RULES:
            raise Refused(f"A campaign can have {MOST_RULES} house rules, counting those withdrawn.")
        try:
            return variants.amended(ruleset, [HouseRule(len(rules) + 1, plain(self.tidied(ruleset)))])
        except BadData as error:
            raise Refused(str(error)) from None

    def check(self, game: Game, seat: int) -> None:
        self.tried(game.ruleset)

    def apply(self, game: Game, seat: int) -> None:
        enact(game, self)


def enact(game: Game, edit: Edit) -> None:
    ruleset = edit.tried(game.ruleset)
    *earlier, made = variants.rules_of(ruleset)
    edit = variants.edit_of(ruleset, made)
    kept = (
        replace(rule, withdrawn=True) if edit.replaces(variants.edit_of(ruleset, rule)) else rule
        for rule in earlier
    )
    vars(ruleset)["house_rules"] = (*kept, made)  # it overwrites all that they did, so the book is right
    adopt(game, ruleset)
    note = edit.note(ruleset)
    game.say(f"House rule. {note.name}. {note.text}".strip())


def adopt(game: Game, ruleset: Ruleset) -> None:
    game.put(replace(game.state, house_rules=variants.rules_of(ruleset)))
    game.ruleset = ruleset


class SetHousePrice(Edit, frozen=True):
    """`item` is one of the offer's options. What gangs have bought keeps its price and its value."""

    label = "Change a price"

    item: str
    price: int | str

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        ruleset = game.ruleset
        if prices := house_of(ruleset).prices(book_of(ruleset)):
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

    def find(self, ruleset: Ruleset, book: Any) -> Price | None:
        return next((each for each in house_of(ruleset).prices(book) if each.key == self.item), None)

    def tidied(self, ruleset: Ruleset) -> Self:
        if (listed := self.find(ruleset, book_of(ruleset))) is None:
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

    def amend(self, ruleset: Ruleset, book: Any) -> Any:
        if (listed := self.find(ruleset, book)) is None:
            return book  # a later edition of the data has dropped it
        amount = (listed.currency or ruleset.currency()).read(str(self.price))
        return books.put(book, listed.path, house_of(ruleset).as_written(amount))

    def replaces(self, earlier: Edit) -> bool:
        return isinstance(earlier, SetHousePrice) and earlier.item == self.item

    def note(self, ruleset: Ruleset) -> Note:
        if (now := self.find(ruleset, book_of(ruleset))) is None:
            return Note("A price for something that the game no longer has")
        was = self.find(ruleset, book_of(variants.printed(ruleset)))
        return Note(
            f"{now.heading}: {now.name} costs {_shown(ruleset, now)}",
            f"The book has {_shown(ruleset, was)}." if was else "",
        )


def _shown(ruleset: Ruleset, price: Price) -> str:
    return (price.currency or ruleset.currency()).show(price.amount)


class Addition(Edit, frozen=True, kw_only=True):
    """A new entry. Its form comes from its fields and `hints`. It never changes, since gangs own it."""

    noun: ClassVar[str]
    explanation: ClassVar[str] = ""

    name: str

    @classmethod
    def hints(cls, book: Any) -> Hints:
        return {}

    @classmethod
    def all_hints(cls, ruleset: Ruleset) -> Hints:
        usual = {"name": Hint("Name", longest=40), "text": Hint("Rules", longest=300)}
        return {**usual, **cls.hints(book_of(ruleset))}

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        asked = fields.controls(cls, cls.all_hints(game.ruleset))
        yield cls.offer(
            detail=cls.explanation, fields=tuple(each for each in asked if isinstance(each, Field))
        )

    @property
    def id(self) -> str:
        """From all that it says, so it is the same in any campaign, and a changed one is another entry."""
        slug = "-".join(re.findall(r"[a-z0-9]+", self.name.lower()))
        return f"house-{slug}-{zlib.crc32(msgspec.json.encode(self, order='sorted')):08x}".replace("--", "-")

    @property
    def title(self) -> str:
        return marks.marked(self.name)

    def add(self, book: Any, *, withdrawn: bool) -> Any:
        raise NotImplementedError

    def amend(self, ruleset: Ruleset, book: Any) -> Any:
        return self.add(book, withdrawn=False)

    def keep(self, book: Any) -> Any:
        return self.add(book, withdrawn=True)

    def tidied(self, ruleset: Ruleset) -> Self:
        tidy = fields.cleaned(self, self.all_hints(ruleset))
        for _, other in in_force(ruleset):
            if other == tidy:
                raise Refused(f"{tidy.name} has been added already.", field="name", code="unchanged")
            if isinstance(other, type(self)) and other.name.casefold() == tidy.name.casefold():
                raise Refused(f"There is another {other.name}. Withdraw that one first.", field="name")
        return tidy

    def note(self, ruleset: Ruleset) -> Note:
        details = fields.in_words(self, self.all_hints(ruleset), skip=("name",))
        return Note(f"New {self.noun}: {self.name}", " · ".join(details))


def in_force(ruleset: Ruleset) -> list[tuple[HouseRule, Edit]]:
    return [
        (rule, variants.edit_of(ruleset, rule)) for rule in variants.rules_of(ruleset) if not rule.withdrawn
    ]


def notes(ruleset: Ruleset) -> list[Note]:
    return [edit.note(ruleset) for _, edit in in_force(ruleset)]


class WithdrawHouseRule(HouseCommand, frozen=True):
    """What it added is no longer offered, and gangs keep what they have."""

    label = "Withdraw"

    rule: int

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for rule, edit in in_force(game.ruleset):
            yield cls.offer(fixed={"rule": rule.key}, detail=edit.note(game.ruleset).name)

    def without(self, game: Game) -> tuple[Edit, Ruleset]:
        ruleset, edits = game.ruleset, {rule.key: edit for rule, edit in in_force(game.ruleset)}
        if (edit := edits.pop(self.rule, None)) is None:
            raise Refused("That house rule is not in force.", field="rule", code="stale")
        if isinstance(edit, Addition):
            resting = [each for each in edits.values() if edit.id in msgspec.json.encode(each).decode()]
            if needs := words.listing(f"“{each.note(ruleset).name}”" for each in resting) * bool(resting):
                raise Refused(f"{edit.name} is needed by {needs}. Withdraw that first.", field="rule")
        edit.require_unused(game)
        rules = game.state.house_rules
        rest = tuple(replace(rule, withdrawn=True) if rule.key == self.rule else rule for rule in rules)
        try:
            return edit, variants.variant(ruleset, rest)
        except BadData as error:
            raise Refused(f"The other house rules need this one. {error}", field="rule") from None

    def check(self, game: Game, seat: int) -> None:
        self.without(game)

    def apply(self, game: Game, seat: int) -> None:
        edit, ruleset = self.without(game)
        game.say(f"House rule withdrawn. {edit.note(game.ruleset).name}.")
        adopt(game, ruleset)
