"""A model's stat line: reading it as the book prints it, improving it, and showing it."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.core.display import Stat
from rules.core.errors import BadData

HEADINGS = {
    "size": "Size",
    "move": "Move",
    "close-combat": "CC",
    "target": "Target",
    "armor": "Armor",
    "kill": "Kill",
    "hits": "Hits",
}
CHANGES = ("size", "hits", "move", "attacks", "bonus", "dodge")
NO_DODGE, BEST_DODGE = 7, 3

_PRINTED = re.compile(r"(\d) (\d) (?:(\d)x)?D(6|10)(?:\+(\d))? (\d)\+ (\d\+|–)(?:/(\d)\+)? (\d)\+")


class StatLine(NamedTuple):
    size: int
    move: int
    attacks: int
    die: int
    bonus: int
    target: int
    armor: str
    dodge: int
    kill: int
    hits: int

    @staticmethod
    @lru_cache(maxsize=1024)
    def read(text: str, hits: int = 1) -> "StatLine":
        if not (match := _PRINTED.fullmatch(text)):
            raise BadData(f"{text!r} is not a stat line such as '1 4 2xD6+1 4+ 5+/6+ 7+'.")
        size, move, attacks, die, bonus, target, armor, dodge, kill = match.groups()
        dice = int(attacks or 1), int(die), int(bonus or 0)
        return StatLine(
            int(size), int(move), *dice, int(target), armor, int(dodge or NO_DODGE), int(kill), hits
        )

    def improved(self, changes: Mapping[str, int]) -> "StatLine":
        more = {name: changes.get(name, 0) for name in CHANGES}
        die, bonus = self.die, self.bonus + more["bonus"]
        if (die, bonus) == (6, 3):
            die, bonus = 10, 0
        return self._replace(
            size=self.size + more["size"],
            move=self.move + more["move"],
            attacks=self.attacks + more["attacks"],
            die=die,
            bonus=bonus,
            dodge=max(self.dodge - more["dodge"], BEST_DODGE),
            hits=self.hits + more["hits"] if self.hits > 1 else more["hits"] or 1,
        )

    def written(self) -> dict[str, int | str]:
        attacks = f"{self.attacks}x" if self.attacks > 1 else ""
        return {
            "size": self.size,
            "move": self.move,
            "close-combat": f"{attacks}D{self.die}" + (f"+{self.bonus}" if self.bonus else ""),
            "target": f"{self.target}+",
            "armor": self.armor + (f"/{self.dodge}+" if self.dodge < NO_DODGE else ""),
            "kill": f"{self.kill}+",
            "hits": self.hits,
        }

    def shown(self, printed: "StatLine | None" = None) -> tuple[Stat, ...]:
        """Whatever differs from the `printed` line is marked as better, since upgrades only improve."""
        before = (printed or self).written()
        return tuple(
            Stat(
                HEADINGS[key],
                f"{value}″" if key == "move" else str(value),
                "good" if value != before[key] else "",
            )
            for key, value in self.written().items()
        )
