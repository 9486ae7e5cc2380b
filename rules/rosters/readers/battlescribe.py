"""From a BattleScribe tree to free-form lines whose costs add up to that of every selection, once."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from math import ceil

from rules import words
from rules.features.rosters import Layout, Roster, RosterLine
from rules.freeform.lines import LONGEST_NAME, LONGEST_STAT, MOST_MODELS, MOST_NAMES
from rules.rosters import cells
from rules.rosters.readers import fighters
from rules.rosters.readers.base import MOST_ROWS, TOO_MANY_ROWS, Reading, unreadable
from rules.rosters.readers.selections import Selection

LONGEST_TITLE = 55  # which leaves room for the number that a repeated name is given
MOST_NAMED = 12
_POINTS = re.compile(r"pts?|points?|puntos|punkte|credits?|cost")


@dataclass
class _Unit:
    """`cost` and `supply` are for all its models together. All have `gear`, and each its own of `kits`."""

    name: str
    title: str
    models: int
    cost: Fraction
    gear: list[str] = field(default_factory=list)
    kits: list[list[str]] = field(default_factory=list)
    more: dict[str, str] = field(default_factory=dict)
    supply: int = 0
    supply_cost: int = 0


def read(root: Selection, layout: Layout) -> Reading:
    return _Reader(root, layout).reading()


def _some(names: list[str]) -> str:
    names = list(dict.fromkeys(map(cells.quoted, names)))
    more = [f"{len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    return words.listing([*names[:MOST_NAMED], *more])


def _carried(holder: Selection, not_gear: set[Selection], among: int) -> list[str]:
    counts: Counter[str] = Counter()
    for each in holder.walk():
        if each.name and each not in not_gear:
            counts[each.name] += each.number
    return [words.times(name, count // among or 1) for name, count in counts.items()]


def _share(total: int, among: int, index: int) -> int:
    return total // among + (index < total % among)


class _Reader:
    def __init__(self, root: Selection, layout: Layout) -> None:
        self.root = root
        self.layout = layout
        self.forces = list(root.all_forces())
        self.warnings: list[str] = []
        self.unused_stats: list[str] = []
        self.shortened: list[str] = []
        self.selections = [each for force in self.forces for child in force.children for each in child.walk()]
        self.points = self.cost_type()

    def cost_type(self) -> str:
        """The one called points, or else the one of which most is spent."""
        names = {
            kind: name for each in (*self.selections, self.root) for kind, name in each.cost_names.items()
        }
        spent = dict.fromkeys(names, Fraction())
        for selection in self.selections:
            for kind, cost in selection.costs.items():
                spent[kind] += cost
        called_points = [kind for kind in names if _POINTS.fullmatch(cells.fold(names[kind])) and spent[kind]]
        chosen = max(called_points or sorted(names), key=lambda kind: spent[kind], default="")
        if others := [names[kind] for kind in sorted(names) if spent[kind] and kind != chosen]:
            self.warnings.append(
                f"Costs are read from {cells.quoted(names[chosen])}, not from {_some(others)}."
            )
        return chosen

    def own_cost(self, selection: Selection) -> Fraction:
        return selection.costs.get(self.points, Fraction())

    def cost(self, selection: Selection) -> Fraction:
        return sum(map(self.own_cost, selection.walk()), Fraction())

    def reading(self) -> Reading:
        sorted_out = [pair for force in self.forces for pair in fighters.sort_out(force)]
        chosen = [selection for selection, is_fighter in sorted_out if is_fighter]
        chosen = chosen or [selection for selection, _ in sorted_out if self.cost(selection)]
        if len(chosen) > MOST_ROWS:
            raise unreadable(TOO_MANY_ROWS)
        units = list(map(self.unit, chosen))
        if units:
            self.place_the_rest(units, chosen, [selection for selection, _ in sorted_out])
            self.make_whole(units)
        lines = tuple(line for unit in units for line in self.lines(unit))
        if len(lines) > MOST_ROWS:
            raise unreadable(TOO_MANY_ROWS)
        if self.unused_stats:
            self.warnings.append(
                f"This game has no stat for {_some(self.unused_stats)}, so they are left out."
            )
        if self.shortened:
            self.warnings.append(f"Too long, and cut short: {_some(self.shortened)}.")
        faction = next((force.catalogue for force in self.forces if force.catalogue), "")
        roster = Roster(name=self.root.name, faction=self.clip(faction, 40), lines=lines)
        return Reading(roster, tuple(self.warnings), total=self.root.costs.get(self.points))

    def clip(self, text: str, longest: int) -> str:
        if len(text) <= longest:
            return text
        self.shortened.append(text)
        return f"{text[: longest - 1].rstrip()}…"

    def few(self, names: list[str], owner: str) -> list[str]:
        if len(names) >= MOST_NAMES:
            self.shortened.append(f"the list on {owner}")
        return [self.clip(name, LONGEST_NAME) for name in names[: MOST_NAMES - 1]]

    def unit(self, selection: Selection) -> _Unit:
        members = list(fighters.members(selection))
        title = self.clip(selection.name, LONGEST_TITLE) or "Unnamed"
        name = self.clip(selection.custom_name, LONGEST_TITLE) or title
        unit = _Unit(
            name, title, sum(each.number for each in members) or selection.number, self.cost(selection)
        )
        not_gear = {selection, *members, *self.take_supplies(unit, selection)}
        if self.layout.units or unit.models > MOST_MODELS:
            unit.gear = _carried(selection, not_gear, 1)
        else:
            unit.gear = _carried(selection, not_gear.union(*(each.walk() for each in members)), unit.models)
            unit.kits = [
                kit for each in members for kit in [_carried(each, not_gear, each.number)] * each.number
            ]
        self.take_stats(unit, selection)
        if abilities := self.few(fighters.abilities(selection), name):
            unit.more["special-rules"] = cells.join(abilities, "; ")
        return unit

    def take_stats(self, unit: _Unit, selection: Selection) -> None:
        stats = cells.by_name(
            (column for column in self.layout.columns if column.stat),
            lambda each: (each.heading, *each.aliases),
        )
        profile = fighters.stat_profile(selection)
        for name, value in profile.figures.items() if profile else ():
            if value and (column := cells.match(name, stats)):
                unit.more[column.id] = self.clip(value, LONGEST_STAT)
            elif value:
                self.unused_stats.append(name)

    def take_supplies(self, unit: _Unit, selection: Selection) -> set[Selection]:
        """They can be secret, so neither their names nor their cost may stay among the gear."""
        if (supply := self.layout.supply) is None:
            return set()
        names, figures = set(map(cells.fold, supply.names)), set(map(cells.fold, supply.figures))
        taken: set[Selection] = set()
        for each in selection.walk():
            stated = [
                number
                for profile in each.profiles
                for name, value in profile.figures.items()
                if cells.fold(name) in figures and (number := cells.number(value)) is not None
            ]
            called = bool(names & set(map(cells.fold, re.findall(r"\w+", each.name))))
            only_that = each.profiles and all(cells.fold(profile.kind) in names for profile in each.profiles)
            is_one = each is not selection and (called or only_that) and not fighters.stat_profile(each)
            if stated or (is_one and not each.children):
                leading = re.match(r"[0-9]{1,3}\b", each.name) if is_one else None
                unit.supply += each.number * int(stated[0] if stated else leading[0] if leading else 1)
            if is_one:
                taken.update(each.walk())
        unit.supply_cost = max(int(sum(map(self.own_cost, taken))), 0)
        unit.cost -= unit.supply_cost
        return taken

    def place_the_rest(
        self, units: list[_Unit], chosen: list[Selection], sorted_out: list[Selection]
    ) -> None:
        """What costs points and belongs to nobody goes on the dearest line. What is free is only named."""
        inside = {each for selection in chosen for each in selection.walk()}
        paid = [(each.name, self.own_cost(each)) for each in self.selections if each not in inside]
        of_forces = [(force.name, self.own_cost(force)) for force in self.forces if self.own_cost(force)]
        with_forces = sum(map(self.own_cost, (*self.selections, *self.forces)))
        if of_forces and self.root.costs.get(self.points) == with_forces:
            paid += of_forces
        elif of_forces:
            forces = _some([name for name, _ in of_forces])
            self.warnings.append(
                f"The cost of the force {forces} is not in the file's total, and is left out."
            )
        dearest = max(units, key=lambda unit: unit.cost)
        if paid := [(name, cost) for name, cost in paid if cost]:
            names, extra = [name for name, _ in paid], sum((cost for _, cost in paid), Fraction())
            dearest.cost += extra
            dearest.gear += filter(None, names)
            self.warnings.append(
                f"Belonging to no fighter, and added to {dearest.name}: "
                f"{_some(names)}, for {cells.figure(extra)}."
            )
        if free := [each.name for each in sorted_out if each not in inside and not self.cost(each)]:
            self.warnings.append(f"Left out, as they cost nothing and are not fighters: {_some(free)}.")

    def make_whole(self, units: list[_Unit]) -> None:
        """Lines cost whole points, and not less than none. The total stays, or rounds up."""
        before = [unit.cost for unit in units]
        owed = -sum((cost for cost in before if cost < 0), Fraction())
        for unit in sorted(units, key=lambda unit: -unit.cost):
            taken = min(owed, max(unit.cost, Fraction()))
            unit.cost, owed = max(unit.cost, Fraction()) - taken, owed - taken
        so_far = Fraction()
        for unit in units:
            unit.cost, so_far = Fraction(ceil(so_far + unit.cost) - ceil(so_far)), so_far + unit.cost
        if moved := [unit.name for unit, cost in zip(units, before, strict=True) if unit.cost != cost]:
            self.warnings.append(
                f"A line costs whole points, from 0 up, so costs are evened out: {_some(moved)}."
            )

    def lines(self, unit: _Unit) -> Iterator[RosterLine]:
        """Unless a line is a unit, models that differ in gear or share of the cost part ways."""
        whole_unit = self.layout.units or unit.models > MOST_MODELS
        among = 1 if whole_unit else unit.models
        totals = (int(unit.cost), unit.supply, unit.supply_cost)
        kits = unit.kits or [[]] * among
        models = ((kit, [_share(total, among, index) for total in totals]) for index, kit in enumerate(kits))
        for (kit, (cost, supply, supply_cost)), alike in groupby(models):
            more = dict(unit.more)
            if self.layout.supply and (supply or supply_cost):
                more[self.layout.supply.count_column] = str(supply)
                more[self.layout.supply.cost_column] = str(supply_cost)
            own_name = self.layout.free_form or unit.name != unit.title
            yield RosterLine(
                name=unit.name if own_name else "",
                profile="" if self.layout.free_form and unit.name == unit.title else unit.title,
                count=str(unit.models if whole_unit else len(list(alike))),
                gear=cells.join(self.few([*kit, *unit.gear], unit.name)),
                cost=str(cost),
                more=more,
                source=unit.name,
            )
