"""A draft is JSON text that always reads as a `GameFile`, though its parts need not fit together yet."""

import json
import keyword
import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple, TypeVar

from rules.core.errors import Refused
from rules.game_files.editing.places import Data
from rules.game_files.format import checking, reading, vocabulary
from rules.game_files.format.catalogue import SHELVES
from rules.game_files.format.document import HOOKS, MISSES, SCENARIO, GameFile
from rules.game_files.format.faults import MOST_FAULTS, Fault, Faulty, Path
from rules.game_files.format.language import BUILT_IN, FUNCTIONS, spelt
from rules.game_files.format.nodes import LARGEST_FILE, Node
from rules.game_files.format.walking import survey
from rules.game_files.format.writing import as_data
from rules.kit.steps import DONE

T = TypeVar("T")

TERRITORY = "territory"  # the type that territories are given
DEEPEST = 36  # short of what a file may have
RESERVED = {*BUILT_IN, *FUNCTIONS, *keyword.kwlist, *SHELVES, *HOOKS, MISSES, SCENARIO, DONE, TERRITORY}


class Read(NamedTuple):
    file: GameFile
    faults: tuple[tuple[Path, str], ...]


def _node(value: object, depth: int = 0) -> Node:
    if depth > DEEPEST:
        raise Refused("That is nested too deeply. Move a part of it to a procedure of its own.")
    if isinstance(value, dict):
        return Node(dict, [_node(each, depth + 1) for pair in value.items() for each in pair], 0)
    if isinstance(value, list):
        return Node(list, [_node(each, depth + 1) for each in value], 0)
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return Node(str, text, 0, plain=not isinstance(value, str))


def typed(data: Data, shape: type[T]) -> T:
    """Refuses a value that the format has no room for, and names its field."""
    faults: list[Fault] = []
    try:
        file = reading.read(_node(data), shape, faults)
    except Faulty as faulty:
        file, faults = None, faulty.faults
    if faults or file is None:
        raise Refused(faults[0].message, field=faults[0].path.rpartition(".")[2], code="invalid")
    return file


def as_text(file: GameFile) -> str:
    text = json.dumps(as_data(file), ensure_ascii=False, separators=(",", ":"))
    if len(text) > LARGEST_FILE:
        raise Refused(f"A game can be {LARGEST_FILE // 2**20} MB at most.")
    return text


@lru_cache(maxsize=4)
def read(text: str) -> Read:
    file = typed(json.loads(text), GameFile)
    return Read(file, tuple(dict.fromkeys(islice(checking.problems(file), MOST_FAULTS))))


def slug(name: str, otherwise: str) -> str:
    """One that an expression can spell, and that nobody could take for dice."""
    latin = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower().replace("'", "")
    found = "-".join(re.findall(r"[a-z0-9]+", latin[:32]))
    return f"{otherwise}-{found}".strip("-") if re.match(r"$|\d|d\d", found) else found


def unused(wanted: str, taken: Collection[str]) -> str:
    ids = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
    return next(id for id in ids if id not in taken and spelt(id) not in taken)


def names_in(file: GameFile) -> set[str]:
    """All that has() or an expression could confuse a new entry with."""
    parts = (*SHELVES, "profiles", "ranks", "types", "lists", "factions")
    return {
        *RESERVED,
        *(id for part in parts for id in getattr(file, part)),
        *(spelt(id) for _, _, id in vocabulary.measures(file)),
        *vocabulary.formulas(file),
        *(name for _, _, name in survey(file).defined),
    }


def literal(text: str) -> str:
    """For a `Text`, which has no escape for a brace. The full-width ones look the same."""
    return text.replace("{", "｛").replace("}", "｝")
