"""A pasted table of profiles: on each line a name, the stats and a cost."""

import re
from typing import NamedTuple

from rules.core.errors import BadData
from rules.game_files.editing import draft, forms
from rules.game_files.editing.pasting import LONGEST_NAME, lines_of, refuse
from rules.game_files.editing.phrases import Phrases
from rules.game_files.editing.places import Data
from rules.game_files.format.document import named

_COST = ""  # as a column, beside the ids of stats
_FIGURE = re.compile(r"[+−-]?\d{1,6}[+\"”″*]?|\d?d\d{1,2}(?:\+\d)?|[-–—]", re.IGNORECASE)


class Pasted(NamedTuple):
    name: str
    faction: str  # an id, or nothing for all of them
    stats: list[str]
    cost: str


def read(phrases: Phrases, text: str) -> list[Pasted]:
    stats = phrases.options("stat")
    factions = {name.casefold(): id for id, name in phrases.part("factions").items()}
    money = [it for id, each in phrases.file.currencies.items() for it in (each.unit, named(id, each)) if it]
    units = "|".join(map(re.escape, [*money, "pts", "points"]))
    columns, faction, found = [*stats, _COST], "", list[Pasted]()
    for number, line in lines_of(text):
        if (heading := line.casefold().rstrip(":")) in factions:
            faction = factions[heading]
            continue
        if not re.search(r"\d", line):
            columns = _columns(line, stats) or refuse(
                number, line, "is neither one of your factions nor a heading with every stat and the cost."
            )
            continue
        cells = [cell.strip() for cell in line.split("\t")]
        own = next((cell for cell in cells if cell.casefold() in factions), "")
        if own:
            cells.remove(own)
        parts = re.sub(rf"(?i)(?<=\d) ?(?:{units})(?!\S)", "", " ".join(cells)).split()
        name, figures = " ".join(parts[: -len(columns)]), parts[-len(columns) :]
        given = dict(zip(columns, figures, strict=False))
        if not (name and all(map(_FIGURE.fullmatch, figures)) and given[_COST].isdecimal()):
            refuse(
                number,
                line,
                f"should be a name and then: {', '.join(stats.get(it, 'cost') for it in columns)}.",
            )
        if _FIGURE.fullmatch(name.split()[-1]) and name not in cells:
            refuse(number, line, f"has more figures than your {len(stats)} stats and a cost.")
        if len(name) > LONGEST_NAME:
            refuse(number, line, f"needs a name of up to {LONGEST_NAME} letters.")
        pasted = Pasted(
            name, factions.get(own.casefold(), faction), [given[id] for id in stats], given[_COST]
        )
        if any((it.name.casefold(), it.faction) == (name.casefold(), pasted.faction) for it in found):
            refuse(number, line, "is in the table twice.")
        found.append(pasted)
    if not found:
        raise BadData("No line has a profile. Write each as a name, its stats and its cost.")
    return found


def _columns(line: str, stats: dict[str, str]) -> list[str]:
    """In the order of a heading, if it has them all."""
    wanted = {id: re.escape(name) for id, name in stats.items()} | {_COST: "cost|price|points|pts"}
    found = {id: re.search(rf"(?i)(?<!\S)(?:{pattern})(?!\S)", line) for id, pattern in wanted.items()}
    starts = {id: match.start() for id, match in found.items() if match}
    return sorted(starts, key=starts.__getitem__) if len(starts) == len(wanted) else []


def enter(phrases: Phrases, data: Data, pasted: list[Pasted]) -> None:
    """A profile that is there already gets the new figures."""
    file, profiles = phrases.file, data.setdefault("profiles", {})
    taken, names = draft.names_in(file), phrases.part("profiles")
    for name, faction, figures, cost in pasted:
        had = [
            id
            for id in names
            if names[id].casefold() == name.casefold()
            and (not faction or faction in (file.profiles[id].factions or [faction]))
        ]
        if len(had) > 1:
            raise BadData(f"Several profiles are called {name}. Put its faction on a line above it.")
        if not (id := "".join(had)):
            taken.add(id := draft.unused(draft.slug(name, "profile"), taken))
            profiles[id] = {"name": name, "factions": [faction] if faction else []}
        profiles[id] |= {"stats": forms.stat_line(*figures), "cost": cost}
