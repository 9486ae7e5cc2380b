"""Checking that every reference in the wasteland data resolves."""

from rules.core.data import resolve
from rules.core.errors import BadData
from rules.games.wasteland.book import schema
from rules.games.wasteland.book import trade_schema as trade
from rules.games.wasteland.book.contents import Book


def check_references(book: Book) -> None:
    _check_fighters(book)
    _check_gear(book)
    _check_charts(book)
    _check_wounds(book)
    _check_finds(book)
    _check_rooms(book)
    for chart in book.event_charts.values():
        for effect in (effect for row in chart.rows for effect in row.effects):
            _check_event(book, chart.name, effect)


def _check_stats(where: str, stats: dict[str, int | str]) -> None:
    resolve(where, "stat", stats, schema.CLASS_STATS + schema.NUMBER_STATS)
    for stat, value in stats.items():
        if stat in schema.CLASS_STATS and value not in schema.CLASSES:
            raise BadData(f"{where}: {stat} must be a class from A to E, not {value!r}.")
        if stat in schema.NUMBER_STATS and not isinstance(value, int):
            raise BadData(f"{where}: {stat} must be a number, not {value!r}.")


def _check_profile(book: Book, where: str, profile: schema.Profile) -> None:
    _check_stats(where, profile.stats)
    resolve(where, "figure for", schema.CLASS_STATS + schema.NUMBER_STATS, profile.stats)
    resolve(where, "gear", [*profile.gear, *profile.swaps.values()], book.gear)
    resolve(where, "starting gear", profile.swaps, profile.gear)
    resolve(where, "skill", profile.skills, book.skills)


def _check_fighters(book: Book) -> None:
    for faction in book.factions.values():
        for profile in faction.profiles:
            where = f"{faction.name}, {profile.name}"
            _check_profile(book, where, profile)
            resolve(where, "advancement", [profile.advancement], book.advancement)
    for profile in (*book.monsters.values(), *book.mercenaries.values(), book.follower):
        _check_profile(book, profile.name, profile)
    for status in book.statuses.values():
        resolve(status.name, "stat", status.changes, schema.STAT_NAMES)
    for advancement in book.advancement.values():
        for chart in advancement.charts.values():
            _check_stats(f"{advancement.name} caps", chart.caps)
    for where, names in {"Fighter names": book.names, "Gang names": book.gang_names}.items():
        resolve(where, "faction", names, book.factions)
        resolve(where, "list for", book.factions, names)


def _check_gear(book: Book) -> None:
    ammunition = {gear.id for gear in book.gear.values() if gear.kind == "ammo"}
    for gear in book.gear.values():
        resolve(gear.name, "ammunition", filter(None, [gear.ammo, gear.special_ammo]), ammunition)
    for shop in book.shops.values():
        resolve(shop.name, "gear", shop.prices, book.gear)
        resolve(shop.name, "price for", shop.house_prices, shop.prices)


def _check_charts(book: Book) -> None:
    for chart in book.charts().values():
        resolve(chart.name, "ruling", filter(None, [chart.ruling]), book.rulings)
    area, special, scenarios = book.area, book.special, book.scenario_chart
    resolve(area.name, "block type", (row.type for row in area.rows), book.block_types)
    resolve(area.name, "site", (row.site for row in area.rows if row.site), book.sites)
    resolve(special.name, "site", (row.site for row in special.rows), book.sites)
    resolve(scenarios.name, "scenario", (row.scenario for row in scenarios.rows), book.scenarios)
    for chart in (book.wandering, book.apocalypse_race):
        resolve(chart.name, "monster", (id for row in chart.rows for id in row.monsters), book.monsters)
    for rolled in book.table_charts.values():
        resolve(rolled.name, "chart", (row.then for row in rolled.rows if row.then), book.table_charts)


def _check_wounds(book: Book) -> None:
    for chart in book.wound_charts.values():
        for effect in (effect for row in chart.rows for effect in row.effects):
            match effect:
                case schema.RollAgain(id) | schema.LoseSkill(id):
                    resolve(chart.name, "wound chart", [id], book.wound_charts)
                case schema.GainCondition(id):
                    resolve(chart.name, "condition", [id], book.conditions)
                case schema.LowerStat(stat):
                    resolve(chart.name, "stat", [stat], schema.CLASS_STATS + schema.NUMBER_STATS)


def _check_finds(book: Book) -> None:
    for chart in book.scavenge_charts.values():
        for row in chart.rows:
            resolve(chart.name, "gear", row.gear, book.gear)
            resolve(chart.name, "monster", row.monsters, book.monsters)
            resolve(chart.name, "chart", filter(None, [row.then]), book.scavenge_charts)
    for cache in book.caches.values():
        resolve(cache.name, "gear", cache.gear, book.gear)
        resolve(cache.name, "site", filter(None, [cache.site]), book.sites)
    for find in book.cache_chart.rows:
        resolve(book.cache_chart.name, "cache", filter(None, [*find.maps, find.instead]), book.caches)
    wounds = (row.wound for row in book.clearing.rows if row.wound)
    resolve(book.clearing.name, "wound chart", wounds, book.wound_charts)


def _check_rooms(book: Book) -> None:
    for site in book.sites.values():
        resolve(site.name, "upgrade", filter(None, [site.grants]), book.upgrades)
    for upgrade in book.upgrades.values():
        resolve(upgrade.name, "upgrade", filter(None, [upgrade.replaces]), book.upgrades)
    for base, layout in book.layouts.items():
        resolve(f"The {base} layout", "upgrade", (room.type for room in layout), book.upgrades)


def _check_event(book: Book, where: str, effect: trade.EventEffect) -> None:
    match effect:
        case schema.RollAgain():
            resolve(where, "event chart", [effect.chart], book.event_charts)
        case trade.GainStatus() | trade.Cure():
            resolve(where, "status", [effect.status], book.statuses)
        case trade.Wound():
            resolve(where, "wound chart", [effect.chart], book.wound_charts)
        case trade.GainGear():
            resolve(where, "gear", effect.gear, book.gear)
        case trade.GainCache():
            resolve(where, "cache", [effect.cache], book.caches)
        case trade.Sale():
            _check_event(book, where, effect.then)
