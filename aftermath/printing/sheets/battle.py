"""The battle sheet: the briefing with its table to scale, and overleaf a tally for each side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, PageBreak, Paragraph, Spacer

from aftermath.printing.sheets import lettering, parts, roster, table
from aftermath.printing.sheets.lettering import RULE, WASH, markup, paragraph
from aftermath.printing.sheets.page import Paper
from rules.core.display import Sheet
from rules.core.records import Gang
from rules.kit.features.tabletop import Briefing
from scenarios.tracker import drawings

TABLE = (125 * mm, 105 * mm)  # at most
TURNS = 12
TALLY = {"Hits taken": 26 * mm, "Out": 10 * mm, "To whom, and how": 48 * mm, "Kills": 20 * mm}
COLUMN_LINES = ("LINEBEFORE", (1, 0), (-1, -1), 0.4, RULE)


@dataclass(frozen=True)
class Force:
    role: str
    gang: Gang
    sheet: Sheet


def _side(force: Force, width: float) -> Flowable:
    about = " · ".join(filter(None, [force.role.capitalize(), force.sheet.faction]))
    names = [paragraph(force.gang.name, lettering.NAME), paragraph(about, lettering.MUTED)]
    row = [parts.badge(force.gang, 6 * mm), names]
    return parts.grid([row], [8 * mm, width - 8 * mm], ("BOTTOMPADDING", *parts.EVERY_CELL, 5))


def _opening(paper: Paper, briefing: Briefing, forces: Sequence[Force]) -> Iterator[Flowable]:
    summary = paragraph(briefing.summary)
    if briefing.drawing is None:
        yield from (*(_side(force, paper.width) for force in forces), summary)
        return
    gangs = {force.gang.seat: force.gang for force in forces}
    whole, *close_ups = drawings.frames(briefing.drawing)
    drawn = table.draw(whole, gangs, *TABLE)
    width = paper.width - drawn.width
    beside = [
        Spacer(0, table.EDGE),
        *(_side(force, width) for force in forces),
        summary,
        paragraph(briefing.drawing.caption, lettering.MUTED),
        *(table.draw(frame, gangs, width, 80 * mm) for frame in close_ups),
    ]
    yield parts.grid(
        [[drawn, beside]], [drawn.width, width], ("VALIGN", *parts.EVERY_CELL, "TOP"), splitInRow=1
    )


def _score(forces: Sequence[Force], width: float) -> Flowable:
    turns, box = [str(turn + 1) for turn in range(TURNS)], 10 * mm
    rows = [[paragraph(force.gang.name, lettering.CELL), *[""] * TURNS] for force in forces]
    return parts.ruled(["Turn", *turns], rows, [width - TURNS * box, *[box] * TURNS], COLUMN_LINES)


def _counts(counted: Sequence[str], forces: Sequence[Force], width: float) -> Flowable:
    box = 130 * mm / len(counted)
    rows = [[paragraph(force.gang.name, lettering.CELL), *[""] * len(counted)] for force in forces]
    room_for_strokes = ("BOTTOMPADDING", (0, 1), (-1, -1), 7 * mm)
    widths = [width - box * len(counted), *[box] * len(counted)]
    return parts.ruled(["", *counted], rows, widths, COLUMN_LINES, room_for_strokes)


def _tally(force: Force, width: float) -> Iterator[Flowable]:
    named = '<b>{}</b> <font size="7" color="#555555">{}</font>'
    blanks = [""] * len(TALLY)
    rows, absences = [], []
    for row, card in enumerate(force.sheet.cards, 1):
        why = paragraph(f"Not fielded: {card.absent}", lettering.MUTED) if card.absent else ""
        rows.append([Paragraph(markup(named, card.name, card.title), lettering.CELL), why, *blanks[1:]])
        if card.absent:
            absences += [("SPAN", (1, row), (-1, row)), ("BACKGROUND", (0, row), (-1, row), WASH)]
    yield from parts.heading(force.gang.name, 40 * mm)
    yield parts.ruled(
        ["", *TALLY],
        [*rows, ["", *blanks]],  # a line for a latecomer
        [width - sum(TALLY.values()), *TALLY.values()],
        COLUMN_LINES,
        *absences,
    )


def draw(paper: Paper, briefing: Briefing, forces: Sequence[Force]) -> bytes:
    story = parts.masthead(briefing.title, paper.source, paper.width)
    story += _opening(paper, briefing, forces)
    story += parts.in_columns(briefing.sections)
    if briefing.cards:
        story += parts.heading("Also on the table", 35 * mm)
        story += (roster.fighter(card, paper.width) for card in briefing.cards)
    story += [PageBreak(), *parts.heading("Score"), _score(forces, paper.width)]
    if briefing.counted:
        story += [*parts.heading("For the report"), _counts(briefing.counted, forces, paper.width)]
    for force in forces:
        story += _tally(force, paper.width)
    return paper.print(story)
