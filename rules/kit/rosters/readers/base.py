"""What the readers share: their result, their limits, and opening text, zips and XML with care."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

import chardet
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from rules.core.errors import Refused
from rules.core.values import Value
from rules.kit.features.rosters import Roster

MEGABYTE = 1024 * 1024
LARGEST_FILE, LARGEST_UNZIPPED = 5 * MEGABYTE, 20 * MEGABYTE
MOST_ROWS = 2_000
DEEPEST = 50
MOST_ZIP_MEMBERS = 1_000

NO_LINES = "The file lists no fighters or units."
TOO_DEEP = f"The file is nested more than {DEEPEST} levels deep, which no roster is."
TOO_MANY_ROWS = f"The file has over {MOST_ROWS:,} rows, which is more than a roster can have."
# What spreadsheets save. With every encoding that it knows to choose from, chardet is wrong more often.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "mac-roman", "cp932", "gb18030", "cp949", "big5"),
)
_KINDS = "Use CSV, TSV, xlsx, .ros, .rosz or New Recruit's JSON."


class Doubt(Value, frozen=True):
    """It lasts until somebody changes the line's cell in `column`, or says that the line is right."""

    text: str
    column: str


class Reading(Value, frozen=True):
    """A roster, and what else its file said. `doubts` go by the index of their line.

    `total` and `limit` are the file's own. `prices` are of each line's gear, by the line's source.
    """

    roster: Roster
    warnings: tuple[str, ...] = ()
    doubts: dict[int, Doubt] = {}
    total: str = ""
    limit: str = ""
    prices: dict[str, dict[str, int]] = {}


class Found(NamedTuple):
    """What a file holds, by label: one roster, unless there is a `question`. `warnings` are for all."""

    readings: dict[str, Reading]
    question: str = ""
    warnings: tuple[str, ...] = ()


class Which(Refused):
    """A file that holds more than one thing that could be the roster."""

    def __init__(self, why: str, readings: dict[str, Reading]) -> None:
        numbered = "; ".join(f"{number}. {label}" for number, label in enumerate(readings, 1))
        super().__init__(f"{why} Say which table to read: {numbered}.", field="table", code="invalid")
        self.why, self.readings = why, readings


def unreadable(message: str) -> Refused:
    return Refused(message, field="file", code="invalid")


def decode(data: bytes) -> tuple[str, tuple[str, ...]]:
    """The text, and a warning unless it is Unicode: no library is sure of a few accented letters."""
    found = chardet.detect(data, max_bytes=LARGEST_UNZIPPED, compat_names=False, include_encodings=ENCODINGS)
    try:
        text = data.decode(encoding := found["encoding"] or "")
    except (LookupError, UnicodeDecodeError):
        raise unreadable(f"The file is not text, or is damaged or cut short. {_KINDS}") from None
    text = text.rstrip("\x00\x1a").replace("\ufeff", "")
    if control := re.search(r"[\x00-\x08\x0e-\x1f]", text):
        line = text.count("\n", 0, control.start()) + 1
        raise unreadable(f"The file is not text: line {line} holds a control character. {_KINDS}")
    if encoding.startswith(("utf", "ascii")):
        return text, ()
    remedy = "If names look wrong, save it as “CSV UTF-8”."
    return text, (f"The file is not Unicode, and was read as {encoding}. {remedy}",)


def unzip(
    data: bytes, largest: int = LARGEST_UNZIPPED, wanted: Callable[[str], bool] = bool
) -> dict[str, bytes]:
    """`zipfile` never inflates a member past its stated size, so the stated sizes can be trusted."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if wanted(member.filename)]
            if sum(member.file_size for member in members) > largest:
                raise unreadable(f"The file is over {largest // MEGABYTE} MB once unzipped.")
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
