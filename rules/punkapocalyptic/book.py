"""The chapter's data, checked as it is loaded."""

from functools import cache

from rules import data
from rules.charts import Chart, Row
from rules.data import Ruling
from rules.errors import BadData
from rules.league.base import league_rulings
from rules.values import Value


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

    def __post_init__(self) -> None:
        if {row.scenario for row in self.table.rows} - {""} != {scenario.id for scenario in self.scenarios}:
            raise BadData("The table and the list name different scenarios.")

    def scenario(self, scenario_id: str) -> Scenario:
        return next(scenario for scenario in self.scenarios if scenario.id == scenario_id)


@cache
def book() -> Book:
    return data.load("punkapocalyptic/scenarios", Book)


@cache
def rulings() -> dict[str, Ruling]:
    own = data.load("punkapocalyptic/rulings", tuple[Ruling, ...])
    return {ruling.id: ruling for ruling in (*own, *league_rulings())}
