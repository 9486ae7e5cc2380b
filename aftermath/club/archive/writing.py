"""Exporting a campaign."""

import gzip
import uuid
from collections.abc import Iterator
from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied

from aftermath.club.archive.shapes import (
    KIND,
    VERSION,
    CampaignData,
    Changed,
    EntryData,
    TurnData,
    checksum,
    travelling_models,
)
from campaigns.access import Access
from campaigns.ledger import Ledger, locked
from campaigns.models import Campaign, Member
from campaigns.store import tables
from rules.log import Line
from rules.records import ENDED, FORMAT
from rules.values import plain

ENDING = ".aftermath.gz"
MEDIA_TYPE = "application/gzip"


def may_export(access: Access) -> bool:
    return access.organizer or access.game.state.phase == ENDED


def export_for(access: Access) -> bytes:
    if not may_export(access):
        raise PermissionDenied("An export holds everyone's secrets: until the end, it is for organizers.")
    return pack(export(access.campaign, access.member))


def pack(document: bytes) -> bytes:
    return gzip.compress(document, compresslevel=6, mtime=0)


def export(campaign: Campaign, by: Member | None = None) -> bytes:
    """The campaign as JSON. Everyone is told, since whoever has it can read their secrets."""
    who = "Whoever runs this site" if by is None else "An organizer" if by.is_organizer else "A player"
    with locked(campaign, even_if_archived=True) as ledger:
        line = Line(f"{who} exports the whole campaign, with its secrets.")
        ledger.append([], [line], member=by, key=f"export-{uuid.uuid4()}", command={"command": "export"})
        data = _gather(ledger)
    content = plain(data)
    document = {"aftermath": KIND, "version": VERSION, "checksum": checksum(content), "campaign": content}
    return msgspec.json.encode(document)


def _gather(ledger: Ledger) -> CampaignData:
    campaign = ledger.campaign
    return CampaignData(
        name=campaign.name,
        ruleset=campaign.ruleset_id,
        format=FORMAT,
        records={kind: found for kind in tables() if (found := list(ledger.store.images(kind).values()))},
        turns=[
            TurnData(
                serial=turn.serial,
                number=turn.number,
                commitment=turn.commitment,
                secret=turn.published_secret,
                drawn=turn.counter,
                standings=turn.standings,
            )
            for turn in campaign.turns.all()
        ],
        entries=list(_entries(campaign)),
        rows={
            label: rows for label, model in travelling_models().items() if (rows := _rows(campaign, model))
        },
    )


def _entries(campaign: Campaign) -> Iterator[EntryData]:
    same = ("kind", "format", "created", "command", "lines", "reads", "writes")
    linked = {"dice": "turn__serial", "seat": "seat__key", "undone_by": "undone_by__number"}
    for row in campaign.entries.order_by("number").values("changes", *same, *linked.values()).iterator():
        yield EntryData(
            changes=[
                Changed(each["kind"], each["group"], each["key"], each["after"]) for each in row["changes"]
            ],
            **{name: row[name] for name in same},
            **{name: row[path] for name, path in linked.items()},
        )


def _rows(campaign: Campaign, model: Any) -> list[dict[str, Any]]:
    paths = [f"{name}__key" if model._meta.get_field(name).is_relation else name for name in model.exported]
    rows = model._default_manager.filter(campaign=campaign).order_by("pk").values_list(*paths)
    return [dict(zip(model.exported, row, strict=True)) for row in rows]
