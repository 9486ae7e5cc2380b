"""CSV, TSV and pasted cells. The separator is whichever one shows a header."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from rules.core.errors import Refused
from rules.kit.features.rosters import Layout
from rules.kit.rosters.readers import sheet, tables
from rules.kit.rosters.readers.base import Found, unreadable

SEPARATORS = ",;\t|"


def read(text: str, layout: Layout) -> Found:
    separator = max(SEPARATORS, key=lambda each: _columns_shown(text, each, layout))
    try:
        rows = list(sheet.filled_rows(_rows(text, separator)))
    except csv.Error:
        # A spreadsheet puts `"Mad" Max` on the clipboard as it is, and people type it so.
        rows = list(sheet.filled_rows(_rows_by_line(text, separator)))
    if (found := tables.read(rows, layout)) is None:
        raise unreadable(sheet.no_header(rows, layout))
    return found


def _columns_shown(text: str, separator: str, layout: Layout) -> int:
    rows: list[sheet.Row] = []
    with suppress(csv.Error, Refused):  # the rows so far may show the header
        rows.extend(islice(sheet.filled_rows(_rows(text, separator, strict=False)), sheet.HEADER_WITHIN))
    header = sheet.find_header(rows, layout)
    return len(header.places) if header else 0


def _rows(text: str, separator: str, *, strict: bool = True) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=strict
    )


def _rows_by_line(text: str, separator: str) -> Iterator[list[str]]:
    """No cell runs over two lines here, so a stray quote cannot swallow the rows after it."""
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if len(line) > csv.field_size_limit():
            raise unreadable(f"Row {number} is too long to be a line of a roster.")
        try:
            yield next(_rows(line, separator), [])
        except csv.Error:
            if separator == "\t":
                yield line.split(separator)
            elif line.count('"') % 2:
                raise unreadable(f"Row {number} opens a quote and never closes it.") from None
            else:
                yield next(_rows(line, separator, strict=False))
