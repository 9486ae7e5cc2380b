"""Records kept in memory, for simulations and tests, and the digest of a game's state."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable

import msgspec

from rules.engine.game import Game
from rules.engine.world import Change
from rules.records import Key, Record


class Memory:
    def __init__(self) -> None:
        self._tables: defaultdict[str, defaultdict[int, dict[Key, Record]]] = defaultdict(
            lambda: defaultdict(dict)
        )

    def load(self, kind: str, groups: Collection[int] | None) -> list[Record]:
        table = self._tables[kind]
        return [record for group in (table if groups is None else groups) for record in table[group].values()]

    def save(self, changes: Iterable[Change]) -> None:
        for (kind, group, key), _, after in changes:
            if after is None:
                del self._tables[kind][group][key]
            else:
                self._tables[kind][group][key] = after


def digest(game: Game) -> str:
    """A hash of the whole game state. Records hold no database id, account or time."""
    records = {name: game.everything(kind) for name, kind in game.ruleset.kinds.items()}
    present = {name: found for name, found in records.items() if found}
    return hashlib.sha256(msgspec.json.encode(present, order="sorted")).hexdigest()
