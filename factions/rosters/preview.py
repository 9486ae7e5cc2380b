"""The preview of an import. All that it knows is in its form, so nothing is stored until it is saved."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, QueryDict

from rules.basis import Changed
from rules.engine.game import Game
from rules.errors import Refused
from rules.features.rosters import Column, Layout, Roster, RosterLine, rostering
from rules.freeform.lines import MOST_LINES
from rules.rosters import cells, columns, readers
from rules.rosters.checking import Check, Verdict
from rules.rosters.entering import labelled_lines
from rules.rosters.readers import Reading
from rules.values import replace


def reading_from(request: HttpRequest, layout: Layout) -> Reading:
    """From a file, from pasted cells, or from the preview as it has been corrected."""
    if "lines" in request.POST:
        return Reading(_corrected(request.POST, layout))
    pasted = request.POST.get("pasted", "")
    if upload := request.FILES.get("file"):
        if pasted.strip():
            raise Refused("There is both a file and pasted text. Use one at a time.", field="file")
        reading = readers.read(upload.read(readers.LARGEST_FILE + 1), layout, upload.name or "")
    elif pasted.strip():
        reading = readers.read(pasted.encode(), layout)
    else:
        raise Refused("Choose a file, or paste some cells.", field="file")
    if len(reading.roster.lines) > MOST_LINES:
        raise Refused(
            f"The file has {len(reading.roster.lines):,} lines, and a roster can have {MOST_LINES} at most."
        )
    return reading


def _corrected(form: QueryDict, layout: Layout) -> Roster:
    def typed(name: str) -> str:
        return re.sub(r"[\x00-\x1f]", " ", form.get(name, "")).strip()

    lines = []
    for index in range(cells.whole(typed("lines"), "The number of lines", "lines", 0, MOST_LINES + 1)):
        own = {column.id: typed(f"{index}-{column.id}") for column in columns.LINE}
        more = {column.id: text for column in layout.columns if (text := typed(f"{index}-{column.id}"))}
        if (more or any(own.values())) and f"{index}-drop" not in form:
            lines.append(RosterLine(**own, more=more, source=typed(f"{index}-source")))
    return Roster(
        name=typed("name"), faction=typed("faction"), territory=typed("territory"), lines=tuple(lines)
    )


def with_lines_added_since(typed: Reading, present: Roster, changed: Changed) -> Reading:
    """So that saving again loses none of them, unless they are left out."""
    new = {change.label for change in changed.changes if not change.before}
    own = labelled_lines(typed.roster)
    added = (
        replace(line, source="Added meanwhile")
        for label, line in labelled_lines(present).items()
        if label in new and not (label in own and replace(own[label], source="") == replace(line, source=""))
    )
    return Reading(replace(typed.roster, lines=(*typed.roster.lines, *added)))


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

    @property
    def more_is_wrong(self) -> bool:
        return any(cell.wrong for cell in self.more)


def _rows(checked: Check, layout: Layout) -> Iterator[Row]:
    """The last is empty, for adding a line."""
    for line, verdict in zip(
        (*checked.roster.lines, RosterLine()), (*checked.verdicts, Verdict()), strict=True
    ):
        own = [
            Cell(
                each, " ".join(getattr(line, each.id).replace("\n", " + ").split()), verdict.field == each.id
            )
            for each in columns.LINE
        ]
        more = [
            Cell(each, line.more.get(each.id, "").replace("\n", "; "), verdict.field == each.id)
            for each in layout.columns
        ]
        yield Row(line, verdict, own, more)


def context(game: Game, checked: Check) -> dict[str, Any]:
    adapter = rostering(game.ruleset)
    factions, line_faults = adapter.factions(game), sum(bool(verdict.fault) for verdict in checked.verdicts)
    currency, amounts = adapter.currency, (checked.cost, checked.limit)
    return {
        "checked": checked,
        "points": " / ".join(
            currency.figure(int(each * currency.parts)) for each in amounts if each is not None
        ),
        "rows": list(_rows(checked, adapter.layout)),
        "layout": adapter.layout,
        "factions": factions,
        "profiles": next((each.profiles for each in factions if each.id == checked.roster.faction), ()),
        "line_faults": line_faults,
        "other_faults": checked.faults[: len(checked.faults) - line_faults],
    }
