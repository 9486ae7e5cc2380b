"""The export file. It holds no account, link, token or webhook, nor the secret of an open turn."""

import hashlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec
from django.apps import apps
from django.db.models import Model

from campaigns.json_files import MEGABYTE
from campaigns.store import Image
from rules.core.display import Standing
from rules.core.log import Line
from rules.core.records import Key
from rules.core.values import Value

KIND = "campaign"
VERSION = 2  # raise it with any change that an older site could not read
WITHOUT_EDITIONS = 1  # still written where there is no game file or photo, so that older sites can read it
LARGEST_FILE = 10_000 * MEGABYTE  # unpacked

Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
Hash = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class TurnData(Value, frozen=True, kw_only=True, omit_defaults=True):
    serial: Count
    number: Count
    commitment: Hash
    secret: Hash | None
    drawn: Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]
    standings: list[Standing] | None
    columns: list[str] = []


class EditionData(Value, frozen=True, kw_only=True):
    """`source` is a game file, in base64."""

    digest: Hash
    source: bytes


class Changed(Value, frozen=True, array_like=True):
    """A record as an entry left it. How it was before is in an earlier entry."""

    kind: str
    group: int
    key: Key
    after: Image | None


class EntryData(Value, frozen=True, kw_only=True):
    """Entries are numbered by their place in the file. `dice` is the `serial` of a turn."""

    kind: Literal["command", "undo", "checkpoint"]
    format: Annotated[int, msgspec.Meta(ge=0, lt=2**15)]
    dice: Count
    seat: Count | None
    created: Annotated[datetime, msgspec.Meta(tz=True)]
    command: dict[str, Any]
    lines: list[Line]
    reads: list[str]
    writes: list[str]
    changes: list[Changed]
    undone_by: Count | None


class Heading(Value, frozen=True, kw_only=True, omit_defaults=True):
    """The rest of `campaign` is lists, which are never in memory whole.

    They are `turns`, `entries` and any `editions`; `records`, by kind; and `rows`, by model, for the
    apps' own.
    """

    name: str
    ruleset: str
    format: int
    edition: Hash | None = None  # the one that it was created on


class LongList:
    """A list whose items come one at a time, each as `encoded()` gives it."""

    def __init__(self, items: Iterable[bytes]) -> None:
        self.items = items


def encoded(value: object) -> bytes:
    """With no spaces and sorted keys, so that the checksum is of the values alone."""
    return msgspec.json.encode(value, order="sorted")


def pieces(value: object) -> Iterator[bytes]:
    """`encoded(value)`, where a dict may hold a `LongList`."""
    if isinstance(value, dict):
        yield b"{"
        for index, key in enumerate(sorted(value)):
            yield b"," * bool(index) + encoded(key) + b":"
            yield from pieces(value[key])
        yield b"}"
    elif isinstance(value, LongList):
        yield b"["
        for index, item in enumerate(value.items):
            yield b"," * bool(index) + item
        yield b"]"
    else:
        yield encoded(value)


def checksum(content: object) -> str:
    digest = hashlib.sha256()
    for piece in pieces(content):
        digest.update(piece)
    return digest.hexdigest()


def travelling_models() -> dict[str, type[Model]]:
    """Those with a `campaign` that name their columns in `exported`.

    On import their other columns get defaults, and `imported()` is called if they have it.
    """
    return {model._meta.label_lower: model for model in apps.get_models() if hasattr(model, "exported")}
