"""The ruleset and the records, with a league's types."""

from typing import TYPE_CHECKING, TypeVar, cast

from rules.core.records import Fighter
from rules.engine.game import Game
from rules.kit.league.records import BATTLES, PAIRING, Gang, Seat, State

if TYPE_CHECKING:
    from rules.kit.league.base import League

F = TypeVar("F", bound=Fighter)


def league_of(game: Game) -> "League":
    return cast("League", game.ruleset)


def state_of(game: Game) -> State:
    return cast(State, game.state)


def seat_of(game: Game, seat: int) -> Seat:
    return cast(Seat, game.seat(seat))


def gang_of(game: Game, seat: int) -> Gang:
    return cast(Gang, game.gang(seat))


def points_limit(game: Game) -> int:
    return int(game.setting("points-limit"))


def coming_round(game: Game) -> int:
    """The round that a list being written now is for."""
    return game.turn + 1 if game.state.phase in (PAIRING, BATTLES) else max(game.turn, 1)


def lines(game: Game, seat: int, gang: int, kind: type[F]) -> list[F]:
    """The lines of one of a seat's lists, present or past."""
    return game.of_with(kind, seat, "gang", gang)
