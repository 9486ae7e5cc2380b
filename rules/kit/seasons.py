"""One season leading on to the next, in every game."""

from collections.abc import Callable
from typing import NamedTuple

from rules.core import words
from rules.core.errors import Refused
from rules.core.records import ENDED, Seat
from rules.core.values import Value, replace
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.engine.ruleset import OfGame


class Heir(Value, frozen=True):
    """A player who goes on to the next season, with any points that the book has them start it on."""

    seat: int
    points: int = 0
    why: str = ""


class Inheritance(NamedTuple):
    """The part of a game whose book says what the next campaign starts with."""

    heirs: OfGame[list[Heir]]  # in their order of choosing
    hand_over: Callable[[tuple[Heir, ...]], Command]  # their points, in the new campaign


def heirs(game: Game) -> list[Heir]:
    if game.ruleset.has(Inheritance):
        return game.ruleset.part(Inheritance).heirs(game)
    return [Heir(seat.key) for seat in game.scan(Seat) if seat.presence != "left"]


class HandOn(Command, frozen=True):
    """Given in the finished season, so that it has one successor, and its ending cannot be undone."""

    label = "Start the next season"
    who = "system"
    undoable = False
    after_the_end = True

    name: str

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if game.state.phase != ENDED:
            raise Refused("This campaign has to end first.")
        if started := game.state.sequel:
            raise Refused(f"The next season, {started}, has been started already.", code="stale")

    def apply(self, game: Game, seat: int) -> None:
        state = game.put(replace(game.state, sequel=words.typed(self.name, "name")))
        game.say(f"The next season is started: {state.sequel}.")
