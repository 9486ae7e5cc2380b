"""The one interface behind which each game stands: its book, and a list of what it has."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, reduce
from random import Random
from types import ModuleType
from typing import Any, Generic, Literal, TypeVar, cast

import msgspec

from rules.core.appearances import Appearance
from rules.core.charts import Chart, Row
from rules.core.currency import Currency
from rules.core.data import Ruling, Switch
from rules.core.display import Board, Chapter, Column, Likeness, Note, Phase, Portrait, Sheet, Standing, Task
from rules.core.offers import Offer
from rules.core.records import COMMON, Queue, Record, State
from rules.engine.game import AnyGame, BookT
from rules.engine.inputs import Command, Step

T = TypeVar("T")
Feature = Literal["map", "territories", "strongholds", "trade-center", "league", "market"]
Inputs = tuple[ModuleType | type[Command] | type[Step], ...]  # a module stands for all that it defines
OfGame = Callable[[AnyGame], T]
OfSeat = Callable[[AnyGame, int], T]
Bot = Callable[[AnyGame, int, Random], Command | None]

WORDS = {"gang": "gang", "fighter": "fighter", "turn": "turn", "battle": "battle"}


def nothing(*_: object) -> None:
    return None


def no_items(*_: object) -> Iterator[Any]:
    return iter(())


def portrait_from_sheet(game: AnyGame, seat: int, gone: Collection[int]) -> Portrait:
    sheet = game.ruleset.sheet(game, seat)
    cards = (*sheet.cards, *(card for card in sheet.former if card.key in gone))
    return Portrait(sheet.figures, tuple(map(Likeness.of, cards)))


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Ruleset(Generic[BookT]):
    id: str
    name: str
    summary: str
    credit: str  # the book's title and author
    words: Mapping[str, str] = field(default_factory=WORDS.copy)
    currencies: tuple[Currency, ...]  # the first is the one that prices are in

    # What it has
    features: frozenset[Feature] = frozenset()
    records: tuple[type[Record], ...] = ()  # those that it extends or adds
    inputs: Inputs  # its commands, in the order in which pages offer them, and its steps
    parts: tuple[object, ...] = ()  # such as its tracker or its town, each found by its type

    # The book
    book: BookT
    rulings: Mapping[str, Ruling]
    charts_in: Callable[[BookT], Iterable[Chart[Row]]] = no_items
    catalogue_of: Callable[[BookT], dict[str, Any]]  # the `factions`, `tables` and `prices` of its JSON
    chapters_of: Callable[[BookT], tuple[Chapter, ...]]  # the reference pages, which hold every chart

    # The turn
    task: OfSeat[Task | None]  # what a seat has to do once its prompts and battles are dealt with
    organizers_tasks: OfGame[Iterator[str]] = no_items  # other than to settle a dispute
    phases: OfSeat[tuple[Phase, ...]]  # and how far a seat has got; with seat 0, the whole campaign
    due: OfGame[bool]  # whether all are ready to `advance`: asked after every input, so it should read little
    advance: OfGame[None]  # to the next phase or turn
    hurry: OfSeat[None]  # do a seat's task for it, in the way that changes least
    hurrying: str = "Passes for {}."  # what `hurry` does, for so many players
    withdraw: OfSeat[None] = nothing  # give up whatever a gang holds, as it leaves
    leavers_forfeit: bool = False  # their unplayed battles, which are otherwise called off

    # A battle, as its own kind of record
    battle_ended: Callable[[AnyGame, Any], None] = nothing  # settled, forfeited, called off or postponed
    spoils: Callable[[AnyGame, Any, Collection[int]], Iterator[str]] = no_items  # for these winners, in words

    # What pages show
    sheet: OfSeat[Sheet]
    portrait: Callable[[AnyGame, int, Collection[int]], Portrait] = (
        portrait_from_sheet  # with some who are gone
    )
    reminders: OfSeat[Iterator[Note]] = no_items  # shown under a player's task
    holdings: OfSeat[Mapping[str, str]] = lambda game, seat: {}  # each base's or territory's name, by its key
    standing_columns: tuple[Column, ...]
    standings: OfGame[list[Standing]]  # unranked: they are ranked by their figures, first column first
    board: OfGame[Board | None] = nothing
    feats: Mapping[str, str] = field(default_factory=dict)  # the fields that rank fighters, weightiest first
    kills_field: str = "kills"  # the one of those that counts victims

    # Careers
    appearances: Callable[[AnyGame, Any], Iterable[Appearance]] = no_items  # in a settled battle
    successors: OfSeat[Mapping[int, int]] = lambda game, seat: {}  # by key, each copied fighter's latest copy
    capture_told: str = ""  # the log's line for a {fighter} and a {captor}; stored logs are searched for it

    # Simulation
    bot: Bot  # a sensible command for a seat with no prompt open; with seat 0, for the organizer
    bot_aside: Bot = nothing  # one that it gives before it answers its open prompt
    violations: OfGame[Iterator[str]] = no_items  # anything in the state that should be impossible

    def as_played(self, state: State) -> Ruleset[BookT]:
        """As one campaign has it."""
        return self

    def finished(self, game: AnyGame, seat: int, offer: Offer) -> Offer:
        """An offer, with anything that the ruleset adds to all of them."""
        return offer

    def has(self, kind: type) -> bool:
        return kind in self._parts

    def part(self, kind: type[T]) -> T:
        return cast(T, self._parts[kind])

    @cached_property
    def _parts(self) -> dict[type, object]:
        return {kind: part for part in self.parts for kind in type(part).__mro__}

    @cached_property
    def charts(self) -> dict[str, Chart[Row]]:
        return {chart.id: chart for chart in self.charts_in(self.book)}

    def reference(self) -> tuple[Chapter, ...]:
        return self.chapters_of(self.book)

    @cached_property
    def switches(self) -> dict[str, Switch]:
        return {switch.id: switch for ruling in self.rulings.values() for switch in ruling.switches}

    @cached_property
    def commands(self) -> dict[str, type[Command]]:
        return {command.tag(): command for command in _listed(self.inputs, Command) if command.label}

    @cached_property
    def kinds(self) -> dict[str, type[Record]]:
        return {kind.kind: kind for kind in (*COMMON, _queue_of(self.inputs), *self.records)}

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
            **self.catalogue_of(self.book),
            "charts": self.charts,
            "rulings": list(self.rulings.values()),
        }


def _listed(inputs: Inputs, base: type[T]) -> Iterator[type[T]]:
    for entry in inputs:
        if isinstance(entry, ModuleType):
            classes = [each for each in vars(entry).values() if isinstance(each, type)]
            yield from (
                each for each in classes if each.__module__ == entry.__name__ and issubclass(each, base)
            )
        elif issubclass(entry, base):
            yield entry


@cache  # so that queues read under one edition of a book equal those made under another
def _queue_of(inputs: Inputs) -> type[Queue]:
    steps = reduce(operator.or_, _listed(inputs, Step))
    return msgspec.defstruct("Queue", [("steps", tuple[steps, ...], ())], bases=(Queue,), kw_only=True)  # type: ignore[valid-type,return-value]
