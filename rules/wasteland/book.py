"""Everything that the wasteland rules look up, loaded once from `fixtures/wasteland/`."""

from collections.abc import Container, Iterable
from functools import cache
from typing import Protocol, TypeVar

from rules.charts import Chart, Row
from rules.data import Ruling, load
from rules.errors import BadData
from rules.values import Value
from rules.wasteland.shapes import (
    CLASS_STATS,
    CLASSES,
    NUMBER_STATS,
    Advancement,
    AdvanceRow,
    AreaRow,
    BlockType,
    ChartKindRow,
    Condition,
    Faction,
    GainCondition,
    Gear,
    Income,
    LoseSkill,
    LowerStat,
    MonsterRow,
    Profile,
    RollAgain,
    Scenario,
    ScenarioRow,
    Shop,
    Site,
    SiteRow,
    Skill,
    WoundRow,
)
from rules.wasteland.shorthand import ShortAdvancement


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


class _MapFile(Value, frozen=True):
    block_types: tuple[BlockType, ...]
    sites: tuple[Site, ...]
    area: Chart[AreaRow]
    special: Chart[SiteRow]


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


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


_T = TypeVar("_T", bound=_HasId)


@cache
def book() -> Book:
    return read_book()


def read_book() -> Book:
    """Read the files afresh. Raises BadData, naming the place, for anything that does not fit or resolve."""
    factions = _by_id("Factions", load("wasteland/factions", tuple[Faction, ...]))
    machines = [p for faction in factions.values() for p in faction.profiles if "machine" in p.tags]
    world = load("wasteland/map", _MapFile)
    monsters = load("wasteland/monsters", _MonstersFile)
    scenarios = load("wasteland/scenarios", _ScenariosFile)
    wounds = load("wasteland/wounds", _WoundsFile)
    advancement = load("wasteland/advancement", _AdvancementFile)
    names = load("wasteland/names", _NamesFile)
    found = Book(
        factions=factions,
        gear=_by_id("Gear", load("wasteland/gear", tuple[Gear, ...])),
        skills=_by_id("Skills", load("wasteland/skills", tuple[Skill, ...])),
        monsters=_by_id("Monsters", [*monsters.monsters, *machines]),
        shops=_by_id("Shops", load("wasteland/shops", tuple[Shop, ...])),
        scenarios=_by_id("Scenarios", scenarios.scenarios),
        block_types=_by_id("Block types", world.block_types),
        sites=_by_id("Sites", world.sites),
        conditions=_by_id("Conditions", wounds.conditions),
        wound_charts=_by_id("Wound charts", wounds.charts),
        area=world.area,
        special=world.special,
        apocalypse_race=monsters.apocalypse_race,
        wandering=monsters.wandering,
        scenario_chart=scenarios.chart,
        advancement=_by_id("Advancement", (short.advancement() for short in advancement.factions)),
        advance_charts={chart.id: chart for short in advancement.factions for chart in short.expand()},
        advance_area=advancement.area,
        income=load("wasteland/income", Income),
        rulings=_by_id("Rulings", load("wasteland/rulings", tuple[Ruling, ...])),
        names=names.fighters,
        gang_names=names.gangs,
    )
    _check_fighters(found)
    _check_gear(found)
    _check_charts(found)
    _check_wounds(found)
    _by_id("Switches", (switch for ruling in found.rulings.values() for switch in ruling.switches))
    return found


def _by_id(where: str, entries: Iterable[_T]) -> dict[str, _T]:
    found: dict[str, _T] = {}
    for entry in entries:
        if entry.id in found:
            raise BadData(f"{where}: the id {entry.id!r} is used twice.")
        found[entry.id] = entry
    return found


def _resolve(where: str, what: str, ids: Iterable[str], known: Container[str]) -> None:
    for id in ids:
        if id not in known:
            raise BadData(f"{where}: there is no {what} {id!r}.")


def _check_stats(where: str, stats: dict[str, int | str]) -> None:
    _resolve(where, "stat", stats, CLASS_STATS + NUMBER_STATS)
    for stat, value in stats.items():
        if stat in CLASS_STATS and value not in CLASSES:
            raise BadData(f"{where}: {stat} must be a class from A to E, not {value!r}.")
        if stat in NUMBER_STATS and not isinstance(value, int):
            raise BadData(f"{where}: {stat} must be a number, not {value!r}.")


def _check_profile(book: Book, where: str, profile: Profile) -> None:
    _check_stats(where, profile.stats)
    _resolve(where, "figure for", CLASS_STATS + NUMBER_STATS, profile.stats)
    _resolve(where, "gear", [*profile.gear, *profile.swaps.values()], book.gear)
    _resolve(where, "starting gear", profile.swaps, profile.gear)
    _resolve(where, "skill", profile.skills, book.skills)


def _check_fighters(book: Book) -> None:
    for faction in book.factions.values():
        for profile in _by_id(faction.name, faction.profiles).values():
            where = f"{faction.name}, {profile.name}"
            _check_profile(book, where, profile)
            _resolve(where, "advancement", [profile.advancement], book.advancement)
    for monster in book.monsters.values():
        _check_profile(book, monster.name, monster)
    for advancement in book.advancement.values():
        for chart in advancement.charts.values():
            _check_stats(f"{advancement.name} caps", chart.caps)
    for where, names in {"Fighter names": book.names, "Gang names": book.gang_names}.items():
        _resolve(where, "faction", names, book.factions)
        _resolve(where, "list for", book.factions, names)


def _check_gear(book: Book) -> None:
    ammunition = {gear.id for gear in book.gear.values() if gear.kind == "ammo"}
    for gear in book.gear.values():
        _resolve(gear.name, "ammunition", filter(None, [gear.ammo, gear.special_ammo]), ammunition)
    for shop in book.shops.values():
        _resolve(shop.name, "gear", shop.prices, book.gear)
        _resolve(shop.name, "price for", shop.house_prices, shop.prices)


def _check_charts(book: Book) -> None:
    for chart in book.charts().values():
        _resolve(chart.name, "ruling", filter(None, [chart.ruling]), book.rulings)
    area, special, scenarios = book.area, book.special, book.scenario_chart
    _resolve(area.name, "block type", (row.type for row in area.rows), book.block_types)
    _resolve(area.name, "site", (row.site for row in area.rows if row.site), book.sites)
    _resolve(special.name, "site", (row.site for row in special.rows), book.sites)
    _resolve(scenarios.name, "scenario", (row.scenario for row in scenarios.rows), book.scenarios)
    for chart in (book.wandering, book.apocalypse_race):
        _resolve(chart.name, "monster", (id for row in chart.rows for id in row.monsters), book.monsters)


def _check_wounds(book: Book) -> None:
    for chart in book.wound_charts.values():
        for effect in (effect for row in chart.rows for effect in row.effects):
            match effect:
                case RollAgain(id) | LoseSkill(id):
                    _resolve(chart.name, "wound chart", [id], book.wound_charts)
                case GainCondition(id):
                    _resolve(chart.name, "condition", [id], book.conditions)
                case LowerStat(stat):
                    _resolve(chart.name, "stat", [stat], CLASS_STATS + NUMBER_STATS)
