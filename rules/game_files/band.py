"""A gang as expressions see it: each fighter with all that it has. Nothing here is ever changed."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

from rules.core.records import Item
from rules.engine.game import STATE_SCOPE
from rules.engine.groups import Group
from rules.game_files.book import Book, Game
from rules.game_files.format.catalogue import Ware
from rules.game_files.format.document import MISSES
from rules.game_files.records import Fighter, Gang

T = TypeVar("T")

FIGHTER, GANG, ITEM, WORDING = "@#$="  # what such a value starts with, as no id can


class Held(NamedTuple):
    """`number` is for each model."""

    ware: Ware
    number: int = 1
    item: Item | None = None


def _marks(held: Iterable[Held]) -> Counter[str]:
    marks: Counter[str] = Counter()
    for ware, number, _ in held:
        marks.update(ware.marks if number == 1 else dict.fromkeys(ware.marks, number))
    return marks


class Member:
    def __init__(self, book: Book, faction: str, fighter: Fighter, items: Sequence[Item]) -> None:
        self.book = book
        self.faction = faction
        self.fighter = fighter
        self.items = items
        self.profile = book.profiles[fighter.profile]
        self.ref = f"{FIGHTER}{fighter.seat}-{fighter.key}"

    @cached_property
    def stats(self) -> dict[str, int | str]:
        """As hired. One that a later edition has added is the profile's."""
        return self.book.stats_of(self.faction, self.fighter.profile) | self.fighter.stats

    @cached_property
    def gear(self) -> list[Held]:
        models = self.fighter.models
        return [Held(self.book.wares[item.gear], -(-item.count // models), item) for item in self.items]

    @cached_property
    def held(self) -> list[Held]:
        counts = Counter(modifier.id for modifier in self.fighter.modifiers)
        wares = self.book.wares
        return [*self.gear, *(Held(wares[id], number) for id, number in counts.items() if id in wares)]

    @cached_property
    def marks(self) -> Counter[str]:
        fighter, rank = self.fighter, self.book.file.ranks.get(self.fighter.rank)
        marks = _marks(self.held)
        marks.update([fighter.profile, fighter.rank, *self.profile.tags, *(rank.tags if rank else ())])
        marks.update(each.id for each in fighter.modifiers if each.id not in self.book.wares)
        marks.pop("", None)
        return marks

    @cached_property
    def lists(self) -> tuple[str, ...]:
        adjusted = self.book.file.factions[self.faction].adjusts.get(self.fighter.profile)
        opened = (id for ware, _, _ in self.held for id in ware.entry.lists)
        return *self.profile.lists, *(adjusted.lists if adjusted else ()), *opened

    @cached_property
    def changes(self) -> list[tuple[frozenset[str], dict[str, int]]]:
        """Everything of its own that changes its stats, each with its marks."""
        wares = self.book.wares
        modifiers = [
            (wares[each.id].marks if each.id in wares else frozenset([each.id]), each.changes)
            for each in self.fighter.modifiers
            if each.changes
        ]
        return modifiers + [
            (ware.marks, ware.entry.changes) for ware, _, _ in self.gear if ware.entry.changes
        ]

    @cached_property
    def benched_by(self) -> str:
        return next((ware.name for ware, _, _ in self.held if ware.entry.benches), "")

    @property
    def fit(self) -> bool:
        fighter = self.fighter
        return fighter.status == "active" and not fighter.counters.get(MISSES) and not self.benched_by

    def changed(self, fighter: Fighter | None = None, items: Sequence[Item] | None = None) -> "Member":
        return Member(
            self.book, self.faction, fighter or self.fighter, self.items if items is None else items
        )


class Band:
    def __init__(self, book: Book, gang: Gang, members: Mapping[int, Member], stores: Sequence[Item]) -> None:
        self.book = book
        self.gang = gang
        self.members = members  # with the dead and the retired
        self.living = [member for member in members.values() if member.fighter.alive]
        self.stores = stores
        self._kept: dict[Hashable, Any] = {}

    @cached_property
    def holdings(self) -> list[Held]:
        return [Held(self.book.wares[id], number) for id, number in Counter(self.gang.holdings).items()]

    @cached_property
    def held(self) -> list[Held]:
        return [*self.holdings, *(Held(self.book.wares[item.gear], item.count, item) for item in self.stores)]

    @cached_property
    def marks(self) -> Counter[str]:
        faction = self.gang.faction
        return _marks(self.held) + Counter([faction, *self.book.file.factions[faction].tags])

    @property
    def active(self) -> list[Member]:
        return [member for member in self.living if member.fighter.status == "active"]

    @property
    def leader(self) -> Member | None:
        return self.members.get(self.gang.leader or 0)

    def item(self, key: int) -> Item | None:
        carried = (item for member in self.living for item in member.items)
        return next((item for item in (*self.stores, *carried) if item.key == key), None)

    def having(self, member: Member) -> "Band":
        """As it would be with this fighter, in place of any that has its key."""
        return Band(self.book, self.gang, {**self.members, member.fighter.key: member}, self.stores)

    def kept(self, game: Game, what: Hashable, work: Callable[[], T]) -> T:
        """It lasts until the gang or a setting changes, unless it took anything from another gang."""
        key = what, *game.state.settings.items()
        if key in self._kept:
            return cast(T, self._kept[key])
        with game.glancing():
            found, reads = work(), game.reads
        game.reads |= reads
        if reads <= {self.gang.scope, STATE_SCOPE}:
            self._kept[key] = found
        return found


def band_of(game: Game, seat: int, gang: Gang | None = None) -> Band:
    """The seat's present gang, unless another is given."""
    gang = gang or game.gang(seat)
    return game.group(Fighter, seat).worked_out(_band, game.book, gang, game.group(Item, seat).by("holder"))


def _band(fighters: Group, book: Book, gang: Gang, items: Mapping[int | None, Sequence[Item]]) -> Band:
    members = {
        fighter.key: Member(book, gang.faction, fighter, items.get(fighter.key, ()))
        for fighter in fighters.by("gang").get(gang.key, ())
    }
    return Band(book, gang, members, [item for item in items.get(None, ()) if item.gang == gang.key])


def member_at(game: Game, ref: object) -> Member | None:
    if not (isinstance(ref, str) and ref.startswith(FIGHTER)):
        return None
    seat, key = map(int, ref[1:].split("-"))
    return band_of(game, seat).members.get(key)
