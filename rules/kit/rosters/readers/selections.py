"""BattleScribe's tree of forces and selections, from its XML or from New Recruit's JSON."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from rules.kit.rosters import cells
from rules.kit.rosters.readers.base import DEEPEST, TOO_DEEP, parse_xml, unreadable

_NOT_A_ROSTER = "The file is not a roster from BattleScribe or New Recruit."


@dataclass(frozen=True)
class Profile:
    name: str
    kind: str
    figures: dict[str, str]


@dataclass(frozen=True, eq=False)
class Selection:
    """A selection, a force or the roster. `costs` go by type id: they cover its `number`, and no child."""

    name: str
    custom_name: str
    type: str
    number: int
    catalogue: str
    costs: dict[str, Fraction]
    cost_names: dict[str, str]
    profiles: tuple[Profile, ...]
    rules: tuple[str, ...]
    children: tuple["Selection", ...]
    forces: tuple["Selection", ...]

    def walk(self) -> Iterator["Selection"]:
        """Itself, and the selections below it at every depth."""
        yield self
        for child in self.children:
            yield from child.walk()

    def all_forces(self) -> Iterator["Selection"]:
        for force in self.forces:
            yield force
            yield from force.all_forces()


def from_xml(text: str) -> Selection:
    root = parse_xml(text)
    if root.tag in ("catalogue", "gameSystem"):
        raise unreadable("The file is one of BattleScribe's data files. Save your roster, and use that.")
    if root.tag != "roster":
        raise unreadable(_NOT_A_ROSTER)
    return _selection(root)


def from_json(text: str) -> Selection:
    depth = 0
    for token in re.finditer(r'"(?:[^"\\]++|\\.)*+"?|([\[{])|([\]}])', text, re.DOTALL):
        if (depth := depth + bool(token[1]) - bool(token[2])) > DEEPEST:
            raise unreadable(TOO_DEEP)
    try:
        tree = json.loads(text, parse_int=str, parse_float=str, parse_constant=str, strict=False)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise unreadable(f"The file's JSON is damaged or cut short ({error.msg}: {place}).") from None
    if not isinstance(tree, dict) or not isinstance(tree.get("roster"), dict):
        raise unreadable(_NOT_A_ROSTER)
    return _selection(_as_element(Element("roster"), tree["roster"]))


def _as_element(element: Element, node: dict[str, Any]) -> Element:
    """The JSON is the XML, key for attribute and list for group."""
    for key, value in node.items():
        if key in ("forces", "selections", "costs") and value is not None and not _is_group(value):
            raise unreadable(
                f"The file's “{key}” are not a list of objects, as they are in New Recruit's JSON."
            )
        if _is_group(value):
            group = SubElement(element, key)
            for each in value:
                _as_element(SubElement(group, "item"), each)
        elif isinstance(value, str):
            element.set(key, value)
    return element


def _is_group(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _tidy(text: str | None) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text or "").split())


def _number(element: Element, attribute: str, default: str, owner: str) -> Fraction:
    written = element.get(attribute, "").strip() or default
    if not re.fullmatch(r"[+-]?[0-9]{1,9}(\.[0-9]{0,20})?([eE][+-]?[0-9]{1,2})?", written):
        what = "cost" if attribute == "value" else attribute
        raise unreadable(
            f"The {what} of {cells.quoted(owner)} is {cells.quoted(written)}, which is no number."
        )
    return Fraction(written)


def _selection(element: Element) -> Selection:
    name = _tidy(element.get("name"))
    costs: dict[str, Fraction] = {}
    cost_names = {}
    for cost in element.iterfind("costs/*"):
        kind = cost.get("typeId") or cost.get("costTypeId") or _tidy(cost.get("name"))
        costs[kind] = costs.get(kind, 0) + round(_number(cost, "value", "0", name), 6)
        cost_names[kind] = _tidy(cost.get("name"))
    return Selection(
        name=name,
        custom_name=_tidy(element.get("customName")),
        type=_tidy(element.get("type")).lower(),
        number=max(int(_number(element, "number", "1", name)), 1),
        catalogue=_tidy(element.get("catalogueName")),
        costs=costs,
        cost_names=cost_names,
        profiles=tuple(map(_profile, element.iterfind("profiles/*"))),
        rules=tuple(_tidy(rule.get("name")) for rule in element.iterfind("rules/*")),
        children=tuple(map(_selection, element.iterfind("selections/*"))),
        forces=tuple(map(_selection, element.iterfind("forces/*"))),
    )


def _profile(element: Element) -> Profile:
    figures = {
        _tidy(each.get("name")): _tidy(each.get("$text") or each.get("value") or each.text)
        for each in element.iterfind("characteristics/*")
    }
    kind = _tidy(element.get("typeName") or element.get("profileTypeName"))
    return Profile(_tidy(element.get("name")), kind, figures)
