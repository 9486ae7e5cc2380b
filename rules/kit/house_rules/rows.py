"""Changing a row of a chart."""

from collections.abc import Iterator
from typing import Any, Self

import msgspec

from rules.core.basis import based
from rules.core.charts import Chart, Row
from rules.core.dice import odds as totals_of
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.values import plain, replace
from rules.engine.game import BookT, Game
from rules.engine.ruleset import Ruleset
from rules.kit.house_rules import books, fields, marks, odds
from rules.kit.house_rules.base import Hint, Hints, House
from rules.kit.house_rules.edits import Edit

SPAN = ("low", "high")
WORDING = ("name", "text")


def hints_for(ruleset: Ruleset, chart: Chart[Row]) -> Hints:
    lowest, *_, highest = totals_of(chart.dice)
    return {
        **ruleset.part(House).row_hints(ruleset.book, chart),
        **{
            f"{type(chart.rows[0]).__name__}.{name}": hint
            for name, hint in {
                "low": Hint("From a roll of", low=lowest, high=highest),
                "high": Hint("To", low=lowest, high=highest),
                "name": Hint("Result", longest=80),
                "text": Hint("Description", longest=300),
            }.items()
        },
    }


def form(ruleset: Ruleset, chart: Chart[Row], row: Row) -> list[fields.Control]:
    """The controls of a `SetHouseRow` that starts from `row`."""
    start = replace(
        row, name=row.name.removesuffix(marks.MARK), high=min(row.high, max(totals_of(chart.dice)))
    )
    hints, own = hints_for(ruleset, chart), set(row.__struct_fields__) - {*SPAN, *WORDING}
    return [
        *fields.controls(type(row), hints, start, skip=tuple(own)),
        *fields.controls(type(row), hints, start, "does.", skip=(*SPAN, *WORDING)),
    ]


def overwritten(chart: Chart[Row], new: Row) -> Chart[Row]:
    """Its neighbours give way, so every roll still hits exactly one row."""
    if new.high == max(totals_of(chart.dice)):  # a modifier may take a roll past its dice
        new = replace(new, high=max(row.high for row in chart.rows))
    totals = totals_of(chart.dice)
    rows = [new]
    for row in chart.rows:
        if row.high < new.low or row.low > new.high:
            rows.append(row)
            continue
        if below := [total for total in totals if row.low <= total < new.low]:
            rows.append(replace(row, high=below[-1]))
        if above := [total for total in totals if new.high < total <= row.high]:
            rows.append(replace(row, low=above[0]))
    return replace(chart, rows=tuple(sorted(rows, key=lambda row: row.low)))


class SetHouseRow(Edit, frozen=True):
    """The rolls from `low` to `high` get a new result. `does` is the rest of a row, as the chart has it."""

    label = "Change a chart"

    chart: str
    low: int
    high: int
    name: str
    text: str = ""
    does: dict[str, Any] = {}

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        if charts := tuple(Option(chart.id, chart.name) for chart in game.ruleset.charts.values()):
            span = Field("low", "From a roll of", "number", low=0), Field("high", "To", "number", low=0)
            wording = Field("name", "Result", "text"), Field("text", "Description", "text", optional=True)
            yield cls.offer(fields=(Field("chart", "Chart", "choice", charts), *span, *wording))

    @classmethod
    def offer_for(cls, ruleset: Ruleset, chart: Chart[Row]) -> Offer:
        """It rests on every row, since those beside the one that is changed may give way."""
        hints = hints_for(ruleset, chart)
        rows = {
            f"Row {row.span}": " · ".join(
                filter(None, [row.name, row.text, *fields.in_words(row, hints, skip=(*SPAN, *WORDING))])
            )
            for row in chart.rows
        }
        return based(cls.offer(fixed={"chart": chart.id}, rests_on={"Chart": chart.name, **rows}))

    def unlisted_offers(self, game: Game) -> Iterator[Offer]:
        if chart := game.ruleset.charts.get(self.chart):
            yield self.offer_for(game.ruleset, chart)

    def row(self, chart: Chart[Row]) -> Row:
        shape = type(chart.rows[0])
        given = {"from": self.low, "to": self.high, "name": self.name, "text": self.text}
        try:
            row: Row = msgspec.convert({**fields.from_form(shape, self.does), **given}, shape, strict=False)
        except msgspec.ValidationError as error:
            cause = str(error).replace("`", "").replace("$.", "")[:200]
            raise Refused(f"That is not a row of {chart.name}. {cause}.", field="does") from None
        return row

    def tidied(self, ruleset: Ruleset) -> Self:
        if (chart := ruleset.charts.get(self.chart)) is None:
            raise Refused("Pick one of the charts that are listed.", field="chart")
        for field, total in zip(SPAN, (self.low, self.high), strict=True):
            if total not in totals_of(chart.dice):
                raise Refused(f"{chart.notation} cannot roll {total}.", field=field)
        if self.low > self.high:
            raise Refused("A row runs from the lower roll to the higher.", field="high")
        hints, row = hints_for(ruleset, chart), self.row(chart)
        own = tuple(set(row.__struct_fields__) - {*SPAN, *WORDING})
        row = fields.cleaned(fields.cleaned(row, hints, skip=own), hints, "does.", skip=(*SPAN, *WORDING))
        if replace(row, name=marks.marked(row.name)) in chart.rows or row in chart.rows:
            raise Refused("That is the row as it stands.", code="unchanged")
        does = {name: value for name, value in plain(row).items() if name in own}
        return replace(self, name=row.name.removesuffix(marks.MARK), text=row.text, does=does)

    def amend(self, ruleset: Ruleset[BookT], book: BookT) -> BookT:
        for path, chart in books.charts(book):
            if chart.id == self.chart:
                row = replace(self.row(chart), name=marks.marked(self.name))
                return books.put(book, path, overwritten(chart, row))
        raise LookupError(self.chart)

    @property
    def subject(self) -> str:
        return f"“{self.name}” on the chart {self.chart}"

    def replaces(self, earlier: Edit) -> bool:
        if not isinstance(earlier, SetHouseRow) or earlier.chart != self.chart:
            return False
        return self.low <= earlier.low and earlier.high <= self.high

    def note(self, ruleset: Ruleset) -> Note:
        row = self.row(chart := ruleset.charts[self.chart])
        does = fields.in_words(row, hints_for(ruleset, chart), skip=(*SPAN, *WORDING))
        return Note(f"{chart.name}, {row.span}: {self.name}", " · ".join(filter(None, [self.text, *does])))

    def preview(self, game: Game, seat: int) -> str:
        changes = odds.compare(game.ruleset, self.tried(game.ruleset), self.chart)
        chances = ((table.name, each) for table in changes for each in table.chances)
        return " ".join(f"{name}: {each.name}, {each.before} to {each.after}." for name, each in chances)
