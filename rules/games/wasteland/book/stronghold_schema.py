"""The types of `strongholds.yaml`."""

from typing import Literal

from rules.core.values import Value
from rules.games.wasteland.book.schema import Described
from rules.kit.features.strongholds import Box, Side


class Upgrade(Described, frozen=True):
    cost: int = 0
    size: tuple[int, int] = (0, 0)
    cross: int = 0  # the width of its arms, if it is shaped like one
    door: Literal["wooden", "fire", "safe"] = "wooden"
    fits: Literal["ground", "floor", "door", "wall", "map"] = "ground"
    replaces: str = ""

    def boxes(self, x: int = 0, y: int = 0, turned: bool = False) -> tuple[Box, ...]:
        width, height = reversed(self.size) if turned else self.size
        if not self.cross:
            return (Box(x, y, width, height),)
        inset = (width - self.cross) // 2
        return Box(x + inset, y, self.cross, height), Box(x, y + inset, width, self.cross)


class Placement(Value, frozen=True):
    type: str
    x: int
    y: int
    door: Side
