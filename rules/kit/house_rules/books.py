"""Changing a copy of a book, which is a tree of immutable values."""

from collections.abc import Iterator, Mapping
from typing import Protocol, TypeVar, cast

import msgspec

from rules.core.charts import Chart, Row
from rules.core.values import replace

T = TypeVar("T")
Path = tuple[str, ...]  # of field names, keys, and the ids of entries in tuples


class _Entry(Protocol):
    @property
    def id(self) -> str: ...


class Shelf(dict[str, object]):
    """It lists what is on offer. What has been withdrawn can still be looked up, with `[id]` alone."""

    def __init__(self, entries: Mapping[str, object]) -> None:
        super().__init__(entries)
        self.withdrawn: dict[str, object] = dict(getattr(entries, "withdrawn", {}))

    def __missing__(self, key: str) -> object:
        return self.withdrawn[key]


def at(tree: object, path: Path) -> object:
    for step in path:
        if isinstance(tree, tuple):
            tree = {entry.id: entry for entry in tree}
        tree = tree[step] if isinstance(tree, Mapping) else getattr(tree, step)
    return tree


def put(tree: T, path: Path, value: object) -> T:
    """A copy with `value` at `path`. All else is shared with the original."""
    step, *rest = path
    if rest:
        value = put(at(tree, (step,)), tuple(rest), value)
    changed: object
    if isinstance(tree, tuple):
        changed = tuple(value if entry.id == step else entry for entry in tree)
    elif isinstance(tree, Mapping):
        changed = shelf = Shelf(tree)
        shelf[step] = value
    else:
        changed = replace(cast(msgspec.Struct, tree), **{step: value})
    return cast(T, changed)


def append(tree: T, path: Path, *entries: object) -> T:
    return put(tree, path, (*cast(tuple[object, ...], at(tree, path)), *entries))


def shelve(tree: T, path: Path, entry: _Entry, *, withdrawn: bool) -> T:
    """Add an entry to the dict at `path`."""
    shelf = Shelf(cast(Mapping[str, object], at(tree, path)))
    (shelf.withdrawn if withdrawn else shelf)[entry.id] = entry
    return put(tree, path, shelf)


def charts(book: object) -> Iterator[tuple[Path, Chart[Row]]]:
    """A book has its charts in its own fields, or one level down."""
    for name, part in _parts(book).items():
        if isinstance(part, Chart):
            yield (name,), part
        yield from (((name, key), each) for key, each in _parts(part).items() if isinstance(each, Chart))


def _parts(tree: object) -> Mapping[str, object]:
    if isinstance(tree, msgspec.Struct):
        return msgspec.structs.asdict(tree)
    return tree if isinstance(tree, Mapping) else {}
