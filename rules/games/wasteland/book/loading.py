"""Reading the book from `fixtures/wasteland/`, once."""

from functools import cache

from rules.core.charts import Chart
from rules.core.data import Ruling, by_id, load
from rules.core.values import Value
from rules.games.wasteland.book import schema
from rules.games.wasteland.book.checks import check_references
from rules.games.wasteland.book.contents import Book
from rules.games.wasteland.book.shorthand import ShortAdvancement
from rules.games.wasteland.book.stronghold_schema import Placement, Upgrade
from rules.games.wasteland.book.trade_schema import EventRow, Mercenary, Status
from rules.kit import schedule


class _MapFile(Value, frozen=True):
    block_types: tuple[schema.BlockType, ...]
    sites: tuple[schema.Site, ...]
    area: Chart[schema.AreaRow]
    special: Chart[schema.SiteRow]
    clearing: Chart[schema.ClearingRow]


class _ScavengingFile(Value, frozen=True):
    charts: tuple[Chart[schema.ScavengeRow], ...]
    caches: tuple[schema.Cache, ...]
    cache_chart: Chart[schema.CacheRow]


class _StrongholdsFile(Value, frozen=True):
    upgrades: tuple[Upgrade, ...]
    layouts: dict[str, tuple[Placement, ...]]


class _MercenariesFile(Value, frozen=True):
    mercenaries: tuple[Mercenary, ...]
    follower: schema.Profile


class _MonstersFile(Value, frozen=True):
    monsters: tuple[schema.Profile, ...]
    wandering: Chart[schema.MonsterRow]
    apocalypse_race: Chart[schema.MonsterRow]


class _ScenariosFile(Value, frozen=True):
    scenarios: tuple[schema.Scenario, ...]
    chart: Chart[schema.ScenarioRow]


class _WoundsFile(Value, frozen=True):
    conditions: tuple[schema.Condition, ...]
    charts: tuple[Chart[schema.WoundRow], ...]


class _AdvancementFile(Value, frozen=True):
    area: Chart[schema.ChartKindRow]
    factions: tuple[ShortAdvancement, ...]


class _NamesFile(Value, frozen=True):
    fighters: dict[str, tuple[str, ...]]
    gangs: dict[str, tuple[str, ...]]


@cache
def book() -> Book:
    return read_book()


def read_book() -> Book:
    """Read the files afresh. Raises BadData, naming the place, for anything that does not fit or resolve."""
    factions = by_id("Factions", load("wasteland/factions", tuple[schema.Faction, ...]))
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
        gear=by_id("Gear", load("wasteland/gear", tuple[schema.Gear, ...])),
        skills=by_id("Skills", load("wasteland/skills", tuple[schema.Skill, ...])),
        monsters=by_id("Monsters", [*monsters.monsters, *machines]),
        shops=by_id("Shops", load("wasteland/shops", tuple[schema.Shop, ...])),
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
        income=load("wasteland/income", schema.Income),
        rulings=by_id(
            "Rulings",
            [*load("wasteland/rulings", tuple[Ruling, ...]), *schedule.rulings("extra-battles", "ranking")],
        ),
        names=names.fighters,
        gang_names=names.gangs,
        clearing=world.clearing,
        scavenge_charts=by_id("Scavenging charts", scavenging.charts),
        caches=by_id("Caches", scavenging.caches),
        cache_chart=scavenging.cache_chart,
        upgrades=by_id("Upgrades", strongholds.upgrades),
        layouts=strongholds.layouts,
        event_charts=by_id("Event charts", load("wasteland/events", tuple[Chart[EventRow], ...])),
        table_charts=by_id("Table charts", load("wasteland/tabletop", tuple[Chart[schema.TableRow], ...])),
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
