"""The rolls of set-up and play. Each goes through the ledger once, and its tap keeps the dice to replay."""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

from rules.core import words
from rules.core.dice import Dice, Roll
from rules.core.errors import Refused
from rules.core.records import Battle
from rules.engine.game import AnyGame, Game
from rules.engine.inputs import Command
from rules.kit import battles

T = TypeVar("T")
Cup = Callable[[Dice], int]


class TableRoll(Command, Generic[T], frozen=True, kw_only=True):
    """It has no label, so nobody can give it directly: only a tap leads to one."""

    battle: int = 0
    table_dice: tuple[int, ...] | None = None

    def throw(self, game: AnyGame, roll: Cup) -> tuple[T, str]:
        """What comes of the dice, as a value and in words."""
        raise NotImplementedError

    def check(self, game: Game, seat: int) -> None:
        battles.reportable(game, self.battle, seat, Battle)
        if self.table_dice is not None and not game.state.table_dice:
            raise Refused("This campaign uses the app's dice only.")

    def apply(self, game: Game, seat: int) -> None:
        left = list(self.table_dice or ())

        def from_the_table(dice: Dice) -> int:
            faces = tuple(left[: len(dice.dice)])
            if len(faces) < len(dice.dice):
                raise Refused(f"That is too few dice: this roll goes on with {dice.name}.")
            dice.check(faces)
            del left[: len(faces)]
            game.unsaid_rolls.append(Roll(dice, faces))
            return dice.total(faces)

        _, said = self.throw(game, game.roll if self.table_dice is None else from_the_table)
        if left:
            raise Refused(f"That is {words.count(len(left), 'die', 'dice')} too many for this roll.")
        game.say(said, seat)

    def replay(self, game: Game, rolls: Sequence[Roll]) -> tuple[T, str]:
        left: Iterator[Roll] = iter(rolls)

        def again(dice: Dice) -> int:
            if (roll := next(left, None)) is None or _names(roll.dice) != _names(dice):
                raise Refused("It was rolled with other dice than it would take now.")
            return roll.total

        return self.throw(game, again)


def _names(dice: Dice) -> list[str]:
    return [die.name for die in dice.dice]
