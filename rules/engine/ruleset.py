"""The one interface behind which each game stands."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property, reduce
from importlib import import_module
from importlib.util import find_spec
from random import Random
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar

import msgspec

from rules.core.charts import Chart, Row
from rules.core.currency import Currency
from rules.core.data import Ruling, Switch
from rules.core.display import Board, Chapter, Column, Likeness, Note, Phase, Portrait, Sheet, Standing, Task
from rules.core.records import COMMON, Battle, Queue, Record
from rules.engine.inputs import Command, Step

if TYPE_CHECKING:
    from rules.engine.game import Game

T = TypeVar("T")
Feature = Literal["map", "territories", "strongholds", "trade-center", "league"]

COMMON_MODULES = (
    *("answers", "seats", "turns", "settings", "ending", "roster"),
    *("battles", "unplayed", "results", "debrief", "corrections"),
)
# A ruleset has the commands and steps that these modules define, or list in `__all__`, without naming them.
OPTIONAL_PARTS = ("tabletop.commands", "rostering", "house_rules", "takeover")


class Ruleset(ABC):
    id: ClassVar[str]
    name: ClassVar[str]
    summary: ClassVar[str]
    credit: ClassVar[str]  # the book's title and author
    features: ClassVar[frozenset[Feature]]
    currencies: ClassVar[tuple[Currency, ...]]  # the first is the one that prices are in
    standing_columns: ClassVar[tuple[Column, ...]]
    words: ClassVar[Mapping[str, str]] = {
        "gang": "gang",
        "fighter": "fighter",
        "turn": "turn",
        "battle": "battle",
    }
    hurrying: ClassVar[str] = "Passes for {}."  # what `hurry` does, for so many players
    leavers_forfeit: ClassVar[bool] = False  # their unplayed battles, which are otherwise called off
    records: ClassVar[tuple[type[Record], ...]] = ()  # those that it extends or adds
    modules: ClassVar[tuple[str, ...]]  # with its commands and steps: in its package, or named in full
    placed: ClassVar[Mapping[str, str]] = {}  # the parts that are in subpackages

    # The book

    @property
    @abstractmethod
    def rulings(self) -> Mapping[str, Ruling]: ...

    @property
    @abstractmethod
    def charts(self) -> Mapping[str, Chart[Row]]: ...

    @abstractmethod
    def catalogue(self) -> dict[str, Any]:
        """The `factions`, `tables` and `prices` of the ruleset's JSON."""

    @abstractmethod
    def reference(self) -> tuple[Chapter, ...]:
        """The reference pages, which between them hold every chart."""

    # The turn

    @abstractmethod
    def task(self, game: Game, seat: int) -> Task | None:
        """What a seat has to do once its prompts and battles are dealt with."""

    def organizers_tasks(self, game: Game) -> Iterator[str]:
        """What the turn is waiting for an organizer to do, other than settle a dispute."""
        return iter(())

    @abstractmethod
    def phases(self, game: Game, seat: int) -> tuple[Phase, ...]:
        """The turn's phases and how far a seat has got; with seat 0, the campaign as a whole."""

    @abstractmethod
    def due(self, game: Game) -> bool:
        """Whether everyone is ready for `advance`. Asked after every input, so it should read little."""

    @abstractmethod
    def advance(self, game: Game) -> None:
        """Go on to the next phase or turn."""

    @abstractmethod
    def hurry(self, game: Game, seat: int) -> None:
        """Do a seat's task for it, in the way that changes least."""

    @abstractmethod
    def withdraw(self, game: Game, seat: int) -> None:
        """Give up whatever a gang holds, as it leaves the campaign."""

    @abstractmethod
    def battle_ended(self, game: Game, battle: Battle) -> None:
        """Follow up a battle that has been settled, forfeited, called off or postponed."""

    def spoils(self, game: Game, battle: Battle, winners: Collection[int]) -> Iterator[str]:
        """What these winners get besides the win, each as a sentence, for whoever decides the result."""
        return iter(())

    # What pages show

    def holdings(self, game: Game, seat: int) -> Mapping[str, str]:
        """The bases or territories that a gang holds, each by its key, with its name in a sentence."""
        return {}

    @abstractmethod
    def sheet(self, game: Game, seat: int) -> Sheet: ...

    def portrait(self, game: Game, seat: int, gone: Collection[int] = ()) -> Portrait:
        """The living, and any of `gone`, for an aftermath's summary. Override it only for speed."""
        sheet = self.sheet(game, seat)
        cards = (*sheet.cards, *(card for card in sheet.former if card.key in gone))
        return Portrait(sheet.figures, tuple(map(Likeness.of, cards)))

    def reminders(self, game: Game, seat: int) -> Iterator[Note]:
        """What a player should keep in mind, shown under their task."""
        return iter(())

    @abstractmethod
    def standings(self, game: Game) -> list[Standing]:
        """One for each gang, unranked. They are ranked by their figures, first column first."""

    def board(self, game: Game) -> Board | None:
        return None

    # Simulation

    @abstractmethod
    def bot(self, game: Game, seat: int, chance: Random) -> Command | None:
        """A sensible command for a seat with no prompt open; with seat 0, for the organizer."""

    def bot_aside(self, game: Game, seat: int, chance: Random) -> Command | None:
        """A command that a bot gives before it answers its open prompt."""
        return None

    def violations(self, game: Game) -> Iterator[str]:
        """Anything in the state that this ruleset should have made impossible."""
        return iter(())

    # Worked out from the above

    @cached_property
    def switches(self) -> dict[str, Switch]:
        return {switch.id: switch for ruling in self.rulings.values() for switch in ruling.switches}

    @cached_property
    def commands(self) -> dict[str, type[Command]]:
        return {command.tag(): command for command in self._defined(Command) if command.label}

    @cached_property
    def kinds(self) -> dict[str, type[Record]]:
        steps = reduce(operator.or_, self._defined(Step))
        queue = msgspec.defstruct("Queue", [("steps", tuple[steps, ...], ())], bases=(Queue,), kw_only=True)  # type: ignore[valid-type]
        return {kind.kind: kind for kind in (*COMMON, queue, *self.records)}  # type: ignore[attr-defined,misc]

    def part(self, name: str) -> ModuleType | None:
        """A module of its package, such as `tabletop`, if it has one."""
        name = self.placed.get(name, name)
        path = f"{self._package}.{name}"
        parent = name.rpartition(".")[0]
        return (
            import_module(path)
            if (not parent or find_spec(f"{self._package}.{parent}")) and find_spec(path)
            else None
        )

    @property
    def _package(self) -> str:
        return f"rules.games.{self.id.replace('-', '_')}"

    def _defined(self, base: type[T]) -> Iterator[type[T]]:
        names = [f"rules.kit.{name}" for name in COMMON_MODULES]
        names += [name if name.startswith("rules.") else f"{self._package}.{name}" for name in self.modules]
        for module in filter(None, [*map(import_module, names), *map(self.part, OPTIONAL_PARTS)]):
            exported = getattr(module, "__all__", ())
            for name, found in vars(module).items():
                own = name in exported or getattr(found, "__module__", "") == module.__name__
                if own and isinstance(found, type) and issubclass(found, base):
                    yield found

    def currency(self, currency_id: str = "") -> Currency:
        return self._currencies[currency_id]

    @cached_property
    def _currencies(self) -> dict[str, Currency]:
        return {"": self.currencies[0], **{currency.id: currency for currency in self.currencies}}

    def describe(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "name": self.name,
            "credit": self.credit,
            "features": sorted(self.features),
            "currencies": self.currencies,
            **self.catalogue(),
            "charts": dict(self.charts),
            "rulings": list(self.rulings.values()),
        }
