"""The book's lists and charts, for the reference pages and the ruleset's JSON."""

from typing import Any

from rules.core.display import Chapter, Table
from rules.games.wasteland.book.contents import Book
from rules.games.wasteland.book.schema import STAT_NAMES, Faction, Profile
from rules.games.wasteland.display.profiles import CARD_STATS, gear_text, profile_gear, profile_stats
from rules.kit import reference


def catalogue(book: Book) -> dict[str, Any]:
    return reference.catalogue(
        factions=book.factions.values(),
        gear=book.gear.values(),
        skills=book.skills.values(),
        monsters=book.monsters.values(),
        upgrades=book.upgrades.values(),
        mercenaries=book.mercenaries.values(),
        scenarios=book.scenarios.values(),
        tables={
            "income": book.income.net,
            "income-bands": {"gross": book.income.gross_bands, "combatants": book.income.size_bands},
            "monster-thresholds": {entry.id: entry.monster_threshold for entry in book.block_types.values()},
            "advancement": book.advancement,
        },
        prices={
            shop.id: [reference.priced(book.gear[key], cost) for key, cost in shop.prices.items()]
            for shop in book.shops.values()
        },
    )


def _bands(bounds: tuple[int, ...], lowest: int) -> list[str]:
    starts = [lowest, *(bound + 1 for bound in bounds[:-1])]
    return [f"{start:,}–{bound:,}" for start, bound in zip(starts, bounds, strict=True)]


def _profiles(book: Book, table_id: str, name: str, profiles: tuple[Profile, ...]) -> Table:
    rows = tuple(
        (
            profile.name,
            f"{profile.cost:,}",
            *(stat.value for stat in profile_stats(profile)),
            " ".join([f"{profile_gear(book, profile)}.".lstrip("."), *profile.traits]),
        )
        for profile in profiles
    )
    return Table(
        table_id,
        name,
        ("Profile", "Cost", *(STAT_NAMES[stat] for stat in CARD_STATS), "Gear and rules"),
        rows,
    )


def _faction(book: Book, faction: Faction) -> Chapter:
    advancements = [
        book.advancement[key] for key in dict.fromkeys(each.advancement for each in faction.profiles)
    ]
    tops = [chart for advancement in advancements for chart in advancement.charts.values()]
    caps = tuple(
        (
            book.advance_charts[top.chart].name,
            ", ".join(f"{STAT_NAMES[stat]} {cap}" for stat, cap in top.caps.items()),
        )
        for top in tops
        if top.caps
    )
    return Chapter(
        faction.id,
        faction.name,
        faction.text,
        (
            _profiles(book, "profiles", "Profiles", faction.profiles),
            Table("caps", "Caps", ("Chart", "Best stats"), caps),
        ),
        tuple(chart for top in tops for chart in book.advance_charts if chart.startswith(top.chart)),
        part="Factions",
    )


def _holdings_and_town(book: Book) -> tuple[Chapter, ...]:
    upgrades = tuple(
        (
            each.name,
            "{}″ × {}″".format(*each.size) if each.size[0] else "–",
            f"{each.cost or 'Free'}",
            each.text,
        )
        for each in book.upgrades.values()
    )
    lists = tuple(
        Table(
            shop.id,
            shop.name,
            ("Item", "Price"),
            tuple((book.gear[key].name, f"{price:,}") for key, price in shop.prices.items()),
            shop.text,
        )
        for shop in book.shops.values()
        if shop.prices
    )
    fees = tuple(
        (each.name, f"{each.signing:,}", f"{each.maintenance}", f"{each.retainer}")
        for each in book.mercenaries.values()
    )
    statuses = reference.glossary(
        "statuses", "What a fighter can come home with", ("Name", "Effect"), book.statuses.values()
    )
    return (
        Chapter(
            "scavenging",
            "Scavenging",
            "A search finds something on a 5 or 6.",
            (reference.glossary("caches", "Caches", ("Cache", "Holds"), book.caches.values()),),
            (*book.scavenge_charts, book.cache_chart.id),
        ),
        Chapter(
            "strongholds",
            "Strongholds",
            "Rooms and other upgrades.",
            (Table("upgrades", "Upgrades", ("Upgrade", "Size", "Cost", "Effect"), upgrades),),
        ),
        Chapter(
            "trade-center",
            "The Trade Center",
            "What each site sells, and what can happen there.",
            (*lists, statuses),
            tuple(chart for chart in book.event_charts if chart != "hospital"),
        ),
        Chapter(
            "mercenaries",
            "Mercenaries",
            "One of each to a campaign, signed at the Grub Pub.",
            (
                Table("fees", "Fees", ("Name", "Signing", "Maintenance", "Retainer"), fees),
                _profiles(book, "profiles", "Profiles", tuple(book.mercenaries.values())),
            ),
        ),
    )


def chapters(book: Book) -> tuple[Chapter, ...]:
    income = Table(
        "income",
        "Net income",
        ("Gross", *_bands(book.income.size_bands, 1)),
        tuple(
            (band, *(f"{net:,}" for net in row))
            for band, row in zip(_bands(book.income.gross_bands, 0), book.income.net, strict=True)
        ),
        "By gross income and the number of fighters.",
    )
    thresholds = tuple((entry.name, f"{entry.monster_threshold}+") for entry in book.block_types.values())
    gear = tuple(
        (entry.name, gear_text(entry), f"{book.list_price(entry.id) or '–'}") for entry in book.gear.values()
    )
    skills = tuple((entry.name, entry.category.capitalize(), entry.text) for entry in book.skills.values())
    return (
        Chapter(
            "map",
            "The map",
            "What a block turns out to be, and what it pays.",
            (reference.glossary("sites", "Sites", ("Site", "Rule"), book.sites.values()), income),
            (book.area.id, book.special.id, book.apocalypse_race.id, book.clearing.id, "hospital"),
        ),
        Chapter(
            "battles",
            "Battles",
            "Scenarios and wandering monsters.",
            (
                reference.glossary(
                    "scenarios", "Scenarios", ("Scenario", "In short"), book.scenarios.values()
                ),
                Table("thresholds", "Monsters appear on", ("Block", "d6"), thresholds),
                _profiles(book, "monsters", "Monsters", tuple(book.monsters.values())),
            ),
            (book.scenario_chart.id, book.wandering.id),
        ),
        Chapter(
            "aftermath",
            "Wounds and advancement",
            "What a battle leaves behind.",
            (),
            (*book.wound_charts, book.advance_area.id),
        ),
        Chapter(
            "table",
            "At the table",
            "What the briefing and the tracker roll on.",
            (),
            tuple(book.table_charts),
        ),
        *_holdings_and_town(book),
        Chapter(
            "gear",
            "Weapons and gear",
            "With the lowest price that any shop asks.",
            (Table("gear", "Gear", ("Name", "Figures", "Price"), gear),),
        ),
        Chapter(
            "skills",
            "Skills",
            "A check is passed on the skill's number or more, on 2d6.",
            (Table("skills", "Skills", ("Skill", "Kind", "Use"), skills),),
        ),
        *(_faction(book, faction) for faction in book.factions.values()),
    )
