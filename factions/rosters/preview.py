"""The preview of an import. All that it knows is in its form, so nothing is stored until it is saved."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec
from django import forms

from campaigns.forms import Text, Upload, cleaned
from campaigns.pages.posting import PostingPage
from rules.core.basis import Changed
from rules.core.errors import Refused
from rules.core.values import replace
from rules.engine.game import Game
from rules.kit.features.rosters import Column, Layout, Listed, Roster, RosterLine, rostering
from rules.kit.freeform.lines import MOST_LINES
from rules.kit.rosters import cells, columns, readers, sorting
from rules.kit.rosters.checking import Check, Verdict
from rules.kit.rosters.entering import labelled_lines
from rules.kit.rosters.readers import Reading, Which

TOTAL_UNSEEN = "Not saved yet: the lines do not come to the file's own total. Look them over, and save again."


class RosterForm(forms.Form):
    """The upload form, and the preview that follows it."""

    ruleset = Text()
    file = Upload(required=False)
    pasted = Text()
    table = Text()
    limit = Text()
    cost_shown = Text()

    def reading(self, layout: Layout) -> Reading:
        """From a file, from pasted cells, from a choice of table, or from the corrected preview."""
        if "lines" in self.data:
            return _corrected(self.data, layout)  # thousands of cells, too many to make a field of each
        given = cleaned(self)
        upload, pasted = given["file"], given["pasted"]
        if "table" in self.data:
            reading = _carried(given["table"])
        elif upload and pasted.strip():
            raise Refused("There is both a file and pasted text. Use one at a time.", field="file")
        elif upload:
            reading = readers.read(upload.read(readers.LARGEST_FILE + 1), layout, upload.name)
        elif pasted.strip():
            reading = readers.read(pasted.encode(), layout)
        else:
            raise Refused("Choose a file, or paste some cells.", field="file")
        if (lines := len(reading.roster.lines)) > MOST_LINES:
            raise Refused(f"The file has {lines:,} lines, and a roster can have {MOST_LINES} at most.")
        return reading

    def total_is_news(self, checked: Check) -> bool:
        """Whether saving would pass over a difference from the file's total that the player was not shown."""
        return checked.total_differs and cleaned(self)["cost_shown"] != str(checked.cost)


class PreviewingPage(PostingPage):
    @cached_property
    def form(self) -> RosterForm:
        return RosterForm(self.request.POST, self.request.FILES)


def _to_carry(reading: Reading) -> str:
    return msgspec.json.encode(reading).decode()


def _carried(text: str) -> Reading:
    try:
        return msgspec.json.decode(text, type=Reading)
    except msgspec.DecodeError:
        raise Refused("The form is damaged. Choose the file again.", code="invalid") from None


def unread(refused: Refused) -> dict[str, Any]:
    """For the upload form: why the file was not read, or the tables to choose from."""
    if not isinstance(refused, Which):
        return {"error": refused.message}
    return {
        "question": refused.why,
        "tables": {name: _to_carry(each) for name, each in refused.readings.items()},
    }


def _shown(line: RosterLine, column: Column) -> str:
    """As a one-line input holds it."""
    joint = " + " if column in columns.LINE else "; "
    return " ".join(cells.written(_value(line, column), joint).replace("\n", joint).split())


def _value(line: RosterLine, column: Column) -> Listed:
    value: Listed = getattr(line, column.id) if column in columns.LINE else line.more.get(column.id, "")
    return value


def _corrected(form: Mapping[str, Any], layout: Layout) -> Reading:
    """A cell that was left alone keeps all that was known of it, with any doubt."""

    def typed(name: str) -> str:
        return re.sub(r"[\x00-\x1f]", " ", form.get(name, "")).strip()

    known = _carried(form.get("known", "")) if "known" in form else Reading(Roster())
    lines: list[RosterLine] = []
    doubts, places = {}, {}
    for index in range(cells.whole(typed("lines"), "The number of lines", "lines", 0, MOST_LINES + 1)):
        was = known.roster.lines[index] if index < len(known.roster.lines) else RosterLine()
        texts = {column: typed(f"{index}-{column.id}") for column in (*columns.LINE, *layout.columns)}
        changed = {column.id for column, text in texts.items() if text != _shown(was, column)}
        if not any(texts.values()) or f"{index}-drop" in form:
            continue
        values: dict[str, Any] = {
            column.id: text if column.id in changed else _value(was, column) for column, text in texts.items()
        }
        own = {column.id: values.pop(column.id) for column in columns.LINE}
        places[index] = len(lines)
        if (
            (doubt := known.doubts.get(index))
            and doubt.column not in changed
            and f"{index}-right" not in form
        ):
            doubts[len(lines)] = doubt
        more = {column: value for column, value in values.items() if value}
        lines.append(RosterLine(**own, more=more, source=typed(f"{index}-source")))
    roster = Roster(
        name=typed("name"), faction=typed("faction"), territory=typed("territory"), lines=tuple(lines)
    )
    return _sorted(replace(known, roster=roster, doubts=doubts), layout, typed("sort"), places)


def _sorted(reading: Reading, layout: Layout, tapped: str, places: dict[int, int]) -> Reading:
    """`tapped` is the button beside a line: its number in the form, what is said, and of which gear."""
    if not (said := re.fullmatch(r"(\d{1,3}) (gear|supplies|models) ?(\d{0,3})", tapped)):
        return reading
    if (index := places.get(int(said[1]))) is None:
        return reading
    try:
        if said[2] == "supplies":
            return sorting.supplies_as_gear(reading, layout, index)
        if said[2] == "gear":
            return sorting.as_gear(reading, layout, index) if index else reading
        listed = int(said[3] or 0) < len(sorting.gear_of(reading.roster.lines[index]))
        return sorting.as_models(reading, layout, index, int(said[3] or 0)) if listed else reading
    except Refused:  # a cost or count that is no number, which its line then shows
        return reading


def with_lines_added_since(typed: Reading, present: Roster, changed: Changed) -> Reading:
    """So that saving again loses none of them, unless they are left out."""
    new = {change.label for change in changed.changes if not change.before}
    own = labelled_lines(cells.in_writing(typed.roster))
    added = (
        replace(line, source="Added meanwhile")
        for label, line in labelled_lines(cells.in_writing(present)).items()
        if label in new and not (label in own and replace(own[label], source="") == replace(line, source=""))
    )
    return replace(typed, roster=replace(typed.roster, lines=(*typed.roster.lines, *added)))


@dataclass(frozen=True)
class Cell:
    column: Column
    value: str
    wrong: bool

    @property
    def ticked(self) -> bool:
        return cells.ticked(self.value)


@dataclass(frozen=True)
class Row:
    line: RosterLine
    verdict: Verdict
    cells: list[Cell]
    more: list[Cell]
    doubted: bool
    gear: list[str]
    supplies: str

    @property
    def more_is_wrong(self) -> bool:
        return any(cell.wrong for cell in self.more)

    @property
    def secrets(self) -> list[str]:
        return [
            cell.column.heading + ("" if cell.column.flag else f": {cell.value}")
            for cell in self.more
            if cell.column.secret and (cell.ticked if cell.column.flag else cells.number(cell.value))
        ]


def _rows(reading: Reading, checked: Check, layout: Layout) -> Iterator[Row]:
    """The last is empty, for adding a line."""
    verdicts = zip((*checked.roster.lines, RosterLine()), (*checked.verdicts, Verdict()), strict=True)
    for index, (line, verdict) in enumerate(verdicts):
        own, more = (
            [Cell(column, _shown(line, column), verdict.field == column.id) for column in listed]
            for listed in (columns.LINE, layout.columns)
        )
        counted = layout.supply and layout.supply.count_column
        supplies = next(
            (cell.column.heading for cell in more if cell.column.id == counted and cell.value), ""
        )
        yield Row(line, verdict, own, more, index in reading.doubts, sorting.gear_of(line), supplies)


def context(game: Game, reading: Reading, checked: Check) -> dict[str, Any]:
    adapter = rostering(game.ruleset)
    factions, line_faults = adapter.factions(game), sum(bool(verdict.fault) for verdict in checked.verdicts)
    currency, amounts = adapter.currency, (checked.cost, checked.limit)
    return {
        "checked": checked,
        "known": _to_carry(replace(reading, roster=checked.roster)),
        "points": " / ".join(
            currency.figure(int(each * currency.parts)) for each in amounts if each is not None
        ),
        "rows": list(_rows(reading, checked, adapter.layout)),
        "layout": adapter.layout,
        "factions": factions,
        "profiles": next((each.profiles for each in factions if each.id == checked.roster.faction), ()),
        "line_faults": line_faults,
        "other_faults": checked.faults[: len(checked.faults) - line_faults],
    }
