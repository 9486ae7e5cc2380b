"""A draft as pages list it: each part with its name, its faults, and the lists inside it."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rules.core import dice, words
from rules.core.errors import BadData
from rules.game_files.editing import extras, labels, territories
from rules.game_files.editing.changing import Editing, kinds_for
from rules.game_files.editing.phrases import spaced
from rules.game_files.editing.places import Data, Place, address, nearest, word_of
from rules.game_files.editing.sections import STEPS, section_of
from rules.game_files.format import document, effects
from rules.game_files.format.faults import Path
from rules.game_files.format.spans import covers
from rules.game_files.format.walking import survey
from rules.kit.house_rules.fields import fields_of

MOST_LISTED = 200
_ORDERED = ("stats", "currencies", "ranking", "totals", "scenarios", "shops")
_ONE = {effects.Choice: "option", document.ChartRow: "row", document.Track: "track", effects.Effect: "effect"}


class Line(NamedTuple):
    at: str
    title: str
    detail: str
    faults: list[str]
    branches: list["Branch"]
    movable: bool
    totals: str = ""
    chance: str = ""  # a fraction, for a chart's row

    @property
    def anchor(self) -> str:
        return anchor(self.at)


def anchor(at: str) -> str:
    return re.sub(r"[^\w-]", ".", at)


class Branch(NamedTuple):
    at: str
    label: str
    lines: list[Line]
    adds: str  # what one more would be called
    unlisted: int = 0


class Remark(NamedTuple):
    at: str | None
    where: str
    message: str


def chance(notation: str, totals: str) -> Fraction | None:
    try:
        return dice.parse(notation).chance(lambda total: covers(totals, total))
    except BadData:
        return None


class Outline:
    def __init__(self, editing: Editing) -> None:
        self.editing, self.data, self.phrases = editing, editing.data, editing.phrases

    def faults_in(self, path: Path) -> list[Remark]:
        return [self.remark(at, why) for at, why in self.editing.faults if at[: len(path)] == path]

    def remark(self, path: Path, message: str) -> Remark:
        place = nearest(self.data, path[:2] if path[:1] == ("examples",) else path)
        if not (section := section_of(place.path)) or (path and not place.path and path != ("name",)):
            return Remark(None, " › ".join(spaced(str(step)).capitalize() for step in path[:2]), message)
        where = [section.title, *(self.title(each) for each in self.trail(place)[:2] if each.shape)]
        if message.startswith("A game needs its"):
            message = f"A game needs at least one {section.one or 'name'}."
        return Remark(address(place.path), " › ".join(where), message)

    def trail(self, place: Place) -> list[Place]:
        """The entries on the way from its section to it."""
        start = len(section.path) + 1 if (section := section_of(place.path)) else 1
        steps = (self.editing.at(place.path[:end]) for end in range(start, len(place.path) + 1))
        return [each for each in steps if each.shape or each.path[:-1] == ("procedures",)]

    def entries(self, place: Place) -> list[Place]:
        return [each for each in place.each() if each.path not in self.phrases.stand_ins]

    def summary(self, path: Path) -> str:
        """A section's first few entries."""
        if not (place := self.editing.at(path)).holds:
            return self.editing.file.summary or self.editing.file.name
        found = self.entries(place)
        if path in (STEPS, ("limits",)):
            return words.count(len(found), self.called(place)) if found else ""
        return ", ".join(map(self.title, found[:5])) + f" and {len(found) - 5:,} more" * (len(found) > 5)

    def leads_to(self, place: Place) -> Place | None:
        """The procedure that an effect does, or the chart that it rolls on."""
        if place.shape not in (effects.Call, effects.Roll, effects.LookUp):
            return None
        part, id = (
            "procedures" if place.shape is effects.Call else "charts",
            place.value[word_of(place.value)],
        )
        return self.editing.at((part, id)) if id in self.data.get(part, {}) else None

    def called(self, place: Place) -> str:
        section = section_of(place.path)
        return section.one if section and section.path == place.path else _ONE.get(place.holds or object, "")

    def branch(self, place: Place, label: str = "", sought: str = "") -> Branch:
        found = [
            it for it in self.entries(place) if not sought or sought.casefold() in self.title(it).casefold()
        ]
        lines = [self.line(each) for each in found[:MOST_LISTED]]
        adds = self.called(place) if kinds_for(place) else ""
        return Branch(address(place.path), label, lines, adds, len(found) - len(lines))

    def branches(self, place: Place, *, empty_too: bool = True) -> list[Branch]:
        keys = [each.encode_name for each in fields_of(place.shape)] if place.shape and place.path else []
        if place.shape is document.Counter and extras.has_one_track(place.value):
            return []
        if place.shape is effects.Roll and not place.value.keys() & {"needs", "at-most", "pass", "fail"}:
            return []
        if place.shape is effects.Recruit and not empty_too and not place.value.get("do"):
            return []
        return [
            self.branch(place.inside(key), labels.BRANCHES[key])
            for key in keys
            if key in labels.BRANCHES and (empty_too or place.value.get(key) or not labels.BRANCHES[key])
        ]

    def line(self, place: Place) -> Line:
        path = place.path
        branches = self.branches(place, empty_too=False) if len(path) > 2 else []
        below = [branch.at for branch in branches]
        faults = [
            why
            for at, why in self.editing.faults
            if at[: len(path)] == path and not any(address(at).startswith(f"{each}/") for each in below)
        ]
        holder = self.editing.at(path[:-1]).value
        movable = (
            path[-1] > 0
            if isinstance(path[-1], int)
            else path[0] in _ORDERED and path[-1] != next(iter(holder))
        )
        line = Line(address(path), self.title(place), self.detail(place), faults, branches, movable)
        if place.shape is not document.ChartRow:
            return line
        share = chance(self.editing.file.charts[str(path[1])].dice, str(path[-1]))
        return line._replace(totals=str(path[-1]).replace("-", "–"), chance=str(share or 0))

    def title(self, place: Place) -> str:
        value, id, phrases = place.value, str(place.path[-1]), self.phrases
        if place.shape and issubclass(place.shape, effects.Word):
            is_income = value[word_of(value)] == territories.INCOME and "if" not in value
            return "Income for each territory held" if is_income else phrases.effect(value)
        match place.shape:
            case document.Stat:
                return phrases.options("stat")[id]
            case document.Limit:
                return phrases.text(value["says"])
            case effects.Choice:
                return phrases.text(value["name"])
            case document.Track:
                return ", ".join(map(str, value["at"]))
        return (place.shape and value.get("name")) or spaced(id).capitalize()

    def detail(self, place: Place) -> str:
        return " · ".join(filter(None, self._details(place, place.value))) if place.shape else ""

    def _details(self, place: Place, value: Data) -> Iterator[str]:
        phrases, file = self.phrases, self.editing.file
        unit = next((each.unit for each in file.currencies.values()), "")
        if "cost" in value:
            yield f"{phrases.formula(value['cost'])} {unit}".strip()
        match place.shape:
            case document.Profile:
                line = zip(phrases.options("stat").values(), value.get("stats", ()), strict=False)
                yield " ".join(f"{name}\N{NO-BREAK SPACE}{figure}" for name, figure in line if figure != "")
                yield ", ".join(map(phrases.name, value.get("factions", ())[:4]))
            case document.Thing:
                if place.path[0] == "holdings" and (
                    income := territories.income(self.data, str(place.path[-1]))
                ):
                    yield f"Brings in {phrases.formula(income)} {unit}".strip()
                else:
                    yield phrases.name(value.get("type", ""))
                yield phrases.changes(value.get("changes", {}))
            case document.Money:
                yield f"Each gang starts with {value.get('start', 0):,} {value.get('unit', '')}".strip()
            case document.ChartEntry:
                yield f"{value.get('dice', 'd6')} · {words.count(len(value.get('rows', ())), 'row')}"
            case document.Counter:
                yield from (f"Marks at {', '.join(map(str, it['at']))}" for it in value.get("tracks", ())[:1])
            case document.Total:
                yield phrases.formula(value["value"], "figures")
            case document.Track:
                yield phrases.formula(value.get("for", 1), "tests")
            case document.Stat | document.Faction | document.ChartRow:
                yield text[:140] + "…" * (len(text) > 140) if (text := value.get("text", "")) else ""

    def advice(self) -> Iterator[Remark]:
        """Of what loads, but is unlikely to be meant."""
        file = self.editing.file
        used = {name for _, _, name in survey(file).named} if file.charts or file.holdings else set()
        funded = any(each.start for each in file.currencies.values()) or any(
            each.funds for each in file.factions.values()
        )
        if not funded and any(each.cost and each.cost.constant for each in file.profiles.values()):
            yield self.remark(("currencies",), "Gangs start with no money, so they can hire nobody.")
        if file.typed and file.typed.write_up and file.procedures.get(document.AFTER_BATTLE):
            yield self.remark(
                ("typed",), "Players type in their results as well as going through your steps."
            )
        elif file.typed and not file.typed.paid and any(each.cost for each in file.profiles.values()):
            yield self.remark(
                ("typed",), "Besides hiring your profiles, players can type in fighters for free."
            )
        if file.procedures.get(territories.INCOME) and territories.INCOME not in used:
            yield self.remark(STEPS, "No step pays the territories' income yet.")
        for id, name in self.phrases.part("charts").items():
            if file.typed and not any(row.do for row in file.charts[id].rows.values()):
                yield self.remark(("charts", id), "No row has an effect yet, so a roll changes nothing.")
            if id not in used:
                yield self.remark(STEPS, f"No step rolls on “{name}” yet.")
