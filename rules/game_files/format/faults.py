from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice

from rules.core.values import Value

Path = tuple[str | int, ...]

MOST_FAULTS = 200
MOST_COMPARED = 2_000  # names, in the search for the one that was meant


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
    return ".".join(str(step + 1) if isinstance(step, int) else step[:60] for step in path)


def quoted(text: str) -> str:
    return f"“{text[:60]}{'…' * (len(text) > 60)}”"


def meant(typed: str, known: Iterable[str]) -> str:
    """A sentence to add to a fault, or ""."""
    names = sorted(islice(known, MOST_COMPARED))
    if near := get_close_matches(typed[:60], names, 1):
        return f" Did you mean “{near[0]}”?"
    return f" It can be: {', '.join(names)}." if 0 < len(names) <= 12 else ""
