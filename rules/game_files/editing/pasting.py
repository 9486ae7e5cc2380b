"""Charts and price lists as they come out of a spreadsheet or a PDF. Whatever is in doubt is refused."""

import csv
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple, NoReturn

from rules.core import dice
from rules.core.errors import BadData
from rules.game_files.format.faults import quoted

LONGEST_PASTE, LONGEST_LINE, LONGEST_NAME = 200_000, 2_000, 60

_DASHES = "‐‑‒–—―−﹘﹣－"
_BELOW, _ABOVE = r"or (?:less|lower|under)", r"(?:\+|or (?:more|higher|over))"
_RUN = rf"(\d{{1,3}})(?!\d)(?: ?(?:[-{_DASHES}]|to) ?(\d{{1,3}})(?!\d)| ?({_ABOVE})| ({_BELOW}))?"
_TOTALS = re.compile(rf"{_RUN}(?: ?(?:[,/&]|or|and) ?{_RUN})*(?=$|[\s.:;,)|{_DASHES}-])", re.IGNORECASE)
_DICE = re.compile(r"\b([1-9]?d(?:100|66|\d\d?))\b", re.IGNORECASE)
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(rf"(\d\d?-({_MONTHS})|({_MONTHS})-\d\d?|\d\d?/\d\d?/\d{{2,4}}|\d{{4}}-\d\d-\d\d)\b", re.I)
_AMOUNT = (
    r"(?:\d{1,6} ?\+ ?)?\d?d\d{1,2}(?: ?[x×] ?\d{1,4})?(?: ?\+ ?\d{1,6})?|\d{1,3}(?:,\d{3})+|\d+(?:[.,]\d+)?"
)
_COST = re.compile(rf"(?<![^\s(:,])([$£€¢]?)({_AMOUNT}|free)(?: ?([^\W\d]+|¢))?(?![^\s.,;)])", re.IGNORECASE)
_RUNS_ON = re.compile(r"\b(the next|miss|misses|gains|loses)$")  # no row ends so
_UNITS = ("gc", "gp", "cr", "pt", "point", "credit", "gold", "crown", "coin", "¢")


class Row(NamedTuple):
    totals: str
    name: str
    text: str


class Priced(NamedTuple):
    name: str
    cost: str
    text: str


def refuse(number: int, line: str, why: str) -> NoReturn:
    raise BadData(f"Line {number}, {quoted(' '.join(line.split()))}, {why}")


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    if len(text) > LONGEST_PASTE:
        raise BadData("That is too much to paste at once.")
    text = re.sub(r"[\u00ad\u200b\ufeff]", "", re.sub(r"[\u00a0\u2009\u202f]", " ", text))
    if re.search(r'(^|\t)"', text, re.MULTILINE) and "\t" in text:  # a cell that has line breaks is quoted
        text = re.sub(r'(?<![^\t\n])"([^"\t]*)"(?![^\t\r\n])', lambda cell: " ".join(cell[1].split()), text)
    for number, line in enumerate(text.splitlines(), 1):
        if len(line) > LONGEST_LINE:
            refuse(number, line, "is too long. Put each row on a line of its own.")
        if line := line.replace("|", "\t").strip():
            yield number, line


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in re.split(r"\t| {2,}", line) if cell.strip()]


# Charts


class _Run(NamedTuple):
    low: int
    high: int
    open: int  # 1 if it goes on upwards, and -1 if downwards


def _runs(text: str) -> list[_Run]:
    return [
        _Run(int(low), 100 if high == "00" else int(high or low), bool(above) - bool(below))
        if low != "00" or high
        else _Run(100, 100, 0)
        for low, high, above, below in re.findall(_RUN, text, re.IGNORECASE)
    ]


def totals(text: str) -> str:
    """One row's, as the format writes them."""
    if not _TOTALS.fullmatch(text := " ".join(text.split())) or any(run.open < 0 for run in _runs(text)):
        raise BadData("Give the totals, such as 7, 2-5 or 12+.")
    return ", ".join(f"{run.low}+" if run.open else _span(run.low, run.high) for run in _runs(text))


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"


def chart(text: str, notation: str = "") -> tuple[str, list[Row]]:
    """Its dice and its rows. The dice are those given, or those in its heading, or those that fit."""
    found: list[tuple[int, str, list[_Run], list[str]]] = []
    for number, line in lines_of(text):
        if _DATE.match(line):
            refuse(number, line, "starts with a date: the spreadsheet has made one of a range. Retype it.")
        if (signed := re.match(rf"(\d{{1,3}}) [-{_DASHES}](\d)\b", line)) and int(signed[2]) <= int(
            signed[1]
        ):
            line = line.replace(" ", "\t", 1)  # as in “4 -1 Move”, which is no range
        if found and _RUNS_ON.search(found[-1][3][-1]) and re.match(r"\d+ [a-z]", line):
            found[-1][3].append(line)
        elif start := _TOTALS.match(line):
            rest = line[start.end() :]
            rest = "\t".join(next(csv.reader([rest[1:]]))) if re.match(r",\S", rest) else rest
            found.append(
                (
                    number,
                    line,
                    _runs(start[0]),
                    [re.sub(rf"^([\s.:;,)]|[-{_DASHES}](?!\d))*", "", rest).strip()],
                )
            )
        elif found:
            found[-1][3].append(line)  # a PDF breaks its lines anywhere
        elif heading := _DICE.search(line):
            notation = notation or heading[1].lower().removeprefix("1")
    if not found:
        raise BadData("No line starts with a roll. Write each row like this: 11-16 Dead")
    notation = notation or _fitting([run for _, _, runs, _ in found for run in runs])
    possible, hit, rows = list(dice.odds(dice.parse(notation))), dict[int, int](), []
    for number, line, runs, pieces in found:
        spans = [span for run in runs for span in _on(run, notation, possible)]
        for low, high in spans:
            if not (covered := [total for total in possible if low <= total <= high]) or high > possible[-1]:
                refuse(number, line, f"cannot be rolled on {notation}. Check the dice. {_WRAPPED}")
            for total in covered:
                if hit.setdefault(total, number) != number:
                    refuse(number, line, f"has a roll of {total}, and so has line {hit[total]}. {_WRAPPED}")
        rows.append(Row(", ".join(_span(*span) for span in spans), *_worded(number, line, pieces)))
    return notation, rows


_WRAPPED = "If it is the end of the line above, join the two."


def _on(run: _Run, notation: str, possible: list[int]) -> list[tuple[int, int]]:
    if notation == "d100" and (run.high == 100 or run.open > 0):  # these dice read 00 as 0
        return [(run.low, 99)] * (run.low < 100) + [(0, 0)] * (run.high == 100)
    return [(possible[0] if run.open < 0 else run.low, possible[-1] if run.open > 0 else run.high)]


def _fitting(runs: list[_Run]) -> str:
    low, high = min(run.low for run in runs), max(run.high for run in runs)
    if any(run.open for run in runs):
        raise BadData("A row with “or more” or “or less” could fit several dice. Say which they are.")
    if notation := {(11, 66): "d66", (1, 100): "d100", (0, 99): "d100"}.get((low, high)):
        return notation
    if 1 <= low <= 4 and high % low == 0 and high // low in (3, 4, 6, 8, 10, 12, 20):
        return f"{low if low > 1 else ''}d{high // low}"
    raise BadData(f"The rows run from {low} to {high}, which no usual dice do. Is one missing? Say the dice.")


def _worded(number: int, line: str, pieces: list[str]) -> tuple[str, str]:
    first, *more = [piece for piece in pieces if piece] or [""]
    if len(cells := _cells(first)) < 2:
        cells = re.split(rf"(?:[:.]| [-{_DASHES}]|(?<=!))(?: |$)", first, maxsplit=1)
    if not (name := cells[0].strip(" .:")):
        refuse(number, line, "has a roll but no result.")
    if len(name) > LONGEST_NAME:
        refuse(number, line, "does not show where the result's name ends. Put a colon after the name.")
    return name, " ".join(" ".join([*cells[1:], *more]).split())


# Price lists


def prices(text: str, units: Collection[str] = ()) -> tuple[list[Priced], list[str]]:
    """What has a price, and the lines that have none, such as headings."""
    known = {unit.lower().removesuffix("s") for unit in (*_UNITS, *units)}
    found: dict[str, Priced] = {}
    left_out, column, first_unit = [], None, ""
    for number, line in lines_of(text):
        line = re.sub(r"(?<=\d)/-", "", line)
        if "\t" not in line:  # a dash sets the price apart from any number in the name
            line = re.sub(rf"(?<=[^\W\d]) [-{_DASHES}] (?=\d+ ?[^\W\d]*$)", "\t", line)
        is_csv = "\t" not in line and re.search(r",(?!\d{3}\b)\S", line)
        cells = (
            next(csv.reader([line])) if is_csv else re.sub(r"(?: ?[.…·_]){2,} ?|…", "\t", line).split("\t")
        )
        cells = [cell.strip() for cell in cells]
        headings = [
            at for at, cell in enumerate(cells) if re.fullmatch(r"(cost|price|points|pts)\b\D*", cell, re.I)
        ]
        if headings and headings[0]:
            column = headings[0]
            continue
        if column is not None and column < len(cells):
            name, cost, rest = cells[0], _COST.fullmatch(cells[column]), cells[1:column] + cells[column + 1 :]
            if not cost and re.search(r"\d", cells[column]):
                refuse(number, line, "has a price that is neither one number nor dice.")
        else:
            name, cost, rest = _cost_in(number, line, cells, known)
        if not cost:
            left_out.append(" ".join(line.split()))
            continue
        amount = re.sub(r" |,(?=\d{3}\b)", "", cost[2].lower()).replace("free", "0").replace("×", "x")
        if re.search("[.,]", amount):
            refuse(number, line, "has a price that is not a whole number.")
        unit = (cost[3] or cost[1]).lower().removesuffix("s")
        if unit and (first_unit := first_unit or unit)[0] != unit[0]:
            refuse(number, line, f"is priced in “{unit}”, and others in “{first_unit}”. Use one currency.")
        if not 0 < len(name := " ".join(name.strip(f" \t:,(•*{_DASHES}-").split())) <= LONGEST_NAME:
            refuse(number, line, f"needs a name of up to {LONGEST_NAME} letters ahead of its price.")
        if name.casefold() in found and found[name.casefold()].cost != amount:
            refuse(number, line, "is in the list twice, at two prices.")
        found[name.casefold()] = Priced(name, amount, " ".join(" ".join(rest).split()).lstrip(".,;) "))
    if not found:
        raise BadData("No line has a price. Write each like this: Sword 10")
    return list(found.values()), left_out


def _cost_in(
    number: int, line: str, cells: list[str], known: set[str]
) -> tuple[str, re.Match[str] | None, list[str]]:
    """Of several numbers, the one with a unit of money counts."""
    whole = [
        (cells[0], cost, cells[1:at] + cells[at + 1 :])
        for at, cell in enumerate(cells)
        if at and (cost := _COST.fullmatch(cell))
    ]
    flat = " ".join(cells)
    within = [
        (flat[: each.start()], each, [flat[each.end() :]]) for each in _COST.finditer(flat) if each.start()
    ]
    found = whole or within
    with_units = [
        each for each in found if each[1][1] or (each[1][3] or "").lower().removesuffix("s") in known
    ]
    if len(found := with_units or found) > 1:
        mend = (
            "Give each thing a line of its own." if with_units else "Put your currency after the right one."
        )
        refuse(number, line, f"has several numbers that could be its price. {mend}")
    if found and not (whole or with_units) and found[0][2][0].strip(".) "):
        refuse(number, line, "has a number that may not be a price. Put the unit after it, or drop the line.")
    if not found and re.search(r"\d", flat):
        refuse(number, line, "has no price that can be read. Write it like this: Sword 10")
    return found[0] if found else ("", None, [])
