"""Starting the next campaign from Out Points, with its order of choosing."""

from collections.abc import Iterator

from rules.core import words
from rules.core.errors import Refused
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.games.underhive.book.currencies import ONE
from rules.games.underhive.game import Game
from rules.games.underhive.records import Seat
from rules.kit.seasons import Heir


def heirs(game: Game) -> list[Heir]:
    floor, by_seat = game.number("out-points-floor"), {gang.seat: gang for gang in game.gangs()}
    ranked = []
    for seat in (place.key for place in game.scan(Seat) if place.presence != "left"):
        if (gang := by_seat.get(seat)) and gang.out:
            points = sum(line.points for line in gang.scores)
            raised = f", raised to {floor}" if points < floor else ""
            heir = Heir(seat, max(points, floor), words.count(points, "Out Point") + raised)
            ranked.append(((points, False, gang.out), heir))
        else:
            ranked.append(((floor, True, seat), Heir(seat, floor, "Did not bid out")))
    return [heir for _, heir in sorted(ranked, key=lambda each: each[0])]


def inheritance(game: Game, seat: int) -> int | None:
    """A seat's starting points if this campaign follows another. A newcomer has the floor."""
    if (own := game.seat(seat).starting_points) is not None:
        return own
    is_sequel = any(other.starting_points is not None for other in game.scan(Seat))
    return game.number("out-points-floor") * ONE if is_sequel else None


def still_to_choose(game: Game) -> Iterator[Seat]:
    """In order. Nobody waits for a player who is away."""
    waiting = (seat for seat in game.scan(Seat) if seat.pick and seat.presence == "present")
    return iter(sorted(waiting, key=lambda seat: seat.pick))


def ahead_of(game: Game, seat: int) -> int:
    """How many players choose first. One with no place in the order comes after them all."""
    own = game.seat(seat).pick
    return sum(not own or other.pick < own for other in still_to_choose(game))


def require_turn_to_choose(game: Game, seat: int) -> None:
    if ahead := ahead_of(game, seat):
        raise Refused(f"The fewest Out Points choose first: {words.count(ahead, 'player')} to go before you.")


def forfeit_pick(game: Game, seat: int) -> None:
    game.put(replace(game.seat(seat), pick=0))
    game.say("A player loses their place in the order of choosing, and chooses last.", seat)


class CarryOver(Command, frozen=True):
    """`heirs` are in their order of choosing."""

    label = "Carry over Out Points"
    who = "system"
    undoable = False

    heirs: tuple[Heir, ...]

    def apply(self, game: Game, seat: int) -> None:
        for pick, heir in enumerate(self.heirs, 1):
            game.put(replace(game.seat(heir.seat), starting_points=heir.points * ONE, pick=pick))
            game.say(f"Choice number {pick} starts with {heir.points} points ({heir.why}).", heir.seat)
