"""Excel's xlsx. Any sheet that has a header could be the roster."""

import io
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from typing import IO, Any

from rules.core import words
from rules.core.errors import Refused
from rules.core.values import replace
from rules.kit.features.rosters import Layout
from rules.kit.rosters import cells
from rules.kit.rosters.readers import sheet, tables
from rules.kit.rosters.readers.base import MOST_ROWS, NO_LINES, Found, Shallow, check_xml, unreadable

MOST_CELLS = 3_000_000  # empty ones too, since a few bytes can claim a cell in row 10¹²
SAVED_TEXT = "str"  # the type of a formula's cell whose result is text, even empty text
NARROWEST_ROW = 40  # in cells: what going through an empty row costs

# openpyxl builds an object for each element of the XML: a light one for a cell, and a heavy one for the rest.
CELL_TAGS = {"row", "c", "v", "f", "is", "t"}
MOST_CELL_TAGS, MOST_OTHER_TAGS = 300_000, 40_000
MOST_OPENINGS = 6  # of one part; a sheet needs four


class _Census(Shallow):
    cells = others = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        super().start(tag, attributes)
        if tag.rpartition("}")[2] in CELL_TAGS:
            self.cells += 1
        else:
            self.others += 1
        if self.cells > MOST_CELL_TAGS or self.others > MOST_OTHER_TAGS:
            raise _too_large()


class _Guarded(zipfile.ZipFile):
    """Checks each part as openpyxl asks for it, since the workbook may give its parts any names."""

    def __init__(self, data: bytes, members: dict[str, bytes]) -> None:
        super().__init__(io.BytesIO(data))
        self.members, self.census, self.opened = members, _Census(), Counter[str]()

    def open(self, name: Any, *arguments: Any, **options: Any) -> IO[bytes]:
        content = self.members[name]
        self.opened[name] += 1
        if self.opened[name] == 1:
            check_xml(content, self.census)
        elif self.opened[name] > MOST_OPENINGS:
            raise _too_large()
        return io.BytesIO(content)


def _too_large() -> Refused:
    return unreadable(
        f"The workbook is far larger than a roster of {MOST_ROWS:,} rows needs to be, in cells or in styles. "
        "Copy the roster to a new workbook, or save it as CSV."
    )


def read(data: bytes, members: dict[str, bytes], layout: Layout) -> Found:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we do not read
            return _rosters(data, _Guarded(data, members), layout)
    except Refused:
        raise
    except Exception:  # openpyxl lets every kind of error out of a damaged file
        raise unreadable("The workbook is damaged. Open it in a spreadsheet, and save it again.") from None


def _sheets(data: bytes, archive: _Guarded, *, data_only: bool) -> list[Any]:
    from openpyxl.reader.excel import ExcelReader  # slow to import, and seldom needed

    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=data_only, keep_links=False)
    reader.archive = archive
    reader.read_theme = reader.read_chartsheet = lambda *ignored: None  # neither holds a cell
    reader.read()
    return list(reader.wb.worksheets)


def _rosters(data: bytes, archive: _Guarded, layout: Layout) -> Found:
    values, formulas = (_sheets(data, archive, data_only=data_only) for data_only in (True, False))
    budget = iter(range(MOST_CELLS))
    passed: list[sheet.Row] = []
    found: dict[str, Found] = {}
    refused: dict[str, Refused] = {}
    for tab, written in sorted(
        zip(values, formulas, strict=True), key=lambda pair: pair[0].sheet_state != "visible"
    ):
        if found and tab.sheet_state != "visible":
            break
        try:
            rows = list(sheet.filled_rows(_rows(tab, written, budget)))
            passed = passed or rows[:1]
            if (on_it := tables.read(rows, layout)) and on_it.readings:
                found[tab.title] = on_it
            elif on_it:
                refused[tab.title] = unreadable(NO_LINES)
        except Refused as why:
            refused[tab.title] = why
        if sum(len(each.readings) for each in found.values()) > tables.MOST_TABLES + 1:
            raise unreadable(
                f"The workbook has over {tables.MOST_TABLES} tables. Copy the roster to a new one."
            )
    if not found:
        raise next(iter(refused.values()), unreadable(sheet.no_header(passed, layout)))
    doubts = [
        f"The sheet {cells.quoted(title)} cannot be read. {why.message}"
        for title, why in refused.items()
        if why.message != NO_LINES
    ]
    return _choice(found, [tab.title for tab in values], doubts)


def _choice(found: dict[str, Found], titles: list[str], doubts: list[str]) -> Found:
    """Every sheet's tables, each with a warning that names the sheets that it leaves unread."""
    readings = {}
    for title, on_it in found.items():
        others = [cells.quoted(other) for other in titles if other != title][:8]
        only = (
            (f"Only the sheet {cells.quoted(title)} was read, not {words.listing(others)}.",)
            if others
            else ()
        )
        for label, reading in on_it.readings.items():
            where = f"Sheet {cells.quoted(title)}. {label}" if others else label
            readings[where] = replace(reading, warnings=only + reading.warnings)
    several = ["The workbook has more than one sheet that could be the roster."] * (len(found) > 1)
    questions = [*several, *dict.fromkeys(each.question for each in found.values()), *doubts[:1]]
    return Found(readings, " ".join(filter(None, questions)))


def _rows(tab: Any, written: Any, budget: Iterator[int]) -> Iterator[list[str]]:
    """A formula that was never worked out is given as written, so that it is not taken for an empty cell."""
    for each in (tab, written):
        each.reset_dimensions()  # some programs state them wrongly
    for values, formulas in zip(tab.rows, written.values, strict=True):
        if any(next(budget, None) is None for _ in range(max(len(values), NARROWEST_ROW))):
            raise _too_large()
        yield [
            _text(formula if cell.value is None and cell.data_type != SAVED_TEXT else cell.value)
            for cell, formula in zip(values, formulas, strict=True)
        ]


def _text(value: object) -> str:
    if isinstance(value, float):
        # Four places, since 1.125 as text would be read as 1,125.
        return f"{value:.0f}" if round(value, 4).is_integer() else f"{value:.4f}".removesuffix("00")
    return "" if value is None else str(value)
