"""Lines of stats go by position, so each change to the stats themselves is made to every line too."""

import re

from rules.core import words
from rules.core.errors import Refused
from rules.game_files.editing import draft
from rules.game_files.editing.places import Data, find
from rules.game_files.format.document import GameFile
from rules.game_files.format.sizes import MOST
from rules.game_files.format.walking import survey

NO_MAXIMUM = 99


def keep_in_step(file: GameFile, data: Data) -> None:
    """`file` is the draft as it was before `data` had its stats added, removed or moved."""
    stats = list(data.get("stats", {}))

    def in_step(line: list[object], blank: object) -> list[object]:
        had = dict(zip(file.stats, line, strict=False))
        return [had.get(id, blank) for id in stats]

    for profile in data.get("profiles", {}).values():
        if profile.get("stats"):
            profile["stats"] = in_step(profile["stats"], "")
    data["maximums"] = {tag: in_step(line, NO_MAXIMUM) for tag, line in data.get("maximums", {}).items()}
    for path, what, id in survey(file).named:
        if what == "stat" and id not in stats and path[-1] == id:
            find(data, path[:-1]).value.pop(id)


def spot_targets(file: GameFile, data: Data) -> list[str]:
    """A stat whose first figures are like 4+ is better when lower, or an injury would improve it."""
    notes = []
    for at, (id, stat) in enumerate(file.stats.items()):
        had = any(each.stats[at : at + 1] not in ((), ("",)) for each in file.profiles.values())
        lines = (each.get("stats", ()) for each in data.get("profiles", {}).values())
        figures = [str(line[at]) for line in lines if at < len(line) and line[at] != ""]
        if (
            not had
            and stat.better != "lower"
            and figures
            and all(re.fullmatch(r"\d+\+", it) for it in figures)
        ):
            data["stats"][id]["better"] = "lower"
            notes.append(f"{stat.name or id.upper()} is a roll to beat, so lower counts as better.")
    return notes


def name_all(file: GameFile, data: Data, text: str) -> None:
    """A stat that keeps its name keeps its figures."""
    parts = re.split(r"[,;\t\n]" if re.search("[,;\t\n]", text) else r"\s", text[:2_000])
    given = [words.typed(part, "names") for part in parts if part.strip()]
    if not 0 < len(given) <= MOST["stats"]:
        raise Refused(f"Name from 1 to {MOST['stats']} stats, with commas between them.", field="names")
    if len({name.casefold() for name in given}) < len(given):
        raise Refused("One of these is there twice.", field="names")
    had = {(stat.name or id).casefold(): id for id, stat in file.stats.items()}
    taken, stats = draft.names_in(file), {}
    for name in given:
        id = had.get(name.casefold()) or draft.unused(draft.slug(name, "stat"), taken)
        taken.add(id)
        stats[id] = data.get("stats", {}).get(id, {}) | {"name": name}
    data["stats"] = stats
    keep_in_step(file, data)
