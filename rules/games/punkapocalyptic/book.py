"""The chapter's data, checked as it is loaded."""

from functools import cache

from rules.core import data
from rules.core.charts import Chart, Row
from rules.core.data import Ruling
from rules.core.errors import BadData
from rules.core.values import Value
from rules.kit.league.game import league_rulings


class Objective(Value, frozen=True):
    id: str
    name: str
    points: tuple[int, int]  # for the first side, and for the second


class Scenario(Value, frozen=True):
    """One with no objectives is only named in the chapter, and is scored by hand."""

    id: str
    name: str
    text: str = "Its rules are in the publisher's book, and it is scored by hand."
    turns: int = 0
    set_up: str = ""
    scoring: str = ""
    objectives: tuple[Objective, ...] = ()


class ScenarioRow(Row, frozen=True):
    scenario: str = ""


class Book(Value, frozen=True):
    deployment: str
    control: str
    terrain: dict[str, str]
    scenarios: tuple[Scenario, ...]
    table: Chart[ScenarioRow]
    withdrawn: tuple[Scenario, ...] = ()  # house scenarios that are no longer offered

    def scenario(self, scenario_id: str) -> Scenario:
        return next(each for each in (*self.scenarios, *self.withdrawn) if each.id == scenario_id)


def check(book: Book) -> Book:
    if unknown := {row.scenario for row in book.table.rows} - {"", *(each.id for each in book.scenarios)}:
        raise BadData(f"Punkapocalyptic: there is no scenario {min(unknown)!r}.")
    return book


@cache
def book() -> Book:
    return check(data.load("punkapocalyptic/scenarios", Book))


@cache
def rulings() -> dict[str, Ruling]:
    own = data.load("punkapocalyptic/rulings", tuple[Ruling, ...])
    return {ruling.id: ruling for ruling in (*own, *league_rulings())}
