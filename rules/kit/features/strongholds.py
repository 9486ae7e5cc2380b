"""What a ruleset with the feature "strongholds" tells the floor-plan pages."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from rules.core.display import Note, Stat
from rules.core.offers import Offer
from rules.core.values import Value
from rules.engine.game import AnyGame
from rules.engine.ruleset import OfSeat

Side = Literal["north", "east", "south", "west"]


class Box(Value, frozen=True):
    """A rectangle of whole inches, from its top left corner."""

    x: int
    y: int
    width: int
    height: int

    def overlaps(self, other: "Box") -> bool:
        return (
            self.x < other.x + other.width
            and other.x < self.x + self.width
            and self.y < other.y + other.height
            and other.y < self.y + self.height
        )

    def holds(self, other: "Box") -> bool:
        return (
            self.x <= other.x <= self.x + self.width - other.width
            and self.y <= other.y <= self.y + self.height - other.height
        )


class Stretch(Value, frozen=True):
    """A length of wall, across or down from a point."""

    x: int
    y: int
    across: int
    down: int


class Piece(Value, frozen=True, kw_only=True):
    """Something on a plan. Its shape is all of its `boxes` together."""

    id: str
    name: str
    text: str
    boxes: tuple[Box, ...]
    where: str  # its size, place and door, in words
    secret: bool = False
    door: Stretch | None = None
    door_kind: str = ""
    fortified: tuple[Stretch, ...] = ()


class Blueprint(Value, frozen=True, kw_only=True):
    """Something that can be put on a plan, by `command` with `fixed` and x, y, turned and door."""

    id: str
    name: str
    text: str
    boxes: tuple[Box, ...]
    has_walls: bool  # a trap has none, so it needs no door and can lie inside a room
    command: str
    fixed: dict[str, str]
    x: int  # a place where it would fit
    y: int
    turned: bool = False
    door: Side = "south"
    price: str = ""
    refusal: str = ""
    replaces: str = ""  # the piece whose place it takes
    basis: dict[str, str] | None = None  # its offer's


class Plan(Value, frozen=True, kw_only=True):
    """One base. From `figures` on it is empty for anyone but its owner."""

    block: str
    name: str
    owner: int
    width: int
    height: int
    pieces: tuple[Piece, ...]
    notes: tuple[Note, ...] = ()
    figures: tuple[Stat, ...] = ()
    closed: str = ""  # why nothing can be built now
    blueprints: tuple[Blueprint, ...] = ()
    movable: tuple[Blueprint, ...] = ()
    offers: tuple[Offer, ...] = ()


class Base(Value, frozen=True):
    block: str
    name: str


class Strongholds(NamedTuple):
    bases: OfSeat[tuple[Base, ...]]  # a gang's, its home first
    plan: Callable[[AnyGame, str, int], Plan | None]  # the base at a block, if any, as a seat may work on it
