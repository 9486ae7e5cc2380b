"""Checking an exported file as a whole, with its long lists set aside on the disk."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

import msgspec
from django.conf import settings

from aftermath.exports.archive import schema
from aftermath.exports.archive.schema import Heading, LongList, TurnData
from campaigns import json_files
from campaigns.json_files import JsonReader, damaged
from campaigns.store import Image
from rules.core.records import FORMAT

WHAT = "a campaign exported from Aftermath"
MOST_KEYS = 100  # of an object that is gone through
LONGEST_OTHER = 10_000  # in bytes: any value outside the lists

_LAYOUT = {
    "campaign": {
        "turns": list,
        "entries": list,
        "editions": list,
        "records": {"*": list},
        "rows": {"*": list},
    }
}


class Unpacked(NamedTuple):
    """`entries`, `rows` and `editions` are still JSON, to be read one at a time."""

    heading: Heading
    records: dict[str, list[Image]]
    turns: list[TurnData]
    entries: "ListOnDisk"
    rows: dict[str, "ListOnDisk"]
    editions: Iterable[bytes]


class ListOnDisk(LongList):
    """So many lines of a scratch file."""

    def __init__(self, scratch: IO[bytes], reader: JsonReader) -> None:
        self.scratch, self.start, self.count = scratch, scratch.tell(), 0
        for _ in reader.items():
            scratch.write(schema.encoded(reader.value()) + b"\n")
            self.count += 1
        self.size = scratch.tell() - self.start
        super().__init__(self)

    def __iter__(self) -> Iterator[bytes]:
        self.scratch.seek(self.start)
        return (self.scratch.readline()[:-1] for _ in range(self.count))


@contextmanager
def unpacked(file: IO[bytes]) -> Iterator[Unpacked]:
    reader = JsonReader(file, WHAT, schema.LARGEST_FILE)
    with tempfile.TemporaryFile(dir=settings.DATA_DIR) as scratch:
        document = _go_through(reader, _LAYOUT, scratch)
        reader.finish()
        json_files.check_stamp(document, kind=schema.KIND, what=WHAT, newest=schema.VERSION)
        if document.get("checksum") != schema.checksum(document.get("campaign")):
            raise damaged("it has changed since it was exported, so its checksum does not match.")
        yield _parts(document.get("campaign") or {})


def _go_through(reader: JsonReader, layout: Any, scratch: IO[bytes]) -> Any:
    if layout is list:
        return ListOnDisk(scratch, reader)
    if layout is None:
        value = reader.value()
        return value if len(schema.encoded(value)) <= LONGEST_OTHER else None  # which fails the checksum
    found = {}
    for count, key in enumerate(reader.keys()):
        if count == MOST_KEYS or len(key) > LONGEST_OTHER:
            raise json_files.invalid(f"That is not {WHAT}.")
        found[key] = _go_through(reader, layout.get(key, layout.get("*")), scratch)
    return found


def _parts(campaign: dict[str, Any]) -> Unpacked:
    try:
        records, turns, entries, rows = map(campaign.pop, ("records", "turns", "entries", "rows"))
    except KeyError as missing:
        raise damaged(f"it has no {missing.args[0]}.") from None
    editions = campaign.pop("editions", ())
    heading: Heading = convert(campaign, Heading, "the campaign")
    if heading.format > FORMAT:
        raise json_files.newer()
    if turns.size + sum(each.size for each in records.values()) > json_files.LARGEST_VALUE:
        raise json_files.too_large(json_files.LARGEST_VALUE, " in its records")
    images = {
        kind: [read(line, Image, f"a record ({kind})") for line in lines] for kind, lines in records.items()
    }
    return Unpacked(
        heading, images, [read(line, TurnData, "a turn") for line in turns], entries, rows, editions
    )


def read(line: bytes, shape: Any, what: str) -> Any:
    with _reading(what):
        return msgspec.json.decode(line, type=shape)


def convert(value: object, shape: Any, what: str) -> Any:
    with _reading(what):
        return msgspec.convert(value, shape)


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, RecursionError) as error:
        if "unknown field" in str(error):
            raise json_files.newer() from None
        raise damaged(f"{what} cannot be read ({str(error)[:200]}).") from None
