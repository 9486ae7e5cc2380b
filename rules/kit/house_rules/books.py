"""Changing a copy of a book, which is a tree of immutable values."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

import msgspec

from rules.core.charts import Chart, Row
from rules.core.values import replace

T = TypeVar("T")
Path = tuple[str, ...]  # of field names, keys, and the ids of entries in tuples


class Shelf(dict[str, Any]):
    """It lists what is on offer. What has been withdrawn can still be looked up, with `[id]` alone."""

    def __init__(self, entries: Mapping[str, Any]) -> None:
        super().__init__(entries)
        self.withdrawn: dict[str, Any] = dict(getattr(entries, "withdrawn", {}))

    def __missing__(self, key: str) -> Any:
        return self.withdrawn[key]


def at(tree: Any, path: Path) -> Any:
    for step in path:
        if isinstance(tree, tuple):
            tree = {entry.id: entry for entry in tree}
        tree = tree[step] if isinstance(tree, Mapping) else getattr(tree, step)
    return tree


def put(tree: T, path: Path, value: Any) -> T:
    """A copy with `value` at `path`. All else is shared with the original."""
    step, *rest = path
    if rest:
        value = put(at(tree, (step,)), tuple(rest), value)
    changed: Any = tree
    if isinstance(tree, tuple):
        changed = tuple(value if entry.id == step else entry for entry in tree)
    elif isinstance(tree, Mapping):
        changed = Shelf(tree)
        changed[step] = value
    else:
        changed = replace(changed, **{step: value})
    return changed  # type: ignore[no-any-return]


def append(tree: T, path: Path, *entries: Any) -> T:
    return put(tree, path, (*at(tree, path), *entries))


def shelve(tree: T, path: Path, entry: Any, *, withdrawn: bool) -> T:
    """Add an entry to the dict at `path`."""
    shelf = Shelf(at(tree, path))
    (shelf.withdrawn if withdrawn else shelf)[entry.id] = entry
    return put(tree, path, shelf)


def charts(book: Any) -> Iterator[tuple[Path, Chart[Row]]]:
    """A book has its charts in its own fields, or one level down."""
    for name, part in _parts(book).items():
        if isinstance(part, Chart):
            yield (name,), part
        yield from (((name, key), each) for key, each in _parts(part).items() if isinstance(each, Chart))


def _parts(tree: Any) -> Mapping[str, Any]:
    if isinstance(tree, msgspec.Struct):
        return msgspec.structs.asdict(tree)
    return tree if isinstance(tree, Mapping) else {}
