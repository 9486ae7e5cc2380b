"""The rolls of set-up and play. Each goes through the ledger once, and its tap keeps the dice to replay."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar, cast

import msgspec

from rules.core import words
from rules.core.charts import Chart, RowT_co
from rules.core.dice import Dice, Roll
from rules.core.errors import Refused
from rules.core.records import Battle
from rules.core.values import plain
from rules.engine.game import AnyGame, Game
from rules.engine.inputs import Command
from rules.kit import battles
from rules.kit.house_rules import variants

T = TypeVar("T")
HouseRows = dict[str, dict[str, Any]]  # the rows hit that are not the book's, by the number of the roll
MISFIT = "It was rolled on a house rule that no longer fits the game."


class Cup:
    """Call it for the total of some dice."""

    def __init__(self, roll: Callable[[Dice], int]) -> None:
        self._roll = roll

    def __call__(self, dice: Dice) -> int:
        return self._roll(dice)

    def on(self, chart: Chart[RowT_co]) -> RowT_co:
        """The row that comes up. A tap keeps it, whatever a house rule does to the chart later."""
        return chart.row(self(chart.dice))


class _Replay(Cup):
    """A tap's dice over again. A new tap has no `kept` rows yet, and reads the charts as they are now."""

    def __init__(self, game: Game, rolls: Sequence[Roll], kept: HouseRows | None) -> None:
        super().__init__(self._again)
        self.printed = variants.printed(game.ruleset).charts
        self.rolls, self.used = rolls, 0
        self.new, self.house_rows = kept is None, kept or {}

    def _again(self, dice: Dice) -> int:
        if self.used == len(self.rolls) or _names(self.rolls[self.used].dice) != _names(dice):
            raise Refused("It was rolled with other dice than it would take now.")
        self.used += 1
        return self.rolls[self.used - 1].total

    def on(self, chart: Chart[RowT_co]) -> RowT_co:
        total = self(chart.dice)
        usual = cast(Chart[RowT_co], self.printed.get(chart.id, chart)).row(total)
        if self.new and chart.row(total) != usual:
            self.house_rows[str(self.used)] = plain(chart.row(total))
        if (kept := self.house_rows.get(str(self.used))) is None:
            return usual
        try:
            return msgspec.convert(kept, type(usual))
        except msgspec.ValidationError:
            raise Refused(MISFIT) from None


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

        _, said = self.throw(game, Cup(game.roll if self.table_dice is None else from_the_table))
        if left:
            raise Refused(f"That is {words.count(len(left), 'die', 'dice')} too many for this roll.")
        game.say(said, seat)

    def house_rows(self, game: Game, rolls: Sequence[Roll]) -> HouseRows:
        """What a new tap has to keep besides its dice."""
        self.throw(game, cup := _Replay(game, rolls, None))
        return cup.house_rows

    def replay(self, game: Game, rolls: Sequence[Roll], house_rows: HouseRows | None = None) -> tuple[T, str]:
        return self.throw(game, _Replay(game, rolls, house_rows))


def _names(dice: Dice) -> list[str]:
    return [die.name for die in dice.dice]
