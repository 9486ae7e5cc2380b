"""What a briefing is made of."""

from typing import Literal

from rules.core.display import Card, Section
from rules.core.values import Value


class Shape(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A box on the table, in inches from the west and north edges. If `round`, the circle that fills it.

    A "zone" is where `seat` deploys, an "area" is special ground, and a "room" is part of a building. An
    "exit" is a stretch of edge to leave by. A "marker" has no size: it is drawn around `x` and `y`.
    """

    kind: Literal["zone", "area", "room", "exit", "marker"]
    x: float
    y: float
    width: float = 0
    depth: float = 0
    round: bool = False
    label: str = ""  # a marker's is a letter or two
    seat: int = 0
    faulty: bool = False  # it breaks the scenario's distances


class Drawing(Value, frozen=True):
    """The table to scale, with north at the top. Later shapes lie over earlier ones."""

    width: int
    depth: int
    shapes: tuple[Shape, ...] = ()
    caption: str = ""


class Briefing(Value, frozen=True, kw_only=True):
    """All that it takes to set a battle up and play it. `cards` are the models that no player brings.

    A note with no name is a plain paragraph.
    """

    title: str
    summary: str
    drawing: Drawing | None
    sections: tuple[Section, ...]
    cards: tuple[Card, ...] = ()
    counted: tuple[str, ...] = ()  # what the report asks each side to count
