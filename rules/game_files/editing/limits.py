"""A limit that compares something with one number, so that the number can be changed by itself."""

import re

from rules.game_files.editing.places import Data

_PLAIN = re.compile(r"(\w+(?:\([^()]*(?:\([^()]*\)[^()]*)*\))? ?[<>]= ?)(\d+)")


def number_of(limit: Data) -> str:
    return found[2] if (found := _PLAIN.fullmatch(str(limit.get("needs", "")))) else ""


def set_number(limit: Data, number: int) -> bool:
    """Whether what a player is told now has the number too."""
    if not (found := _PLAIN.fullmatch(str(limit["needs"]))):
        return False
    limit["needs"] = f"{found[1]}{number}"

    def told(old: re.Match[str]) -> str:
        return f"{number}{old[1]}{'s' * (number != 1)}" if old[1] else str(number)

    says, times = re.subn(rf"\b{found[2]}\b(?:( model| piece)s?\b)?", told, limit["says"])
    if times == 1:
        limit["says"] = says
    return bool(re.search(rf"\b{number}\b", limit["says"]))
