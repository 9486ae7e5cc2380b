"""One game system with its catalogues: which it is, what its links lead to, and which cost is the price."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from xml.etree.ElementTree import Element

from rules.core import words
from rules.core.errors import Refused
from rules.core.values import Value
from rules.game_files.catalogues.files import KINDS, Document, tidy
from rules.game_files.catalogues.notes import Notes, Why
from rules.kit.rosters import cells
from rules.kit.rosters.readers.base import unreadable

MOST_STEPS = 4_000_000
_MONEY = re.compile(r"pts?|points?|puntos|punkte|credits?|cost")
_LINKED = {"selectionEntry", "selectionEntryGroup", "profile", "rule", "infoGroup", "categoryEntry"}


class Choice(Value, frozen=True):
    id: str
    name: str


class Picked(Value, frozen=True):
    id: str
    name: str
    why: str
    others: list[Choice]


@lru_cache(maxsize=1024)
def _number(written: str) -> Fraction | None:
    plain = re.fullmatch(r"[+-]?([0-9]{1,12}(\.[0-9]{0,20})?|\.[0-9]{1,20})([eE][+-]?[0-9]{1,2})?", written)
    return round(Fraction(written), 6) if plain else None


def number(text: str | None) -> Fraction | None:
    return _number((text or "").strip()[:50])


def _asked(wanted: str, names: dict[str, str], what: str, field: str) -> str:
    found = wanted if wanted in names else cells.match(wanted, {name: id for id, name in names.items()})
    if found is None:
        message = f"The data has no {what} {cells.quoted(wanted)}. It has {cells.some(names.values())}."
        raise Refused(message, field=field, code="invalid")
    return found


def _picked(id: str, names: dict[str, str], why: str) -> Picked:
    others = [Choice(other, name) for other, name in names.items() if other != id]
    return Picked(id, names[id], why if others else "It is the only one.", others)


def _newest(documents: Iterable[Document], notes: Notes) -> list[Document]:
    """A catalogue that began as a copy of another can still have its id, so the name counts too."""
    kept: dict[tuple[str, ...], Document] = {}
    for each in sorted(documents, key=lambda each: -(number(each.root.get("revision")) or 0)):
        name = each.name if each.root.tag == "catalogue" else ""
        if kept.setdefault((each.id, name, each.root.get("gameSystemId", "")), each) is not each:
            notes.add(Why.OLDER, each.file.rpartition("/")[2])
    return sorted(kept.values(), key=lambda each: (each.name, each.file))


class System:
    def __init__(self, documents: Iterable[Document], notes: Notes, system: str, cost_type: str) -> None:
        self.notes, self.steps = notes, 0
        found = _newest(documents, notes)
        systems = {each.id: each for each in found if each.root.tag == "gameSystem"}
        if not systems:
            problem = "There is no game system (.gst)" if found else "There is no BattleScribe data"
            raise self.failure(f"{problem} to read. It takes {KINDS}.")
        catalogues = [each for each in found if each.root.tag == "catalogue"]
        used = Counter(each.root.get("gameSystemId") for each in catalogues)
        names = {id: each.name for id, each in systems.items()}
        id = _asked(system, names, "game system", "system") if system else max(names, key=used.__getitem__)
        why = f"Most catalogues use it: {used[id]} of {len(catalogues)}."
        self.picked = _picked(id, names, "You chose it." if system else why)
        self.rules = systems[id]
        self.catalogues = [each for each in catalogues if each.root.get("gameSystemId", id) == id]
        for each in catalogues:
            if each not in self.catalogues:
                notes.add(Why.OTHER_SYSTEM, each.name)
        self.documents = [*self.catalogues, self.rules]
        self._by_id = {each.id: each for each in self.catalogues}
        self._holders: dict[str, dict[Document, Element]] = {}
        for document in self.documents:
            for element in document.root.iter():
                if element.tag in _LINKED and element.get("id"):
                    self._holders.setdefault(element.attrib["id"], {}).setdefault(document, element)
        self._reach = {each: self.linked(each) for each in self.documents}
        self.cost_names = {kind.get("id", ""): tidy(kind.get("name")) for kind in self.all("costTypes/*")}
        self._cost_ids = {name: id for id, name in self.cost_names.items()}
        self.cost_type = self._cost_type(cost_type)

    def failure(self, message: str) -> Refused:
        return unreadable(" ".join([message, *self.notes.of(Why.UNREADABLE)[:3]]))

    def step(self, steps: int = 1) -> None:
        """Links can multiply a small file without end."""
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise unreadable("The data's links lead to too many entries. Leave some catalogues out.")

    def all(self, path: str) -> Iterator[Element]:
        return (element for document in self.documents for element in document.root.iterfind(path))

    def linked(self, start: Document, *, importing: bool = False) -> list[Document]:
        """Itself, the catalogues that it links to at any remove, and the game system."""
        found = [start]
        for document in found:
            for link in document.root.iterfind("catalogueLinks/*"):
                self.step()
                if (other := self._by_id.get(link.get("targetId", ""))) is None:
                    self.notes.add(Why.BROKEN_LINK, f"{tidy(link.get('name'))} (from {document.name})")
                elif other not in found and (not importing or link.get("importRootEntries") == "true"):
                    found.append(other)
        return list(dict.fromkeys([*found, self.rules]))

    def target(self, link: Element, document: Document) -> tuple[Element, Document] | None:
        """Catalogues that were copied share ids, so the nearest counts."""
        if not (holders := self._holders.get(link.get("targetId", ""))):
            return None
        holder = next((each for each in self._reach[document] if each in holders), next(iter(holders)))
        return holders[holder], holder

    def kind_of(self, cost: Element) -> str:
        id, name = cost.get("typeId") or cost.get("costTypeId") or "", tidy(cost.get("name"))
        return id if id in self.cost_names else self._cost_ids.get(name, id or name)

    def _cost_type(self, wanted: str) -> Picked:
        uses, spent = Counter[str](), Counter[str]()
        for cost in self.all(".//cost"):
            if value := number(cost.get("value")):
                self.cost_names.setdefault(kind := self.kind_of(cost), tidy(cost.get("name")))
                uses[kind] += 1
                spent[kind] += round(abs(value))
        names = {id: name or "Points" for id, name in self.cost_names.items()} or {"points": "Points"}
        if wanted:
            return _picked(_asked(wanted, names, "cost type", "cost_type"), names, "You chose it.")
        common = [id for id in names if 4 * uses[id] >= max(uses.values(), default=0)]
        money = [id for id in common if _MONEY.fullmatch(cells.fold(names[id]))]
        id = max(money or common, key=spent.__getitem__)
        priced = words.count(uses[id], "entry", "entries")
        why = "It is named as a price" if money else "Its costs add up to the most"
        return _picked(id, names, f"{why}, and it prices {priced}.")
