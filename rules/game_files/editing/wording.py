"""The effects that a pasted row states outright. A row with anything doubtful in it gets none."""

import re

from rules.game_files.editing import recipes
from rules.game_files.editing.draft import literal
from rules.game_files.editing.places import Data
from rules.game_files.format.document import MISSES, GameFile, named

_COUNTS = {"a": "1", "one": "1", "two": "2", "three": "3"}
_MANY = r"[1-9]?d(?:3|4|6|8|10)|[1-9]\d?"
_WHO = r"(?:the|this) (?:model|fighter|warrior|figure|character)"
_DEAD = re.compile(r"(?:dead|death|dies|killed|slain)(?: outright| in action)?!?", re.IGNORECASE)
_DIES = re.compile(
    rf"\b(?:{_WHO} (?:dies|is dead|is killed)|remove (?:{_WHO}|him|her) from (?:the|your) roster)\b", re.I
)
_MISSES = re.compile(
    rf"\bmiss(?:es)? (?:the )?(?:next (?:({_MANY}|two|three) )?"
    rf"|({_MANY}|a|one|two|three) )(?:game|battle)s?\b",
    re.IGNORECASE,
)
_REPRIEVE = re.compile(
    r"\d|\b(?:if|unless|or else|otherwise|may|(?:re-?)?rolls?|tests?|instead)\b", re.IGNORECASE
)
# What is left of a row must not make its effects conditional, passing, or somebody else's.
_DOUBT = re.compile(
    r"\d|n['’]t\b|\b(?:if|unless|or|either|otherwise|when|whenever|while|until|against|may|can|cannot|not|no|never"
    r"|(?:re-?)?rolls?|tests?|next|games?|battles?|turns?|rounds?|each|every|all|another|other|enemy|leader|instead)\b",
    re.IGNORECASE,
)


def effects_of(file: GameFile, name: str, text: str) -> list[Data]:
    said = re.sub(r"[−–‑](?=\d)", "-", f"{name}: {text}")
    said, deaths = _DIES.subn("", said)
    if deaths or _DEAD.fullmatch(name):
        return [] if _REPRIEVE.search(said) else [recipes.Dies().made(file, {})]
    others: list[Data] = []
    for miss in _MISSES.finditer(said):
        many = (miss[1] or miss[2] or "1").lower()
        many = _COUNTS.get(many, many)
        others.append({"count": MISSES} | ({"by": many} if many != "1" else {}))
    said = _MISSES.sub("", said)
    for id, counter in file.counters.items():
        if counter.shown and counter.of == "fighter":
            called = re.escape(named(id, counter)) + "|experience" * (id == "xp")
            gain = re.compile(rf"(?:\bgains? \+?|(?<!\w)\+)({_MANY}) (?:{called})\b", re.IGNORECASE)
            others += [{"count": id, "by": many.lower()} for many in gain.findall(said)]
            said = gain.sub("", said)
    said, changes = _changes(file, said)
    said, choices = re.subn(r"\0,? or (?=\0)", "", said, flags=re.IGNORECASE)
    stats = [id for id, _ in changes]
    if _DOUBT.search(said) or choices not in (0, len(changes) - 1) or len(set(stats)) < len(stats):
        return []
    if any(file.stats[id].better == "lower" for id in stats):  # books use “-1” both ways for a 4+
        return []
    made = [
        (recipes.Improves if by > 0 else recipes.Worsens)(stat=id, steps=abs(by)).made(file, {})
        for id, by in changes
    ]
    if choices:
        names = (literal(f"{file.stats[id].name or id.upper()} {by:+}") for id, by in changes)
        made = [
            {"choose": [{"name": each, "do": [effect]} for each, effect in zip(names, made, strict=True)]}
        ]
    return made + others


def _changes(file: GameFile, said: str) -> tuple[str, list[tuple[str, int]]]:
    """Each that is read leaves a NUL in its place."""
    ids = {
        called: id
        for id, stat in file.stats.items()
        for called in (stat.text, stat.name or id.upper())
        if called
    }
    if not ids:
        return said, []
    # A short name has to keep its case, or “a” and “I” would be stats.
    stat = "|".join(
        re.escape(each) if len(each) > 2 else f"(?-i:{re.escape(each)})"
        for each in sorted(ids, key=len, reverse=True)
    )
    ids = {called.casefold(): id for called, id in ids.items()}
    found: list[tuple[str, int]] = []

    def take(match: re.Match[str]) -> str:
        if not (id := ids.get(match["stat"].casefold())):
            return match[0]
        found.append((id, int(match["by"]) * (1 if match["way"].lower()[0] in "+i" else -1)))
        return "\0"

    for pattern in (
        rf"(?<!\w)(?P<way>[+-])(?P<by>[1-9])[\"”]? (?:to )?(?P<stat>{stat})(?!\w)",
        rf"(?<!\w)(?P<stat>{stat}) (?P<way>[+-])(?P<by>[1-9])(?!\w)",
        rf"\b(?P<way>reduce|lower|increase) (?:(?:its|his|her) )?(?P<stat>{stat}) by (?P<by>[1-9])(?!\w)",
        rf"(?<!\w)(?P<stat>{stat}) is (?P<way>reduced|lowered|increased) by (?P<by>[1-9])(?!\w)",
    ):
        said = re.sub(pattern, take, said, flags=re.IGNORECASE)
    return said, found
