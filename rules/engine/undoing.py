"""What an undo takes with it. No rule has an inverse: records are put back as they were."""

from collections.abc import Collection, Iterable, Mapping

from rules.core.records import Identity, Queue, Record
from rules.engine.groups import Groups, Source, grouped


class Dependents:
    """Goes through the entries after one, in order, to find those that rest on it or on each other."""

    def __init__(self, writes: Iterable[str]) -> None:
        self.written = set(writes)

    def take(self, reads: Iterable[str], writes: Collection[str]) -> bool:
        depends = not (self.written.isdisjoint(reads) and self.written.isdisjoint(writes))
        if depends:
            self.written.update(writes)
        return depends


def is_put_back(changed: Identity, writes: Collection[str]) -> bool:
    """Not a question that an entry only reworded, which may have been answered since."""
    kind, _, key = changed
    return kind != Queue.kind or key in writes


class PutBack:
    """A source that has some records as they were earlier."""

    def __init__(self, source: Source, earlier: Mapping[Identity, Record | None]) -> None:
        self.source = source
        self.earlier = earlier
        self._by_kind: dict[str, list[tuple[int, Record]]] = {}
        for (kind, group, _), record in earlier.items():
            if record:
                self._by_kind.setdefault(kind, []).append((group, record))

    def load(self, kind: str, groups: Collection[int] | None) -> Groups:
        now = (
            record for group in self.source.load(kind, groups).values() for record in group.records.values()
        )
        kept = [record for record in now if record.identity not in self.earlier]
        wanted = (each for group, each in self._by_kind.get(kind, ()) if groups is None or group in groups)
        return grouped([*kept, *wanted])
