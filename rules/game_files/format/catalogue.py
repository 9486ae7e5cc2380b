"""A file's gear, abilities and holdings as one list, with each thing that is `of` others spelt out."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple, TypeVar

from rules.core.errors import BadData
from rules.game_files.format.document import GameFile, Thing, Type, named
from rules.game_files.format.language import LARGEST

T = TypeVar("T")
Shelf = Literal["gear", "abilities", "holdings"]

SHELVES: tuple[Shelf, ...] = ("gear", "abilities", "holdings")
MOST_THINGS, MOST_MARKS = 50_000, 1_000_000
UNTYPED = Type()


class Ware(NamedTuple):
    """`marks` are all that `has()` finds on it: its id, shelf, type, tags and lists."""

    id: str
    name: str
    shelf: Shelf
    entry: Thing
    type: Type
    heading: str
    price: int
    marks: frozenset[str]
    of: str = ""
    on_offer: bool = True  # or a house rule has been withdrawn, and only those who have one keep it


def with_withdrawn(entries: Mapping[str, T]) -> dict[str, T]:
    return {**getattr(entries, "withdrawn", {}), **entries}


class Unwieldy(BadData):
    """The things cannot all be spelt out. `path` is where that was found."""

    def __init__(self, ware: Ware, message: str) -> None:
        super().__init__(message)
        self.path = ware.shelf, ware.id


def wares(file: GameFile) -> dict[str, Ware]:
    """Raises `Unwieldy` as soon as there is too much, since lists and `of` both multiply."""
    lists: dict[str, list[str]] = {}
    for id, entry in file.lists.items():
        for tag in {*entry.has, *entry.prices}:
            lists.setdefault(tag, []).append(id)
    written, marks = [], 0
    for ware in _as_written(file):
        on = [id for mark in ware.marks if mark in lists for id in lists[mark]]
        written.append(ware._replace(marks=ware.marks.union(on)) if on else ware)
        _require_room(ware, len(written), marks := marks + len(ware.marks) + len(on))
    plain = {ware.id: ware for ware in written if not ware.entry.of}
    by_mark: dict[str, list[Ware]] = {ware.entry.of: [] for ware in written if ware.entry.of}
    for ware in plain.values() if by_mark else ():
        for mark in ware.marks & by_mark.keys():
            by_mark[mark].append(ware)
    found = {}
    for ware in written:
        if not ware.entry.of:
            found[ware.id] = ware
        for base in by_mark.get(ware.entry.of, ()):
            if (each := _variant(ware, base)).id in found or each.id in plain:
                raise Unwieldy(ware, f"One of these has the id “{each.id}”, and so does another thing.")
            found[each.id] = each
            _require_room(ware, len(found), marks := marks + len(each.marks))
    if written:
        _require_room(written[-1], len(found), marks)
    return found


def _require_room(ware: Ware, things: int, marks: int) -> None:
    if things > MOST_THINGS:
        raise Unwieldy(ware, f"A game can have {MOST_THINGS:,} things at most.")
    if marks > MOST_MARKS:
        raise Unwieldy(ware, f"A game's things can have {MOST_MARKS:,} tags and places on lists in all.")


def _as_written(file: GameFile) -> Iterator[Ware]:
    for shelf in SHELVES:
        entries: dict[str, Thing] = getattr(file, shelf)
        for id, entry in with_withdrawn(entries).items():
            kind = file.types.get(entry.type, UNTYPED)
            marks = frozenset(filter(None, (id, shelf, entry.type, *kind.tags, *entry.tags)))
            price = (entry.cost and entry.cost.constant) or 0
            heading = named(entry.type or shelf, kind)
            yield Ware(
                id, named(id, entry), shelf, entry, kind, heading, price, marks, on_offer=id in entries
            )


def _variant(ware: Ware, base: Ware) -> Ware:
    entry, id = ware.entry, f"{ware.id}-{base.id}"
    inner = base.name[0].lower() + base.name[1:] if entry.counts_as_it else base.name
    return ware._replace(
        id=id,
        name=ware.name.replace("…", inner, 1) if "…" in ware.name else f"{ware.name}: {base.name}",
        price=min(ware.price + base.price * (entry.times_its_cost or 0), LARGEST),
        marks=ware.marks | {id} | (base.marks if entry.counts_as_it else frozenset()),
        of=base.id,
    )
