"""Records kept in memory, for simulations and tests, and the digest of a game's state."""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

import msgspec

from rules.engine.groups import EMPTY, Group, Groups

if TYPE_CHECKING:
    from rules.engine.game import Game
    from rules.engine.world import Change, World


class Memory:
    def __init__(self) -> None:
        self.tables: dict[str, dict[int, Group]] = {}  # each is replaced, never changed: games share them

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


def digest(game: Game) -> str:
    """A hash of the whole game state. Records hold no database id, account or time."""
    records = {name: game.everything(kind) for name, kind in game.ruleset.kinds.items()}
    present = {name: found for name, found in records.items() if found}
    return hashlib.sha256(msgspec.json.encode(present, order="sorted")).hexdigest()
