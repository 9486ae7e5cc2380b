"""The book's data, loaded once and checked for references that lead nowhere."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from rules.core import data
from rules.core.data import Ruling
from rules.core.display import Note
from rules.core.errors import BadData
from rules.core.values import Value
from rules.games.apocalypse_z.schema import (
    Armies,
    Charts,
    Faction,
    Glossary,
    Model,
    Option,
    Profile,
    Purchase,
    Scenario,
    Upgrade,
    Upgrades,
    Weapon,
)
from rules.games.apocalypse_z.stats import CHANGES
from rules.kit.league.game import league_rulings

CORE_TRAIT = "A core trait: see Battlefield Evolution."


class Book(Value, frozen=True, dict=True, gc=True, eq=False):
    armies: Armies
    factions: dict[str, Faction]
    upgrades: dict[str, Upgrades]
    weapons: dict[str, Weapon]
    glossary: Glossary
    scenarios: dict[str, Scenario]
    charts: Charts
    rulings: dict[str, Ruling]

    @cached_property
    def profiles(self) -> dict[str, Profile]:
        return {unit.id: unit for each in self.factions.values() for unit in (*each.withdrawn, *each.units)}

    @cached_property
    def purchases(self) -> dict[str, dict[str, Purchase]]:
        """What each unit can buy, by its id and theirs."""
        return {
            unit.id: {purchase.id: purchase for purchase in self._purchases(faction, unit)}
            for faction in self.factions.values()
            for unit in (*faction.withdrawn, *faction.units)
        }

    def _purchases(self, faction: Faction, profile: Profile) -> Iterator[Purchase]:
        """An upgrade for any but the rank and file is named after its model too, as in "brute-claws"."""
        yield from (Purchase(model.id, model.name, model) for model in profile.models if model.most)
        yield from (Purchase(option.id, option.name, option) for option in profile.options)
        for allowance in profile.allowances:
            model = profile.model(allowance.model)
            key, name = ("", "") if model is profile.models[0] else (f"{model.id}-", f"{model.name} ")
            for listed in allowance.lists:
                for each in self.upgrades[listed].upgrades:
                    yield Purchase(key + each.id, name + each.name, each, allowance)
        yield from (Purchase(option.id, option.name, option) for option in faction.options)

    def trait(self, written: str) -> Note:
        """A trait with its figure worked into its text. One that we do not know has none."""
        name, _, figure = written.partition("/")
        if name in self.glossary.core:
            return Note(written, CORE_TRAIT)
        return Note(written, self.glossary.texts.get(name, "").replace(" X", f" {figure or 'X'}"))

    def upgrade_text(self, upgrade: Upgrade) -> str:
        return upgrade.text or self.trait(upgrade.name).text


def check(book: Book) -> Book:
    for problem in _loose_ends(book):
        raise BadData(f"Apocalypse-Z: {problem}.")
    return book


def _loose_ends(book: Book) -> Iterator[str]:
    upgrades = [upgrade for listed in book.upgrades.values() for upgrade in listed.upgrades]
    units = [unit for faction in book.factions.values() for unit in faction.units]
    models = [model for unit in units for model in unit.models]
    entries: list[Faction | Profile] = [*book.factions.values(), *units]
    options = [option for entry in entries for option in entry.options]
    things: list[Model | Option | Upgrade | Weapon] = [
        *models,
        *options,
        *upgrades,
        *book.weapons.values(),
    ]
    traits = [
        *(trait for entry in entries for trait in entry.traits),
        *(trait for thing in things for trait in thing.traits),
        *(upgrade.name for upgrade in upgrades if not upgrade.text),
    ]
    yield from (f"there is no trait {trait!r}" for trait in traits if not book.trait(trait).text)
    yield from _missing("weapon", (each for model in models for each in model.weapons), book.weapons)
    yield from _missing("weapon", (each.weapon for each in upgrades), book.weapons)
    yield from _missing("change", (change for each in upgrades for change in each.changes), CHANGES)
    for option in options:
        yield from _missing("weapon", (option.weapon, option.replaces, option.loads), book.weapons)
    for unit in units:
        kinds = (*unit.kinds, unit.needs, unit.rarity.of if unit.rarity else "")
        yield from _missing("kind of unit", kinds, book.armies.kinds)
        for allowance in unit.allowances:
            yield from _missing("list", allowance.lists, book.upgrades)
            yield from _missing("model", [allowance.model], [model.id for model in unit.models])
        for model in unit.models:
            unit.stat_line(model)


def _missing(what: str, named: Iterable[str], known: Iterable[str]) -> Iterator[str]:
    return (f"there is no {what} {name!r}" for name in sorted(set(named) - {"", *known}))


@cache
def book() -> Book:
    armies = data.load("apocalypse_z/armies", Armies)
    factions = [data.load(f"apocalypse_z/{name}", Faction) for name in ("zombie-hordes", "enclave")]
    rulings = (*data.load("apocalypse_z/rulings", tuple[Ruling, ...]), *league_rulings())
    loaded = Book(
        armies=armies,
        factions={faction.id: faction for faction in (*factions, armies.other_army)},
        upgrades=data.load("apocalypse_z/upgrades", dict[str, Upgrades]),
        weapons={weapon.id: weapon for weapon in data.load("apocalypse_z/armoury", tuple[Weapon, ...])},
        glossary=data.load("apocalypse_z/traits", Glossary),
        scenarios={each.id: each for each in data.load("apocalypse_z/scenarios", tuple[Scenario, ...])},
        charts=data.load("apocalypse_z/charts", Charts),
        rulings={ruling.id: ruling for ruling in rulings},
    )
    return check(loaded)
