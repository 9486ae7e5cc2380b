"""What people type in a cell: numbers, names, lists and ticks."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import astuple

from rules.core import words
from rules.core.errors import Refused
from rules.core.values import replace
from rules.kit.features.rosters import Listed, Pick, Roster, RosterLine
from rules.kit.freeform.lines import MOST_MODELS

T = TypeVar("T")

LONGEST_NUMBER = 40
LONGEST_LIST = 4_000
MOST_NAMED = 12
MOST_OF_ONE = 200

_UNITS = r"pts?|points?|puntos|p|cr|credits?|fame|models?|[x×$€£¢]"
_GROUPED = re.compile(r"([1-9]\d{0,2}([ ,.'’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_PLAIN = re.compile(r"(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d\d?)?")
_MIXED = re.compile(r"(?:(\d+) )?(\d{1,2}) ?/ ?([1-9]\d?)")
_ENDINGS = (
    *(("", "s"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men")),
    *((end, f"{end}es") for end in ("s", "x", "z", "ch", "sh", "o")),
)
_YES = {"yes", "y", "true", "1", "x", "✓", "✔", "sí", "si", "on"}
_NO = {"", "no", "n", "false", "0", "-", "–", "—", "off"}
_NOTHING = {"", "-", "–", "—", "none", "n/a"}


def quoted(text: str) -> str:
    """A person's text, short enough for a message."""
    text = "".join(character if character.isprintable() else " " for character in text[:61])
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"


def some(names: Iterable[str]) -> str:
    """The first few, each once."""
    listed = list(dict.fromkeys(map(quoted, names)))
    more = [f"{len(listed) - MOST_NAMED} more"] if len(listed) > MOST_NAMED else []
    return words.listing([*listed[:MOST_NAMED], *more])


def blank(text: str) -> bool:
    return text.strip().casefold() in _NOTHING


def number(text: str) -> Fraction | None:
    """`1,250`, `1.250` and `1 250` are all 1250. `0.500`, `0,5`, `1/2` and `½` are all a half."""
    if len(text) > LONGEST_NUMBER:
        return None
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)  # or else 1½ would be normalised to 11/2
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split()).replace("⁄", "/")
    text = re.sub(rf"^(?:{_UNITS}) ?(?=\d)| ?(?:{_UNITS})\.?$", "", text)
    sign = -1 if text.startswith(("-", "−", "–")) else 1
    text = re.sub("^[-−–+] ?", "", text)
    if match := _GROUPED.fullmatch(text):
        return sign * Fraction(f"{match[1].replace(match[2], '')}.{match[3] or 0}")
    if _PLAIN.fullmatch(text):
        return sign * Fraction(text.replace(",", "."))
    if match := _MIXED.fullmatch(text):
        return sign * (int(match[1] or 0) + Fraction(int(match[2]), int(match[3])))
    return None


def figure(amount: Fraction) -> str:
    return f"{int(amount):,}" if amount.denominator == 1 else f"{float(amount):,.2f}".rstrip("0").rstrip(".")


def whole(text: str, heading: str, field: str, low: int, high: int) -> int:
    found = number(text)
    if found is None or found.denominator != 1 or not low <= found <= high:
        raise Refused(
            f"{heading} is {quoted(text)}, and must be a whole number from {low} to {high:,}.", field=field
        )
    return int(found)


def count(line: RosterLine, default: int = 1) -> int:
    return default if blank(line.count) else whole(line.count, "Count", "count", 1, MOST_MODELS)


def text_in(line: RosterLine, column: str) -> str:
    return written(line.more.get(column, ""))


def ticked(text: str) -> bool:
    return text.strip().casefold() in _YES


def flag(line: RosterLine, column: str, heading: str) -> bool:
    text = text_in(line, column).strip()
    if text.casefold() not in _YES | _NO:
        raise Refused(f"{heading} is {quoted(text)}, and must be yes or no.", field=column)
    return ticked(text)


def fold(name: str) -> str:
    """A name without its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name[:200]).casefold()))


_fold_known = lru_cache(4096)(fold)  # every cell of a roster is matched against the same names


def by_name(things: Iterable[T], names: Callable[[T], Iterable[str]]) -> dict[str, T]:
    return {name: thing for thing in things for name in names(thing)}


def match(typed: str, known: Mapping[str, T]) -> T | None:
    """The thing of that name, or else of that name in the singular or the plural."""
    folded, wanted = {_fold_known(name): thing for name, thing in known.items()}, fold(typed)
    return next((folded[form] for form in _forms(wanted) if wanted and form in folded), None)


def _forms(name: str) -> Iterator[str]:
    yield name
    for one, many in _ENDINGS:
        if name.endswith(many):
            yield name.removesuffix(many) + one
        if name.endswith(one):
            yield name.removesuffix(one) + many


def nearest(typed: str, names: Iterable[str], likeness: float = 0) -> str:
    folded, wanted = {fold(name): name for name in names}, fold(typed)
    holding = [name for name in folded if len(wanted) > 3 and wanted in name]
    close = get_close_matches(wanted, folded, 1, max(likeness, 0.75)) or get_close_matches(
        wanted, holding or folded, 1, likeness
    )
    return folded[close[0]] if close else ""


def find(typed: str, known: Mapping[str, T], what: str, field: str) -> T:
    """`what` finishes the sentence "... is not"."""
    if (found := match(typed, known)) is not None:
        return found
    hint = f" The nearest is “{near}”." if (near := nearest(typed, known)) else ""
    raise Refused(f"{quoted(typed)} is not {what}.{hint}", field=field)


def split(text: Listed, field: str = "gear", joints: str = "+;,") -> list[str]:
    """Nothing is split inside brackets or double quotes, nor at the plus that ends a roll such as 4+."""
    if not isinstance(text, str):
        return [words.times(*astuple(pick)) for pick in text]
    if len(text) > LONGEST_LIST:
        raise Refused(f"A list can be {LONGEST_LIST:,} characters long at most.", field=field)
    end = rf"(?=\s*(?:[{joints}\n]|$))"
    parts = re.finditer(
        rf'\s*+(?:"((?:[^"]|"")*+)"{end}|((?:\([^()]*+\)|(?<=\d)\+{end}|[^{joints}\n])+))', text
    )
    return [
        part[2].strip() if part[1] is None else part[1].replace('""', '"')
        for part in parts
        if (part[1] or "").strip() or not blank(part[2] or "")
    ]


def picks(things: Iterable[str] | Mapping[str, int]) -> tuple[Pick, ...]:
    counts = things.items() if isinstance(things, Mapping) else ((name, 1) for name in things)
    return tuple(Pick(name, count) for name, count in counts)


def written(listed: Listed, joint: str = " + ") -> str:
    """As text that `split` takes apart in the same places."""
    if isinstance(listed, str):
        return listed

    def protected(name: str) -> str:
        bare = re.sub(r"\([^()]*\)", "", name)
        awkward = re.search(r'[;,()]|^"|(?<!\d)\+|\+(?!$)', bare) or blank(name)
        return '"' + name.replace('"', '""') + '"' if awkward else name

    return joint.join(map(protected, split(listed)))


def in_writing(roster: Roster) -> Roster:
    """With its lists as text, for a file or a form."""
    lines = (
        replace(
            line, gear=written(line.gear), more={key: written(each, "; ") for key, each in line.more.items()}
        )
        for line in roster.lines
    )
    return replace(roster, lines=tuple(lines))


def readings(part: str) -> list[Pick]:
    """What `2 Axes`, `2x Axe`, `Axe x2` or `Axe (2)` may mean, with the surest count first."""
    after = re.fullmatch(r"(.+?) ?(?:\([x×]?(\d{1,6})\)|(?: x|[×*]) ?(\d{1,6}))", part, re.IGNORECASE)
    before = re.fullmatch(r"(\d{1,6})(?: ?[x×*] | ?[×*]| )(.+)", part, re.IGNORECASE)
    return [
        *([Pick(after[1], int(after[2] or after[3]))] if after else []),
        *([Pick(before[2], int(before[1]))] if before else []),
        Pick(part),
    ]


def listed(given: Listed, known: Mapping[str, T], what: str, field: str = "gear") -> list[tuple[T, int]]:
    """Things, and how many of each."""
    found = []
    for pick in (
        (_understood(part, known) for part in split(given, field)) if isinstance(given, str) else given
    ):
        if not 1 <= pick.count <= MOST_OF_ONE:
            many = quoted(f"{pick.name} ×{pick.count}")
            raise Refused(f"{many}: a line can have from 1 to {MOST_OF_ONE} of a thing.", field=field)
        found.append((find(pick.name, known, what, field), pick.count))
    return found


def _understood(part: str, known: Mapping[str, object]) -> Pick:
    """A name can start with a number, as "12 Gauge Shotgun" does, so the book decides."""
    possible = readings(part)
    return next(
        (pick for pick in (Pick(part), *possible) if match(pick.name, known) is not None), possible[0]
    )
