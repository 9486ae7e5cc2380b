from collections.abc import Iterable
from difflib import get_close_matches
from heapq import nlargest

from rules.core.values import Value

Path = tuple[str | int, ...]

MOST_FAULTS = 200
MOST_COMPARED = 1_500  # names, in the search for the one that was meant


class Fault(Value, frozen=True):
    line: int
    path: str
    message: str

    def __str__(self) -> str:
        place = ", ".join(filter(None, [f"Line {self.line}" * bool(self.line), self.path]))
        return f"{place}: {self.message}" if place else self.message


class Faulty(Exception):
    """A game file cannot be played. One that is `unreadable` is not YAML, or is past a limit."""

    def __init__(self, faults: Iterable[Fault], *, unreadable: bool = False) -> None:
        self.faults = sorted(dict.fromkeys(faults), key=lambda fault: fault.line)
        self.unreadable = unreadable
        super().__init__("\n".join(map(str, self.faults)))


def dotted(path: Path) -> str:
    """Lists are counted from 1, as their reader would."""
    return ".".join(str(step + 1) if isinstance(step, int) else _printable(step[:60]) for step in path)


def _printable(text: str) -> str:
    """A fault is stored and shown, so it must not repeat a NUL or half a surrogate pair."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def quoted(text: str) -> str:
    return f"“{_printable(text[:60])}{'…' * (len(text) > 60)}”"


def meant(typed: str, known: Iterable[str]) -> str:
    """A sentence to add to a fault, or ""."""
    typed, names = typed[:60].lower(), list(known)
    if near := get_close_matches(typed, _likeliest(typed, names), 1):
        return f" Did you mean {quoted(near[0])}?"
    return f" It can be: {', '.join(sorted(names))}." if 0 < len(names) <= 12 else ""


def _likeliest(typed: str, names: list[str]) -> list[str]:
    """difflib is too slow to be shown more than a few."""
    if len(names) > MOST_COMPARED:  # a slip leaves one half of a name as it was
        start, end = typed[: len(typed) // 2], typed[len(typed) // 2 + 1 :]
        halves = (
            [name for name in names if name.startswith(start)],
            [name for name in names if name.endswith(end)],
        )
        fewer, more = sorted(halves, key=len)
        names = [*fewer, *more][:MOST_COMPARED]
    pieces = {typed[at : at + size] for at in range(len(typed)) for size in (1, 2)}

    def likeness(name: str) -> tuple[int, str]:
        return sum(map(name.__contains__, pieces)) - abs(len(name) - len(typed)), name

    return nlargest(12, (name for name in names if len(name) <= 120), likeness)
