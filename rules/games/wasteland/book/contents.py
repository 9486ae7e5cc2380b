"""Everything that the wasteland rules look up, loaded once from `fixtures/wasteland/`."""

from functools import cache, cached_property

from rules.core.charts import Chart, Row
from rules.core.data import Ruling, by_id, load
from rules.core.values import Value
from rules.games.wasteland.book.checks import check_references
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
from rules.games.wasteland.book.shorthand import ShortAdvancement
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


class _MapFile(Value, frozen=True):
    block_types: tuple[BlockType, ...]
    sites: tuple[Site, ...]
    area: Chart[AreaRow]
    special: Chart[SiteRow]
    clearing: Chart[ClearingRow]


class _ScavengingFile(Value, frozen=True):
    charts: tuple[Chart[ScavengeRow], ...]
    caches: tuple[Cache, ...]
    cache_chart: Chart[CacheRow]


class _StrongholdsFile(Value, frozen=True):
    upgrades: tuple[Upgrade, ...]
    layouts: dict[str, tuple[Placement, ...]]


class _MercenariesFile(Value, frozen=True):
    mercenaries: tuple[Mercenary, ...]
    follower: Profile


class _MonstersFile(Value, frozen=True):
    monsters: tuple[Profile, ...]
    wandering: Chart[MonsterRow]
    apocalypse_race: Chart[MonsterRow]


class _ScenariosFile(Value, frozen=True):
    scenarios: tuple[Scenario, ...]
    chart: Chart[ScenarioRow]


class _WoundsFile(Value, frozen=True):
    conditions: tuple[Condition, ...]
    charts: tuple[Chart[WoundRow], ...]


class _AdvancementFile(Value, frozen=True):
    area: Chart[ChartKindRow]
    factions: tuple[ShortAdvancement, ...]


class _NamesFile(Value, frozen=True):
    fighters: dict[str, tuple[str, ...]]
    gangs: dict[str, tuple[str, ...]]


@cache
def book() -> Book:
    return read_book()


def read_book() -> Book:
    """Read the files afresh. Raises BadData, naming the place, for anything that does not fit or resolve."""
    factions = by_id("Factions", load("wasteland/factions", tuple[Faction, ...]))
    machines = [p for faction in factions.values() for p in faction.profiles if "machine" in p.tags]
    world = load("wasteland/map", _MapFile)
    monsters = load("wasteland/monsters", _MonstersFile)
    scenarios = load("wasteland/scenarios", _ScenariosFile)
    wounds = load("wasteland/wounds", _WoundsFile)
    advancement = load("wasteland/advancement", _AdvancementFile)
    names = load("wasteland/names", _NamesFile)
    scavenging = load("wasteland/scavenging", _ScavengingFile)
    strongholds = load("wasteland/strongholds", _StrongholdsFile)
    for_hire = load("wasteland/mercenaries", _MercenariesFile)
    found = Book(
        factions=factions,
        gear=by_id("Gear", load("wasteland/gear", tuple[Gear, ...])),
        skills=by_id("Skills", load("wasteland/skills", tuple[Skill, ...])),
        monsters=by_id("Monsters", [*monsters.monsters, *machines]),
        shops=by_id("Shops", load("wasteland/shops", tuple[Shop, ...])),
        scenarios=by_id("Scenarios", scenarios.scenarios),
        block_types=by_id("Block types", world.block_types),
        sites=by_id("Sites", world.sites),
        conditions=by_id("Conditions", wounds.conditions),
        wound_charts=by_id("Wound charts", wounds.charts),
        area=world.area,
        special=world.special,
        apocalypse_race=monsters.apocalypse_race,
        wandering=monsters.wandering,
        scenario_chart=scenarios.chart,
        advancement=by_id("Advancement", (short.advancement() for short in advancement.factions)),
        advance_charts={chart.id: chart for short in advancement.factions for chart in short.expand()},
        advance_area=advancement.area,
        income=load("wasteland/income", Income),
        rulings=by_id("Rulings", load("wasteland/rulings", tuple[Ruling, ...])),
        names=names.fighters,
        gang_names=names.gangs,
        clearing=world.clearing,
        scavenge_charts=by_id("Scavenging charts", scavenging.charts),
        caches=by_id("Caches", scavenging.caches),
        cache_chart=scavenging.cache_chart,
        upgrades=by_id("Upgrades", strongholds.upgrades),
        layouts=strongholds.layouts,
        event_charts=by_id("Event charts", load("wasteland/events", tuple[Chart[EventRow], ...])),
        statuses=by_id("Statuses", load("wasteland/statuses", tuple[Status, ...])),
        mercenaries=by_id("Mercenaries", for_hire.mercenaries),
        follower=for_hire.follower,
    )
    check(found)
    return found


def check(book: Book) -> None:
    """Raises BadData, naming the place, for an id that is used twice or that does not resolve."""
    for faction in book.factions.values():
        by_id(faction.name, faction.profiles)
    check_references(book)
    by_id("Switches", (switch for ruling in book.rulings.values() for switch in ruling.switches))
