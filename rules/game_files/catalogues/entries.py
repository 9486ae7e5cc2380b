"""An entry or a group as one faction sees it: a link and its target as one, with modifiers applied."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rules.game_files.catalogues.files import Document, tidy
from rules.game_files.catalogues.modifiers import Modifier, Playing, modified, modifiers_of, reworded
from rules.game_files.catalogues.notes import Why
from rules.game_files.catalogues.system import System, number
from rules.kit.rosters.readers.selections import Profile

DEEPEST_INFO = 4
OF_THE_GANG = ("roster", "force", "primary-catalogue", "primary-category")
_CHILDREN = ("selectionEntries", "selectionEntryGroups", "entryLinks")

Part = tuple[Element, Document]


class Bounds(NamedTuple):
    """If it `varies`, a bound that conditions could loosen is left off."""

    least: int = 0
    most: int | None = None
    varies: bool = False
    usually: int = 0  # the least, unless a condition holds


class View:
    """The data as the player of one catalogue sees it."""

    def __init__(self, system: System, catalogue: Document) -> None:
        self.system, self.catalogue, self.notes = system, catalogue, system.notes
        self.playing = Playing(catalogue.id, frozenset(each.id for each in system.catalogues))
        self._entries: dict[Element, Entry | None] = {}

    def forget(self) -> None:
        """Every faction has its own copy of what is shared, and only one is needed at a time."""
        self._entries.clear()

    def roots(self) -> list["Entry"]:
        return [
            entry
            for document in self.system.linked(self.catalogue, importing=True)
            for entry in self.children((document.root, document))
            if document in (self.catalogue, self.system.rules) or entry.parts[-1][0].get("import") != "false"
        ]

    def children(self, part: Part, owner: str = "") -> Iterator["Entry"]:
        for kind in _CHILDREN:
            for element in part[0].iterfind(f"{kind}/*"):
                if entry := self.entry(element, part[1], owner):
                    yield entry

    def entry(self, element: Element, document: Document, owner: str = "") -> "Entry | None":
        if element not in self._entries:
            parts = [(element, document)]
            if "targetId" not in element.attrib:
                self._entries[element] = Entry(self, parts)
            elif target := self.system.target(element, document):
                self._entries[element] = Entry(self, [target, *parts])
            else:
                self._entries[element] = None
                name = tidy(element.get("name")) or element.get("targetId")
                self.notes.add(Why.BROKEN_LINK, f"{name} (from {owner or document.name})")
        return self._entries[element]


class Entry:
    """`parts` are the entry itself and then any link to it, which has the last word."""

    def __init__(self, view: View, parts: list[Part]) -> None:
        self.view, self.parts, self.element = view, parts, parts[0][0]
        self.type = self.element.get("type", "")
        self.is_group = self.element.tag == "selectionEntryGroup"
        self.modifiers: dict[str, list[Modifier]] = {}
        for element, _ in parts:
            view.system.step(8 + sum(len(each) for each in element))
            for each in modifiers_of(element, view.playing):
                self.modifiers.setdefault(each.field, []).append(each)
        name = self.element.get("name") or self.attribute("name")
        self.name = tidy(reworded(name, self.modifiers.get("name", ()))) or "Unnamed"

    def attribute(self, name: str) -> str:
        return next((element.attrib[name] for element, _ in reversed(self.parts) if element.get(name)), "")

    def all(self, path: str) -> Iterator[Element]:
        return (each for element, _ in self.parts for each in element.iterfind(path))

    def linked(self, path: str) -> Iterator["Entry"]:
        found = (
            self.view.entry(each, file, self.name)
            for element, file in self.parts
            for each in element.iterfind(path)
        )
        return filter(None, found)

    @cached_property
    def children(self) -> list["Entry"]:
        return [child for part in self.parts for child in self.view.children(part, self.name)]

    @cached_property
    def hidden(self) -> bool:
        written = any(element.get("hidden") == "true" for element, _ in self.parts)
        return reworded(str(written).lower(), self.modifiers.get("hidden", ())) == "true"

    @cached_property
    def sometimes(self) -> bool:
        """Whether a condition could show it if it is hidden, or hide it if not."""
        unsure = (each for each in self.modifiers.get("hidden", ()) if not each.sure)
        return any((each.value == "true") != self.hidden for each in unsure)

    @cached_property
    def never(self) -> bool:
        return (self.hidden and not self.sometimes) or 0 in (self.in_parent.most, self.in_gang.most)

    @cached_property
    def costs(self) -> dict[str, tuple[Fraction | None, bool]]:
        """By type: the cost, unless it is no number, and whether conditions can change it."""
        system = self.view.system
        written = {system.kind_of(each): number(each.get("value") or "0") for each in self.all("costs/*")}
        found: dict[str, tuple[Fraction | None, bool]] = {}
        for kind in (*written, *(field for field in self.modifiers if field in system.cost_names)):
            if (value := written.get(kind, Fraction())) is None:
                found[kind] = None, False
            else:
                value, others = modified(value, self.modifiers.get(kind, ()))
                found[kind] = value, bool(others)
        return found

    def _bounds(self, *, of_the_gang: bool) -> Bounds:
        least, usually, varies, mosts = 0, 0, False, []
        for each in self.all("constraints/*"):
            if not _counts(each) or (each.get("scope") in OF_THE_GANG) != of_the_gang:
                continue
            written = number(each.get("value")) or Fraction()
            value, others = modified(written, self.modifiers.get(each.get("id", ""), ()))
            varies |= bool(others)
            if each.get("type") in ("min", "exactly"):
                usually = max(usually, int(value))
                if all(other is not None and other >= value for other in others):
                    least = max(least, int(value))
            tightens = all(other is not None and 0 <= other <= value for other in others)
            if each.get("type") in ("max", "exactly") and value >= 0 and tightens:
                mosts.append(int(value))
        return Bounds(least, min(mosts, default=None), varies, usually)

    @cached_property
    def in_parent(self) -> Bounds:
        return self._bounds(of_the_gang=False)

    @cached_property
    def in_gang(self) -> Bounds:
        return self._bounds(of_the_gang=True)

    @property
    def as_root(self) -> Bounds:
        """Its parent is then the force."""
        own, gang = self.in_parent, self.in_gang
        return Bounds(max(own.least, gang.least), tightest(own.most, gang.most), own.varies or gang.varies)

    @cached_property
    def has_other_limits(self) -> bool:
        limits = (each for each in self.all("constraints/*") if (number(each.get("value")) or 0) > 0)
        return any(self.is_group or not _counts(each) for each in limits)

    def _info(self, depth: int = 0) -> Iterator["Entry"]:
        for kind in ("profiles", "rules", "infoGroups", "infoLinks"):
            for each in self.linked(f"{kind}/*"):
                self.view.system.step()
                if each.element.tag != "infoGroup":
                    yield from [each] * (not each.hidden)
                elif depth < DEEPEST_INFO and not each.hidden:
                    yield from each._info(depth + 1)

    @cached_property
    def info(self) -> list["Entry"]:
        """Its profiles and rules."""
        return list(self._info())

    @cached_property
    def profiles(self) -> list["Entry"]:
        return [each for each in self.info if each.element.tag == "profile"]

    @cached_property
    def table(self) -> Profile:
        """Of a profile, or of a rule."""
        figures = {"Description": text} if (text := tidy(self.element.findtext("description"))) else {}
        for each in self.all("characteristics/*"):
            changes = self.modifiers.get(each.get("typeId") or each.get("characteristicTypeId") or "", ())
            figures[tidy(each.get("name"))] = tidy(reworded(each.text or each.get("value") or "", changes))
        names = ("typeName", "profileTypeName", "typeId", "profileTypeId")
        return Profile(self.name, tidy(next(filter(None, map(self.element.get, names)), "")), figures)

    @cached_property
    def categories(self) -> dict[str, str]:
        """Names by id, the primary one first."""
        links = sorted(self.all("categoryLinks/*"), key=lambda link: link.get("primary") != "true")
        found = {}
        for link in links:
            target = self.view.system.target(link, self.parts[-1][1])
            found[link.get("targetId", "")] = tidy(target[0].get("name")) if target else ""
        return found


def tightest(*mosts: int | None) -> int | None:
    return min((most for most in mosts if most is not None), default=None)


def _counts(constraint: Element) -> bool:
    return constraint.get("field", "selections") == "selections" and constraint.get("percentValue") != "true"
