"""The campaign's map, or its territories, with the standings as its key."""

from collections.abc import Iterator, Mapping, Sequence

from reportlab.graphics.shapes import Drawing, Group
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Paragraph, Table

from aftermath.printing.sheets import lettering, parts
from aftermath.printing.sheets.lettering import BOLD, GREY, RULE, paragraph, size_to_fit
from aftermath.printing.sheets.page import Paper
from rules.core.display import Board, Column, Standing, Tile
from rules.core.records import Gang

TILE = 64  # in a block's own units, as on the page
SMALLEST_WORDED_TILE = 15 * mm  # below this a block's words would be too small to read, and are listed
KEY = "A heavy border marks a Stronghold, a light one an Outpost. The figure is gross income."

Gangs = Mapping[int, Gang]


def _block(tile: Tile, owner: Gang | None, worded: bool) -> Group:
    block = Group(parts.box(0, 0, TILE, TILE, RULE, 0.5))
    block.add(parts.words(tile.key, 5, 53 if worded else 48, 7 if worded else 14, "start", BOLD, GREY))
    if owner:
        weight = 3 if tile.base == "stronghold" else 1
        block.add(parts.box(2, 2, 60, 60, parts.colour(owner), weight))
        block.add(parts.emblem(owner, 21.5, 28, 21) if worded else parts.emblem(owner, 14, 7, 36))
    if tile.name and worded:
        block.add(parts.words(f"{tile.income:,}", 59, 53, 7, "end", BOLD))
        kind = tile.name + " · subway" * tile.subway
        block.add(parts.words(tile.site, 32, 16, size_to_fit(tile.site, 54, 6, BOLD), font=BOLD))
        block.add(parts.words(kind, 32, 7.5, size_to_fit(kind, 54, 5.5)))
    elif tile.name and not owner:
        block.add(parts.words(tile.name[:3], 32, 18, 18))
    return block


def map_drawing(board: Board, gangs: Gangs, width: float) -> Drawing:
    side = width / max(board.columns, board.rows)
    drawing, worded = Drawing(board.columns * side, board.rows * side), side >= SMALLEST_WORDED_TILE
    for tile in board.tiles:
        block = _block(tile, gangs.get(tile.owner or 0), worded)
        block.transform = (
            side / TILE,
            0,
            0,
            side / TILE,
            tile.column * side,
            drawing.height - (tile.row + 1) * side,
        )
        drawing.add(block)
    return drawing


def _holder(tile: Tile, gangs: Gangs) -> list[Flowable | str]:
    owner = gangs.get(tile.owner or 0)
    if owner is None:
        return ["", paragraph("Unclaimed", lettering.MUTED)]
    return [parts.badge(owner, 4 * mm), paragraph(owner.name, lettering.CELL)]


def _listed(title: str, tiles: Sequence[Tile], gangs: Gangs, width: float, keyed: bool) -> Iterator[Flowable]:
    rows = []
    for tile in tiles:
        name = " ".join([tile.key, tile.name]) if keyed else tile.name
        if keyed:
            about = lettering.markup("{}", ", ".join(filter(None, [tile.site, "Subway" * tile.subway])))
        else:
            about = " ".join(lettering.markup("{}", note.text or note.name) for note in tile.notes)
        named = Paragraph(lettering.markup("<b>{}</b>", name), lettering.CELL)
        rows.append([named, *_holder(tile, gangs), f"{tile.income:,}", Paragraph(about, lettering.CELL)])
    widths = [38 * mm, 6 * mm, 42 * mm, 14 * mm]
    yield from parts.heading(title, 25 * mm)
    yield parts.ruled(["", "", "Held by", "Income", ""], rows, [*widths, width - sum(widths)])


def standings_table(
    columns: Sequence[Column], standings: Sequence[Standing], gangs: Gangs, width: float
) -> Table:
    rated = [row.rating.name for row in standings[:1] if row.rating]
    headings = [*rated, *(column.name for column in columns), "W–D–L"]
    rows = [
        [
            str(row.rank),
            parts.badge(gangs[row.seat], 4 * mm),
            paragraph(gangs[row.seat].name + " (dropped out)" * row.left, lettering.CELL),
            *([row.rating.shown] if row.rating else []),
            *(f"{figure:,}" for figure in row.figures),
            lettering.printable(row.record),
        ]
        for row in standings
    ]
    widths = [8 * mm, 6 * mm, 55 * mm]
    share = (width - sum(widths)) / len(headings)
    return parts.ruled(["", "", "", *headings], rows, [*widths, *[share] * len(headings)])


def draw(
    paper: Paper,
    board: Board,
    gangs: Gangs,
    columns: Sequence[Column],
    standings: Sequence[Standing],
    on_grid: bool,
) -> bytes:
    story = parts.masthead(paper.title, paper.source, paper.width)
    if on_grid:
        story.append(map_drawing(board, gangs, paper.width))
        story.append(paragraph(f"{KEY} An empty block is unexplored.", lettering.SMALL))
    story += [*parts.heading("Standings"), standings_table(columns, standings, gangs, paper.width)]
    if not on_grid:
        story += _listed("Who holds what", board.tiles, gangs, paper.width, keyed=False)
    elif paper.width / max(board.columns, board.rows) < SMALLEST_WORDED_TILE:
        explored = [tile for tile in board.tiles if tile.name]
        story += _listed("Explored blocks", explored, gangs, paper.width, keyed=True)
    return paper.print(story)
