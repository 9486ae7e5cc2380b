"""Telling apart the tables on one sheet: two rosters, or a roster and a price list."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rules.core import words
from rules.core.values import replace
from rules.kit.features.rosters import Layout
from rules.kit.rosters import cells, columns, labels
from rules.kit.rosters.readers import sheet
from rules.kit.rosters.readers.base import MOST_ROWS, TOO_MANY_ROWS, Found, Reading, unreadable
from rules.kit.rosters.readers.sheet import Header, Row

MOST_TABLES = 20


class Table(NamedTuple):
    """`rows` are all of its own, from any title on. With no `header` it is not a roster."""

    header: Header | None
    rows: list[Row]

    @property
    def span(self) -> str:
        first, last = self.rows[0].number, self.rows[-1].number
        return f"row {first}" if first == last else f"rows {first} to {last}"


def read(rows: list[Row], layout: Layout) -> Found | None:
    """None if the sheet has no header."""
    if (best := sheet.find_header(rows, layout)) is None:
        return None
    if sum(row.number > best.row.number for row in rows) > MOST_ROWS:
        raise unreadable(TOO_MANY_ROWS)
    tables = [part for table in _tables(rows, best, layout) for part in _by_roster(table)]
    if len(tables) > MOST_TABLES:
        raise unreadable(f"The sheet has over {MOST_TABLES} tables. Keep the roster, and delete the rest.")
    read = [(table, sheet.read(table.rows, table.header, layout)) for table in tables if table.header]
    rosters = [(table, reading) for table, reading in read if reading.roster.lines]
    others = [table for table in tables if not table.header]
    left_out = tuple(f"Not a roster, and left out: the table in {table.span}." for table in others)
    readings = {
        _label(table, reading): replace(reading, warnings=left_out + reading.warnings)
        for table, reading in rosters
    }
    if len(readings) > 1:
        alike = len({tuple(table.header.places) for table, _ in rosters if table.header}) == 1
        together = {"All of them, as one roster": _together([*readings.values()])} if alike else {}
        return Found(readings | together, "The sheet has more than one table.")
    if others and others[0] is tables[0]:
        headings = cells.quoted(", ".join(others[0].rows[0].filled))
        why = f"The table in {others[0].span} cannot be read: {headings} has no Name or Profile."
        return Found(readings, f"{why} If that is the roster, head its columns so.")
    return Found(readings)


def _label(table: Table, reading: Reading) -> str:
    names = [cells.quoted(line.name or line.profile) for line in reading.roster.lines]
    some = words.listing(names if len(names) < 4 else [*names[:2], f"{len(names) - 2} more"])
    title = f"{cells.quoted(reading.roster.name)}, in {table.span}" if reading.roster.name else table.span
    return f"{title[0].upper()}{title[1:]}: {some}"


def _together(readings: list[Reading]) -> Reading:
    whole = replace(readings[0], total="")
    for reading in readings[1:]:
        lines = whole.roster.lines
        whole = replace(
            whole,
            roster=replace(whole.roster, lines=lines + reading.roster.lines),
            warnings=tuple(dict.fromkeys(whole.warnings + reading.warnings)),
            doubts=whole.doubts | {len(lines) + index: doubt for index, doubt in reading.doubts.items()},
        )
    return whole


def _has_figures(row: Row) -> bool:
    return any(cells.number(cell) is not None for cell in row.filled)


def _tables(rows: list[Row], best: Header, layout: Layout) -> Iterator[Table]:
    table = Table(None, [])
    for before, row in pairwise([None, *rows]):
        assert row
        header = best if row is best.row else _further_header(row, layout)
        apart = before is None or before.number < row.number - 1 or _is_title(before, table)
        again = bool(header and table.header and header.places == table.header.places)
        foreign = apart and table.header and not header and _heads_another_list(row, layout)
        if header and not table.header and not _is_a_table(table.rows):
            table = Table(header, table.rows)
        elif (header and not (again and _goes_on(table, apart=apart))) or foreign:
            titles = [table.rows.pop()] if before and _is_title(before, table) else []
            yield table
            table = Table(header, titles)
        table.rows.append(row)
    yield table


def _further_header(row: Row, layout: Layout) -> Header | None:
    header = None if len(row.filled) < 2 or _has_figures(row) else sheet.as_header(row, layout)
    return header if header and len(header.places.keys() & columns.LINE) > 1 else None


def _heads_another_list(row: Row, layout: Layout) -> bool:
    return len(row.filled) > 1 and not _has_figures(row) and sheet.heads_costs(row, layout)


def _is_title(row: Row, table: Table) -> bool:
    """One cell, set apart from the rows above it."""
    return len(row.filled) == 1 and len(table.rows) > 1 and table.rows[-2].number < row.number - 1


def _goes_on(table: Table, *, apart: bool) -> bool:
    """Whether the same header again is only that of a second page."""
    last = table.rows[-1].filled
    summed = any(label and label.sure and label.kind != "subtotal" for label in map(labels.summary, last))
    return not (apart or summed or (len(last) == 1 and not cells.number(last[0])))


def _is_a_table(rows: list[Row]) -> bool:
    """Rather than a title, and notes such as "Player, Sam"."""
    wide = [row for row in rows if len(row.filled) > 1]
    entries = [row for row in wide[1:] if _has_figures(row)]
    return bool(wide) and not _has_figures(wide[0]) and len(entries) >= (2 if len(wide[0].filled) > 2 else 3)


def _by_roster(table: Table) -> list[Table]:
    """A row with nothing in the Roster column belongs to the last roster named."""
    if table.header is None or columns.ROSTER not in table.header.places:
        return [table]
    place, last_of_head = table.header.places[columns.ROSTER][0], table.header.row.number
    head = [row for row in table.rows if row.number <= last_of_head]
    body = [row for row in table.rows[len(head) :] if row.cells != table.header.row.cells]
    names = [cells.fold("".join(row.cells[place : place + 1])) for row in body]
    rosters: dict[str, list[Row]] = {}
    name = next(filter(None, names), "")
    for given, row in zip(names, body, strict=True):
        rosters.setdefault(name := given or name, []).append(row)
    return [Table(table.header, rows) for rows in rosters.values()] if len(rosters) > 1 else [table]
