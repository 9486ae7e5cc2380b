"""Exporting a campaign."""

import gzip
import hashlib
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import FileResponse

from aftermath.exports.archive import editions, schema
from aftermath.exports.archive.schema import Changed, EntryData, Heading, LongList, TurnData, encoded
from aftermath.hosting.backups.schema import rows_at_once
from aftermath.photos.models import Photo
from campaigns import downloads, membership
from campaigns.access import Access
from campaigns.json_files import MEGABYTE
from campaigns.ledger import locked
from campaigns.models import Campaign, Member
from campaigns.snapshot import snapshot
from campaigns.store import Store, tables
from rules.core.errors import Refused
from rules.core.records import ENDED, FORMAT
from rules.core.values import plain

AT_ONCE = 100  # rows
ENDING = ".aftermath.gz"
MEDIA_TYPE = "application/gzip"


def may_export(access: Access) -> bool:
    return access.organizer or access.game.state.phase == ENDED


def download(access: Access) -> FileResponse:
    """It is whole on the disk before it is sent, so that a failure is never taken for a file."""
    if not may_export(access):
        raise PermissionDenied("An export holds everyone's secrets: until the end, it is for organizers.")
    with ExitStack() as unless_sent:
        try:
            file = unless_sent.enter_context(tempfile.TemporaryFile(dir=settings.DATA_DIR))
            export(access.campaign, file, access.member, packed=True)
        except OSError as error:
            raise Refused(f"The site could not write the file: {error.strerror}.") from error
        unless_sent.pop_all()
    return downloads.download_file(access.campaign.name, ENDING, file, MEDIA_TYPE)


def export(campaign: Campaign, file: IO[bytes], by: Member | None = None, *, packed: bool = False) -> None:
    """Everyone is told, since whoever has it can read their secrets. Play goes on while it is written."""
    who = "Whoever runs this site" if by is None else "An organizer" if by.is_organizer else "A player"
    with locked(campaign, even_if_archived=True) as ledger:
        membership.log(ledger, by, "export", f"{who} exports the whole campaign, with its secrets.")
    with snapshot(), ExitStack() as stack:
        output = stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0)) if packed else file
        size = 0
        for piece in _document(campaign):
            if (size := size + output.write(piece)) > schema.LARGEST_FILE:
                most = schema.LARGEST_FILE // MEGABYTE
                raise Refused(
                    f"No site could import this campaign: it is over {most:,} MB. Back the site up instead."
                )


def _document(campaign: Campaign) -> Iterator[bytes]:
    digest = hashlib.sha256()
    is_newer = campaign.edition_id or Photo.objects.filter(campaign=campaign).exists()
    version = schema.VERSION if is_newer else schema.WITHOUT_EDITIONS
    yield b'{"aftermath":%b,"version":%d,"campaign":' % (encoded(schema.KIND), version)
    for piece in schema.pieces(_content(campaign)):
        digest.update(piece)
        yield piece
    yield b',"checksum":%b}' % encoded(digest.hexdigest())


def _long(values: Iterable[object]) -> LongList:
    return LongList(map(encoded, values))


def _content(campaign: Campaign) -> dict[str, object]:
    store = Store(campaign)
    return {
        **plain(
            Heading(
                name=campaign.name, ruleset=campaign.ruleset_id, format=FORMAT, edition=campaign.edition_id
            )
        ),
        **({"editions": _long(editions.carried_by(campaign))} if campaign.edition_id else {}),
        "records": {kind: _long(found.values()) for kind in tables() if (found := store.images(kind))},
        "turns": _long(_turns(campaign)),
        "entries": _long(_entries(campaign)),
        "rows": {
            label: _long(_rows(campaign, model))
            for label, model in schema.travelling_models().items()
            if model._default_manager.filter(campaign=campaign).exists()
        },
    }


def _turns(campaign: Campaign) -> Iterator[TurnData]:
    for turn in campaign.turns.iterator(AT_ONCE):
        yield TurnData(
            serial=turn.serial,
            number=turn.number,
            commitment=turn.commitment,
            secret=turn.published_secret,
            drawn=turn.counter,
            standings=turn.standings,
            columns=turn.columns,
        )


def _entries(campaign: Campaign) -> Iterator[EntryData]:
    same = ("kind", "format", "created", "command", "lines", "reads", "writes")
    linked = {"dice": "turn__serial", "seat": "seat__key", "undone_by": "undone_by__number"}
    rows = campaign.entries.order_by("number").values("changes", *same, *linked.values())
    for row in rows.iterator(AT_ONCE):
        yield EntryData(
            changes=[
                Changed(each["kind"], each["group"], each["key"], each["after"]) for each in row["changes"]
            ],
            **{name: row[name] for name in same},
            **{name: row[path] for name, path in linked.items()},
        )


def _rows(campaign: Campaign, model: Any) -> Iterator[dict[str, Any]]:
    paths = [f"{name}__key" if model._meta.get_field(name).is_relation else name for name in model.exported]
    rows = model._default_manager.filter(campaign=campaign).order_by("pk").values_list(*paths)
    return (
        dict(zip(model.exported, row, strict=True)) for row in rows.iterator(rows_at_once(model, AT_ONCE))
    )
