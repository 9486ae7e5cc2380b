"""Adding an entry to a book."""

import re
import zlib
from collections.abc import Iterator
from typing import ClassVar, Self

import msgspec

from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Field, Offer
from rules.engine.game import BookT, Game
from rules.engine.ruleset import Ruleset
from rules.kit.house_rules import fields, marks
from rules.kit.house_rules.base import Hint, Hints
from rules.kit.house_rules.edits import Edit, in_force


class Addition(Edit[BookT], frozen=True, kw_only=True):
    """A new entry. Its form comes from its fields and `hints`. It never changes, since gangs own it."""

    noun: ClassVar[str]
    explanation: ClassVar[str] = ""

    name: str

    @classmethod
    def hints(cls, book: BookT) -> Hints:
        return {}

    @classmethod
    def all_hints(cls, ruleset: Ruleset) -> Hints:
        usual = {"name": Hint("Name", longest=40), "text": Hint("Rules", longest=300)}
        return {**usual, **cls.hints(ruleset.book)}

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

    @property
    def subject(self) -> str:
        return f"the {self.noun} {self.name}"

    def add(self, book: BookT, *, withdrawn: bool) -> BookT:
        raise NotImplementedError

    def amend(self, ruleset: Ruleset[BookT], book: BookT) -> BookT:
        return self.add(book, withdrawn=False)

    def keep(self, book: BookT) -> BookT:
        return self.add(book, withdrawn=True)

    def tidied(self, ruleset: Ruleset) -> Self:
        tidy = fields.cleaned(self, self.all_hints(ruleset))
        for other in (edit for _, edit in in_force(ruleset) if isinstance(edit, Addition)):
            if other == tidy:
                raise Refused(f"{tidy.name} has been added already.", field="name", code="unchanged")
            if type(other) is type(self) and other.name.casefold() == tidy.name.casefold():
                raise Refused(f"There is another {other.name}. Withdraw that one first.", field="name")
        return tidy

    def note(self, ruleset: Ruleset) -> Note:
        details = fields.in_words(self, self.all_hints(ruleset), skip=("name",))
        return Note(f"New {self.noun}: {self.name}", " · ".join(details))


class ScenarioAddition(Addition[BookT], frozen=True, kw_only=True):
    label = "Add a scenario"
    noun = "scenario"
    text_label: ClassVar[str] = "Set-up and victory"

    @classmethod
    def hints(cls, book: BookT) -> Hints:
        return {"text": Hint(cls.text_label, longest=1000)}
