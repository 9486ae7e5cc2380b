"""Each process's copy of the campaigns that people are looking at, so that a page reads only what is new.

A person's command reads it too, under the lock. Jobs, undo and the audit work on the rows.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, cast

import msgspec
from django.db import connection

from campaigns.models import Campaign, Entry
from campaigns.models.packed import unpacked
from campaigns.news import TABLE, Watch
from campaigns.store import ImageChange, Store, identity
from rules.engine.groups import EMPTY, Group, Groups

T = TypeVar("T")

MOST_CAMPAIGNS = 160
MOST_ENTRIES_BEHIND = 50  # after which reading the rows again is quicker

_ENTRIES_FROM = f"""
    SELECT number, created, kind, CASE WHEN number > %(first)s THEN changes END
    FROM {Entry._meta.db_table} WHERE campaign_id = %(campaign)s AND number >= %(first)s ORDER BY number
"""


class _Entry(NamedTuple):
    number: int
    created: object
    kind: str
    changes: bytes


class _Copy(NamedTuple):
    """The kinds of record that have been asked for, as one entry left them.

    A rollback or a restore can give that entry's number to another, but not its time as well.
    """

    number: int
    created: object
    tables: dict[str, dict[int, Group]]
    beside: dict[
        object, tuple[int, Any]
    ]  # what is outside the records, with the count of news that it is from


@dataclass
class _Slot:
    copy: _Copy | None = None


@lru_cache(maxsize=MOST_CAMPAIGNS)
def _slot(campaign_id: int, created: datetime) -> _Slot:
    return _Slot()


class ReadCache:
    """A source of records, to be made and used inside one `snapshot()`, or under the lock."""

    def __init__(self, campaign: Campaign, store: Store | None = None) -> None:
        self.campaign = campaign
        self._store = store or Store(campaign)
        slot = _slot(campaign.pk, campaign.created)
        slot.copy = copy = self._up_to_date(slot.copy)
        self._tables = copy.tables if copy else {}
        self._beside = copy.beside if copy else {}

    def kept(self, read: Callable[[Campaign], T], campaign: Campaign) -> T:
        count, found = self._beside.get(read, (-1, None))
        if count != (latest := Watch(0, TABLE).count(campaign)):
            self._beside[read] = latest, (found := read(campaign))
        return cast(T, found)

    def load(self, kind: str, groups: Collection[int] | None) -> Groups:
        if (table := self._tables.get(kind)) is None:
            table = dict(self._store.load(kind, None))
            if not self._store.has_written:  # or they would be ahead of the copy, and might be rolled back
                self._tables[kind] = table
        return table if groups is None else {group: table.get(group, EMPTY) for group in groups}

    def _up_to_date(self, copy: _Copy | None) -> _Copy | None:
        if copy and self.campaign.version - copy.number > MOST_ENTRIES_BEHIND:
            copy = None
        if not (entries := self._entries_from(copy.number if copy else self.campaign.version)):
            return None
        first, *later = entries
        rewritten = any(entry.kind == Entry.Kind.CHECKPOINT for entry in later)
        if copy is None or copy.created != first.created or rewritten:
            return _Copy(entries[-1].number, entries[-1].created, {}, {})
        return self._caught_up(copy, later) if later else copy

    def _caught_up(self, copy: _Copy, later: list[_Entry]) -> _Copy:
        tables, shapes = copy.tables.copy(), self.campaign.ruleset.kinds
        for entry in later:
            changes: list[ImageChange] = msgspec.json.decode(unpacked(entry.changes))
            for change in changes:
                kind, group, key = identity(change)
                if (table := tables.get(kind)) is not None:
                    record = msgspec.convert(change["after"], shapes[kind]) if change["after"] else None
                    tables[kind] = {**table, group: table.get(group, EMPTY).changed(key, record)}
        return _Copy(later[-1].number, later[-1].created, tables, copy.beside)

    def _entries_from(self, first: int) -> list[_Entry]:
        with connection.cursor() as cursor:
            cursor.execute(_ENTRIES_FROM, {"campaign": self.campaign.pk, "first": first})
            return [_Entry(*row) for row in cursor.fetchall()]
