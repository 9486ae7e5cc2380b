"""From a BattleScribe tree to free-form lines whose costs add up to that of every selection, once."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import cycle, groupby
from math import ceil

from rules.kit.features.rosters import Layout, Listed, Pick, Roster, RosterLine
from rules.kit.freeform.lines import LONGEST_NAME, LONGEST_STAT, MOST_MODELS, MOST_NAMES
from rules.kit.rosters import cells
from rules.kit.rosters.readers import fighters
from rules.kit.rosters.readers.base import MOST_ROWS, TOO_MANY_ROWS, Doubt, Reading, unreadable
from rules.kit.rosters.readers.costs import Costs
from rules.kit.rosters.readers.selections import Profile, Selection

LONGEST_TITLE = 55  # which leaves room for the number that a repeated name is given
LONGEST_GEAR = LONGEST_NAME - len(" ×1000")


@dataclass
class _Line:
    """One model; or a whole unit, in a game that has units. `cost` leaves out the supplies."""

    name: str
    title: str
    models: int
    more: dict[str, Listed]
    cost: Fraction = Fraction()
    gear: Counter[str] = field(default_factory=Counter)
    prices: dict[str, Fraction] = field(default_factory=dict)
    supply: int = 0
    supply_cost: int = 0
    doubt: str = ""

    def carry(self, name: str, count: int, cost: Fraction) -> None:
        self.gear[name] += count
        self.prices[name] = self.prices.get(name, 0) + cost
        self.cost += cost


def read(root: Selection, layout: Layout) -> Reading:
    return _Reader(root, layout).reading()


def _shares(total: int, among: int) -> list[int]:
    return [total // among + (index < total % among) for index in range(among)]


class _Reader:
    def __init__(self, root: Selection, layout: Layout) -> None:
        self.root = root
        self.layout = layout
        self.costs = Costs(root)
        self.warnings = self.costs.warnings
        self.unused_stats: list[str] = []
        self.shortened: list[str] = []
        self.scarce: list[str] = []
        self.models_read = 0

    def reading(self) -> Reading:
        sorted_out = [pair for force in self.costs.forces for pair in fighters.sort_out(force)]
        chosen = [selection for selection, is_fighter in sorted_out if is_fighter]
        chosen = chosen or [selection for selection, _ in sorted_out if self.costs.whole(selection)]
        units = list(map(self.unit, chosen))
        for selection, (first, *_) in zip(chosen, units, strict=True):
            for each in fighters.perhaps_models(selection):
                if each.name in first.gear:
                    many = cells.quoted(f"{each.name} ×{each.number}")
                    first.doubt = f"It is a unit, yet reads as one model. Is {many} its gear, or its models?"
        if every := [line for unit in units for line in unit]:
            self.place_the_rest(every, chosen, [selection for selection, _ in sorted_out])
            self.make_whole(units)
        grouped = [(line, len(list(alike))) for unit in units for line, alike in groupby(unit)]
        lines = tuple(self.line(line, repeats, number) for number, (line, repeats) in enumerate(grouped, 1))
        notes = {
            "This game has no stat for {}, so they are left out.": self.unused_stats,
            "Too long, and cut short: {}.": self.shortened,
            "Listed for a unit, and fewer than its models, so not everyone has them: {}.": self.scarce,
        }
        self.warnings += [text.format(cells.some(names)) for text, names in notes.items() if names]
        faction = next((force.catalogue for force in self.costs.forces if force.catalogue), "")
        claimed = self.costs.claimed
        return Reading(
            Roster(name=self.root.name, faction=self.clip(faction, 40), lines=lines),
            tuple(self.warnings),
            doubts={
                index: Doubt(line.doubt, "gear") for index, (line, _) in enumerate(grouped) if line.doubt
            },
            total="" if claimed is None else cells.figure(claimed),
            prices={
                written.source: {name: int(cost) for name, cost in line.prices.items() if cost >= 1}
                for written, (line, _) in zip(lines, grouped, strict=True)
            },
        )

    def clip(self, text: str, longest: int) -> str:
        if len(text) <= longest:
            return text
        self.shortened.append(text)
        return f"{text[: longest - 1].rstrip()}…"

    def few(self, counts: Iterable[tuple[str, int]], owner: str) -> tuple[Pick, ...]:
        if len(listed := list(counts)) >= MOST_NAMES:
            self.shortened.append(f"the list on {owner}")
        return tuple(Pick(self.clip(name, LONGEST_GEAR), count) for name, count in listed[: MOST_NAMES - 1])

    def unit(self, unit: Selection) -> list[_Line]:
        members = fighters.members(unit)
        models = sum(member.models for member in members)
        as_one = self.layout.units or models > MOST_MODELS
        self.models_read += 1 if as_one else models
        if self.models_read > MOST_ROWS:
            raise unreadable(TOO_MANY_ROWS)
        theirs = {member.selection for member in members} - {unit}
        if as_one:
            commonest = max(members, key=lambda member: member.models)
            more = self.columns(fighters.profile_for(commonest, unit), unit)
            lines = [self.named(unit.custom_name, unit.name, models, more)]
            for holder in (*(each.selection for each in members if each.selection in theirs), unit):
                self.hand_out(holder, lines, theirs)
            return lines
        lines = []
        for member in members:
            own = [self.model(member, unit, alone=len(members) == 1) for _ in range(member.models)]
            # Models that were chosen together are alike, unlike those that a name counts.
            self.hand_out(member.selection, own, theirs, to_each=member.models == member.selection.number)
            lines += own
        if len(theirs) == len(members):
            # A kind of model, with a child that counts them, lists once what each of them has.
            self.hand_out(unit, lines, theirs, to_each=unit.type == "upgrade")
        return lines

    def model(self, member: fighters.Member, unit: Selection, *, alone: bool) -> _Line:
        """A unit's name serves its models, unless they have stats or stand apart from the others."""
        profile = fighters.profile_for(member, unit)
        is_its_own_kind = member.profile or profile is not fighters.stat_profile(unit)
        title = member.title if is_its_own_kind else unit.name
        name = member.selection.custom_name or (unit.custom_name if alone or not is_its_own_kind else "")
        return self.named(name, title, 1, self.columns(profile, unit, member.selection))

    def named(self, name: str, title: str, models: int, more: dict[str, Listed]) -> _Line:
        title = self.clip(title, LONGEST_TITLE) or "Unnamed"
        return _Line(self.clip(name, LONGEST_TITLE) or title, title, models, more)

    def columns(self, profile: Profile | None, *selections: Selection) -> dict[str, Listed]:
        stats = cells.by_name(
            (column for column in self.layout.columns if column.stat),
            lambda each: (each.heading, *each.aliases),
        )
        more: dict[str, Listed] = {}
        for name, value in profile.figures.items() if profile else ():
            if value and (column := cells.match(name, stats)):
                more[column.id] = self.clip(value, LONGEST_STAT)
            elif value:
                self.unused_stats.append(name)
        abilities = {name: 1 for selection in selections for name in fighters.abilities(selection)}
        for_rules = (each.id for each in self.layout.columns if "Special rules" in each.aliases)
        listed = self.few(abilities.items(), selections[0].name)
        return more | ({next(for_rules, "special-rules"): listed} if abilities else {})

    def hand_out(
        self, holder: Selection, lines: list[_Line], others: Iterable[Selection], *, to_each: bool = False
    ) -> None:
        """Share a selection's gear, supplies and cost among these lines, but for the `others` under it."""
        below = set(holder.walk()) - {holder}
        apart = {each for other in others if other in below for each in other.walk()}
        own = [each for each in holder.walk() if each not in apart]
        cost, supplies = sum(map(self.costs.own, own), Fraction()), self.take_supplies(own, lines)
        cost -= max(int(sum(map(self.costs.own, supplies))), 0)
        takers = cycle(lines)  # so that two heavy weapons go to two models
        for item in fighters.gear(holder, apart | supplies):
            if apart and not apart.isdisjoint(item.walk()):
                continue  # it only groups the models
            count = item.number * (len(lines) if to_each and item.number < len(lines) else 1)
            if count < len(lines):
                self.scarce.append(item.name)
            for share in filter(None, _shares(count, len(lines))):
                taker = next(takers)
                taker.carry(item.name, share, self.costs.own(item) * share / count)
            cost -= self.costs.own(item)
        for line in lines:
            line.cost += cost / len(lines)

    def take_supplies(self, selections: list[Selection], lines: list[_Line]) -> set[Selection]:
        """They can be secret, so neither their names nor their cost may stay among the gear."""
        if (supply := self.layout.supply) is None:
            return set()
        figures, called = set(map(cells.fold, supply.figures)), re.compile(supply.called, re.IGNORECASE)
        taken: set[Selection] = set()
        count = 0
        for each in selections:
            stated = [
                number
                for profile in each.profiles
                for name, value in profile.figures.items()
                if cells.fold(name) in figures and (number := cells.number(value)) is not None
            ]
            counted = cells.readings(each.name)[0]
            only_that = each.profiles and all(called.fullmatch(profile.kind) for profile in each.profiles)
            is_named = called.fullmatch(counted.name) or only_that
            is_one = each is not selections[0] and is_named and not fighters.stat_profile(each)
            if stated or (is_one and not each.children):
                count += each.number * int(stated[0] if stated else counted.count)
            if is_one:
                taken.update(each.walk())
        cost = max(int(sum(map(self.costs.own, taken))), 0)
        for line, held, paid in zip(
            lines, _shares(count, len(lines)), _shares(cost, len(lines)), strict=True
        ):
            line.supply += held
            line.supply_cost += paid
        return taken

    def place_the_rest(
        self, lines: list[_Line], chosen: list[Selection], sorted_out: list[Selection]
    ) -> None:
        """What costs points and belongs to nobody goes on the dearest line. What is free is only named."""
        costs, inside = self.costs, {each for selection in chosen for each in selection.walk()}
        paid = [(each.name, costs.own(each)) for each in costs.selections if each not in inside]
        of_forces = [(force.name, costs.stated(force)) for force in costs.forces if costs.stated(force)]
        if of_forces and costs.claimed == sum(map(costs.whole, costs.tops)) + sum(c for _, c in of_forces):
            paid += of_forces
        elif of_forces:
            forces = cells.some(name for name, _ in of_forces)
            self.warnings.append(
                f"The cost of the force {forces} is not in the file's total, and is left out."
            )
        dearest = max(lines, key=lambda line: line.cost)
        if paid := [(name, cost) for name, cost in paid if cost]:
            for name, cost in paid:
                dearest.carry(name or "Unnamed", 1, cost)
            names, extra = cells.some(name for name, _ in paid), sum((cost for _, cost in paid), Fraction())
            self.warnings.append(
                f"Belonging to no fighter, and added to {dearest.name}: {names}, for {cells.figure(extra)}."
            )
        if free := [each.name for each in sorted_out if each not in inside and not costs.whole(each)]:
            self.warnings.append(f"Left out, as they cost nothing and are not fighters: {cells.some(free)}.")

    def make_whole(self, units: list[list[_Line]]) -> None:
        """Lines cost whole points, and not less than none. The total stays, or rounds up."""
        before = [sum(line.cost for line in unit) for unit in units]
        lines = [line for unit in units for line in unit]
        owed = -sum((line.cost for line in lines if line.cost < 0), Fraction())
        for line in sorted(lines, key=lambda line: -line.cost):
            taken = min(owed, max(line.cost, Fraction()))
            line.cost, owed = max(line.cost, Fraction()) - taken, owed - taken
        so_far = Fraction()
        for unit in units:
            exact = sum((line.cost for line in unit), Fraction())
            spare = ceil(so_far + exact) - ceil(so_far) - sum(line.cost // 1 for line in unit)
            so_far += exact
            uneven = [line for line in unit if line.cost % 1]
            for index, line in enumerate(uneven):
                line.cost = Fraction(line.cost // 1 + (index < spare))
        after = (sum(line.cost for line in unit) for unit in units)
        if moved := [unit[0].name for unit, was, now in zip(units, before, after, strict=True) if was != now]:
            self.warnings.append(
                f"A line costs whole points, from 0 up, so costs are evened out: {cells.some(moved)}."
            )

    def line(self, line: _Line, repeats: int, number: int) -> RosterLine:
        more = dict(line.more)
        if self.layout.supply and (line.supply or line.supply_cost):
            more[self.layout.supply.count_column] = str(line.supply)
            more[self.layout.supply.cost_column] = str(line.supply_cost)
        return RosterLine(
            name=line.name if self.layout.free_form or line.name != line.title else "",
            profile="" if self.layout.free_form and line.name == line.title else line.title,
            count=str(line.models * repeats),
            gear=self.few(line.gear.items(), line.name),
            cost=str(line.cost),
            more=more,
            source=f"Line {number}",
        )
