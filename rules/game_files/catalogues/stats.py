"""Which kinds of profile are a fighter's stats, and which of their figures fit on a card."""

import re
from collections import Counter
from collections.abc import Iterable

from rules.game_files.catalogues.entries import Entry
from rules.game_files.catalogues.notes import Notes, Why
from rules.game_files.format.sizes import MOST
from rules.kit.rosters import cells
from rules.kit.rosters.readers.fighters import is_stat_profile
from rules.kit.rosters.readers.selections import Profile

LONGEST = 16
_CARRIED = re.compile(
    r"weapon|\barm(a|e)s?\b|waffe|armou?r|wargear|equip|abilit|spell|psychic", re.IGNORECASE
)


def _could_be_stats(table: Profile) -> bool:
    short = sum(0 < len(value) <= LONGEST for value in table.figures.values())
    return short > 1 and (is_stat_profile(table) or not _CARRIED.search(table.kind))


def stat_kinds(entries: Iterable[Entry]) -> set[str]:
    """Names are in any language, so it is the kind that each model or unit most likely goes by."""
    tables = [
        (entry, found)
        for entry in entries
        if (found := [each.table for each in entry.profiles if _could_be_stats(each.table)])
    ]
    kinds = {table.kind for _, found in tables for table in found if is_stat_profile(table)}
    typed = [found for entry, found in tables if entry.type in ("model", "unit")]
    lists = typed or (
        [] if kinds else [[each for each in found if len(each.figures) > 3] for _, found in tables]
    )
    uses = Counter(kind for found in lists for kind in dict.fromkeys(table.kind for table in found))
    for found in sorted(lists, key=len):
        if found and kinds.isdisjoint(table.kind for table in found):
            kinds.add(max(found, key=lambda table: (uses[table.kind], len(table.figures))).kind)
    return kinds


def columns(lines: list[dict[str, str]], notes: Notes) -> list[str]:
    """In the order of the commonest kind of profile."""
    shapes = Counter(tuple(line) for line in lines).most_common()
    names = {key(name): name for shape, _ in reversed(shapes) for name in shape}
    values: dict[str, list[str]] = {names[key(name)]: [] for shape, _ in shapes for name in shape}
    for line in lines:
        for name, value in line.items():
            values[names[key(name)]] += [value] * (not cells.blank(value))
    fitting = [
        name for name, had in values.items() if 4 * sum(len(each) > LONGEST for each in had) < len(had)
    ]
    kept = fitting[: MOST["stats"]]
    for name, had in values.items():
        if had and name not in kept:
            notes.add(Why.STAT_AS_TEXT, name)
    return kept


def key(name: str) -> str:
    return cells.fold(name) or name


def figure(value: str) -> int | str:
    return int(float(value)) if re.fullmatch(r"-?[0-9]{1,6}(\.0)?", value) else value
