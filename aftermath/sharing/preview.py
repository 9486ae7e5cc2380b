"""The picture that Discord and the like show beside a gang's link."""

import io
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps
from reportlab.graphics.shapes import Circle, Path

from aftermath.printing.sheets import lettering, parts
from rules.core.display import Stat
from rules.core.records import Heraldry

WIDTH, HEIGHT, MARGIN = 1200, 630, 64
PICTURE = 470  # the width of the right-hand part
GROUND, TEXT, MUTED = "#14130f", "#ede7d6", "#aca590"
# The dark theme's gang colours.
COLOURS = "ff7a6b 62b0ff 72cf6a e8d04a c39bff 45d3c4 ff9c52 ff8fc7 b8d94e aab8c8 d2a97e 97a0ff"
MOST_FIGURES, CURVE_STEPS = 4, 12

Point = tuple[float, float]


class Poster(NamedTuple):
    name: str
    kind: str
    campaign: str
    heraldry: Heraldry
    figures: tuple[Stat, ...]
    photo: bytes | None


def _outlines(path: Path) -> Iterator[list[Point]]:
    """Its operators are 0 to move, 1 for a line, 2 for a curve and 3 to close."""
    points, outline = iter(zip(path.points[::2], path.points[1::2], strict=True)), list[Point]()
    for operator in path.operators:
        if operator == 0:
            yield outline
            outline = [next(points)]
        elif operator == 1:
            outline.append(next(points))
        elif operator == 2:
            outline += _curve([outline[-1], *islice(points, 3)])
    yield outline


def _curve(controls: list[Point]) -> list[Point]:
    def at(t: float) -> Point:
        weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3
        x, y = (sum(map(float.__mul__, weights, axis)) for axis in zip(*controls, strict=True))
        return x, y

    return [at(step / CURVE_STEPS) for step in range(1, CURVE_STEPS + 1)]


def _emblem(number: int, side: int) -> Image.Image:
    """A mask. It is drawn at twice the size to smooth its edges, and an outline inside another is a hole."""
    scale, whole = 2 * side / parts.ICON_GRID, Image.new("1", (2 * side, 2 * side))
    for shape in parts.emblem_shapes(number):
        if isinstance(shape, Circle):
            ImageDraw.Draw(whole).circle((shape.cx * scale, shape.cy * scale), shape.r * scale, 1)
            continue
        for outline in (each for each in _outlines(shape) if len(each) > 2):
            layer = Image.new("1", whole.size)
            ImageDraw.Draw(layer).polygon([(x * scale, y * scale) for x, y in outline], 1)
            whole = ImageChops.logical_xor(whole, layer)
    return whole.convert("L").reduce(2)


def _write(pen: ImageDraw.ImageDraw, at: Point, text: str, size: int, ink: str, width: float) -> None:
    """On its baseline, and smaller if it would not fit."""
    fitted = max(lettering.size_to_fit(text, width, size, lettering.BOLD), size / 2)
    font = ImageFont.truetype(lettering.font_file(lettering.BOLD), fitted)
    pen.text(at, lettering.shortened(text, width + 1, fitted, lettering.BOLD), ink, font, "ls")


@lru_cache(maxsize=16)
def draw(poster: Poster) -> bytes:
    colour, room = f"#{COLOURS.split()[poster.heraldry.colours]}", WIDTH - PICTURE - 2 * MARGIN
    canvas = Image.new("RGB", (WIDTH, HEIGHT), GROUND)
    if poster.photo:
        with Image.open(io.BytesIO(poster.photo)) as photo:
            canvas.paste(ImageOps.fit(photo, (PICTURE, HEIGHT)), (WIDTH - PICTURE, 0))
        canvas.paste(colour, (MARGIN, MARGIN), _emblem(poster.heraldry.emblem, 96))
    else:
        side = PICTURE - 2 * MARGIN
        canvas.paste(
            colour,
            (WIDTH - PICTURE + MARGIN // 2, (HEIGHT - side) // 2),
            _emblem(poster.heraldry.emblem, side),
        )
    pen = ImageDraw.Draw(canvas)
    pen.rectangle((0, 0, 14, HEIGHT), colour)
    _write(pen, (MARGIN, 262), poster.name, 76, TEXT, room)
    _write(pen, (MARGIN, 318), poster.kind, 34, colour, room)
    for place, figure in enumerate(poster.figures[:MOST_FIGURES]):
        left, width = MARGIN + place * room / MOST_FIGURES, room / MOST_FIGURES - 16
        _write(pen, (left, 408), figure.label.upper(), 22, MUTED, width)
        _write(pen, (left, 464), figure.value, 48, TEXT, width)
    _write(pen, (MARGIN, HEIGHT - MARGIN), poster.campaign, 28, MUTED, room)
    canvas.save(file := io.BytesIO(), "JPEG", quality=88, subsampling=0)
    return file.getvalue()
