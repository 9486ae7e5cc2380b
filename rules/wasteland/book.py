"""Everything that the wasteland rules look up, loaded once from `fixtures/wasteland/`."""

from functools import cache

from rules.charts import Chart, Row
from rules.data import Ruling
from rules.values import Value
from rules.wasteland.shapes import (
    Advancement,
    AdvanceRow,
    AreaRow,
    BlockType,
    ChartKindRow,
    Condition,
    Faction,
    Gear,
    Income,
    MonsterRow,
    Profile,
    Scenario,
    ScenarioRow,
    Shop,
    Site,
    SiteRow,
    Skill,
    WoundRow,
)


class Book(Value, frozen=True):
    factions: dict[str, Faction]
    gear: dict[str, Gear]
    skills: dict[str, Skill]
    monsters: dict[str, Profile]
    shops: dict[str, Shop]
    scenarios: dict[str, Scenario]
    block_types: dict[str, BlockType]
    sites: dict[str, Site]
    conditions: dict[str, Condition]
    wound_charts: dict[str, Chart[WoundRow]]
    area: Chart[AreaRow]
    special: Chart[SiteRow]
    apocalypse_race: Chart[MonsterRow]
    wandering: Chart[MonsterRow]
    scenario_chart: Chart[ScenarioRow]
    advancement: dict[str, Advancement]
    advance_charts: dict[str, Chart[AdvanceRow]]
    advance_area: Chart[ChartKindRow]
    income: Income
    rulings: dict[str, Ruling]
    names: dict[str, tuple[str, ...]]
    gang_names: dict[str, tuple[str, ...]]

    def profile(self, faction: str, id: str) -> Profile:
        """Raises KeyError if the faction has no such profile."""
        return {profile.id: profile for profile in self.factions[faction].profiles}[id]

    def list_price(self, gear: str) -> int | None:
        """The lowest price that any shop asks, or None for gear that is never sold."""
        return min((shop.prices[gear] for shop in self.shops.values() if gear in shop.prices), default=None)

    def charts(self) -> dict[str, Chart[Row]]:
        every: tuple[Chart[Row], ...] = (
            self.area,
            self.special,
            self.apocalypse_race,
            self.scenario_chart,
            self.wandering,
            *self.wound_charts.values(),
            self.advance_area,
            *self.advance_charts.values(),
        )
        return {chart.id: chart for chart in every}


@cache
def book() -> Book:
    raise NotImplementedError
