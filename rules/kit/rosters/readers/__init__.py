"""Reading a roster file of any kind. Its bytes say what it is, since its name may lie."""

import re
from pathlib import PurePath

from rules.core.values import replace
from rules.kit.features.rosters import Layout
from rules.kit.rosters.readers import battlescribe, delimited, selections, workbook
from rules.kit.rosters.readers.base import (
    LARGEST_FILE,
    MEGABYTE,
    NO_LINES,
    Found,
    Reading,
    Which,
    decode,
    unreadable,
    unzip,
)

__all__ = ["LARGEST_FILE", "Reading", "Which", "read"]

LONGEST_NAME = 40

_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file, or one with a password. Save it as xlsx or CSV",
    b"%PDF": "a PDF. Use the spreadsheet or the BattleScribe file that it was made from",
    b"\x1f\x8b": "packed with gzip. Unpack it first",
}


def read(data: bytes, layout: Layout, filename: str = "", table: int = 0) -> Reading:
    """Raises `Refused` for a file that cannot be read, or `Which` for one that needs a `table`'s number."""
    if len(data) > LARGEST_FILE:
        raise unreadable(
            f"The file is over {LARGEST_FILE // MEGABYTE} MB, which is more than a roster needs."
        )
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise unreadable(f"The file is {kind}.")
    found = _zipped(data, layout) if data.startswith((b"PK\x03", b"PK\x05")) else _text(data, layout)
    readings = {
        label: _named(replace(reading, warnings=found.warnings + reading.warnings), filename)
        for label, reading in found.readings.items()
        if reading.roster.lines
    }
    if not readings:
        raise unreadable(NO_LINES)
    if found.question and not 1 <= table <= len(readings):
        raise Which(found.question, readings)
    return [*readings.values()][table - 1 if found.question else 0]


def _named(reading: Reading, filename: str) -> Reading:
    name = " ".join((reading.roster.name or PurePath(filename).stem.replace("_", " ")).split())
    name = "".join(each for each in name if each.isprintable() or each in "\u200c\u200d")
    return replace(reading, roster=replace(reading.roster, name=name[:LONGEST_NAME].strip()))


def _zipped(data: bytes, layout: Layout) -> Found:
    members = unzip(data)
    if "xl/workbook.xml" in members:
        return workbook.read(data, members, layout)
    if members.get("mimetype", b"").startswith(b"application/vnd.oasis"):
        raise unreadable("The file is an OpenDocument file. Save it as xlsx or CSV.")
    files = [name for name in members if members[name] and not re.search(r"(^|/)(__MACOSX|\.)", name)]
    rosters = [name for name in files if name.lower().endswith(".ros")] or files
    if len(rosters) != 1:
        raise unreadable(
            f"The zip holds {len(rosters)} files. A .rosz holds one roster, and an xlsx a workbook."
        )
    return _text(members[rosters[0]], layout)


def _text(data: bytes, layout: Layout) -> Found:
    text, warnings = decode(data)
    if text.lstrip().startswith("```"):  # as copied from a chat; the rows keep their numbers
        text = re.sub(r"(?m)^```\w*(?=\r?$)", "", text)
    if not text.strip():
        raise unreadable("The file is empty.")
    if re.match(r"\s*<[?!a-zA-Z]", text):
        return Found({"": battlescribe.read(selections.from_xml(text), layout)}, warnings=warnings)
    if re.match(r'\s*(\{\s*["}]|\[\s*[\[\]{])', text):
        return Found({"": battlescribe.read(selections.from_json(text), layout)}, warnings=warnings)
    return delimited.read(text, layout)._replace(warnings=warnings)
