"""Records kept in memory, for simulations and tests."""

from collections.abc import Collection, Iterable

from rules.engine.groups import EMPTY, Change, Groups, Whole
from rules.engine.world import World


class Memory(Whole):
    def load(self, kind: str, groups: Collection[int] | None) -> Groups:
        table = self.tables.get(kind, {})
        return table if groups is None else {group: table.get(group, EMPTY) for group in groups}

    def save(self, changes: Iterable[Change]) -> None:
        for (kind, group, key), _, after in changes:
            table = self.tables.get(kind, {})
            self.tables[kind] = {**table, group: table.get(group, EMPTY).changed(key, after)}

    def keep(self, game: World) -> None:
        """Save all that a game on this memory has changed."""
        self.tables = game.share()
