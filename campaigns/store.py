"""Between the rules' records and their rows. An image is a record as plain JSON."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from graphlib import TopologicalSorter
from typing import Any, TypedDict

import msgspec
from django.apps import apps
from django.db import connection
from django.db.models import ForeignKey, JSONField, QuerySet

from campaigns.models import Campaign, OwnedRow, RecordRow
from rules.core.records import Identity, Key, Record
from rules.core.values import plain
from rules.engine.groups import Change, Groups, grouped

Image = dict[str, Any]
Values = tuple[Any, ...]  # a row as it is read: its `extra`, then its table's `columns`
LARGEST_KEY = 2**31 - 1


class ImageChange(TypedDict):
    kind: str
    group: int
    key: Key
    before: Image | None
    after: Image | None


def identity(change: ImageChange) -> Identity:
    return change["kind"], change["group"], change["key"]


def as_images(changes: Iterable[Change]) -> list[ImageChange]:
    return [
        ImageChange(kind=kind, group=group, key=key, before=plain(before), after=plain(after))
        for (kind, group, key), before, after in changes
    ]


@dataclass(frozen=True)
class Table:
    """How one model holds its records. `links` are the columns that point at other records."""

    model: type[RecordRow]
    columns: tuple[str, ...]
    json_columns: tuple[str, ...]
    links: dict[str, type[RecordRow]]

    @classmethod
    def of(cls, model: type[RecordRow]) -> "Table":
        fields = [field for field in model._meta.fields if field.name not in ("id", "campaign", "extra")]
        links: dict[str, Any] = {
            field.name: field.related_model for field in fields if isinstance(field, ForeignKey)
        }
        json_columns = tuple(field.name for field in fields if isinstance(field, JSONField))
        return cls(model, tuple(field.name for field in fields), json_columns, links)

    @property
    def rows(self) -> QuerySet[RecordRow]:
        return self.model._default_manager.all()

    @property
    def unique_columns(self) -> tuple[str, str]:
        return "seat" if issubclass(self.model, OwnedRow) else "campaign", "key"

    def path(self, column: str) -> str:
        return f"{column}__key" if column in self.links else column

    def image(self, values: Values) -> Image:
        extra, *rest = values
        image: Image = msgspec.json.decode(extra)
        image.update(zip(self.columns, rest, strict=True))
        for column in self.json_columns:
            image[column] = image[column] and msgspec.json.decode(image[column])
        return image

    def identity(self, image: Image) -> Identity:
        return self.model.kind, image[self.model.grouped_by] if self.model.grouped_by else 0, image["key"]


@cache
def tables() -> dict[str, Table]:
    """Every app's, each after those that it points at."""
    found = {model.kind: Table.of(model) for model in apps.get_models() if issubclass(model, RecordRow)}
    needs = {kind: {model.kind for model in table.links.values()} - {kind} for kind, table in found.items()}
    return {kind: found[kind] for kind in TopologicalSorter(needs).static_order()}


@lru_cache(maxsize=512)
def _select(kind: str, groups: int, keys_only: bool = False) -> str:
    """The SQL for a campaign's rows in so many groups. Writing it anew took a fifth of a page's time."""
    table = tables()[kind]
    rows = table.rows.filter(campaign=0)
    if groups:
        rows = rows.filter(**{f"{table.path(table.model.grouped_by)}__in": range(groups)})
    columns = ["key"] if keys_only else ["extra", *map(table.path, table.columns)]
    return rows.values_list("pk", *columns).query.sql_with_params()[0]


@lru_cache(maxsize=4096)
def _record(shape: type[Record], values: Values) -> Record:
    """Most rows are as the last command found them."""
    return msgspec.convert(tables()[shape.kind].image(values), shape)


class Store:
    """One campaign's rows. It reads each once, so make a new one to see later changes."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.has_written = False
        self._primary_keys: dict[Identity, int] = {}
        self._loaded: dict[tuple[str, frozenset[int] | None], Groups] = {}

    def load(self, kind: str, groups: Collection[int] | None) -> Groups:
        request = kind, None if groups is None or not tables()[kind].model.grouped_by else frozenset(groups)
        if request not in self._loaded:
            shape = self.campaign.ruleset.kinds[kind]
            records = {pk: _record(shape, values) for pk, values in self._rows(*request).items()}
            self._primary_keys.update({record.identity: pk for pk, record in records.items()})
            self._loaded[request] = grouped(records.values())
        return self._loaded[request]

    def images(self, kind: str, groups: Collection[int] | None = None) -> dict[Identity, Image]:
        table, found = tables()[kind], {}
        for primary_key, values in self._rows(kind, groups).items():
            image = table.image(values)
            found[known_as := table.identity(image)] = image
            self._primary_keys[known_as] = primary_key
        return found

    def _rows(self, kind: str, groups: Collection[int] | None) -> dict[int, Values]:
        if groups is not None and tables()[kind].model.grouped_by:
            groups = [group for group in groups if abs(group) <= LARGEST_KEY]  # an address may name any
            if not groups:
                return {}
        else:
            groups = ()
        with connection.cursor() as cursor:
            cursor.execute(_select(kind, len(groups)), [self.campaign.pk, *groups])
            return {row[0]: row[1:] for row in cursor.fetchall()}

    def everything(self) -> dict[Identity, Image]:
        return {known_as: image for kind in tables() for known_as, image in self.images(kind).items()}

    def primary_key(self, known_as: Identity) -> int:
        if known_as not in self._primary_keys:
            kind, group, _ = known_as
            with connection.cursor() as cursor:
                grouping = [group] if tables()[kind].model.grouped_by else []
                cursor.execute(_select(kind, len(grouping), keys_only=True), [self.campaign.pk, *grouping])
                self._primary_keys.update({(kind, group, key): pk for pk, key in cursor.fetchall()})
        return self._primary_keys[known_as]

    def write(self, changes: Iterable[ImageChange]) -> None:
        """Rows are saved after those that they point at, and deleted before them."""
        self.has_written, by_kind = True, defaultdict(list)
        for change in changes:
            by_kind[change["kind"]].append(change)
        batches = [(tables()[kind], by_kind[kind]) for kind in sorted(by_kind, key=list(tables()).index)]
        for table, batch in batches:
            self._save(table, batch)
        for table, batch in reversed(batches):
            if gone := [self.primary_key(identity(change)) for change in batch if change["after"] is None]:
                table.rows.filter(pk__in=gone).delete()
        self._loaded.clear()

    def _save(self, table: Table, changes: list[ImageChange]) -> None:
        """In one statement, however many rows are new or changed."""
        rows = {
            identity(change): table.model(campaign=self.campaign, **self._values(table, after))
            for change in changes
            if (after := change["after"])
        }
        pairs = [(was, now) for change in changes if (was := change["before"]) and (now := change["after"])]
        # A JSON column may have been stored before its values gained a field, so it is always written.
        columns = [
            name
            for name in table.columns
            if name in table.json_columns or any(was[name] != now[name] for was, now in pairs)
        ]
        table.rows.bulk_create(
            rows.values(),
            update_conflicts=bool(pairs),
            unique_fields=table.unique_columns,
            update_fields=["extra", *columns],
        )
        self._primary_keys.update({known_as: row.pk for known_as, row in rows.items()})

    def _values(self, table: Table, image: Image) -> dict[str, Any]:
        values: dict[str, Any] = {
            "extra": {name: value for name, value in image.items() if name not in table.columns}
        }
        for column in table.columns:
            if column in table.links and image[column] is not None:
                target = tables()[table.links[column].kind].identity({**image, "key": image[column]})
                values[f"{column}_id"] = self.primary_key(target)
            else:
                values[column] = image[column]
        return values
