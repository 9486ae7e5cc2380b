"""The one stored step, which runs any effect by its path in the file."""

from itertools import takewhile
from typing import Any

from rules.core.errors import Refused
from rules.core.prompts import Prompt, Reply
from rules.core.records import Queue, gang_scope
from rules.core.values import replace
from rules.engine.inputs import Step, Steps
from rules.game_files.band import member_at
from rules.game_files.book import Game
from rules.game_files.format.document import AFTER_LOSS
from rules.game_files.procedures import by_hand, changes, choices, flow, pools, rolls
from rules.game_files.procedures.cursor import Cursor, Frame, Handler, Handlers
from rules.game_files.records import Datum

MOST_STEPS = 5_000  # for one gang in one input
DEEPEST = 1_000

_HANDLERS: Handlers = {
    word: handler
    for module in (flow, rolls, pools, choices, by_hand, changes)
    for word, handler in module.WORDS.items()
}


class Run(Step, frozen=True, omit_defaults=True):
    """The last of `frames` is the one in hand. It is dropped if its `captive` stops being this seat's."""

    seat: int
    frames: tuple[Frame, ...]
    values: dict[str, Datum] = {}
    captive: str = ""

    def moot(self, game: Game) -> bool:
        member = member_at(game, self.captive)
        lost = bool(self.captive) and not (member and member.fighter.held_by == self.seat)
        return lost or game.gang(self.seat).status == "retired"

    def ask(self, game: Game) -> Prompt | None:
        cursor = Cursor(game, self.seat, self.frames, self.values)
        handler = _next(cursor)
        return handler.ask() if handler else None

    def resolve(self, game: Game, reply: Reply) -> Steps:
        cursor = Cursor(game, self.seat, self.frames, self.values)
        handler = _next(cursor)
        while handler:
            handler.carry_out(reply)
            while cursor.bereaved:
                mourn(game, cursor.bereaved.pop())
            if game.gang(self.seat).status == "retired":
                break
            handler, reply = _next(cursor), Reply()
            if handler and handler.asks():
                member = member_at(game, self.captive)
                captive = self.captive if member and member.fighter.held_by else ""
                return [Run(self.seat, tuple(cursor.frames), cursor.values, captive)]
        return None


def _next(cursor: Cursor) -> Handler[Any] | None:
    """For the next effect whose `if` holds."""
    game = cursor.game
    while effect := cursor.effect():
        game.steps_taken[cursor.seat] += 1
        if game.steps_taken[cursor.seat] > MOST_STEPS or len(cursor.frames) > DEEPEST:
            raise Refused(
                f"The game's file goes round in circles at {cursor.place}. "
                f"It was stopped after {MOST_STEPS:,} steps at most, and nothing has changed."
            )
        handler = _HANDLERS[type(effect)](cursor, effect)
        if handler.applies():
            return handler
        cursor.advance()
    return None


def start(game: Game, seat: int, procedure: str, fighter: str = "") -> None:
    """After whatever else the gang has to do, if the file has such a procedure."""
    if game.book.file.procedures.get(procedure):
        game.enqueue(gang_scope(seat), Run(seat, (Frame(f"procedures/{procedure}", fighter=fighter),)))


def mourn(game: Game, seat: int) -> None:
    """The file's `after-loss` runs once the gang's present procedure is over, and ahead of its summary."""
    if game.book.file.procedures.get(AFTER_LOSS) and game.gang(seat).status == "active":
        step = Run(seat, (Frame(f"procedures/{AFTER_LOSS}"),))
        queue = game.get(Queue, gang_scope(seat)) or game.new(Queue, key=gang_scope(seat))
        if step not in queue.steps:
            runs = len(list(takewhile(lambda each: isinstance(each, Run), queue.steps)))
            game.put(replace(queue, steps=(*queue.steps[:runs], step, *queue.steps[runs:])))
