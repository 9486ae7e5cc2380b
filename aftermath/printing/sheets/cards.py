"""Cards to cut out, the size of playing cards. A longer one is two, three or four high, and folds to fit."""

import io
from collections.abc import Iterator, Mapping
from itertools import count

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Image, Paragraph, Spacer, Table

from aftermath.printing.sheets import lettering, parts
from aftermath.printing.sheets.lettering import GREY, REGULAR, RULE, explained, paragraph, run_in
from aftermath.printing.sheets.page import BOTTOM, SIDE, Paper, frame
from aftermath.printing.sheets.roster import subtitle
from rules.core.display import Card, Section, Sheet
from rules.core.records import Gang

WIDTH, HEIGHT = 88 * mm, 63 * mm
COLUMNS, ROWS = 2, 4
PADDING, FOOT = 3.5 * mm, 3.5 * mm
PORTRAIT = 14 * mm
WRITING_LINE = 6 * mm
SCALES = (1, 0.92, 0.84)  # tried before a card is made higher
SHRINK = 0.92  # and again and again once it is as high as the page


def _content(gang: Gang, card: Card, portrait: bytes | None, width: float) -> Iterator[Flowable]:
    name = [paragraph(card.name, lettering.NAME), paragraph(subtitle(card), lettering.MUTED)]
    side = PORTRAIT if portrait else 6.5 * mm
    mark = Image(io.BytesIO(portrait), side, side) if portrait else parts.badge(gang, side)
    head = [mark, name, paragraph(card.value, lettering.PRICE)]
    yield parts.grid([head], [side + 2 * mm, width - side - 18 * mm, 16 * mm])
    yield Spacer(0, 3)
    if card.stats:
        yield parts.stat_boxes(card.stats, width)
        yield Spacer(0, 2)
    yield from (Paragraph(explained(note), lettering.SMALL) for note in card.gear)
    said = Section("Note", tuple(badge for badge in card.badges if badge.text))
    for section in (*card.sections, said):
        if section.notes:
            yield parts.line(0.3, before=2.5)
            yield Paragraph(run_in(section.title, map(explained, section.notes)), lettering.SMALL)


def _sizes() -> Iterator[tuple[int, float]]:
    yield from ((rows, scale) for rows in range(1, ROWS + 1) for scale in SCALES)
    yield from ((ROWS, SCALES[-1] * SHRINK**step) for step in count(1))


class CutOut(Flowable):
    """One card. It cannot be split, and is never higher than a column."""

    def __init__(self, gang: Gang, card: Card, portrait: bytes | None = None) -> None:
        super().__init__()
        self.gang = gang
        laid_out: dict[float, tuple[Table, float]] = {}
        for self.rows, self.scale in _sizes():
            if self.scale not in laid_out:
                width = (WIDTH - 2 * PADDING) / self.scale
                table = parts.grid([[list(_content(gang, card, portrait, width))]], [width])
                laid_out[self.scale] = table, table.wrap(width, ROWS * HEIGHT)[1] * self.scale
            self.content, self.used = laid_out[self.scale]
            if self.used <= self.rows * HEIGHT - 2 * PADDING - FOOT:
                break
        self.width, self.height = WIDTH, self.rows * HEIGHT

    def draw(self) -> None:
        canvas, end = self.canv, self.height - PADDING - self.used
        canvas.setLineWidth(0.4)
        canvas.setStrokeColor(GREY)
        canvas.rect(0, 0, WIDTH, self.height)
        for fold in range(1, self.rows):
            for x in (0, WIDTH - PADDING / 2):
                canvas.line(x, fold * HEIGHT, x + PADDING / 2, fold * HEIGHT)
        canvas.setStrokeColor(RULE)
        canvas.setDash(0.5, 2)
        for index in range(int((end - PADDING - FOOT) / WRITING_LINE)):
            y = PADDING + FOOT + index * WRITING_LINE
            canvas.line(PADDING, y, WIDTH - PADDING, y)
        canvas.setDash()
        canvas.setFont(REGULAR, 6)
        canvas.setFillColor(GREY)
        canvas.drawString(PADDING, PADDING, lettering.shortened(self.gang.name, WIDTH - 2 * PADDING, 6))
        canvas.translate(PADDING, end)
        canvas.scale(self.scale, self.scale)
        self.content.drawOn(canvas, 0, 0)


def _packed(cards: list[CutOut]) -> list[Flowable]:
    """In roster order, except that a short card moves up to fill a gap."""
    columns: list[list[CutOut]] = []
    for card in cards:
        with_room = (each for each in columns if sum(other.rows for other in each) + card.rows <= ROWS)
        if (column := next(with_room, None)) is None:
            columns.append(column := [])
        column.append(card)
    return [card for column in columns for card in column]


def draw(paper: Paper, gang: Gang, sheet: Sheet, portraits: Mapping[int, bytes] = {}) -> bytes:
    """`portraits` are square JPEGs, by the key of their card."""
    left, high = SIDE + (paper.width - COLUMNS * WIDTH) / 2, ROWS * HEIGHT + 1
    bottom = BOTTOM + (paper.height - high) / 2
    frames = [frame(left + column * WIDTH, bottom, WIDTH, high) for column in range(COLUMNS)]
    cards = _packed([CutOut(gang, card, portraits.get(card.key)) for card in sheet.cards])
    return paper.print(cards or [paragraph("Nobody is on this roster.")], frames)
