"""The dice of set-up and play, on the book's `table_charts`."""

from collections.abc import Iterable

from rules.core import words
from rules.core.charts import Chart
from rules.core.dice import D6, TWO_D6
from rules.core.errors import Refused
from rules.core.values import Value, replace
from rules.games.wasteland.book.schema import TableRow
from rules.games.wasteland.game import Game
from rules.kit.house_rules import marks
from rules.kit.tabletop.geometry import CLOCK
from rules.kit.tabletop.rolls import MISFIT, Cup, TableRoll

DRIFT_DICE = "2d6 and a d12 for the hour"


def look_up(game: Game, chart: str, roll: Cup) -> TableRow:
    """The row that the rolls end on. Its name has any drift, and the mark of any house rule on the way."""
    row = roll.on(game.book.table_charts[chart])
    if row.then and row.then not in game.book.table_charts:  # a tap kept the row, and the book has changed
        raise Refused(MISFIT)
    if row.then:
        last = look_up(game, row.then, roll)
        return replace(last, name=marks.marked(last.name)) if row.name.endswith(marks.MARK) else last
    if row.drifts:
        return replace(row, name=f"{row.name} {roll(TWO_D6)}″ toward {roll(CLOCK)} o'clock")
    return row


def _told(row: TableRow) -> str:
    return f"{row.name} – {row.text.removesuffix('.')}" if row.text else row.name


def _faces(rows: Iterable[TableRow]) -> str:
    return " or ".join(row.span for row in rows)


def dice_for(chart: Chart[TableRow]) -> str:
    """What somebody who rolls on the table has to enter."""
    further = _faces(row for row in chart.rows if row.then)
    drifts = _faces(row for row in chart.rows if row.drifts)
    another = further and f", and another on a {further}"
    return f"a {chart.notation}{another}" + (drifts and f"; on a {drifts}, also {DRIFT_DICE}")


def dice_for_terrain(game: Game) -> str:
    """The same, for the one button that both places and adjusts."""
    clauses = ["a d6"]
    for verb, key in (("place", "placement"), ("adjust", "adjustment")):
        rows = game.book.table_charts[key].rows
        if further := _faces(row for row in rows if row.then):
            clauses.append(f"to {verb} on a {further}, another")
        if drifts := _faces(row for row in rows if row.drifts):
            clauses.append(f"to {verb} on a {drifts}, also {DRIFT_DICE}")
    return "; ".join(clauses)


class RollOn(TableRoll[TableRow], frozen=True):
    chart: str
    about: str

    def throw(self, game: Game, roll: Cup) -> tuple[TableRow, str]:
        row = look_up(game, self.chart, roll)
        return row, f"{self.about}: {_told(row)}."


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
        results = [_told(look_up(game, step.chart, roll)) for step in self.steps]
        only = f"{self.steps[0].piece}: {results[0]}."
        return results, only if len(results) == 1 else "The rest of the terrain is rolled for."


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
