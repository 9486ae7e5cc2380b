"""A game file as a ruleset's book: its parts, its charts as house rules can change them, and its indexes."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TypeAlias, cast

from rules.core.charts import Chart, Row
from rules.core.currency import Currency
from rules.core.dice import odds, parse
from rules.core.values import Value
from rules.engine import game as engine
from rules.game_files.format import catalogue, vocabulary
from rules.game_files.format.catalogue import Ware
from rules.game_files.format.document import MISSES, ChartEntry, ChartRow, Counter, GameFile, Profile, named
from rules.game_files.format.effects import Block
from rules.game_files.format.language import spelt
from rules.game_files.format.spans import spans
from rules.game_files.records import Gang, Seat, State
from rules.game_files.stats import moved

MOST_SELECTIONS = 256
MISSED = Counter(name="Battles to miss")


class Result(Row, frozen=True):
    """It does what the printed row `like` does, and then whatever a house rule has added."""

    like: str = ""
    gain: int = 0
    raises: dict[str, int] = {}
    lowers: dict[str, int] = {}
    counts: dict[str, int] = {}
    gives: dict[str, int] = {}


class Book(Value, frozen=True, dict=True, gc=True, eq=False):
    file: GameFile
    charts: dict[str, Chart[Result]]

    @classmethod
    def of(cls, file: GameFile) -> "Book":
        return cls(file, {id: _chart(id, entry) for id, entry in file.charts.items()})

    @cached_property
    def wares(self) -> dict[str, Ware]:
        return catalogue.wares(self.file)

    @cached_property
    def gear_marks(self) -> frozenset[str]:
        return frozenset(mark for ware in self.wares.values() if ware.shelf == "gear" for mark in ware.marks)

    @cached_property
    def profiles(self) -> dict[str, Profile]:
        return catalogue.with_withdrawn(self.file.profiles)

    @cached_property
    def counters(self) -> dict[str, Counter]:
        return {**self.file.counters, MISSES: MISSED}

    @cached_property
    def currencies(self) -> tuple[Currency, ...]:
        purses = self.file.currencies.items()
        return tuple(
            Currency(id, named(id, each), each.unit or named(id, each).lower(), singular=each.singular)
            for id, each in purses
        )

    @cached_property
    def measures(self) -> dict[str, tuple[vocabulary.Meaning, str]]:
        return {spelt(id): (meaning, id) for _, meaning, id in vocabulary.measures(self.file)}

    @cached_property
    def formulas(self) -> dict[str, vocabulary.Formula]:
        return vocabulary.formulas(self.file)

    @cached_property
    def stat_labels(self) -> dict[str, str]:
        return {id: stat.name or id.upper() for id, stat in self.file.stats.items()}

    @cached_property
    def names(self) -> dict[str, str]:
        """Of everything whose id an expression can come to."""
        file = self.file
        parts = (file.scenarios, file.types, file.ranks, file.lists, file.factions, self.profiles)
        entries = {id: named(id, entry) for part in parts for id, entry in part.items()}
        return {**self.stat_labels, **entries, **{id: ware.name for id, ware in self.wares.items()}}

    @cached_property
    def shelves(self) -> dict[str, dict[str, Ware]]:
        """What each shop can have."""
        for_sale = [ware for ware in self.wares.values() if ware.on_offer and ware.shelf != "abilities"]
        priced = [ware for ware in for_sale if ware.entry.cost or ware.entry.times_its_cost]
        shops = ((id, set(shop.sells)) for id, shop in self.file.shops.items())
        return {
            id: {each.id: each for each in priced if not each.marks.isdisjoint(sells)} for id, sells in shops
        }

    def wares_with(self, tags: frozenset[str] | None) -> list[Ware]:
        """Those on offer that have any of the tags, or all of them."""
        if (found := self._marked.get(tags)) is None:
            offered = (ware for ware in self.wares.values() if ware.on_offer)
            found = [each for each in offered if tags is None or not tags.isdisjoint(each.marks)]
            if len(self._marked) < MOST_SELECTIONS:
                self._marked[tags] = found
        return found

    @cached_property
    def _marked(self) -> dict[frozenset[str] | None, list[Ware]]:
        return {}

    def group_size(self, profile: Profile, rank: str) -> int:
        own = profile.group if rank == profile.rank else None
        return own or (self.file.ranks[rank].group if rank else 1)

    def profiles_of(self, faction: str) -> Iterator[tuple[str, Profile]]:
        tags = {faction, *self.file.factions[faction].tags}
        listed = self.file.profiles.items()
        return ((id, each) for id, each in listed if not each.factions or not tags.isdisjoint(each.factions))

    def stats_of(self, faction: str, profile: str) -> dict[str, int | str]:
        adjusted = self.file.factions[faction].adjusts.get(profile)
        line = zip(self.file.stats, self.profiles[profile].stats, strict=False)  # it may have none
        return {
            id: moved(stat, adjusted.changes.get(id, 0) if adjusted else 0) for id, stat in line if stat != ""
        }

    def printed_row(self, chart: str, result: Result) -> ChartRow | None:
        return self.file.charts[chart].rows.get(result.like)

    def block(self, path: str) -> Block:
        """The effects at a path such as "procedures/after-battle/2/do"."""
        if path not in self._blocks:
            part: object = self.file
            for step in path.split("/"):
                if isinstance(part, tuple):
                    part = part[int(step)]
                else:
                    part = part[step] if isinstance(part, Mapping) else getattr(part, step)
            self._blocks[path] = cast(Block, part)
        return self._blocks[path]

    @cached_property
    def _blocks(self) -> dict[str, Block]:
        return {}


def row_at(chart: Chart[Result], total: int) -> Result:
    """A modifier can take a total past the dice, or between the rows of a d66. The nearest below counts."""
    return next((row for row in reversed(chart.rows) if row.low <= total), chart.rows[0])


def _chart(id: str, entry: ChartEntry) -> Chart[Result]:
    highest = max(odds(parse(entry.dice)))
    rows = (
        Result(low, min(high, highest), row.name or key, row.text, like=key)
        for key, row in entry.rows.items()
        for low, high in spans(key)
    )
    return Chart(id, named(id, entry), entry.dice, tuple(sorted(rows, key=lambda row: row.low)), entry.ruling)


Game: TypeAlias = engine.Game[Book, State, Seat, Gang]
