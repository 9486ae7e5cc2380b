"""A gang as expressions see it: each fighter with all that it has. Nothing here is ever changed."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

from rules.core.records import Item
from rules.core.values import replace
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

    @property
    def price(self) -> int:
        """Gear keeps the one that it had when it was got."""
        priced = getattr(self.item, "priced", None)
        return self.ware.price if priced is None else int(priced)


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

    def number(self, tag: object) -> int:
        return self.marks.get(str(tag), 0)

    def tagged(self, tag: object) -> list[Held]:
        return [held for held in self.held if tag in held.ware.marks]

    @property
    def fit(self) -> bool:
        fighter = self.fighter
        return fighter.status == "active" and not fighter.counters.get(MISSES) and not self.benched_by

    def changed(self, fighter: Fighter | None = None, items: Sequence[Item] | None = None) -> "Member":
        return Member(
            self.book, self.faction, fighter or self.fighter, self.items if items is None else items
        )


class Roster:
    """A gang apart from its money and its stores, which outlasts a trip to the market."""

    def __init__(self, members: Mapping[int, Member]) -> None:
        self.members = members
        self.kept: dict[Hashable, Any] = {}
        self.consulted = 0  # how often the money or the stores have been asked about


class Band:
    def __init__(
        self,
        book: Book,
        gang: Gang,
        members: Mapping[int, Member],
        stores: Sequence[Item],
        roster: Roster | None = None,
    ) -> None:
        self.book = book
        self.gang = gang
        self.members = members  # with the dead and the retired
        self.living = [member for member in members.values() if member.fighter.alive]
        self.stores = stores
        self._roster = roster or Roster(members)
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

    def funds(self, currency: str) -> int:
        self._roster.consulted += 1
        return self.gang.funds.get(currency, 0)

    def number(self, tag: object) -> int:
        """How many of its own things, as against its fighters', have this tag."""
        if tag in self.book.gear_marks:
            self._roster.consulted += 1
        return self.marks.get(str(tag), 0)

    def tagged(self, tag: object) -> list[Held]:
        return [held for held in self.held if tag in held.ware.marks] if self.number(tag) else []

    @property
    def active(self) -> list[Member]:
        return [member for member in self.living if member.fighter.status == "active"]

    @property
    def leader(self) -> Member | None:
        return self.members.get(self.gang.leader or 0)

    def item(self, key: int) -> Item | None:
        self._roster.consulted += 1
        carried = (item for member in self.living for item in member.items)
        return next((item for item in (*self.stores, *carried) if item.key == key), None)

    def having(self, member: Member) -> "Band":
        """As it would be with this fighter, in place of any that has its key."""
        members = {**self.members, member.fighter.key: member}
        return Band(self.book, self.gang, members, self.stores, self._roster)

    def kept(self, game: Game, what: Hashable, work: Callable[[], T], *, by_expressions: bool = False) -> T:
        """It lasts until the gang or a setting changes, unless it took anything from another gang.

        Work that can reach the money and the stores only `by_expressions` outlasts them, if none asked.
        """
        key, roster = (what, *game.state.settings.items()), self._roster
        lasting = roster.kept if by_expressions and self.members is roster.members else self._kept
        if key in self._kept:
            roster.consulted += 1
            return cast(T, self._kept[key])
        if key in lasting:
            return cast(T, lasting[key])
        consulted = roster.consulted
        with game.glancing():
            found, reads = work(), game.reads
        game.reads |= reads
        if reads <= {self.gang.scope, STATE_SCOPE}:
            (lasting if roster.consulted == consulted else self._kept)[key] = found
        return found


def band_of(game: Game, seat: int, gang: Gang | None = None) -> Band:
    """The seat's present gang, unless another is given."""
    gang = gang or game.gang(seat)
    return game.group(Fighter, seat).worked_out(_band, game.book, gang, game.group(Item, seat).by("holder"))


def _band(fighters: Group, book: Book, gang: Gang, items: Mapping[int | None, Sequence[Item]]) -> Band:
    carried = {holder: things for holder, things in items.items() if holder is not None}
    roster = fighters.worked_out(_roster, book, replace(gang, funds={}), carried)
    stores = [item for item in items.get(None, ()) if item.gang == gang.key]
    return Band(book, gang, roster.members, stores, roster)


def _roster(fighters: Group, book: Book, gang: Gang, carried: Mapping[int, Sequence[Item]]) -> Roster:
    own = fighters.by("gang").get(gang.key, ())
    return Roster({each.key: Member(book, gang.faction, each, carried.get(each.key, ())) for each in own})


def member_at(game: Game, ref: object) -> Member | None:
    if not (isinstance(ref, str) and ref.startswith(FIGHTER)):
        return None
    seat, key = map(int, ref[1:].split("-"))
    return band_of(game, seat).members.get(key)
