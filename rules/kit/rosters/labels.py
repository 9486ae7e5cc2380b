"""What a sheet's name cell may say besides a name: that its row sums up others, or how many it stands for."""

import re
from typing import Literal, NamedTuple

LONGEST = 100

_MONEY = r"(?:points?|pts|cost|gold|credits?|puntos|value)"
_WHOLE = r"(?:grand|army|gang|warband|roster|list|crew|force|team)"
_SPENT = r"(?:totals?|sum|spent|used)"
_SPARE = (
    r"(?:remaining|remainder|left(?: ?over)?|unspent|available|balance|limit|budget|allowance|max(?:imum)?)"
)
_FIGURE = r"(?: ?\(.*\))?[ :=]*(?P<figure>\d[\d ,.½¼¾]*(?:pts|points)?)?"

Kind = Literal["total", "subtotal", "aside"]


def _label(wording: str) -> re.Pattern[str]:
    return re.compile(f"(?:{wording}){_FIGURE}", re.IGNORECASE)


_KINDS: dict[Kind, re.Pattern[str]] = {
    "total": _label(
        rf"(?:(?:{_WHOLE}|{_MONEY}|total)[ -]?){{0,2}}{_SPENT}(?: (?:{_WHOLE}|{_MONEY})){{0,2}}"
        rf"|{_WHOLE} {_MONEY}"
    ),
    "aside": _label(
        rf"(?:(?:{_WHOLE}|{_MONEY}|total) ){{1,2}}{_SPARE}|{_SPARE} {_MONEY}|remaining|unspent|limit|budget"
        rf"|(?:total|number of) (?:models|fighters|units)|model count|{_WHOLE} rating|starting {_MONEY}"
    ),
    "subtotal": _label(r"(?:\D+ )?sub[ -]?totals?\b[^\d(]*|\D+ totals?|totals? (?:for|of) [^\d(]+"),
}
# These could as well be fighters, such as Max or Total Carnage.
_PERHAPS: dict[Kind, re.Pattern[str]] = {
    "aside": _label(rf"{_SPARE}|treasury|rating|models"),
    "subtotal": _label(r"totals? [^\d(]+"),
}

_COUNT_FIRST = re.compile(r"(?P<count>[1-9]\d?) ?(?:[xX] |× ?)(?P<name>\S.*)")
_COUNT_LAST = re.compile(r"(?P<name>.*?\S)(?: x| ?×| (\()[x×]) ?(?P<count>[1-9]\d?)(?(2)\))")
_PERHAPS_COUNTED = re.compile(r"(?:[2-9]|[1-9]\d) \D*(?:s|men)|\D+ X ?[1-9]\d?")


class Summary(NamedTuple):
    """An "aside" is a figure about the roster that is no sum of its costs, such as what is left to spend."""

    kind: Kind
    text: str
    figure: str
    sure: bool


def summary(text: str) -> Summary | None:
    for patterns in (_KINDS, _PERHAPS) if len(text) <= LONGEST and not text.startswith("'") else ():
        for kind, pattern in patterns.items():
            if found := pattern.fullmatch(text):
                return Summary(kind, text, found["figure"] or "", sure=patterns is _KINDS)
    return None


def counted(text: str) -> tuple[str, int] | None:
    """The name and the count in "3x Thug", "Rats x5" or "Rats (x5)"."""
    found = len(text) <= LONGEST and (_COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text))
    return (found["name"], int(found["count"])) if found else None


def perhaps_counted(text: str) -> bool:
    """As "3 Thugs" is, and "9 Lives" is not."""
    return len(text) <= LONGEST and bool(_PERHAPS_COUNTED.fullmatch(text))
