"""A working copy of the records, loaded as the rules ask for them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple, Protocol, TypeVar

from rules.records import Identity, Key, Owned, Record

R = TypeVar("R", bound=Record)
OwnedT = TypeVar("OwnedT", bound=Owned)


class Source(Protocol):
    def load(self, kind: str, groups: Collection[int] | None) -> Iterable[Record]:
        """The records of one kind in these groups, or in all of them."""


class Change(NamedTuple):
    identity: Identity
    before: Record | None
    after: Record | None


class World:
    """`get` and `of` note the scope that they read, which is how undo finds what depends on what.

    `peek` and `scan` note nothing. Use them to show things, and to find the records to `get`.
    """

    def __init__(self, source: Source) -> None:
        self.source = source
        self.reads: set[str] = set()
        self.written_at: dict[str, int] = {}
        self.clock = 0
        self._tables: defaultdict[str, dict[int, dict[Key, Any]]] = defaultdict(dict)
        self._whole: set[str] = set()
        self._before: dict[Identity, Record | None] = {}

    def fetch(self, kind: type[Record], groups: Iterable[int] | None = None) -> None:
        """Load several groups, or all, in one query."""
        if kind.kind in self._whole:
            return
        table = self._tables[kind.kind]
        wanted = None if groups is None or kind.loads_whole else set(groups) - table.keys()
        if wanted is not None and not wanted:
            return
        known = set(table)
        table.update({group: {} for group in wanted or ()})
        for record in self.source.load(kind.kind, wanted):
            if (group := record.group) not in known:
                table.setdefault(group, {})[record.key] = record
        if wanted is None:
            self._whole.add(kind.kind)

    def _group(self, kind: type[Record], group: int) -> dict[Key, Any]:
        table = self._tables[kind.kind]
        if group not in table:
            self.fetch(kind, [group])
        return table.setdefault(group, {})

    def peek(self, kind: type[R], key: Key, group: int = 0) -> R | None:
        found: R | None = self._group(kind, group).get(key)
        return found

    def get(self, kind: type[R], key: Key, group: int = 0) -> R | None:
        self.reads.add(kind.scope_of(group, key))
        return self.peek(kind, key, group)

    def scan(self, kind: type[R], group: int = 0) -> list[R]:
        records = self._group(kind, group)
        return [records[key] for key in sorted(records)]

    def of(self, kind: type[OwnedT], seat: int) -> list[OwnedT]:
        self.reads.add(kind.scope_of(seat, 0))
        return self.scan(kind, seat)

    def everything(self, kind: type[R]) -> list[R]:
        self.fetch(kind)
        return [record for group in sorted(self._tables[kind.kind]) for record in self.scan(kind, group)]

    def put(self, record: R) -> R:
        self._touch(record)[record.key] = record
        return record

    def delete(self, record: Record) -> None:
        self._touch(record).pop(record.key, None)

    def _touch(self, record: Record) -> dict[Key, Any]:
        records = self._group(type(record), record.group)
        self._before.setdefault(record.identity, records.get(record.key))
        self.clock += 1
        self.written_at[record.scope] = self.clock
        return records

    def changes(self) -> list[Change]:
        return [
            Change((kind, group, key), before, after)
            for (kind, group, key), before in self._before.items()
            if (after := self._tables[kind][group].get(key)) != before
        ]
