"""The exact odds of a chart, before and after a change."""

from collections import Counter
from fractions import Fraction

from rules.core.charts import Chart, Row
from rules.core.values import Value
from rules.engine.game import BookT
from rules.engine.ruleset import Ruleset
from rules.kit.house_rules.base import House


class Chance(Value, frozen=True):
    """`before` and `after` are exact fractions, such as "5/36"."""

    name: str
    before: str
    after: str


class Comparison(Value, frozen=True):
    name: str
    chances: list[Chance]
    note: str = ""


def outcomes(house: House[BookT], book: BookT, chart: Chart[Row]) -> dict[str, Fraction]:
    """With every further roll followed to its end. Empty for a chart that has no such outcomes."""
    found = dict.fromkeys(house.outcomes, Fraction())
    for row in chart.rows:
        if (shares := house.row_outcomes(book, row)) is None:
            return {}
        for name, share in shares.items():
            found[name] += chart.chance(row) * share
    return found


def compare(before: Ruleset, after: Ruleset, chart_id: str) -> list[Comparison]:
    """The outcomes of this chart and of any that leads to it, and then the results whose odds change."""
    house, tables = after.part(House), []
    old_charts, new_charts = before.charts, after.charts
    for key in sorted(new_charts, key=lambda key: key != chart_id):
        old, new = (
            outcomes(house, before.book, old_charts[key]),
            outcomes(house, after.book, new_charts[key]),
        )
        if new and (key == chart_id or old != new):
            chances = [Chance(name, str(old[name]), str(new[name])) for name in new]
            tables.append(Comparison(new_charts[key].name, chances, house.outcomes_note))
    was, now = _results(old_charts[chart_id]), _results(new_charts[chart_id])
    changed = [Chance(name, str(was[name]), str(now[name])) for name in was | now if was[name] != now[name]]
    return [*tables, Comparison("Results that change", changed)] if changed else tables


def _results(chart: Chart[Row]) -> Counter[str]:
    results: Counter[str] = Counter()
    for row in chart.rows:
        results[row.name] += chart.chance(row)  # type: ignore[assignment]
    return results
