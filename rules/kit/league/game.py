"""A game with a league's records, and what each game has to add to a league."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import Any, TypeAlias, TypeVar

from rules.core import data
from rules.core.data import Ruling
from rules.core.display import Card
from rules.core.offers import Field
from rules.core.records import Battle, Fighter, Teams
from rules.engine import game as engine
from rules.engine.game import AnyGame
from rules.engine.inputs import Command
from rules.engine.ruleset import Bot, OfGame, OfSeat, nothing
from rules.kit import schedule
from rules.kit.league.records import BATTLES, PAIRING, Gang, Seat, State

F = TypeVar("F", bound=Fighter)
Game: TypeAlias = engine.Game[Any, State, Seat, Gang]


@dataclass(frozen=True, kw_only=True)
class League:
    """A part of every league's ruleset. Lines and battles are passed as the game's own kinds of record."""

    faction_field: OfGame[Field]
    faction: Callable[[AnyGame, str], str]  # as it is stored, or a refusal
    new_gang: Mapping[str, Any] = field(default_factory=dict)  # the fields that a first list starts with
    terms: Callable[[AnyGame, int], str]  # what a list for this round has to be written for, as a sentence
    problems: OfSeat[list[str]]  # the rules that a seat's list breaks
    card: Callable[[AnyGame, Any], Card]  # for a line
    locked: OfSeat[None] = nothing  # follow up a list's being locked for the round
    redrafted: Callable[[AnyGame, Any], Fighter] = lambda game, line: line  # as it starts the next round
    camp: OfSeat[str] = lambda game, seat: ""  # players of one camp are paired only if nothing else will do
    set_battle: Callable[[AnyGame, Teams], Battle]  # between two teams, whose lists are locked
    bot_list: Bot  # the next step toward a list that is handed in, from no gang at all
    bot_battle: Callable[[AnyGame, Any, int, Random], Command | None]  # and toward a made-up report


def league_of(game: engine.Game) -> League:
    return game.ruleset.part(League)


@cache
def league_rulings() -> tuple[Ruling, ...]:
    return *data.load("league/rulings", tuple[Ruling, ...]), *schedule.rulings("schedule", "ranking")


def points_limit(game: engine.Game) -> int:
    return game.number("points-limit")


def coming_round(game: engine.Game) -> int:
    """The round that a list being written now is for."""
    return game.turn + 1 if game.state.phase in (PAIRING, BATTLES) else max(game.turn, 1)


def lines(game: Game, seat: int, gang: int, kind: type[F]) -> list[F]:
    """The lines of one of a seat's lists, present or past."""
    return game.of_with(kind, seat, "gang", gang)
