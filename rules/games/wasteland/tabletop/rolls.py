"""The dice of set-up and play, on the charts of `fixtures/wasteland/tabletop.yaml`."""

from collections.abc import Iterator
from functools import cache

from rules.core import words
from rules.core.charts import Chart, Row
from rules.core.data import by_id, load, resolve
from rules.core.dice import D6, TWO_D6
from rules.core.values import Value
from rules.games.wasteland.game import Game
from rules.kit.tabletop.geometry import CLOCK
from rules.kit.tabletop.rolls import Cup, TableRoll


class TableRow(Row, frozen=True):
    then: str = ""
    drifts: bool = False
    passing: bool = False  # it leaves no mark
    destroys: bool = False


@cache
def charts() -> dict[str, Chart[TableRow]]:
    found = by_id("Table charts", load("wasteland/tabletop", tuple[Chart[TableRow], ...]))
    for chart in found.values():
        resolve(chart.name, "chart", [row.then for row in chart.rows if row.then], found)
    return found


def look_up(chart: str, roll: Cup) -> TableRow:
    row = charts()[chart].row(roll(charts()[chart].dice))
    return look_up(row.then, roll) if row.then else row


class RollOn(TableRoll[TableRow], frozen=True):
    chart: str
    about: str

    def throw(self, game: Game, roll: Cup) -> tuple[TableRow, str]:
        row = look_up(self.chart, roll)
        return row, f"{self.about}: {row.name}."


class CountTerrain(TableRoll[dict[int, tuple[int, int]]], frozen=True):
    """Each side's pieces, and its bits of cover."""

    seats: tuple[int, ...]

    def throw(self, game: Game, roll: Cup) -> tuple[dict[int, tuple[int, int]], str]:
        counts = {seat: (roll(D6), roll(D6)) for seat in self.seats}
        shares = (
            f"{game.name(seat)} has {words.count(pieces, 'piece')} and {cover} of cover"
            for seat, (pieces, cover) in counts.items()
        )
        return counts, f"Terrain: {'; '.join(shares)}."


class TerrainStep(Value, frozen=True):
    piece: str
    chart: str


class PlaceTerrain(TableRoll[list[str]], frozen=True):
    steps: tuple[TerrainStep, ...]

    def throw(self, game: Game, roll: Cup) -> tuple[list[str], str]:
        results = list(self._results(roll))
        only = f"{self.steps[0].piece}: {results[0]}."
        return results, only if len(results) == 1 else "The rest of the terrain is rolled for."

    def _results(self, roll: Cup) -> Iterator[str]:
        for step in self.steps:
            row = look_up(step.chart, roll)
            yield f"{row.name} {roll(TWO_D6)}″ toward {roll(CLOCK)} o'clock" if row.drifts else row.name


class RollGuards(TableRoll[int], frozen=True):
    def throw(self, game: Game, roll: Cup) -> tuple[int, str]:
        guards = roll(D6)
        return guards, f"The prisoner is watched by {words.count(guards, 'guard')}."


class MoveGuards(TableRoll[int], frozen=True):
    def throw(self, game: Game, roll: Cup) -> tuple[int, str]:
        inches = roll(TWO_D6)
        return inches, f"The guards share {inches}″ of movement this turn."


class MoveMonsters(TableRoll[None], frozen=True):
    seats: tuple[int, ...]

    def throw(self, game: Game, roll: Cup) -> tuple[None, str]:
        shares = (f"{game.name(seat)} moves {roll(D6)}" for seat in self.seats)
        return None, f"Wandering monsters, by turns: {words.listing(shares)}."
