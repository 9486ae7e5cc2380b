"""The book and the records, with this ruleset's types."""

from typing import TYPE_CHECKING, cast

from rules.common import roster
from rules.engine.game import Game
from rules.engine.inputs import Step
from rules.wasteland.book import Book
from rules.wasteland.records import Fighter, Gang, Seat, State

if TYPE_CHECKING:
    from rules.wasteland.ruleset import Wasteland


def book_of(game: Game) -> Book:
    return cast("Wasteland", game.ruleset).book


def state_of(game: Game) -> State:
    return cast(State, game.state)


def seat_of(game: Game, seat: int) -> Seat:
    return cast(Seat, game.seat(seat))


def gang_of(game: Game, seat: int) -> Gang:
    return cast(Gang, game.gang(seat))


def number(game: Game, switch: str) -> int:
    return int(game.setting(switch))


def living(game: Game, seat: int) -> list[Fighter]:
    return roster.living(game, seat, Fighter)


def available(game: Game, seat: int) -> list[Fighter]:
    """The fighters that can be fielded."""
    return roster.active(game, seat, Fighter)


class FighterStep(Step, frozen=True):
    """A step about one fighter, dropped if the fighter is no longer with the gang."""

    seat: int
    fighter: int

    def subject(self, game: Game) -> Fighter:
        return roster.find(game, self.seat, self.fighter, Fighter)

    def moot(self, game: Game) -> bool:
        fighter = game.get(Fighter, self.fighter, self.seat)
        return fighter is None or fighter.status != "active"
