"""What the games' reference pages and their JSON have in common."""

from collections.abc import Iterable, Mapping
from typing import Any, Protocol

from rules.core.display import Table
from rules.kit.house_rules.base import Named


class Described(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def text(self) -> str: ...


def catalogue(
    *,
    factions: Iterable[object] = (),
    tables: Mapping[str, object] | None = None,
    prices: Mapping[str, object] | None = None,
    **lists: Iterable[object],
) -> dict[str, Any]:
    """Every game's JSON has `factions`, `tables` and `prices`, even if empty. `lists` are its own."""
    own = {name: list(entries) for name, entries in lists.items()}
    return {"factions": list(factions), **own, "tables": dict(tables or {}), "prices": dict(prices or {})}


def priced(entry: Named, cost: float, **more: object) -> dict[str, object]:
    """A line of a price list, a profile or an option, in the JSON."""
    return {"id": entry.id, "name": entry.name, "cost": cost, **more}


def glossary(
    id: str, name: str, columns: tuple[str, str], entries: Iterable[Described], text: str = ""
) -> Table:
    """A table of names, each with what it means."""
    return Table(id, name, columns, tuple((each.name, each.text) for each in entries), text)
