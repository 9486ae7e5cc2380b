"""What the readers share: their result, their limits, and opening bytes, zips and XML with care."""

import codecs
import io
import re
import zipfile
import zlib
from fractions import Fraction
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from charset_normalizer import from_bytes
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from rules.errors import Refused
from rules.features.rosters import Roster

MEGABYTE = 1024 * 1024
LARGEST_FILE, LARGEST_UNZIPPED = 5 * MEGABYTE, 20 * MEGABYTE
MOST_ROWS = 2_000
DEEPEST = 50
MOST_ZIP_MEMBERS = 1_000

TOO_DEEP = f"The file is nested more than {DEEPEST} levels deep, which no roster is."
TOO_MANY_ROWS = f"The file has over {MOST_ROWS:,} rows, which is more than a roster can have."

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


class Reading(NamedTuple):
    """`doubts` are the lines, by index, that somebody has to look at. `total` is what the file claims."""

    roster: Roster
    warnings: tuple[str, ...] = ()
    doubts: dict[int, str] = {}
    total: Fraction | None = None


def unreadable(message: str) -> Refused:
    return Refused(message, field="file", code="invalid")


def decode(data: bytes) -> tuple[str, tuple[str, ...]]:
    """The text, and a warning if its encoding had to be guessed."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "")
    if not encoding and (start := data[:200]).count(0) > len(start) // 4:
        encoding = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    warnings: tuple[str, ...] = ()
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise unreadable(
                f"The file starts as {encoding.upper()} text, but is damaged or cut short."
            ) from None
        text, warnings = _legacy(data)
    text = text.rstrip("\x00\x1a").replace("\ufeff", "")
    if control := re.search(r"[\x00-\x08\x0e-\x1f]", text):
        line = text.count("\n", 0, control.start()) + 1
        raise unreadable(
            f"The file is not text: line {line} holds a control character. "
            "Use CSV, TSV, xlsx, .ros, .rosz or New Recruit's JSON."
        )
    return text, warnings


def _legacy(data: bytes) -> tuple[str, tuple[str, ...]]:
    """Western text has an accent here and there. Detectors misjudge so few, so they get only the rest."""
    if not re.search(rb"[\x80-\xff]{4}|[\x81\x8d\x8f\x90\x9d]", data):
        return data.decode("cp1252"), ()
    if (guess := from_bytes(data).best()) is None:
        raise unreadable("The file is not text in any encoding that we know. Save it as “CSV UTF-8”.")
    return str(guess), (f"The file is not UTF-8, and was read as {guess.encoding}. Check the names.",)


def unzip(data: bytes) -> dict[str, bytes]:
    """`zipfile` never inflates a member past its stated size, so the stated sizes can be trusted."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > LARGEST_UNZIPPED:
                raise unreadable(f"The file is over {LARGEST_UNZIPPED // MEGABYTE} MB once unzipped.")
            if len(members) > MOST_ZIP_MEMBERS:
                raise unreadable(f"The zip holds over {MOST_ZIP_MEMBERS:,} files.")
            if any(member.flag_bits & 1 for member in members):
                raise unreadable("The zip has a password. Save it without one.")
            if any(
                member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members
            ):
                raise unreadable("The zip is packed in an unusual way. Unzip it, and use what is inside.")
            return {member.filename: archive.open(member).read(member.file_size + 1) for member in members}
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        ValueError,
        OverflowError,
        NotImplementedError,
    ):
        raise unreadable("The file is a zip that is damaged or cut short. Save it again.") from None


class Shallow:
    """A parser's target that refuses deep nesting at once. It builds a tree only if given a builder."""

    def __init__(self, builder: TreeBuilder | None = None) -> None:
        self.builder = builder
        self.depth = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        if self.depth > DEEPEST:
            raise unreadable(TOO_DEEP)
        if self.builder:
            self.builder.start(tag.rpartition("}")[2], attributes)

    def end(self, tag: str) -> None:
        self.depth -= 1
        if self.builder:
            self.builder.end(tag.rpartition("}")[2])

    def data(self, text: str) -> None:
        if self.builder:
            self.builder.data(text)

    def close(self) -> None:
        pass


def check_xml(source: str | bytes, target: Shallow) -> None:
    parser = DefusedXMLParser(target=target)
    try:
        parser.feed(source)
        parser.close()
    except DefusedXmlException:
        raise unreadable("The file is XML that declares entities, which no roster needs.") from None
    except (ParseError, LookupError, ValueError) as error:
        raise unreadable(f"The file's XML is damaged or cut short ({str(error)[:100]}).") from None


def parse_xml(text: str) -> Element:
    """Its tags come without their namespace."""
    check_xml(text.lstrip(), Shallow(builder := TreeBuilder()))
    return builder.close()
