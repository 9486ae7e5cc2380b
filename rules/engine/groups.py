"""Records as sources hand them over: in groups that games share, and copy before they write."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple, Protocol, TypeVar

from rules.core.records import Identity, Key, Record

T = TypeVar("T")


class Group:
    """The records of one kind and group, in key order. What it hands out is only ever read.

    What is worked out from them is kept with them, and goes with any write, so it cannot be stale.
    """

    __slots__ = ("_derived", "records")

    def __init__(self, records: dict[Any, Any]) -> None:
        self.records = records
        self._derived: dict[object, Any] = {}

    def by(self, field: str) -> Mapping[Any, Sequence[Any]]:
        """The records that have each value of a field."""
        index: dict[Any, list[Record]] | None = self._derived.get(field)
        if index is None:
            index = {}
            for value, run in groupby(self.records.values(), attrgetter(field)):
                index.setdefault(value, []).extend(run)
            self._derived[field] = index
        return index

    def where(self, test: Callable[..., bool], arguments: tuple[Hashable, ...]) -> Sequence[Any]:
        """The records that pass `test(record, *arguments)`, which must depend on nothing else."""
        passed: list[Record] | None = self._derived.get((test, arguments))
        if passed is None:
            passed = [record for record in self.records.values() if test(record, *arguments)]
            self._derived[test, arguments] = passed
        return passed

    def worked_out(self, work: Callable[..., T], *others: object) -> T:
        """`work(group, *others)`, kept for as long as those stay the same."""
        kept: tuple[tuple[object, ...], T] | None = self._derived.get(work)
        if kept is None or kept[0] != others:
            kept = self._derived[work] = others, work(self, *others)
        return kept[1]

    def copy(self) -> Group:
        return Group(self.records.copy())

    def changed(self, key: Key, record: Record | None) -> Group:
        """A copy with `record` under `key`, or with nothing there."""
        group = self.copy()
        group.write(key, record)
        return group

    def write(self, key: Key, record: Record | None) -> None:
        """The same in place, which is only for a copy that has not been shared."""
        records, later = self.records, []
        self._derived.clear()
        if record is None:
            records.pop(key, None)
            return
        while key not in records and records and next(reversed(records)) > key:
            later.append(records.popitem())
        records[key] = record
        if later:
            records.update(reversed(later))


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


class Change(NamedTuple):
    identity: Identity
    before: Record | None
    after: Record | None

    @property
    def scopes(self) -> tuple[str, ...]:
        if self.before and self.after:
            return self.after.scopes_changed(self.before)
        record = self.after or self.before
        return (record.scope,) if record else ()


class Whole:
    """A source that has every group at hand."""

    def __init__(self) -> None:
        self.tables: dict[str, dict[int, Group]] = {}  # each is replaced, never changed: games share them
