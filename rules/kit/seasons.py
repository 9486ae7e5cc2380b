"""One season leading on to the next, in every game."""

from collections.abc import Callable
from typing import NamedTuple

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.records import ENDED, Forebear, Seat
from rules.core.values import Value, replace
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.engine.ruleset import OfGame
from rules.kit.founding import FoundGang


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


def forebear(game: Game, seat: int) -> Forebear | None:
    gang = game.peek_gang(seat)
    return Forebear(gang.name, gang.faction, gang.heraldry) if gang else None


class RecallGangs(Command, frozen=True):
    """Given as a season is made. `forebears` go by the new seats."""

    label = "Recall the last season's gangs"
    who = "system"
    undoable = False

    forebears: dict[int, Forebear]

    def apply(self, game: Game, seat: int) -> None:
        for key, gang in self.forebears.items():
            game.put(replace(game.seat(key), forebear=gang))
        game.say(
            f"Back from the last season: {words.listing(each.name for each in self.forebears.values())}."
        )


def as_last_season(game: Game, seat: int, offer: Offer) -> Offer:
    """The founding form starts on the name and the faction of the seat's forebear."""
    if offer.command != FoundGang.tag() or not (gang := game.seat(seat).forebear):
        return offer
    last = {("name", "text"): gang.name, ("faction", "choice"): gang.faction}
    fields = (replace(each, value=last.get((each.name, each.kind), each.value)) for each in offer.fields)
    return replace(offer, fields=tuple(fields))
