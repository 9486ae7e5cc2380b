"""From rows of cells to roster lines: finding the header, and telling lines from titles and totals."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.core import words
from rules.core.values import replace
from rules.kit.features.rosters import Column, Layout, Roster, RosterLine
from rules.kit.rosters import cells, columns, labels
from rules.kit.rosters.readers.base import MOST_ROWS, TOO_MANY_ROWS, Doubt, Reading, unreadable

HEADER_WITHIN = 50  # rows that are not empty
MOST_COLUMNS = 500
MOST_NAMED = 8


class Row(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Header(NamedTuple):
    """`places` gives each known column's positions: more than one if the sheet has it twice."""

    row: Row
    places: dict[Column, list[int]]


def filled_rows(rows: Iterable[Iterable[str]]) -> Iterator[Row]:
    found = 0
    for number, row in enumerate(rows, 1):
        tidy = [cell.replace("\u200b", "").strip() for cell in row]
        if any(tidy):
            if (found := found + 1) > MOST_ROWS + HEADER_WITHIN:
                raise unreadable(TOO_MANY_ROWS)
            if any(tidy[MOST_COLUMNS:]):
                raise unreadable(f"Row {number} has over {MOST_COLUMNS} columns.")
            yield Row(number, tidy[:MOST_COLUMNS])


def find_header(rows: list[Row], layout: Layout) -> Header | None:
    """The first of the rows that name most columns. A title such as "Name: Rats" names fewer."""
    headers = filter(None, (as_header(row, layout) for row in rows[:HEADER_WITHIN]))
    return max(headers, key=lambda header: len(header.places), default=None)


def as_header(row: Row, layout: Layout) -> Header | None:
    places = _places(row, layout)
    return Header(row, places) if places.keys() & {columns.NAME, columns.PROFILE} else None


@cache
def _headings(layout: Layout) -> list[tuple[Column, list[str]]]:
    known = (*columns.LINE, *layout.columns, *columns.of_roster(layout))
    return [(column, [cells.fold(name) for name in (column.heading, *column.aliases)]) for column in known]


def _places(row: Row, layout: Layout) -> dict[Column, list[int]]:
    """A column's own heading wins over its aliases, and an alias over a later one."""
    headings = [cells.fold(re.sub(r"\s[(\[].*", "", cell[:80])) for cell in row.cells]
    places = {}
    for column, names in _headings(layout):
        if name := next((name for name in names if name in headings), ""):
            places[column] = [place for place, heading in enumerate(headings) if heading == name]
    return places


def heads_costs(row: Row, layout: Layout) -> bool:
    return columns.COST in _places(row, layout)


def no_header(rows: list[Row], layout: Layout) -> str:
    needed = "Name and Cost" if layout.free_form and not layout.units else "Profile"
    first = f" Its first row is {cells.quoted(', '.join(rows[0].filled))}." if rows else ""
    return (
        f"The sheet has no header row.{first} Head its columns Name, Profile, Count, Gear and Cost; "
        f"only {needed} must be there."
    )


def read(rows: list[Row], header: Header, layout: Layout) -> Reading:
    above = [row for row in rows if row.number < header.row.number]
    body = [row for row in rows if row.number > header.row.number]
    if len(body) > MOST_ROWS:
        raise unreadable(TOO_MANY_ROWS)
    header = _without_numbering(header, body)
    sheet = _Sheet(header, layout)
    for row in body:
        sheet.take(row, last=row is body[-1])
    sheet.price_the_counted()
    titles = [row.filled[0] for row in above if len(row.filled) == 1 and not row.filled[0].startswith("sep=")]
    for row in above:
        if len(row.filled) > 1:
            sheet.leave_out(row, "is above the header")
    roster = Roster(
        name=sheet.about.get("roster") or (titles[0].lstrip("# ") if titles else ""),
        faction=sheet.about.get("faction", ""),
        territory=sheet.about.get("territory", ""),
        lines=tuple(sheet.lines),
    )
    warnings = (*_unused(header, body), *sheet.warnings)
    return Reading(roster, warnings, sheet.doubts, sheet.total, sheet.about.get("limit", ""))


def _without_numbering(header: Header, body: list[Row]) -> Header:
    """A column headed Number that runs 1, 2, 3 numbers the rows, and counts nothing."""
    [place, *_] = header.places.get(columns.COUNT, [0])
    figures = [text for row in body if (text := _cell(row, place))]
    runs = len(figures) > 1 and figures == [str(number) for number in range(1, len(figures) + 1)]
    if not runs or cells.fold(_cell(header.row, place)) != "number":
        return header
    return header._replace(places={key: at for key, at in header.places.items() if key != columns.COUNT})


def _cell(row: Row, place: int) -> str:
    return row.cells[place] if place < len(row.cells) else ""


def _unused(header: Header, body: list[Row]) -> Iterator[str]:
    known = {place for places in header.places.values() for place in places}
    names = [
        cells.quoted(heading) if heading else f"column {place + 1}"
        for place, heading in enumerate(header.row.cells)
        if place not in known and any(_cell(row, place) for row in body)
    ]
    if names:
        more = [f"{len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
        yield f"Not used, since a roster has no such column: {words.listing([*names[:MOST_NAMED], *more])}."


class _Sheet:
    def __init__(self, header: Header, layout: Layout) -> None:
        self.header = header
        self.layout = layout
        self.lines: list[RosterLine] = []
        self.about: dict[str, str] = {}
        self.warnings: list[str] = []
        self.doubts: dict[int, Doubt] = {}
        self.total = ""
        self.totalled = False
        self.summed = 0  # how many lines stand above the latest summary row
        self.counted: list[int] = []  # the lines whose count was in their name

    def leave_out(self, row: Row, why: str) -> None:
        self.warnings.append(
            f"Row {row.number} {why}, and is left out: {cells.quoted(', '.join(row.filled))}."
        )

    def take(self, row: Row, *, last: bool) -> None:
        if list(map(cells.fold, row.filled)) == list(map(cells.fold, self.header.row.filled)):
            return  # the header again, as on a second page
        given, doubt = self.values(row)
        if self.is_summary(row, given, last=last):
            return
        if len(row.filled) == 1 and row.filled[0].startswith("#") and len(self.header.places) > 1:
            self.leave_out(row, "is a comment")
            return
        uncounted = self.take_count(given, row)
        given = {column: columns.unmarked(text) for column, text in given.items()}
        for column in columns.of_roster(self.layout):
            text = given.pop(column.id, "")
            if text and cells.fold(self.about.setdefault(column.id, text)) != cells.fold(text):
                first = cells.quoted(self.about[column.id])
                doubt = Doubt(f"{column.heading} is {cells.quoted(text)} here, and {first} further up.", "")
        if not given:
            if not any(cell in row.cells for cell in map(columns.marked, self.about.values())):
                self.leave_out(row, "has nothing in the roster's columns")
            return
        if doubt := doubt or uncounted:
            self.doubts[len(self.lines)] = doubt
        own = {column.id: given.pop(column.id, "") for column in columns.LINE}
        self.lines.append(RosterLine(**own, more=dict(given), source=f"Row {row.number}"))

    def values(self, row: Row) -> tuple[dict[str, str], Doubt | None]:
        """The row's cells by column id, and what is doubtful about them."""
        given, doubt = {}, None
        for column, places in self.header.places.items():
            texts = [text for place in places if (text := _cell(row, place))]
            if column.id == "gear" and texts:
                given[column.id] = " + ".join(texts)
            elif texts:
                given[column.id] = texts[0]
                if len(set(texts)) > 1:
                    both = words.listing(map(cells.quoted, texts[:3]))
                    doubt = Doubt(f"More than one column is headed {column.heading}: {both}.", column.id)
        width = max(place for place, heading in enumerate(self.header.row.cells) if heading) + 1
        unheaded = row.cells[len(self.header.row.cells) :]
        if len(self.header.row.cells) > width and re.fullmatch(r"\d{3}", _cell(row, width)):
            unheaded = row.cells[width:]  # a spreadsheet pads the header to the widest row
        if extra := [cell for cell in unheaded if cell]:
            last = max(self.header.places, key=lambda column: self.header.places[column])
            doubt = Doubt(
                f"It has more cells than the header, so {cells.quoted(extra[0])} is in no column. "
                "Put quotes around a cell that holds the separator.",
                last.id,
            )
        return given, doubt

    def is_summary(self, row: Row, given: dict[str, str], *, last: bool) -> bool:
        """It is labelled as one and names nobody; or it ends the sheet, with nothing but figures."""
        label = next(
            (each for each in map(labels.summary, row.filled) if each and self.is_meant(each, given)), None
        )
        named = [
            given[column] for column in ("name", "profile", "gear") if not cells.blank(given.get(column, ""))
        ]
        if any(not (label and (text == label.text or cells.number(text) is not None)) for text in named):
            return False
        if not (label or (last and self.lines and "cost" in given)):
            return False
        kind = label.kind if label else "total"
        figures = (given.get("cost", ""), label.figure if label else "")
        if kind == "total":
            self.total = next((text for text in figures if cells.number(text) is not None), "")
        if kind != "total" or not last:
            self.leave_out(row, "is no fighter" if kind == "aside" else "is a total")
        self.summed, self.totalled = len(self.lines), self.totalled or kind == "total"
        return True

    def is_meant(self, label: labels.Summary, given: dict[str, str]) -> bool:
        """A label that could be a name is told by its place below the total, or by its figure."""
        if label.sure:
            return True
        if label.kind == "aside":
            return self.totalled and self.summed == len(self.lines)
        section = self.lines[self.summed :]
        return bool(section) and cells.number(given.get("cost", "")) in (
            _sum(section),
            _sum(section, each=False),
        )

    def take_count(self, given: dict[str, str], row: Row) -> Doubt | None:
        """Move a count from the name to its own column, unless that is filled in."""
        for column in ("name", "profile") if cells.blank(given.get("count", "")) else ():
            text = given.get(column, "")
            if found := labels.counted(text):
                given[column], given["count"] = found[0], str(found[1])
                self.warnings.append(f"Row {row.number}: {cells.quoted(text)} is read as {found[1]} models.")
                self.counted.append(len(self.lines))
                break
            if labels.perhaps_counted(text):
                return Doubt(
                    f"If {cells.quoted(text)} is several models, put their number under Count.", "count"
                )
        return None

    def price_the_counted(self) -> None:
        """The cost beside "3x Thug" may be of each or of all. The heading or the total can tell which."""
        heading = "".join(_cell(self.header.row, at) for at in self.header.places.get(columns.COST, []))
        total = cells.number(self.total)
        if self.layout.units or "each" in heading.casefold() or total == _sum(self.lines):
            return
        as_one = [
            replace(line, count="") if index in self.counted else line
            for index, line in enumerate(self.lines)
        ]
        of_all = total == _sum(as_one)
        for index in self.counted:
            line = self.lines[index]
            if not (cost := cells.number(line.cost)) or line.count == "1":
                continue
            if of_all and cost % int(line.count) == 0:
                self.lines[index] = replace(line, cost=str(cost // int(line.count)))
            else:
                doubt = f"The cost is taken for each of the {line.count}. If it is for all, divide it."
                self.doubts.setdefault(index, Doubt(doubt, "cost"))


def _sum(lines: Iterable[RosterLine], *, each: bool = True) -> Fraction:
    costs = ((cells.number(line.cost) or 0) * ((each and cells.number(line.count)) or 1) for line in lines)
    return Fraction(sum(costs))
