"""The book's lists, for the reference pages and the ruleset's JSON."""

from collections.abc import Iterator
from typing import Any

from rules.core import words
from rules.core.display import Chapter, Table
from rules.core.values import plain, replace
from rules.games.apocalypse_z import scenarios
from rules.games.apocalypse_z.book import Book
from rules.games.apocalypse_z.builds import Build
from rules.games.apocalypse_z.cards import weapon_text
from rules.games.apocalypse_z.schema import Allowance, Faction, Profile, Rarity, Upgrade
from rules.games.apocalypse_z.stats import HEADINGS
from rules.kit import reference


def catalogue(book: Book) -> dict[str, Any]:
    return reference.catalogue(
        factions=[
            {
                "id": each.id,
                "name": each.name,
                "camp": each.camp,
                "profiles": [_profile(book, unit) for unit in each.units],
            }
            for each in book.factions.values()
        ],
        scenarios=book.scenarios.values(),
        tables={
            "armoury": list(book.weapons.values()),
            "traits": book.glossary,
            "surcharges": book.armies.surcharges,
        },
        prices={
            key: [replace(each, cost=each.price) for each in listed.upgrades]
            for key, listed in book.upgrades.items()
        },
    )


def _profile(book: Book, profile: Profile) -> dict[str, Any]:
    return {
        **plain(profile),
        "size": profile.size,
        "stats": profile.stat_line(profile.models[0]).written(),
        "options": [reference.priced(each, each.cost) for each in book.purchases[profile.id].values()],
    }


def _ratio(book: Book, rarity: Rarity) -> str:
    return f"1 per {words.count(rarity.per, *book.armies.kinds[rarity.of])}"


def _rarity(book: Book, profile: Profile) -> str:
    if profile.unique:
        return "One in an army" + (f", with a {book.armies.kinds[profile.needs][0]}" if profile.needs else "")
    rarity = book.armies.hero_rarity if profile.hero else profile.rarity
    return _ratio(book, rarity) if rarity else "Any number of units"


def _allowance(book: Book, profile: Profile, allowance: Allowance) -> str:
    what = " or ".join(book.upgrades[key].name.lower() for key in allowance.lists)
    limit = f" of up to {allowance.dearest} points" if allowance.dearest else ""
    amount = f"one {what}{limit}" if allowance.just_one else f"any {what}"
    budget = f", up to {allowance.budget} points" if allowance.budget else ""
    return f"{profile.model(allowance.model).name}: {amount}{budget}"


def _options(book: Book, profile: Profile) -> Iterator[str]:
    if profile.extra:
        yield f"Extra models +{profile.extra}"
    for each in book.purchases[profile.id].values():
        if not isinstance(thing := each.thing, Upgrade) and (
            thing in profile.models or thing in profile.options
        ):
            yield f"{each.name} +{each.cost}" + (f" (up to {thing.most})" if thing.most > 1 else "")
    yield from (_allowance(book, profile, allowance) for allowance in profile.allowances)


def _entry(book: Book, profile: Profile) -> str:
    least, most = profile.size
    weapons = Build(book, profile, least).weapons()
    sentences = [
        f"{least}–{most} models" if most > least else words.count(least, "model"),
        _rarity(book, profile),
        ", ".join(words.times(book.weapons[key].name, count) for key, count in weapons.items()),
        "; ".join(_options(book, profile)),
    ]
    return ". ".join(filter(None, sentences)) + "."


def _faction(book: Book, faction: Faction) -> Chapter:
    units = [(unit.name, str(unit.cost), _entry(book, unit)) for unit in faction.units]
    units += [
        (
            each.name,
            f"+{each.cost}",
            f"{_ratio(book, each.rarity)}. Gives a unit {words.listing(each.traits)}.",
        )
        for each in faction.options
        if each.rarity
    ]
    stats = tuple(
        (
            unit.name if model is unit.models[0] else f"{unit.name}: {model.name}",
            *(stat.value for stat in unit.stat_line(model).shown()),
            ", ".join(unit.traits if model is unit.models[0] else model.traits),
        )
        for unit in faction.units
        for model in unit.models
        if model.stats
    )
    tables = (
        Table("units", "Units", ("Unit", "Cost", "In short"), tuple(units)),
        Table(
            "stats", "Stats", ("Model", *HEADINGS.values(), "Traits"), stats, "After a slash comes the dodge."
        ),
    )
    return Chapter(faction.id, faction.name, faction.text, tables, part="Armies")


def chapters(book: Book) -> tuple[Chapter, ...]:
    upgrades = tuple(
        Table(
            key,
            listed.name,
            ("Name", "Cost", "Effect"),
            tuple(
                (each.name, f"{each.price}{' (twice)' * each.twice}", book.upgrade_text(each))
                for each in listed.upgrades
            ),
            listed.text,
        )
        for key, listed in book.upgrades.items()
    )
    weapons = tuple((weapon.name, weapon_text(weapon)) for weapon in book.weapons.values())
    traits = map(book.trait, sorted([*book.glossary.core, *book.glossary.texts]))
    briefs = tuple(
        Table(
            each.id,
            each.name,
            ("Part", "In short"),
            (
                *((f"The {camp}", force) for camp, force in each.fixed.items()),
                ("Set-up", each.set_up),
                ("Special rules", each.special),
                ("Victory", scenarios.victory(each)),
            ),
            f"{each.text} It lasts {each.turns} turns.",
        )
        for each in book.scenarios.values()
    )
    charts = book.charts
    return (
        Chapter(
            "scenarios", "Scenarios", "All five, in short.", briefs, (charts.outbreak.id, charts.resources.id)
        ),
        Chapter(
            "traits",
            "Traits",
            "X is the figure after a trait's name.",
            (reference.glossary("traits", "Traits", ("Trait", "In short"), traits),),
        ),
        Chapter(
            "upgrades",
            "Upgrades",
            "Augmentations, psychic powers and abilities, priced for one model.",
            upgrades,
        ),
        Chapter(
            "armoury",
            "Armoury",
            "Range, damage and traits.",
            (Table("armoury", "Weapons", ("Weapon", "Figures"), weapons),),
        ),
        *(_faction(book, faction) for faction in book.factions.values() if faction.units),
    )
