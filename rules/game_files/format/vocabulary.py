"""What each name in a file's expressions stands for."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rules.game_files.format.document import MISSES, GameFile
from rules.game_files.format.faults import Path
from rules.game_files.format.language import Expr, spelt

Meaning = Literal[
    "stat", "currency", "fighter's counter", "gang's counter", "fighter's answer", "gang's answer", "switch"
]


class Formula(NamedTuple):
    key: str
    parameters: tuple[str, ...]
    body: Expr


def measures(file: GameFile) -> Iterator[tuple[Path, Meaning, str]]:
    """Each with its id, which expressions spell with underscores."""
    yield ("counters",), "fighter's counter", MISSES
    for id in file.stats:
        yield ("stats", id), "stat", id
    for id in file.currencies:
        yield ("currencies", id), "currency", id
    for id, counter in file.counters.items():
        yield ("counters", id), "gang's counter" if counter.of == "gang" else "fighter's counter", id
    for id in file.report.fighter:
        yield ("report", "fighter", id), "fighter's answer", id
    for part in ("side", "noted"):
        for id in getattr(file.report, part):
            yield ("report", part, id), "gang's answer", id
    for index, ruling in enumerate(file.rulings):
        for switch in ruling.switches:
            yield ("rulings", index, "switches"), "switch", switch.id


def heading(key: str) -> tuple[str, ...]:
    """A formula's name and parameters, from `rating` or `can_rise(stat)`. Empty if it is neither."""
    word = r"[a-z][a-z0-9_]*"
    well_formed = re.fullmatch(rf"{word}(\( *{word}( *, *{word})* *\))?", spelt(key))
    return tuple(re.findall(word, spelt(key))) if well_formed else ()


def formulas(file: GameFile) -> dict[str, Formula]:
    headings = ((key, heading(key), body) for key, body in file.formulas.items())
    return {words[0]: Formula(key, words[1:], body) for key, words, body in headings if words}
