"""Pictures of miniatures for the demo, drawn here so that it ships nobody's photos."""

import io
from collections.abc import Sequence
from random import Random

from PIL import Image, ImageColor, ImageDraw, ImageOps

UNIT = 6  # pixels to each of the 100 that a figure is drawn on
SKINS = ("#e6b98f", "#c48a5a", "#8a5a3a", "#5c3b28", "#a9b79a")
HAIR = ("#1d1a17", "#6b3a1c", "#d8d2c0", "#c8442c")
STEEL, DARK, LEATHER = "#aab2b8", "#191714", "#4a3526"
HUES = (4, 210, 115, 51, 265, 173, 26, 330, 74, 212, 31, 235)  # of the gangs' colours

Figure = tuple[str, int]  # a name, and a gang's colours


def _shade(colours: int, saturation: int, lightness: int) -> tuple[int, ...]:
    return ImageColor.getrgb(f"hsl({HUES[colours % len(HUES)]}, {saturation}%, {lightness}%)")


def _figure(pen: ImageDraw.ImageDraw, left: int, colours: int, name: str) -> None:
    chance = Random(name)
    coat, trim = _shade(colours, 50, chance.randint(30, 40)), _shade(colours, 70, 62)
    skin, hair = chance.choice(SKINS), chance.choice(HAIR)

    def at(*points: float) -> list[float]:
        return [(point + (0 if index % 2 else left)) * UNIT for index, point in enumerate(points)]

    pen.ellipse(at(20, 85, 80, 98), DARK)
    pen.ellipse(at(21, 83, 79, 94), "#6d6148")
    pen.polygon(at(39, 64, 61, 64, 65, 89, 54, 89, 50, 74, 46, 89, 35, 89), LEATHER)
    pen.polygon(at(34, 40, 66, 40, 65, 73, 53, 70, 47, 70, 35, 73), coat)
    pen.line(at(34, 44, 27, 56, 33, 63), coat, 8 * UNIT, "curve")
    pen.line(at(66, 44, 72, 56, 77, 52), coat, 8 * UNIT, "curve")
    pen.line(at(38, 41, 62, 63), DARK, 3 * UNIT)
    pen.rectangle(at(35, 62, 65, 65), DARK)
    pen.pieslice(at(26, 37, 43, 53), 170, 10, trim)
    pen.pieslice(at(57, 37, 74, 53), 170, 10, trim if chance.random() < 0.5 else STEEL)
    pen.line(at(76, 66, 80, 22), LEATHER, 2 * UNIT)
    blade, axe = at(76, 47, 77, 18, 81, 10, 83, 19, 80, 47), at(79, 24, 90, 18, 92, 28, 89, 37, 78, 30)
    pen.polygon(chance.choice([blade, axe, at(77, 26, 81, 9, 83, 27)]), STEEL)
    pen.ellipse(at(73, 48, 81, 56), skin)
    pen.ellipse(at(30, 59, 38, 67), skin)
    if (head := chance.randrange(4)) == 0:
        pen.polygon(at(50, 8, 63, 18, 66, 42, 34, 42, 37, 18), trim)
    pen.ellipse(at(39, 16, 61, 42), skin)
    if head == 1:
        pen.pieslice(at(37, 12, 63, 38), 180, 0, STEEL)
    elif head == 2:
        pen.polygon(at(46, 21, 44, 9, 48, 12, 50, 5, 52, 12, 56, 9, 54, 21), hair)
    elif head == 3:
        pen.chord(at(38, 13, 62, 36), 175, 350, hair)
    goggles = chance.random() < 0.4
    for eye in (45, 55):
        pen.ellipse(at(eye - 4, 25, eye + 4, 32) if goggles else at(eye - 2, 27, eye + 2, 30), DARK)
        pen.ellipse(at(eye - 2, 27, eye + 2, 30) if goggles else at(eye, 27, eye + 1, 28), "#ffd98a")
    if chance.random() < 0.5:
        pen.polygon(at(39, 33, 61, 33, 58, 41, 50, 47, 42, 41), trim if chance.random() < 0.5 else hair)
    else:
        pen.line(at(46, 36, 54, 36), DARK, UNIT)


def miniatures(figures: Sequence[Figure]) -> bytes:
    """Side by side. The same name always gives the same figure."""
    size, colours = ((100 + 62 * (len(figures) - 1)) * UNIT, 100 * UNIT), figures[0][1]
    light = ImageOps.colorize(Image.radial_gradient("L"), _shade(colours, 22, 58), _shade(colours, 25, 9))
    picture = light.resize(size, Image.Resampling.BILINEAR)
    for place, (name, own_colours) in enumerate(figures):
        _figure(ImageDraw.Draw(picture), 62 * place, own_colours, name)
    picture.reduce(2).save(file := io.BytesIO(), "JPEG", quality=95)  # halving smooths the edges
    return file.getvalue()
