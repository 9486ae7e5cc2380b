"""Open play has no turn to wait for. Its rounds only count club nights, and pace what must not be farmed."""

from collections.abc import Iterator
from random import Random

from rules.core.display import Phase, Task, strip
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.records import ENDED, MUSTER, PAPER, Queue, Seat
from rules.core.values import replace
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.kit import battles, matches, schedule
from rules.kit.matches import Matches

HOURS_A_ROUND = 12  # from its first result


def _players(game: Game) -> list[Seat]:
    gangs = ((seat, game.peek_gang(seat.key)) for seat in game.scan(Seat) if seat.presence != "left")
    return [seat for seat, gang in gangs if gang and gang.status != "retired"]


def is_under_way(game: Game) -> bool:
    return schedule.is_open(game) and game.state.phase not in (MUSTER, PAPER, ENDED)


def has_a_result(game: Game) -> bool:
    """Whether this is open play, and anybody has played in this round."""
    return schedule.is_open(game) and any(0 < seat.done_turn == game.turn for seat in game.scan(Seat))


def due(game: Game) -> bool:
    """Those who are away count too, or two friends could turn the rounds by themselves."""
    players = _players(game)
    return bool(players[1:]) and all(seat.done_turn == game.turn for seat in players) and not game.scan(Queue)


def next_round(game: Game) -> None:
    game.put(replace(game.state, turn=game.turn + 1, held=False))
    game.say(f"{game.ruleset.words['turn'].capitalize()} {game.turn} opens.", event="turn-opened")
    with game.glancing():  # or undoing any result of the evening would undo all play since
        game.ruleset.part(Matches).round_closed(game)


def task(game: Game, detail: str = "") -> Task:
    return Task("Play whoever is here", detail, holds_turn=False, optional=True)


def phases(game: Game, seat: int, after: str = "", *, in_it: bool = False) -> tuple[Phase, ...]:
    """A gang's own way through one battle. The campaign as a whole has one phase, for its deadlines.

    A gang is in the phase `after` the result while it has open questions, or is said to be `in_it`.
    """
    if not seat:
        return strip(("Open play",), 0)
    fighting = battles.unsettled(game, seat)
    afterwards = in_it or game.busy(game.seat(seat).scope)
    reached = 3 if afterwards else 1 + (fighting[0].status != "open") if fighting else 0
    names = ("Opponent", game.ruleset.words["battle"].capitalize(), "Result", *filter(None, [after]))
    return strip(names, reached)


class CloseRound(Command, frozen=True):
    """In open play. `round` is the one that the organizer saw, so that a second tap cannot close the next."""

    label = "Close the round"
    place = "campaign"
    who = "organizer"

    round: int | None = None

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if not is_under_way(game):
            raise Refused("Only a round of open play is closed by hand.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(
            detail=f"It closes by itself {HOURS_A_ROUND} hours after its first result. Its dice secret is "
            f"then published. Any {game.ruleset.words['battle']} that is under way goes on.",
            fixed={"round": game.turn},
        )

    def check(self, game: Game, seat: int) -> None:
        if self.round not in (None, game.turn):
            raise Refused("That round has closed already.", code="stale")

    def apply(self, game: Game, seat: int) -> None:
        next_round(game)


def organizers_bot(game: Game, chance: Random) -> CloseRound | None:
    """It stands in for the clock."""
    idle = not battles.unsettled(game) and not game.scan(Queue)
    stuck = idle and sum(not why for why in matches.hindrances(game).values()) < 2
    return CloseRound() if stuck or (has_a_result(game) and chance.random() < 0.05) else None
