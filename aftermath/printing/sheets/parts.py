"""Pieces that several sheets are made of."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol

from reportlab.graphics.shapes import Circle, Drawing, Group, Path, Rect, String
from reportlab.graphics.svgpath import SvgPath
from reportlab.lib.colors import Color, HexColor
from reportlab.lib.units import mm
from reportlab.platypus import BalancedColumns, CondPageBreak, Flowable, HRFlowable, Paragraph, Spacer, Table

from aftermath.printing.sheets import lettering
from aftermath.printing.sheets.lettering import BOLD, GREY, INK, REGULAR, RULE, paragraph, size_to_fit
from aftermath.templatetags.ui import shapes
from rules.core.display import Section, Stat
from rules.core.records import Gang

# The light theme's gang colours. Emblems tell gangs apart in black and white.
COLOURS = "b3261a 145cab 216b1c 715f00 7039bd 00695f 9c4600 ab2068 506600 48586b 74502b 434bc0"
ICON_GRID = 24
MARKS = {"": "", "good": "▲", "bad": "▼"}
EVERY_CELL = ((0, 0), (-1, -1))


class Bearer(Protocol):
    """A gang, or whatever stands for one."""

    @property
    def name(self) -> str: ...
    @property
    def colours(self) -> int: ...
    @property
    def emblem(self) -> int: ...


def colour(gang: Bearer) -> Color:
    return HexColor(f"#{COLOURS.split()[gang.colours]}")


def emblem_shapes(number: int, **paint: Any) -> Iterator[Path | Circle]:
    """Those that pages show, on the icons' grid."""
    svg = shapes()[f"emblem-{number}"]
    yield from (SvgPath(path, **paint) for path in re.findall(r'<path d="(.+?)"', svg))
    for across, down, radius in re.findall(r'<circle cx="(.+?)" cy="(.+?)" r="(.+?)"', svg):
        yield Circle(float(across), float(down), float(radius), **paint)


def emblem(gang: Bearer, x: float, y: float, size: float) -> Group:
    """In a square with its lower left corner at `x` and `y`."""
    scale, drawn = size / ICON_GRID, emblem_shapes(gang.emblem, fillColor=colour(gang), strokeColor=None)
    return Group(*drawn, transform=(scale, 0, 0, -scale, x, y + size))


def badge(gang: Bearer, size: float, inset: float = 0) -> Drawing:
    return Drawing(size, size, emblem(gang, inset, inset, size - 2 * inset))


def words(
    text: str, x: float, y: float, size: float, anchor: Any = "middle", font: str = REGULAR, ink: Color = INK
) -> String:
    """One line of text in a drawing."""
    return String(
        x, y, lettering.printable(text), fontName=font, fontSize=size, textAnchor=anchor, fillColor=ink
    )


def box(x: float, y: float, width: float, height: float, ink: Color, weight: float) -> Rect:
    outline = Rect(x, y, width, height)
    outline.fillColor, outline.strokeColor, outline.strokeWidth = None, ink, weight
    return outline


def grid(rows: Sequence[list[Any]], widths: Sequence[float], *style: Any, **options: Any) -> Table:
    """A table with no padding or lines but those that `style` gives it."""
    sides = ("LEFT", "RIGHT", "TOP", "BOTTOM")
    plain: list[Any] = [(f"{side}PADDING", *EVERY_CELL, 0) for side in sides]
    plain_text: list[Any] = [("VALIGN", *EVERY_CELL, "MIDDLE"), ("FONT", *EVERY_CELL, REGULAR, 8)]
    return Table(rows, widths, style=[*plain, *plain_text, *style], hAlign="LEFT", **options)


def ruled(headings: Sequence[str], rows: Iterable[list[Any]], widths: Sequence[float], *style: Any) -> Table:
    """A list that may run over pages, with its headings on each."""
    return grid(
        [[paragraph(heading, lettering.MUTED) for heading in headings], *rows],
        widths,
        *((f"{side}PADDING", *EVERY_CELL, 3) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")),
        ("LINEBELOW", *EVERY_CELL, 0.4, RULE),
        *style,
        repeatRows=1,
    )


def stat_boxes(stats: Sequence[Stat], width: float, size: float = 9.5) -> Table:
    """Each figure under its label. A longer one gets a wider box."""
    values = [stat.value + MARKS[stat.tone] for stat in stats]
    shares = [max(len(value), len(stat.label) * 0.6, 6) for stat, value in zip(stats, values, strict=True)]
    widths = [width * share / sum(shares) for share in shares]
    labels = [stat.label.upper() for stat in stats]
    fonts = [
        ("FONT", (column, row), (column, row), font, size_to_fit(text, widths[column] - 3, largest, font))
        for row, (texts, font, largest) in enumerate([(labels, REGULAR, 5.8), (values, BOLD, size)])
        for column, text in enumerate(texts)
    ]
    return grid(
        [list(map(lettering.printable, labels)), list(map(lettering.printable, values))],
        widths,
        *fonts,
        ("ALIGN", *EVERY_CELL, "CENTER"),
        ("TEXTCOLOR", (0, 0), (-1, 0), GREY),
        ("BOX", *EVERY_CELL, 0.4, RULE),
        ("LINEAFTER", *EVERY_CELL, 0.4, RULE),
        ("TOPPADDING", (0, 0), (-1, 0), 2),
        ("BOTTOMPADDING", (0, 1), (-1, 1), 2),
        rowHeights=[9, size + 4],
    )


def line(thickness: float = 0.4, ink: Color = RULE, before: float = 0, after: float = 0) -> Flowable:
    return HRFlowable("100%", thickness, lineCap="butt", color=ink, spaceBefore=before, spaceAfter=after)


def masthead(title: str, subtitle: str, width: float, gang: Gang | None = None) -> list[Flowable]:
    names = [paragraph(title, lettering.TITLE), paragraph(subtitle)]
    head = [grid([[badge(gang, 11 * mm), names]], [14 * mm, width - 14 * mm])] if gang else names
    return [*head, line(1.4, INK, 3, 5)]


def heading(title: str, room: float = 18 * mm) -> list[Flowable]:
    """It moves to the next page unless there is `room` for it and the start of what it heads."""
    return [
        CondPageBreak(room),
        Spacer(0, 7),
        paragraph(title.upper(), lettering.HEADING),
        line(0.8, INK, 1, 3),
    ]


def _notes(section: Section) -> list[Flowable]:
    """The title is the first note's first line, since balanced columns would leave it behind."""
    title = lettering.markup('<font color="#555555"><b>{}</b></font><br/>', section.title.upper())
    first, *rest = map(lettering.explained, section.notes)
    return [Paragraph(title + first, lettering.OPENING), *(Paragraph(each, lettering.BODY) for each in rest)]


def in_columns(sections: Iterable[Section]) -> list[Flowable]:
    content = [part for section in sections if section.notes for part in _notes(section)]
    unpadded: dict[str, Any] = {f"{side}Padding": 0 for side in ("left", "right", "top", "bottom")}
    return [BalancedColumns(content, needed=25 * mm, innerPadding=6 * mm, **unpadded)] if content else []
