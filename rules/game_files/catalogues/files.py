"""Opening BattleScribe's data files, from a zip or a folder."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from sys import intern
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from rules.core.errors import Refused
from rules.game_files.catalogues.notes import Notes, Why
from rules.kit.rosters import cells
from rules.kit.rosters.readers.base import MEGABYTE, MOST_ZIP_MEMBERS, unreadable, unzip

LARGEST_ZIP, LARGEST_DATA = 20 * MEGABYTE, 50 * MEGABYTE
MOST_ELEMENTS, DEEPEST = 500_000, 100
ZIP = (b"PK\x03", b"PK\x05")
KINDS = "a .gst file and its .cat files, or .gstz and .catz"
TOO_LARGE = f"The data is over {LARGEST_DATA // MEGABYTE} MB once unzipped. Leave some catalogues out."

Files = dict[str, bytes]


class Document(NamedTuple):
    """A game system or a catalogue."""

    file: str
    root: Element

    @property
    def id(self) -> str:
        return self.root.get("id", self.file)

    @property
    def name(self) -> str:
        return tidy(self.root.get("name")) or PurePosixPath(self.file).stem


def tidy(text: str | None) -> str:
    return " ".join(re.sub(r"[\x7f-\x9f\ufeff]", " ", text or "").split())


def _is_data(name: str) -> bool:
    hidden = re.search(r"(^|/)(__MACOSX|\.[^./])", name)
    return name.lower().endswith((".gst", ".cat", ".gstz", ".catz")) and not hidden


def from_zip(data: bytes) -> Files:
    if len(data) > LARGEST_ZIP:
        raise unreadable(f"The zip is over {LARGEST_ZIP // MEGABYTE} MB. It needs only {KINDS}.")
    if not data.startswith(ZIP):
        raise unreadable(f"The file is {'not a zip' if data else 'empty'}. Use a zip of {KINDS}.")
    return unzip(data, LARGEST_DATA, _is_data)


def from_path(path: Path) -> Files:
    try:
        if not path.is_dir():
            with path.open("rb") as file:
                return from_zip(file.read(LARGEST_ZIP + 1))
        named = ((each.relative_to(path).as_posix(), each) for each in path.rglob("*"))
        found = {name: each for name, each in named if _is_data(name) and each.is_file()}
        if len(found) > MOST_ZIP_MEMBERS:
            raise unreadable(f"The folder holds over {MOST_ZIP_MEMBERS:,} data files.")
        if sum(each.stat().st_size for each in found.values()) > LARGEST_DATA:
            raise unreadable(TOO_LARGE)
        return {name: each.read_bytes() for name, each in found.items()}
    except OSError as error:
        raise unreadable(f"Cannot open “{error.filename or path}”: {error.strerror}.") from None


class _Builder(TreeBuilder):
    """Namespaces and indentation are dropped and repeated values shared, which halves the memory."""

    def __init__(self, room: int) -> None:
        super().__init__()
        self.room, self.depth = room, 0

    def start(self, tag: str, attributes: dict[str, str]) -> Element:
        self.depth += 1
        self.room -= 1 + len(attributes) // 8
        if self.depth > DEEPEST or self.room < 0:
            raise unreadable(f"It is nested more than {DEEPEST} levels deep.")
        return super().start(
            intern(tag.rpartition("}")[2]), {key: intern(value) for key, value in attributes.items()}
        )

    def end(self, tag: str) -> Element:
        self.depth -= 1
        element = super().end(tag.rpartition("}")[2])
        if len(element):
            element.text = None
            for child in element:
                child.tail = None
        return element


def _parse(data: bytes, builder: _Builder) -> Element:
    parser = DefusedXMLParser(target=builder)
    try:
        parser.feed(data.lstrip())
        root: Element = parser.close()
    except DefusedXmlException:
        raise unreadable("It declares XML entities, which BattleScribe never does.") from None
    except (ParseError, LookupError, ValueError) as error:
        raise unreadable(f"Its XML is damaged or cut short ({str(error)[:100]}).") from None
    if root.tag not in ("gameSystem", "catalogue"):
        raise unreadable(f"It holds {cells.quoted(root.tag)}, and not a game system or a catalogue.")
    if root.get("battleScribeVersion", "").startswith("1."):
        raise unreadable("It is from BattleScribe 1. Save it again with the data editor of version 2.")
    return root


def _unpacked(data: bytes) -> bytes:
    """A .catz is normally a zip of one file, but its bytes decide."""
    if not data.startswith(ZIP):
        return data
    inner = unzip(data, LARGEST_DATA, lambda name: not name.endswith("/") and "__MACOSX" not in name)
    if len(inner) != 1:
        raise unreadable(f"It is a zip of {len(inner)} files, where one is expected.")
    return inner.popitem()[1]


def documents(files: Files, notes: Notes) -> Iterator[Document]:
    """One damaged file does not spoil the rest, but the limits are for all of them together."""
    size, room = 0, MOST_ELEMENTS
    for name in sorted(files):
        builder = _Builder(room)
        try:
            size += len(data := _unpacked(files[name]))
            if size <= LARGEST_DATA:
                yield Document(name, _parse(data, builder))
        except Refused as refused:
            notes.add(Why.UNREADABLE, f"{PurePosixPath(name).name}: {refused.message}")
        if size > LARGEST_DATA:
            raise unreadable(TOO_LARGE)
        if (room := builder.room) < 0:
            raise unreadable(f"The data has over {MOST_ELEMENTS:,} XML elements. Leave some catalogues out.")
