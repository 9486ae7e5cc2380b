"""Where things go in the picture of a floor plan. One unit of it is one inch."""

from dataclasses import dataclass

from rules.kit.features.strongholds import Blueprint, Box, Piece, Plan

MARGIN, MARGIN_TO_BUILD_IN, SMALLEST_VIEW = 1, 3, 16
LARGEST_TYPE, LETTERS_AN_INCH = 0.9, 1.9


@dataclass(frozen=True)
class Label:
    """A name across the middle of a piece, one word to a line."""

    x: float
    size: float
    lines: list[tuple[float, str]]

    @classmethod
    def of(cls, name: str, boxes: tuple[Box, ...]) -> "Label":
        around, words = bounds(boxes), name.split()
        size = round(min(LARGEST_TYPE, around.width * LETTERS_AN_INCH / (max(map(len, words)) + 1)), 2)
        first = around.y + around.height / 2 - size * (len(words) - 1) / 2
        return cls(
            around.x + around.width / 2,
            size,
            [(round(first + size * row, 2), word) for row, word in enumerate(words)],
        )


@dataclass(frozen=True)
class Drawing:
    view: Box
    pieces: list[tuple[Piece, Label]]


def bounds(boxes: tuple[Box, ...]) -> Box:
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    return Box(
        x, y, max(box.x + box.width for box in boxes) - x, max(box.y + box.height for box in boxes) - y
    )


def of(plan: Plan, placing: Blueprint | None) -> Drawing:
    """A square view of what has been built, and of what is being placed. Traps are drawn last, on top."""
    boxes = [box for piece in plan.pieces for box in piece.boxes]
    if placing:
        boxes += [Box(placing.x + box.x, placing.y + box.y, box.width, box.height) for box in placing.boxes]
    built = bounds(tuple(boxes))
    side = max(
        max(built.width, built.height) + 2 * (MARGIN_TO_BUILD_IN if placing else MARGIN), SMALLEST_VIEW
    )
    view = Box(built.x - (side - built.width) // 2, built.y - (side - built.height) // 2, side, side)
    pieces = sorted(plan.pieces, key=lambda piece: piece.door is None)
    return Drawing(view, [(piece, Label.of(piece.name, piece.boxes)) for piece in pieces])
