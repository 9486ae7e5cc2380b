"""A club night in a game that everyone plays together: those who have come share one table."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.records import MUSTER, PAPER, Battle, Seat, Side, gang_scope
from rules.core.values import replace
from rules.engine.game import AnyGame, Game
from rules.engine.inputs import Command
from rules.engine.ruleset import OfGame
from rules.kit import battles, unplayed

TABLE = 1


@dataclass(frozen=True, kw_only=True)
class OneTable:
    """A part of any ruleset in which a turn is one battle, with every player on the same side."""

    next_name: OfGame[str]  # of the battle that is set, or else comes next; refuses if there is none
    open_turn: OfGame[None]  # the first too, and without its battle
    arrange: Callable[[AnyGame, Sequence[Side]], Battle]


@dataclass(frozen=True)
class Sitting:
    """What starting would do. The suggestion and the command both go by it."""

    name: str
    sides: tuple[Side, ...]
    left_out: tuple[int, ...]
    waiting: dict[int, str]  # those who are there and get no place, with why
    already: Battle | None  # the one that this turn has
    keeps_it: bool

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(side.seat for side in self.sides)

    @property
    def is_seated(self) -> bool:
        return bool(self.keeps_it and self.already and self.already.table)


def _is_ready(game: Game, seat: int) -> bool:
    gang = game.peek_gang(seat)
    return bool(gang and gang.status in ("ready", "active") and game.seat(seat).presence == "present")


def hindrance(game: Game, seat: int) -> str:
    """Why somebody who has come gets no place just now, or ""."""
    if not _is_ready(game, seat):
        return f"{game.name(seat)} is not ready yet, and has no place until it is."
    for battle in battles.current(game):
        if seat not in battle.seats and not unplayed.not_begun(game, battle):
            return f"{battle.name} has begun without {game.name(seat)}."
    return ""


def _require_time(game: Game, already: Battle | None) -> None:
    if game.state.phase == PAPER:
        raise Refused("The campaign is still being copied from paper.")
    if game.state.held:
        raise Refused("The campaign is on hold until an organizer says to go on.")
    if already and already.status != "open":
        raise Refused(f"The report of {already.name} has to be settled first.")


def sitting(game: Game, here: Collection[int]) -> Sitting:
    """It raises `Refused` if nothing can be started now."""
    name, already = game.ruleset.part(OneTable).next_name(game), next(iter(battles.current(game)), None)
    _require_time(game, already)
    waiting = {seat: why for seat in here if (why := hindrance(game, seat))}
    if already and not unplayed.not_begun(game, already):
        return Sitting(name, already.sides, (), waiting, already, keeps_it=True)
    if not (players := set(here) - waiting.keys()):
        raise Refused("It takes one player who is here and ready.")
    # Going on without them would cost them a game, for the sake of a roll.
    if busy := [game.name(seat) for seat in sorted(players) if game.busy(gang_scope(seat))]:
        raise Refused(f"Open questions have to be answered first, by {words.listing(busy)}.")
    stood_in = {side.seat for side in already.sides if side.stand_in} if already else set()
    sides = tuple(Side(seat, stand_in=seat not in players) for seat in sorted(players | stood_in))
    others = (seat.key for seat in game.scan(Seat) if seat.key not in players | stood_in)
    left_out = tuple(seat for seat in others if _is_ready(game, seat))
    return Sitting(name, sides, left_out, waiting, already, bool(already and already.sides == sides))


def consequences(game: Game, planned: Sitting) -> list[str]:
    """What an organizer should know before starting it."""
    told = []
    if game.state.phase == MUSTER:
        told.append("The campaign starts.")
    if planned.already and not planned.keeps_it:
        told.append(f"{planned.name} is set up afresh for those who are here.")
    if planned.left_out:
        told.append(_sit_out(game, planned))
    return told


def _sit_out(game: Game, planned: Sitting) -> str:
    names = words.listing(map(game.name, planned.left_out))
    return f"{names} {'sit' if planned.left_out[1:] else 'sits'} out {planned.name}, and nothing else."


class StartTogether(Command, frozen=True):
    """`here` has the seats of all who have come. The others miss this one battle.

    `after` is the key of the latest battle that the organizer knew of, so that a repeat cannot start another.
    """

    label = "Start tonight's game"
    place = "tonight"
    who = "organizer"

    here: tuple[int, ...] = ()
    after: int | None = None

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        """Its arguments come from who has checked in, which is no part of the game."""
        return iter(())

    def check(self, game: Game, seat: int) -> None:
        for present in self.here:
            game.seat(present)
        if self.after not in (None, battles.last_key(game)):
            raise Refused("The campaign has moved on since you looked.", code="stale")
        if (planned := sitting(game, self.here)).is_seated:
            raise Refused(f"{planned.name} is at table {TABLE} already.", code="stale")

    def apply(self, game: Game, seat: int) -> None:
        planned = sitting(game, self.here)
        game.put(replace(_battle_for(game, planned), table=TABLE))
        game.say(f"Table {TABLE} is for {words.listing(map(game.name, planned.seats))}.")
        # They are not marked as done, or the others could set off the next battle with them in it.
        if planned.left_out:
            game.say(_sit_out(game, planned))


def _battle_for(game: Game, planned: Sitting) -> Battle:
    rules = game.ruleset.part(OneTable)
    if planned.already and planned.keeps_it:
        return planned.already
    if planned.already:
        # A new battle, since a briefing goes by the number of players, and an open form by the old one's key.
        unplayed.call_off(game, planned.already, "it is set up afresh for those who are here")
    else:
        # As when a turn moves on by itself: it rests on every seat, and publishes the last one's dice secret.
        game.reads.update(place.scope for place in game.scan(Seat))
        game.revealed = True
        rules.open_turn(game)
    return rules.arrange(game, planned.sides)
