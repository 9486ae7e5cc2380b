"""Reading a roster file of any kind. Its bytes say what it is, since its name may lie."""

import re
from pathlib import PurePath

from rules.features.rosters import Layout
from rules.rosters.readers import battlescribe, delimited, selections, workbook
from rules.rosters.readers.base import LARGEST_FILE, MEGABYTE, Reading, decode, unreadable, unzip
from rules.values import replace

__all__ = ["LARGEST_FILE", "Reading", "read"]

LONGEST_NAME = 40

_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file, or one with a password. Save it as xlsx or CSV",
    b"%PDF": "a PDF. Use the spreadsheet or the BattleScribe file that it was made from",
    b"\x1f\x8b": "packed with gzip. Unpack it first",
}


def read(data: bytes, layout: Layout, filename: str = "") -> Reading:
    """Raises `Refused`, with the reason, for a file that cannot be read."""
    if len(data) > LARGEST_FILE:
        raise unreadable(
            f"The file is over {LARGEST_FILE // MEGABYTE} MB, which is more than a roster needs."
        )
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise unreadable(f"The file is {kind}.")
    reading = _zipped(data, layout) if data.startswith((b"PK\x03", b"PK\x05")) else _text(data, layout)
    if not reading.roster.lines:
        raise unreadable("The file lists no fighters or units.")
    name = " ".join((reading.roster.name or PurePath(filename).stem.replace("_", " ")).split())
    name = "".join(each for each in name if each.isprintable() or each in "\u200c\u200d")
    return reading._replace(roster=replace(reading.roster, name=name[:LONGEST_NAME].strip()))


def _zipped(data: bytes, layout: Layout) -> Reading:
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


def _text(data: bytes, layout: Layout) -> Reading:
    text, warnings = decode(data)
    if text.lstrip().startswith("```"):  # as copied from a chat; the rows keep their numbers
        text = re.sub(r"(?m)^```\w*(?=\r?$)", "", text)
    if not text.strip():
        raise unreadable("The file is empty.")
    if re.match(r"\s*<[?!a-zA-Z]", text):
        reading = battlescribe.read(selections.from_xml(text), layout)
    elif re.match(r'\s*(\{\s*["}]|\[\s*[\[\]{])', text):
        reading = battlescribe.read(selections.from_json(text), layout)
    else:
        reading = delimited.read(text, layout)
    return reading._replace(warnings=warnings + reading.warnings)
