"""The export file. It holds no account, link, token or webhook, nor the secret of an open turn."""

import hashlib
from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec
from django.apps import apps
from django.db.models import Model

from campaigns.store import Image
from rules.log import Line
from rules.records import Key
from rules.values import Value
from rules.views import Standing

KIND = "campaign"
VERSION = 1  # raise it with any change that an older site could not read
MOST_MEGABYTES = 100

Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
Hash = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class TurnData(Value, frozen=True, kw_only=True):
    serial: Count
    number: Count
    commitment: Hash
    secret: Hash | None
    drawn: Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]
    standings: list[Standing] | None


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


class CampaignData(Value, frozen=True, kw_only=True):
    """`records` are by kind, and `rows` by model: what apps keep outside the ledger."""

    name: str
    ruleset: str
    format: int
    records: dict[str, list[Image]]
    turns: list[TurnData]
    entries: list[EntryData]
    rows: dict[str, list[dict[str, Any]]]


def checksum(content: object) -> str:
    """Of the values, so that neither spacing nor the order of keys matters."""
    return hashlib.sha256(msgspec.json.encode(content, order="sorted")).hexdigest()


def travelling_models() -> dict[str, type[Model]]:
    """Those with a `campaign` that name their columns in `exported`.

    On import their other columns get defaults, and `imported()` is called if they have it.
    """
    return {model._meta.label_lower: model for model in apps.get_models() if hasattr(model, "exported")}
