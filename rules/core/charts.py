"""Charts as data: dice, and rows that each cover a run of totals."""

from fractions import Fraction
from functools import cache, cached_property
from typing import Generic, TypeVar

import msgspec

from rules.core.dice import Dice, odds, parse
from rules.core.errors import BadData
from rules.core.prompts import Stake, stakes
from rules.core.values import Value


class Row(Value, frozen=True):
    """A ruleset subclasses this to give its rows effects."""

    low: int = msgspec.field(name="from")
    high: int = msgspec.field(name="to")
    name: str
    text: str = ""

    @property
    def span(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


RowT_co = TypeVar("RowT_co", bound=Row, covariant=True)


class Chart(Value, Generic[RowT_co], frozen=True, dict=True, gc=True):
    id: str
    name: str
    notation: str = msgspec.field(name="dice")
    rows: tuple[RowT_co, ...]
    ruling: str = ""

    def __post_init__(self) -> None:
        for total in odds(self.dice):
            hits = sum(row.low <= total <= row.high for row in self.rows)
            if hits != 1:
                raise BadData(f"{self.name}: a roll of {total} hits {hits} rows, and must hit exactly one.")
        for row in self.rows:
            if not self.chance(row):
                raise BadData(f"{self.name}: {self.notation} cannot reach the row {row.name!r}.")

    @property
    def dice(self) -> Dice:
        return parse(self.notation)

    def row(self, total: int) -> RowT_co:
        return next(row for row in self.rows if row.low <= total <= row.high)

    def chance(self, row: Row) -> Fraction:
        return self.dice.chance(lambda total: row.low <= total <= row.high)

    @cached_property
    def stakes(self) -> tuple[Stake, ...]:
        return stakes((row.span, row.name, self.chance(row)) for row in self.rows)


@cache
def threshold_stakes(dice: Dice, needed: int, success: str, failure: str) -> tuple[Stake, ...]:
    """The odds of a roll that succeeds on `needed` or more."""
    lowest, *_, highest = odds(dice)
    chance = dice.chance(lambda total: total >= needed)
    return stakes(
        [
            (Row(lowest, min(needed - 1, highest), failure).span, failure, 1 - chance),
            (Row(max(needed, lowest), highest, success).span, success, chance),
        ]
    )
