"""Modifiers. Those that always hold, or that ask only which catalogue is played, are applied."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from operator import add, mul, sub, truediv
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rules.game_files.catalogues.system import number

LARGEST = 10**12
_SUMS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "set": lambda value, to: to,
    "increment": add,
    "decrement": sub,
    "multiply": mul,
    "divide": truediv,
}
_OF_THE_FORCE = ("primary-catalogue", "force", "roster", "ancestor", "parent")


class Playing(NamedTuple):
    """The id of the faction's catalogue, and those of all catalogues."""

    catalogue: str
    catalogues: frozenset[str]


class Modifier(NamedTuple):
    """One that is not `sure` depends on what else is on the roster."""

    type: str
    field: str
    value: str
    sure: bool


def _condition(condition: Element, playing: Playing) -> bool | None:
    kind, scope, asked = condition.get("type"), condition.get("scope"), condition.get("childId")
    if kind in ("instanceOf", "notInstanceOf") and scope in _OF_THE_FORCE and asked in playing.catalogues:
        return (asked == playing.catalogue) == (kind == "instanceOf")
    return None


def _holds(element: Element, playing: Playing) -> bool | None:
    """None if it cannot be told."""
    answers = [_condition(each, playing) for each in element.iterfind("conditions/*")]
    answers += [_holds(each, playing) for each in element.iterfind("conditionGroups/*")]
    answers += [None for part in ("repeats", "localConditionGroups") if len(element.findall(f"{part}/*"))]
    decisive = element.get("type") == "or"
    if decisive in answers:
        return decisive
    return None if None in answers else not (decisive and answers)


def modifiers_of(element: Element, playing: Playing, *, sure: bool = True) -> Iterator[Modifier]:
    for each in (*element.iterfind("modifiers/*"), *element.iterfind("modifierGroups/*")):
        if (holds := _holds(each, playing)) is False:
            continue
        is_for_others = each.get("affects") or each.get("scope", "self") != "self"
        certain = sure and bool(holds) and not is_for_others
        if each.tag == "modifierGroup":
            yield from modifiers_of(each, playing, sure=certain)
        else:
            yield Modifier(each.get("type", ""), each.get("field", ""), each.get("value", ""), certain)


def _applied(value: Fraction, modifier: Modifier) -> Fraction | None:
    if (by := number(modifier.value)) is None:
        return None
    if modifier.type not in _SUMS or (modifier.type == "divide" and not by):
        return None
    result = _SUMS[modifier.type](value, by)
    return (result if result.denominator == 1 else round(result, 6)) if abs(result) < LARGEST else None


def modified(value: Fraction, modifiers: Iterable[Modifier]) -> tuple[Fraction, list[Fraction | None]]:
    """The value, and what else it could come to."""
    others = []
    for each in modifiers:
        if (result := _applied(value, each)) is not None and each.sure:
            value = result
        else:
            others.append(result)
    return value, [each for each in others if each != value]


def reworded(text: str, modifiers: Iterable[Modifier]) -> str:
    for each in modifiers:
        if not each.sure:
            continue
        if each.type == "set":
            text = each.value
        elif each.type in ("append", "prepend"):
            text = f"{text} {each.value}" if each.type == "append" else f"{each.value} {text}"
        elif (figure := number(text)) is not None and (result := _applied(figure, each)) is not None:
            text = f"{float(result):g}"
    return text
