"""Reading a JSON file that somebody has saved, and naming one that they download."""

import codecs
import gzip
import io
import re
import zlib
from typing import IO, Any

import msgspec

from rules.errors import Refused

MEGABYTE = 1_000_000
BYTES_A_VALUE = 8  # our files have more; one with fewer would take gigabytes to decode

_ESCAPED_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")  # PostgreSQL cannot store it
_MARKS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}


def damaged(cause: str) -> Refused:
    return Refused(f"The file is damaged: {cause}", field="file", code="invalid")


def too_large(megabytes: int, when: str = "") -> Refused:
    return Refused(
        f"The file is too large{when}: the limit is {megabytes} MB.", field="file", code="too-large"
    )


def read_json(file: IO[bytes], *, kind: str, what: str, newest: int, megabytes: int) -> dict[str, Any]:
    """A file that opens with `{"aftermath": kind, "version": N`. It may be gzipped, or saved by an editor."""
    raw = _read(file, megabytes)
    not_ours = Refused(f"That is not {what}.", field="file", code="invalid")
    if not raw.strip():
        raise Refused("The file is empty.", field="file", code="invalid")
    if not raw.lstrip().startswith(b"{"):
        raise not_ours
    if sum(map(raw.count, (b",", b"[", b"{"))) > megabytes * MEGABYTE // BYTES_A_VALUE:
        raise too_large(megabytes, " to unpack")
    if b"\\u0000" in raw and _ESCAPED_NUL.search(raw):
        raise damaged("its text holds control characters.")
    try:
        data: dict[str, Any] = msgspec.json.decode(raw)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        if "utf-8" in str(error).lower():
            raise damaged("its text is not UTF-8. Save it again in that encoding.") from None
        raise damaged("it is cut short." if "truncated" in str(error) else f"{error}.") from None
    if data.get("aftermath") != kind:
        raise not_ours
    if type(version := data.get("version")) is not int or version < 1:
        raise damaged("it does not say which version of the format it has.")
    if version > newest:
        raise newer()
    return data


def newer() -> Refused:
    message = "The file comes from a newer version of Aftermath. Upgrade this site, and try again."
    return Refused(message, field="file", code="invalid")


def _read(file: IO[bytes], megabytes: int) -> bytes:
    most = megabytes * MEGABYTE
    if len(raw := file.read(most + 1)) > most:
        raise too_large(megabytes)
    if raw.startswith(b"\x1f\x8b"):
        try:
            raw = gzip.GzipFile(fileobj=io.BytesIO(raw)).read(most + 1)
        except EOFError:
            raise damaged("it is cut short.") from None
        except (OSError, zlib.error):
            raise damaged("it cannot be unpacked.") from None
        if len(raw) > most:
            raise too_large(megabytes, " once unpacked")
    for mark, encoding in _MARKS.items():
        if raw.startswith(mark):
            try:
                return raw.decode(encoding).encode()
            except UnicodeError:
                raise damaged("its text cannot be read.") from None
    return raw
