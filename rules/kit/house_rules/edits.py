"""A house rule is a command that the state remembers, and replays over the printed book."""

import dataclasses
from contextlib import suppress
from functools import lru_cache
from typing import Generic, Self, cast

import msgspec

from rules.core.display import Note
from rules.core.errors import BadData, Refused
from rules.core.records import HouseRule
from rules.core.values import plain, replace
from rules.engine.game import AnyGame, BookT, Game
from rules.engine.inputs import Command
from rules.engine.ruleset import Ruleset
from rules.kit.house_rules import variants
from rules.kit.house_rules.base import House
from rules.kit.house_rules.variants import Variant

MOST_RULES = 300
_MISFITS = (BadData, Refused, LookupError)


class HouseCommand(Command, frozen=True):
    place = "house"
    who = "organizer"


class Edit(HouseCommand, Generic[BookT], frozen=True, omit_defaults=True):
    """Defaults are left out, so that a stored rule reads the same after its command gains a field."""

    def tidied(self, ruleset: Ruleset[BookT]) -> Self:
        """As it is stored, or a refusal."""
        raise NotImplementedError

    def amend(self, ruleset: Ruleset[BookT], book: BookT) -> BookT:
        """`book`, with this change."""
        raise NotImplementedError

    def keep(self, book: BookT) -> BookT:
        """`book`, with whatever has to outlast this rule's withdrawal."""
        return book

    def note(self, ruleset: Ruleset[BookT]) -> Note:
        """What it does, in a ruleset that has it."""
        raise NotImplementedError

    @property
    def subject(self) -> str:
        """What it is about, in words that need no book."""
        raise NotImplementedError

    def replaces(self, earlier: "Edit") -> bool:
        return False

    def require_unused(self, game: AnyGame) -> None:
        """Refuse to be withdrawn, if that would take something from a gang."""

    def tried(self, ruleset: Ruleset[BookT]) -> Ruleset[BookT]:
        """The ruleset with this rule too, in place of any that it overwrites."""
        printed, rules, lapsed = variants.of(ruleset)
        if len(rules) >= MOST_RULES:
            raise Refused(f"A campaign can have {MOST_RULES} house rules, counting those withdrawn.")
        edit = self.tidied(ruleset)
        try:
            book = edit.amend(ruleset, ruleset.book)
            ruleset.part(House).check(book)
        except BadData as error:
            raise Refused(str(error)) from None
        kept = (
            replace(each, withdrawn=True) if edit.replaces(edit_of(ruleset, each)) else each for each in rules
        )
        return _made(book, Variant(printed, (*kept, HouseRule(len(rules) + 1, plain(edit))), lapsed))

    def check(self, game: Game, seat: int) -> None:
        self.tried(game.ruleset)

    def apply(self, game: Game, seat: int) -> None:
        adopt(game, ruleset := self.tried(game.ruleset))
        note = note_on(ruleset, variants.rules_of(ruleset)[-1])
        game.say(f"House rule. {note.name}. {note.text}".strip())


def adopt(game: Game, ruleset: Ruleset) -> None:
    game.put(replace(game.state, house_rules=variants.rules_of(ruleset)))
    game.ruleset = ruleset


def edit_of(ruleset: Ruleset[BookT], rule: HouseRule) -> Edit[BookT]:
    return cast(Edit[BookT], msgspec.convert(rule.edit, ruleset.commands[rule.edit["command"]]))


def in_force(ruleset: Ruleset) -> list[tuple[HouseRule, Edit]]:
    return [(rule, edit_of(ruleset, rule)) for rule in variants.rules_of(ruleset) if not rule.withdrawn]


def note_on(ruleset: Ruleset, rule: HouseRule) -> Note:
    edit = edit_of(ruleset, rule)
    if why := variants.of(ruleset).lapsed.get(rule.key):
        return Note(f"Set aside: {edit.subject}", f"{why} Withdraw it, and make it again.")
    return edit.note(ruleset)


def notes(ruleset: Ruleset) -> list[Note]:
    return [note_on(ruleset, rule) for rule, _ in in_force(ruleset)]


def variant(ruleset: Ruleset[BookT], rules: tuple[HouseRule, ...]) -> Ruleset[BookT]:
    printed = variants.printed(ruleset)
    return _replayed(printed, msgspec.json.encode(rules, order="sorted")) if rules else printed


@lru_cache(maxsize=128)
def _replayed(printed: Ruleset, encoded: bytes) -> Ruleset:
    rules = msgspec.json.decode(encoded, type=tuple[HouseRule, ...])
    try:  # checking a whole book after each rule is too slow for when all is well
        book = printed.book
        for rule in rules:
            edit = edit_of(printed, rule)
            book = edit.keep(book) if rule.withdrawn else edit.amend(printed, book)
        printed.part(House).check(book)
    except _MISFITS:
        return _without_misfits(printed, rules)
    return _made(book, Variant(printed, rules, {}))


def _without_misfits(printed: Ruleset, rules: tuple[HouseRule, ...]) -> Ruleset:
    """The book may have changed since the rules were made. One that no longer fits counts as withdrawn."""
    book, lapsed = printed.book, {}
    for rule in rules:
        edit = edit_of(printed, rule)
        if not rule.withdrawn:
            try:
                printed.part(House).check(amended := edit.amend(printed, book))
                book = amended
                continue
            except _MISFITS as error:
                missing = isinstance(error, LookupError)
                lapsed[rule.key] = f"The game has no “{error.args[0]}”." if missing else str(error)
        with suppress(*_MISFITS):
            book = edit.keep(book)
    return _made(book, Variant(printed, rules, lapsed))


def _made(book: object, variant: Variant) -> Ruleset:
    return dataclasses.replace(variant.printed, book=book, parts=(*variant.printed.parts, variant))
