"""Runs of names such as "Ganger 1", "Ganger 2" and "Ganger 3", in which a gap would be noticed."""

import re
from collections import defaultdict
from string import ascii_uppercase

MARKED = re.compile(r"(?P<stem>.*?)[ #(-]*(?P<mark>[0-9]+|\b[IVX]+|\b[A-Z])?\)?")
ROMAN = tuple(
    tens + units
    for tens in ("", "X", "XX", "XXX")
    for units in ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
)[1:]


def _order(marks: list[str]) -> list[int] | None:
    """Each mark's place, or None if they are no run: "Big J" and "Big T" are just two names."""
    if all(not mark or mark.isdecimal() for mark in marks):
        return [int(mark or 0) for mark in marks]
    for series in (ROMAN, tuple(ascii_uppercase)):
        if set(marks) - {""} <= set(series[: len(marks)]):
            return [series.index(mark) + 1 if mark else 0 for mark in marks]
    return None


def dealt_again(shown: list[str], hidden: list[str]) -> list[str]:
    """Both lists as one, with the first names of each run given to those that are shown."""
    names = [*shown, *hidden]
    runs: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for place, name in enumerate(names):
        if parts := MARKED.fullmatch(name):
            runs[parts["stem"].casefold()][place] = parts["mark"] or ""
    dealt = list(names)
    for marks in runs.values():
        if order := _order(list(marks.values())):
            in_order = [place for _, place in sorted(zip(order, marks, strict=True))]
            shown_first = sorted(in_order, key=lambda place: place >= len(shown))
            for taker, giver in zip(shown_first, in_order, strict=True):
                dealt[taker] = names[giver]
    return dealt
