"""The file: gzipped JSON lines. A header, then each table followed by its rows, then an end mark."""

import gzip
import zlib
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import CommandError

FORMAT = 1
NOT_A_BACKUP = "That file is not a backup of Aftermath. An exported campaign goes to `aftermath import`."


class BackupError(CommandError):
    pass


class Header(msgspec.Struct, tag="aftermath-backup"):
    """`migrations` says what shape the tables had, so that a later release can rebuild and upgrade them."""

    format: int
    release: str
    made: datetime
    migrations: list[tuple[str, str]]


class Table(msgspec.Struct, tag="table"):
    model: str
    fields: list[str]


class End(msgspec.Struct, tag="end"):
    rows: int


Row = list[Any]


class _Stamp(msgspec.Struct):
    """What every format will start with."""

    type: str
    format: int


def header(path: Path) -> Header:
    try:
        with gzip.open(path) as lines:
            first = lines.readline(1_000_000)
        stamp = msgspec.json.decode(first, type=_Stamp)
        if stamp.type == Header.__struct_config__.tag and stamp.format > FORMAT:
            raise BackupError("That backup was made by a newer Aftermath. Upgrade this one first.")
        return msgspec.json.decode(first, type=Header)
    except (gzip.BadGzipFile, msgspec.DecodeError, UnicodeDecodeError):
        raise BackupError(NOT_A_BACKUP) from None
    except (EOFError, zlib.error):
        raise damaged("its start cannot be read") from None


def contents(path: Path) -> Iterator[Table | Row]:
    """Damage may show only at the end, where gzip keeps its checksum."""
    decode = msgspec.json.Decoder(Table | Row | End).decode
    rows, end = 0, None
    try:
        with gzip.open(path) as lines:
            lines.readline()
            for line in map(decode, lines):
                if isinstance(line, End):
                    end = line
                else:
                    rows += isinstance(line, list)
                    yield line
    except EOFError:
        raise damaged("it is cut short") from None
    except (gzip.BadGzipFile, zlib.error, msgspec.DecodeError, UnicodeDecodeError):
        raise damaged("part of it cannot be read") from None
    if end != End(rows):
        raise damaged("rows are missing")


def damaged(how: str) -> BackupError:
    return BackupError(f"That backup is damaged: {how}.")
