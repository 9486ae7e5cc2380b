"""Framing a table's drawing for SVG, whose units are then inches."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.kit.features.tabletop import Drawing, Shape

LETTERS_ACROSS = 30  # how many letter heights fit across a frame
GRID = 12


@dataclass(frozen=True)
class Drawn:
    """A shape, and where its label goes. A room's label is turned to run along it."""

    shape: Shape
    x: float
    y: float
    size: float
    turned: bool = False


@dataclass(frozen=True)
class Frame:
    """The whole table, or a close-up of part of it."""

    drawing: Drawing
    x: float
    y: float
    width: float
    depth: float
    close_up: bool = False

    @property
    def letter(self) -> float:
        return round(self.width / LETTERS_ACROSS, 2)

    @property
    def view_box(self) -> str:
        edge = self.letter * (0.5 if self.close_up else 2)
        return f"{self.x - edge:g} {self.y - edge:g} {self.width + 2 * edge:g} {self.depth + 2.5 * edge:g}"

    @property
    def columns(self) -> range:
        return range(0, self.drawing.width + 1, 1 if self.close_up else GRID)

    @property
    def rows(self) -> range:
        return range(0, self.drawing.depth + 1, 1 if self.close_up else GRID)

    def shapes(self) -> Iterator[Drawn]:
        for shape in self.drawing.shapes:
            x, y, size = shape.x + shape.width / 2, shape.y + shape.depth / 2, self.letter * 1.15
            turned = shape.kind == "room" and shape.depth > shape.width
            if shape.kind == "exit":
                y += self.letter * (2.3 if shape.y else -1)  # the south edge has the scale
            elif shape.kind == "room":
                size = min(size, _fitting(shape.label, max(shape.width, shape.depth))) if self.close_up else 0
            elif shape.kind != "marker" and not shape.round:
                size = min(size, _fitting(shape.label, shape.width))
            if shape.kind in ("zone", "area") and any(
                _covers(other, x, y) for other in self.drawing.shapes if other.width < shape.width
            ):
                y = shape.y + (size * 1.2 if shape.depth > 5 * size else -size * 0.7)
            yield Drawn(shape, x, y, round(size, 2), turned)


def _fitting(label: str, length: float) -> float:
    """The size at which condensed capitals, about half as wide as they are high, fit a length."""
    return 1.9 * length / max(len(label), 1)


def _covers(shape: Shape, x: float, y: float) -> bool:
    return shape.x <= x <= shape.x + shape.width and shape.y <= y <= shape.y + shape.depth


def frames(drawing: Drawing) -> Iterator[Frame]:
    yield Frame(drawing, 0, 0, drawing.width, drawing.depth)
    if any(shape.kind == "room" and shape.label for shape in drawing.shapes):
        rooms = [shape for shape in drawing.shapes if shape.kind == "room"]
        west, north = min(room.x for room in rooms) - 1, min(room.y for room in rooms) - 1
        east = max(room.x + room.width for room in rooms) + 1
        south = max(room.y + room.depth for room in rooms) + 1
        yield Frame(drawing, west, north, east - west, south - north, close_up=True)
