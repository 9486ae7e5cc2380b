"""Everything that the wasteland rules look up."""

from functools import cached_property

from rules.core.charts import Chart, Row
from rules.core.data import Ruling
from rules.core.values import Value
from rules.games.wasteland.book.schema import (
    Advancement,
    AdvanceRow,
    AreaRow,
    BlockType,
    Cache,
    CacheRow,
    ChartKindRow,
    ClearingRow,
    Condition,
    Faction,
    Gear,
    Income,
    MonsterRow,
    Profile,
    ScavengeRow,
    Scenario,
    ScenarioRow,
    Shop,
    Site,
    SiteRow,
    Skill,
    WoundRow,
)
from rules.games.wasteland.book.stronghold_schema import Placement, Upgrade
from rules.games.wasteland.book.trade_schema import EventRow, Mercenary, Status

BEYOND_RESEARCH = ("plasma", "laser", "mini-nuke")


class Book(Value, frozen=True, dict=True, gc=True):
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
    clearing: Chart[ClearingRow]
    scavenge_charts: dict[str, Chart[ScavengeRow]]
    caches: dict[str, Cache]
    cache_chart: Chart[CacheRow]
    upgrades: dict[str, Upgrade]
    layouts: dict[str, tuple[Placement, ...]]
    event_charts: dict[str, Chart[EventRow]]
    statuses: dict[str, Status]
    mercenaries: dict[str, Mercenary]
    follower: Profile

    def profile(self, faction: str, id: str) -> Profile:
        """Raises KeyError if the faction has no such profile."""
        return {profile.id: profile for profile in self.factions[faction].profiles}[id]

    def list_price(self, gear: str) -> int | None:
        """The lowest price that any shop asks, or None for gear that is never sold."""
        return self._lowest_prices.get(gear)

    @cached_property
    def _lowest_prices(self) -> dict[str, int]:
        return _lowest([shop.prices for shop in self.shops.values()])

    @cached_property
    def makeable(self) -> dict[str, int]:
        """What can be researched, with the lower of its Armory and Bazaar prices."""
        prices = _lowest([self.shops[shop].prices for shop in ("armory", "bazaar")])
        return {gear: price for gear, price in prices.items() if not gear.startswith(BEYOND_RESEARCH)}

    @cached_property
    def absences(self) -> frozenset[str]:
        """The statuses that keep a fighter away from its gang."""
        return frozenset(status.id for status in self.statuses.values() if status.away)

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
            self.clearing,
            *self.scavenge_charts.values(),
            self.cache_chart,
            *self.event_charts.values(),
        )
        return {chart.id: chart for chart in every}


def _lowest(lists: list[dict[str, int]]) -> dict[str, int]:
    return {gear: min(each[gear] for each in lists if gear in each) for listed in lists for gear in listed}
