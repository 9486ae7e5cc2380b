"""What a command would do, found by trying it on a copy of the state, as far as anyone could know."""

from collections.abc import Sequence
from typing import Any, NoReturn

from rules.core.dice import Dice
from rules.core.log import Line
from rules.engine import run
from rules.engine.game import Game
from rules.engine.inputs import Command

MOST_LINES = 12


class _Unforeseeable(Exception):
    pass


class _Rehearsal(Game):
    def roll(self, dice: Dice) -> NoReturn:
        raise _Unforeseeable("The rest depends on the dice.")

    def say(self, text: str, seat: int = 0, **details: Any) -> None:
        if self.revealed:
            raise _Unforeseeable("Then secrets come out.")
        super().say(text, seat, **details)


def preview(game: Game, command: Command, seat: int) -> str:
    """What would follow from it, or a refusal. `game` holds only what the person asking may know."""
    command.check(game, seat)
    if (text := command.preview(game, seat)) or command.who == "player":
        return text
    rehearsal = _Rehearsal(game.ruleset, game.source)
    try:
        run.run(rehearsal, command, seat)
    except _Unforeseeable as why:
        return f"{_in_short(rehearsal.lines)} {why}".strip()
    return _in_short(rehearsal.lines)


def _in_short(lines: Sequence[Line]) -> str:
    said = [line.text if line.text.endswith((".", "!", "?")) else f"{line.text}." for line in lines]
    more = [f"And {len(said) - MOST_LINES:,} more lines in the log."] if len(said) > MOST_LINES else []
    return " ".join([*said[:MOST_LINES], *more])
