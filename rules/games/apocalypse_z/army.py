"""A whole army: its points, rarities, prerequisites and unique heroes, and what the scenario forbids."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules.core import words
from rules.games.apocalypse_z.book import Book
from rules.games.apocalypse_z.builds import Build
from rules.games.apocalypse_z.records import Unit
from rules.games.apocalypse_z.schema import Faction, Profile, Rarity, Scenario
from rules.kit.freeform.lines import TYPED


def build_of(book: Book, unit: Unit) -> Build | None:
    if unit.profile == TYPED:
        return None
    return _build(book, unit.profile, unit.models, tuple(unit.options.items()))


@lru_cache(maxsize=2048)
def _build(book: Book, profile: str, models: int, options: tuple[tuple[str, int], ...]) -> Build:
    """Lists change little from round to round, and each is checked several times in one."""
    return Build(book, book.profiles[profile], models, dict(options))


@dataclass
class Army:
    book: Book
    faction: Faction
    units: Sequence[Unit]
    limit: int
    scenario: Scenario
    unique_heroes_count: bool = False

    def __post_init__(self) -> None:
        self.cost = sum([unit.cost for unit in self.units])
        self.profiles = [self.book.profiles[unit.profile] for unit in self.units if unit.profile != TYPED]
        self.heroes = [profile for profile in self.profiles if profile.hero]
        self.kinds = Counter([kind for profile in self.profiles for kind in profile.kinds])
        self.kinds["non-hero"] = len(self.units) - len(self.heroes)

    def short_of(self, rarity: Rarity, taken: int) -> str:
        """What has to be added to allow that many, such as "2 more Zombie Hordes", or ""."""
        if (missing := rarity.per * taken - self.kinds[rarity.of]) <= 0:
            return ""
        more = " more" if self.kinds[rarity.of] else ""
        return f"{missing}{more} {self.book.armies.kinds[rarity.of][missing > 1]}"

    def _rationed(self, profile: Profile) -> bool:
        return profile.hero and (self.unique_heroes_count or not profile.unique)

    def _lacks(self, profile: Profile, taken: int) -> list[str]:
        if not (profile.rarity or profile.needs):
            return []
        rarities = [(profile.rarity, taken), (Rarity(1, profile.needs) if profile.needs else None, 1)]
        return [short for rarity, count in rarities if rarity and (short := self.short_of(rarity, count))]

    def _heroes_lack(self, more: int = 0) -> str:
        return self.short_of(self.book.armies.hero_rarity, sum(map(self._rationed, self.heroes)) + more)

    def lock_on(self, profile: Profile) -> str:
        """What would unlock one more of this unit, or "" if the army can have it."""
        taken = [each.id for each in self.profiles].count(profile.id)
        if profile.unique and taken:
            return "Only one in an army"
        lacks = [*self._lacks(profile, taken + 1), self._heroes_lack(1) if self._rationed(profile) else ""]
        return f"Needs {words.listing(filter(None, lacks))}" if any(lacks) else ""

    def problems(self) -> list[str]:
        return list(self._problems())

    def _problems(self) -> Iterator[str]:
        if (over := self.cost - self.limit) > 0:
            yield f"The army is {words.count(over, 'point')} over the limit of {self.limit:,}."
        if self.faction.required and (short := self.short_of(Rarity(1, self.faction.required), 1)):
            yield f"{self.faction.name} needs at least {short}."
        elif not self.units:
            yield "An army needs at least one unit."
        ids = [profile.id for profile in self.profiles]
        for profile in self.faction.units:
            if not (taken := ids.count(profile.id)):
                continue
            if profile.unique and taken > 1:
                yield f"An army can have only one {profile.name}."
            if lacks := self._lacks(profile, taken):
                yield f"For {words.times(profile.name, taken)}, the army needs {words.listing(lacks)}."
        if short := self._heroes_lack():
            yield f"For its heroes, the army needs {short}."
        for option in self.faction.options:
            taken = sum(option.id in unit.options for unit in self.units)
            if option.rarity and (short := self.short_of(option.rarity, taken)):
                yield f"For {words.times(option.name, taken)}, the army needs {short}."
        for unit in self.units:
            for problem in self.faults(unit):
                yield f"{unit.name} {problem}."

    def faults(self, unit: Unit) -> Iterator[str]:
        """What is wrong with one unit, whatever else is in the army."""
        build = build_of(self.book, unit)
        if build:
            yield from build.problems
        elif not self.faction.allies:
            yield f"is from a modern army, and cannot join the {self.faction.name}"
        if self.scenario.no_vehicles and (build.has_vehicle if build else unit.arm != "infantry"):
            yield f"{'has' if build else 'is'} a vehicle, and {self.scenario.name} allows the humans none"
