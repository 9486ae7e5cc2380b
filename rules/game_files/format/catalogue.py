"""A file's gear, abilities and holdings as one list, with each thing that is `of` others spelt out."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple, TypeVar

from rules.game_files.format.document import GameFile, Thing, Type, named

T = TypeVar("T")
Shelf = Literal["gear", "abilities", "holdings"]

SHELVES: tuple[Shelf, ...] = ("gear", "abilities", "holdings")
MOST_THINGS = 50_000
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


def wares(file: GameFile) -> dict[str, Ware]:
    """It stops once there are too many, which the checks then report."""
    lists: dict[str, list[str]] = {}
    for id, entry in file.lists.items():
        for tag in (*entry.has, *entry.prices):
            lists.setdefault(tag, []).append(id)
    written = [_listed(ware, lists) for ware in _as_written(file)]
    plain = {ware.id: ware for ware in written if not ware.entry.of}
    by_mark: dict[str, list[Ware]] = {ware.entry.of: [] for ware in written if ware.entry.of}
    for ware in plain.values() if by_mark else ():
        for mark in ware.marks & by_mark.keys():
            by_mark[mark].append(ware)
    found = {}
    for ware in written:
        for each in (_variant(ware, base) for base in by_mark[ware.entry.of]) if ware.entry.of else [ware]:
            found[each.id] = each
        if len(found) > MOST_THINGS:
            break
    return found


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


def _listed(ware: Ware, lists: Mapping[str, list[str]]) -> Ware:
    on = [id for mark in ware.marks & lists.keys() for id in lists[mark]]
    return ware._replace(marks=ware.marks.union(on)) if on else ware


def _variant(ware: Ware, base: Ware) -> Ware:
    entry, id = ware.entry, f"{ware.id}-{base.id}"
    inner = base.name[0].lower() + base.name[1:] if entry.counts_as_it else base.name
    return ware._replace(
        id=id,
        name=ware.name.replace("…", inner) if "…" in ware.name else f"{ware.name}: {base.name}",
        price=ware.price + base.price * (entry.times_its_cost or 0),
        marks=ware.marks | {id} | (base.marks if entry.counts_as_it else frozenset()),
        of=base.id,
    )
