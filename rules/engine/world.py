"""A working copy of the records, loaded as the rules ask for them."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from rules.core.records import Identity, Key, Owned, Record, gang_scope
from rules.engine.groups import EMPTY, Change, Group, Source, Whole

R = TypeVar("R", bound=Record)
OwnedT = TypeVar("OwnedT", bound=Owned)


class World:
    """`get` and `of` note the scope that they read, which is how undo finds what depends on what.

    `peek`, `scan` and `index` note nothing. Use them to show things, and to find the records to `get`.
    """

    def __init__(self, source: Source) -> None:
        self.source = source
        self.reads: set[str] = set()
        self.watched: set[str] = set()  # what a prompt lists, though its answer rests only on what is chosen
        self.written: list[str] = []  # the scope of each write, in order
        self._tables = source.tables.copy() if isinstance(source, Whole) else {}
        self._whole = set(self._tables)
        self._copies: dict[tuple[str, int], Group] = {}
        self._before: dict[Identity, Record | None] = {}

    @contextmanager
    def glancing(self) -> Iterator[None]:
        """What is read inside this block is not noted."""
        reads, self.reads = self.reads, set()
        try:
            yield
        finally:
            self.reads = reads

    def fetch(self, kind: type[Record], groups: Iterable[int] | None = None) -> None:
        """Load several groups, or all, in one query."""
        if kind.kind in self._whole:
            return
        table = self._tables.get(kind.kind, {})
        if groups is None or kind.loads_whole:
            self._tables[kind.kind] = {**self.source.load(kind.kind, None), **table}
            self._whole.add(kind.kind)
        elif wanted := {group: EMPTY for group in groups if group not in table}:
            self._tables[kind.kind] = {**wanted, **self.source.load(kind.kind, set(wanted)), **table}

    def group(self, kind: type[Record], group: int = 0) -> Group:
        try:
            return self._tables[kind.kind][group]
        except KeyError:
            self.fetch(kind, [group])
            return self._tables[kind.kind].get(group, EMPTY)

    def peek(self, kind: type[R], key: Key, group: int = 0) -> R | None:
        return self.group(kind, group).records.get(key)

    def get(self, kind: type[R], key: Key, group: int = 0) -> R | None:
        self.reads.add(kind.scope_of(group, key))
        return self.group(kind, group).records.get(key)

    def scan(self, kind: type[R], group: int = 0) -> list[R]:
        return [*self.group(kind, group).records.values()]

    def index(self, kind: type[R], field: str, group: int = 0) -> Mapping[Any, Sequence[R]]:
        """A group's records by their value of one field."""
        return self.group(kind, group).by(field)

    def of(self, kind: type[OwnedT], seat: int) -> list[OwnedT]:
        self.reads.add(gang_scope(seat))
        return [*self.group(kind, seat).records.values()]

    def of_with(self, kind: type[OwnedT], seat: int, field: str, value: object) -> list[OwnedT]:
        """Those of a seat's records whose `field` has this value."""
        self.reads.add(gang_scope(seat))
        return [*self.group(kind, seat).by(field).get(value, ())]

    def of_where(
        self, kind: type[OwnedT], seat: int, test: Callable[..., bool], *arguments: Hashable
    ) -> list[OwnedT]:
        """Those that pass `test(record, *arguments)`: a module's function, which depends on nothing else."""
        self.reads.add(gang_scope(seat))
        return [*self.group(kind, seat).where(test, arguments)]

    def everything(self, kind: type[R]) -> list[R]:
        self.fetch(kind)
        groups = sorted(self._tables[kind.kind].items())
        return [record for _, group in groups for record in group.records.values()]

    def put(self, record: R) -> R:
        self._write(record, record)
        return record

    def delete(self, record: Record) -> None:
        self._write(record, None)

    def _write(self, record: Record, after: Record | None) -> None:
        kind, number, key = record.kind, record.group, record.key
        if (group := self._copies.get((kind, number))) is None:
            group = self._copies[kind, number] = self.group(type(record), number).copy()
            self._tables[kind] = {**self._tables[kind], number: group}
        self._before.setdefault((kind, number, key), group.records.get(key))
        group.write(key, after)
        self.written.append(record.scope_of(number, key))

    def share(self) -> dict[str, dict[int, Group]]:
        """The groups that are loaded, as they are now. Later writes leave them alone."""
        self._copies.clear()
        return self._tables.copy()

    def changes(self) -> list[Change]:
        return [
            Change((kind, group, key), before, after)
            for (kind, group, key), before in self._before.items()
            if (after := self._tables[kind][group].records.get(key)) != before
        ]
