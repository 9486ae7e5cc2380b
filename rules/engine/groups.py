"""Records as sources hand them over: in groups that never change, so that games can share them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Protocol

from rules.records import Key, Record


class Group:
    """The records of one kind and group. `records` is in key order, and is only ever read."""

    __slots__ = ("_indexes", "records")

    def __init__(self, records: dict[Key, Any]) -> None:
        self.records = records
        self._indexes: dict[str, Mapping[Any, Sequence[Any]]] = {}

    def by(self, field: str) -> Mapping[Any, Sequence[Any]]:
        """The records that have each value of a field."""
        if field not in self._indexes:
            index: dict[Any, list[Record]] = {}
            for record in self.records.values():
                index.setdefault(getattr(record, field), []).append(record)
            self._indexes[field] = index
        return self._indexes[field]

    def changed(self, key: Key, record: Record | None) -> Group:
        """A copy with `record` under `key`, or with nothing there."""
        records: dict[Any, Record] = self.records.copy()
        if record is None:
            records.pop(key, None)
        elif key in records or not records or key > next(reversed(records)):
            records[key] = record
        else:
            records = dict(sorted([*records.items(), (key, record)]))
        return Group(records)


Groups = Mapping[int, Group]

EMPTY = Group({})


def grouped(records: Iterable[Record]) -> dict[int, Group]:
    """Records of one kind, in any order, as a source hands them over."""
    found: defaultdict[int, dict[Key, Record]] = defaultdict(dict)
    for record in records:
        found[record.group][record.key] = record
    return {group: Group(dict(sorted(members.items()))) for group, members in found.items()}


class Source(Protocol):
    def load(self, kind: str, groups: Collection[int] | None) -> Groups:
        """These groups of one kind, or all of them. It may leave out empty ones, and add others."""
