"""Running a command, and listing the ones that can be given."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from rules.core.basis import based
from rules.core.errors import Refused
from rules.core.log import Line
from rules.core.offers import Offer, refusal
from rules.core.records import ENDED
from rules.engine import queues
from rules.engine.game import Game
from rules.engine.groups import Change
from rules.engine.inputs import Command


class Outcome(NamedTuple):
    changes: list[Change]
    lines: list[Line]
    reads: set[str]
    writes: set[str]
    revealed: bool
    binding: bool
    rows_reached: list[tuple[str, int]]


def run(game: Game, command: Command, seat: int = 0) -> Outcome:
    """Give a command. If it is refused, throw the game away: it may be half changed."""
    ready(game, type(command), seat)
    command.check(game, seat)
    command.apply(game, seat)
    queues.settle(game, everything=command.who != "player" or command.touches_every_prompt)
    if game.unsaid_rolls:
        game.say(command.label, seat)
    changes = game.changes()
    writes = {scope for change in changes for scope in change.scopes}
    reads = game.reads - writes
    return Outcome(changes, game.lines, reads, writes, game.revealed, game.binding, game.rows_reached)


def ready(game: Game, command: type[Command], seat: int) -> None:
    if command.who in ("player", "corrector") and (seat or command.needs_a_seat):
        game.seat(seat)
    if not command.after_the_end and game.state.phase == ENDED:
        raise Refused("The campaign has ended.")
    command.ready(game, seat)


def offers(
    game: Game, seat: int, *, organizer: bool, places: Collection[str] | None = None
) -> Iterator[Offer]:
    """Every command for these places, with its options or with the reason why it cannot be given."""
    allowed = {"player": bool(seat), "corrector": organizer and bool(seat), "organizer": organizer}
    for command in game.ruleset.commands.values():
        if command.place and allowed.get(command.who) and (places is None or command.place in places):
            if not organizer and (why := command.needs_an_organizer(game, seat)):
                yield command.offer(refusal=why)
            else:
                yield from offers_of(game, command, 0 if command.who == "organizer" else seat)


def offers_of(game: Game, command: type[Command], seat: int) -> Iterator[Offer]:
    if reason := refusal(ready, game, command, seat):
        yield command.offer(refusal=reason)
    else:
        yield from (based(game.ruleset.finished(game, seat, offer)) for offer in command.offers(game, seat))
