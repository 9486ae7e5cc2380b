"""Everything that the wasteland rules look up."""

from functools import cached_property

from rules.core.charts import Chart, Row
from rules.core.data import Ruling
from rules.core.values import Value
from rules.games.wasteland.book import schema
from rules.games.wasteland.book.stronghold_schema import Placement, Upgrade
from rules.games.wasteland.book.trade_schema import EventRow, Mercenary, Status

BEYOND_RESEARCH = ("plasma", "laser", "mini-nuke")


class Book(Value, frozen=True, dict=True, gc=True):
    factions: dict[str, schema.Faction]
    gear: dict[str, schema.Gear]
    skills: dict[str, schema.Skill]
    monsters: dict[str, schema.Profile]
    shops: dict[str, schema.Shop]
    scenarios: dict[str, schema.Scenario]
    block_types: dict[str, schema.BlockType]
    sites: dict[str, schema.Site]
    conditions: dict[str, schema.Condition]
    wound_charts: dict[str, Chart[schema.WoundRow]]
    area: Chart[schema.AreaRow]
    special: Chart[schema.SiteRow]
    apocalypse_race: Chart[schema.MonsterRow]
    wandering: Chart[schema.MonsterRow]
    scenario_chart: Chart[schema.ScenarioRow]
    advancement: dict[str, schema.Advancement]
    advance_charts: dict[str, Chart[schema.AdvanceRow]]
    advance_area: Chart[schema.ChartKindRow]
    income: schema.Income
    rulings: dict[str, Ruling]
    names: dict[str, tuple[str, ...]]
    gang_names: dict[str, tuple[str, ...]]
    clearing: Chart[schema.ClearingRow]
    scavenge_charts: dict[str, Chart[schema.ScavengeRow]]
    caches: dict[str, schema.Cache]
    cache_chart: Chart[schema.CacheRow]
    upgrades: dict[str, Upgrade]
    layouts: dict[str, tuple[Placement, ...]]
    event_charts: dict[str, Chart[EventRow]]
    table_charts: dict[str, Chart[schema.TableRow]]
    statuses: dict[str, Status]
    mercenaries: dict[str, Mercenary]
    follower: schema.Profile

    def profile(self, faction: str, id: str) -> schema.Profile:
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
            *self.table_charts.values(),
        )
        return {chart.id: chart for chart in every}


def _lowest(lists: list[dict[str, int]]) -> dict[str, int]:
    return {gear: min(each[gear] for each in lists if gear in each) for listed in lists for gear in listed}
