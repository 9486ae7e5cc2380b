"""The gaming table to scale, framed and labelled as it is on the briefing's page."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from reportlab.graphics import shapes
from reportlab.lib.colors import white
from reportlab.lib.units import mm

from aftermath.printing.sheets import lettering, parts
from aftermath.printing.sheets.lettering import BOLD, GREY, INK, RULE, WASH, size_to_fit
from rules.core.records import Gang
from rules.kit.features.tabletop import Shape
from scenarios.tracker.drawings import Drawn, Frame

EDGE = 7 * mm  # room for measurements, and for the labels of exits
MARKER = 5.5
LARGEST_LABEL = 7.5


@dataclass(frozen=True)
class _Plan:
    frame: Frame
    inch: float
    gangs: Mapping[int, Gang]

    def at(self, x: float, y: float) -> tuple[float, float]:
        return (x - self.frame.x) * self.inch, (self.frame.y + self.frame.depth - y) * self.inch

    def holds(self, shape: Shape) -> bool:
        frame = self.frame
        across = frame.x <= shape.x <= frame.x + frame.width - shape.width
        return not frame.close_up or (across and frame.y <= shape.y <= frame.y + frame.depth - shape.depth)

    def grid(self) -> Iterator[shapes.Shape]:
        frame = self.frame
        east, south = frame.x + frame.width, frame.y + frame.depth
        ends = [(self.at(x, frame.y), self.at(x, south)) for x in frame.columns if frame.x < x < east]
        ends += [(self.at(frame.x, y), self.at(east, y)) for y in frame.rows if frame.y < y < south]
        for start, end in ends:
            yield shapes.Line(*start, *end, strokeColor=RULE, strokeWidth=0.2)

    def outline(self, shape: Shape) -> Iterator[shapes.Shape]:
        x, y = self.at(shape.x, shape.y + shape.depth)
        width, depth = shape.width * self.inch, shape.depth * self.inch
        ink = parts.colour(self.gangs[shape.seat]) if shape.seat in self.gangs else INK
        if shape.kind == "marker":
            dashes = [1.5, 1.5] if shape.faulty else []
            yield shapes.Circle(x, y, MARKER, fillColor=white, strokeColor=ink, strokeDashArray=dashes)
            yield parts.words(shape.label, x, y - 2.3, size_to_fit(shape.label, 8.5, 6.5, BOLD), font=BOLD)
            return
        outline = (
            shapes.Ellipse(x + width / 2, y + depth / 2, width / 2, depth / 2)
            if shape.round
            else shapes.Rect(x, y, width, depth)
        )
        outline.fillColor = {"zone": WASH, "room": white}.get(shape.kind)
        outline.strokeColor = ink
        outline.strokeWidth = {"exit": 2.2, "room": 0.9}.get(shape.kind, 0.6)
        outline.strokeDashArray = [3, 2] if shape.kind == "area" else []
        yield outline

    def label(self, drawn: Drawn) -> shapes.Shape:
        size = min(drawn.size * self.inch, LARGEST_LABEL)
        text = lettering.shortened(drawn.shape.label, self.frame.width * self.inch, size)
        label = shapes.Group(parts.words(text, 0, -size / 3, size))
        label.translate(*self.at(drawn.x, drawn.y))
        label.rotate(90 * drawn.turned)
        return label


def draw(frame: Frame, gangs: Mapping[int, Gang], widest: float, deepest: float) -> shapes.Drawing:
    inch = min((widest - 2 * EDGE) / frame.width, (deepest - 2 * EDGE) / frame.depth)
    plan, width, depth = _Plan(frame, inch, gangs), frame.width * inch, frame.depth * inch
    shown = [drawn for drawn in frame.shapes() if plan.holds(drawn.shape)]
    table = shapes.Group(
        *plan.grid(),
        *(part for drawn in shown for part in plan.outline(drawn.shape)),
        *(plan.label(drawn) for drawn in shown if drawn.size and drawn.shape.kind != "marker"),
    )
    if frame.close_up:
        table.add(parts.words("Close up: each square is 1″", 0, depth + 6, 7, "start", ink=GREY))
    else:
        table.add(parts.box(0, 0, width, depth, INK, 1))
        table.add(parts.words(f"North edge, {frame.width}″", 0, depth + 6, 7, "start", ink=GREY))
        table.add(parts.words(f"{frame.depth}″", width + 6, depth - 6, 7, "start", ink=GREY))
    table.translate(1, EDGE)
    return shapes.Drawing(width + 2 * EDGE, depth + 2 * EDGE, table)
