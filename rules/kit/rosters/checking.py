"""Trying a roster out on a copy of a game, to learn its cost and everything that is wrong with it."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, TypeVar

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import refusal
from rules.core.records import ENDED
from rules.core.values import Value, replace
from rules.engine import run
from rules.engine.game import Game
from rules.engine.trial import copy_of
from rules.kit import money
from rules.kit.features.rosters import Quote, Roster, RosterLine, rostering
from rules.kit.freeform.lines import MOST_LINES
from rules.kit.rosters import cells, factions
from rules.kit.rosters.giving import needs_founding
from rules.kit.rosters.readers.base import MOST_ROWS, Reading

T = TypeVar("T")

UNNAMED = "Imported roster"


class Verdict(Value, frozen=True):
    """On one line. `field` is the column that the `fault` is in, if it is in one."""

    cost: str = ""
    fault: str = ""
    field: str = ""


class Check(Value, frozen=True, kw_only=True):
    """`faults` keep a roster from being saved or entered. With only `broken` rules it can be finished later.

    `roster` is as it was understood, and `verdicts` go with its lines.
    """

    roster: Roster
    cost: int | float
    limit: int | float | None
    models: int
    legal: bool
    faults: list[str]
    broken: list[str]
    warnings: list[str]
    verdicts: list[Verdict]
    total_differs: bool = False  # from the one that its file gives
    faction_is_a_guess: bool = False

    @property
    def problems(self) -> list[str]:
        return [*self.faults, *self.broken]


def _attempt(game: Game, action: Callable[..., T], *arguments: Any) -> T:
    """If it is refused halfway, `game` is left as it was."""
    result = action(trial := copy_of(game), *arguments)
    for _, before, after in trial.changes():
        if after:
            game.put(after)
        elif before:
            game.delete(before)
    return result


def _tidy(line: RosterLine, number: int) -> RosterLine:
    own = {column: " ".join(getattr(line, column).split()) for column in ("name", "profile", "count", "cost")}
    given = {column: text.strip() if isinstance(text, str) else text for column, text in line.more.items()}
    more = {column: text for column, text in given.items() if text}
    return replace(line, **own, more=more, source=line.source[:60] or f"Line {number}")


def why_closed(game: Game, seat: int) -> str:
    """Why the seat can take no roster now, or ""."""
    if needs_founding(game, seat) or game.state.phase == ENDED:
        return refusal(run.ready, game, game.ruleset.commands["found-gang"], seat)
    return refusal(rostering(game.ruleset).require_open, game, seat)


def check(game: Game, seat: int, reading: Reading, limit: int | None = None) -> Check:
    """What would come of giving the seat this roster. `limit` stands in for the game's own."""
    if len(reading.roster.lines) > MOST_ROWS:
        raise Refused(f"A roster can be checked with {MOST_ROWS:,} lines at most.", field="lines")
    return _Trial(copy_of(game), seat, reading, limit).outcome()


class _Trial:
    def __init__(self, game: Game, seat: int, reading: Reading, limit: int | None) -> None:
        self.game, self.seat, self.reading = game, seat, reading
        self.adapter = rostering(game.ruleset)
        self.currency = self.adapter.currency
        if limit is not None:
            self.adapter.set_limit(game, seat, limit)
        self.own_limit = self.adapter.limit(game, seat)
        self.limit = limit if self.own_limit is None else self.own_limit
        choice = factions.choose(reading.roster, self.adapter.factions(game))
        self.roster = replace(
            reading.roster,
            name=" ".join(reading.roster.name.split()) or UNNAMED,
            faction=choice.faction,
            lines=tuple(_tidy(line, number) for number, line in enumerate(reading.roster.lines, 1)),
        )
        self.faction_is_a_guess = bool(choice.doubt)
        self.faults = list(filter(None, [choice.doubt]))
        self.warnings = list(filter(None, [choice.warning, *reading.warnings]))
        self.refusals = {
            index: Refused(doubt.text, field=doubt.column) for index, doubt in reading.doubts.items()
        }
        self.quotes: dict[int, Quote] = {}

    @property
    def cost(self) -> int:
        return sum(quote.cost for quote in self.quotes.values())

    def outcome(self) -> Check:
        try:
            if closed := why_closed(self.game, self.seat):
                raise Refused(closed)
            _attempt(self.game, self.adapter.begin, self.seat, self.roster)
        except Refused as refused:
            self.faults.append(refused.message)
            return self.result([])
        self.warnings += self.territory_warnings()
        for index, line in enumerate(self.roster.lines):
            self.quote(index, line)
        self.warnings += self.total_warnings()
        lines = (
            len(self.quotes)
            if self.adapter.layout.units
            else sum(each.models for each in self.quotes.values())
        )
        if lines > MOST_LINES:
            what = words.count(lines, self.game.ruleset.words["fighter"])
            self.faults.append(f"The roster has {what}, and can have {MOST_LINES} at most.")
            return self.result([])
        if self.adapter.pays:
            self.cover_any_shortfall()
        self.hire()
        broken = list(self.game.ruleset.sheet(self.game, self.seat).problems)
        if self.own_limit is None and self.limit is not None and self.cost > self.limit:
            broken.append(self.over(self.limit))
        # What the rest breaks says little while a line is missing from it.
        return self.result([] if self.refusals else broken)

    def quote(self, index: int, line: RosterLine) -> None:
        try:
            if unknown := sorted(line.more.keys() - {column.id for column in self.adapter.layout.columns}):
                raise Refused(f"{self.game.ruleset.name} has no column {cells.quoted(unknown[0])}.")
            quote = self.quotes[index] = self.adapter.quote(self.game, self.seat, line)
        except Refused as refused:
            self.refusals.setdefault(index, refused)
            return
        warnings = (*quote.warnings, *self.price_warnings(line, quote))
        self.warnings += [f"{line.source}: {warning}" for warning in warnings]

    def price_warnings(self, line: RosterLine, quote: Quote) -> Iterator[str]:
        if not quote.listed or cells.blank(line.cost):
            return
        cost = Fraction(quote.cost, self.currency.parts)
        each = cost if self.adapter.layout.units else cost / quote.models if quote.models else cost
        # Beside the book's price, 1.500 is not ambiguous.
        readings = {cells.number(line.cost), cells.number(re.sub(r"([.,]\d{3})$", r"\g<1>0", line.cost))}
        if not readings & {cost, each}:
            given = cells.quoted(line.cost)
            yield f"The cost is given as {given}. The book makes it {cells.figure(each)}, which is used."

    @property
    def total_differs(self) -> bool:
        return cells.number(self.reading.total) not in (None, Fraction(self.cost, self.currency.parts))

    def total_warnings(self) -> Iterator[str]:
        if not self.total_differs or (claimed := cells.number(self.reading.total)) is None:
            return
        said = f"The file gives its total as {cells.figure(claimed)}."
        if len(self.quotes) < len(self.roster.lines):
            yield said
            return
        cost = cells.figure(Fraction(self.cost, self.currency.parts))
        as_written = sum(cells.number(line.cost) or 0 for line in self.roster.lines)
        hint = " Its costs look like those of whole rows, and here a cost is for each." * (
            as_written == claimed
        )
        yield f"{said} Its lines come to {cost}, which is used.{hint * (not self.adapter.layout.units)}"

    def territory_warnings(self) -> Iterator[str]:
        wanted = self.roster.territory
        if wanted and self.adapter.layout.territories:
            held = self.adapter.roster(self.game, self.seat).territory
            if not cells.match(wanted, {held: True}):
                yield f"The territory {cells.quoted(wanted)} cannot be had. The gang gets the {held}."

    def over(self, limit: int) -> str:
        cost, excess, most = map(self.currency.show, (self.cost, self.cost - limit, limit))
        return f"The roster costs {cost}, which is {excess} over the limit of {most}."

    def cover_any_shortfall(self) -> None:
        """It is one fault. Lending the rest lets each line show its own."""
        self.limit = money.balance(self.game, self.seat, self.currency.id)
        if self.cost > self.limit:
            self.faults.append(self.over(self.limit))
            self.adapter.set_limit(self.game, self.seat, self.cost)
            money.earn(self.game, self.seat, self.cost - self.limit, "A loan.", self.currency.id)

    def hire(self) -> None:
        hired = {}
        for index in sorted(self.quotes):
            try:
                hired[index] = _attempt(self.game, self.adapter.hire, self.seat, self.roster.lines[index])
            except Refused as refused:
                self.refusals.setdefault(index, refused)
        for index, keys in hired.items():
            try:
                _attempt(self.game, self.adapter.finish, self.seat, self.roster.lines[index], keys)
            except Refused as refused:
                self.refusals.setdefault(index, refused)

    def verdict(self, index: int) -> Verdict:
        cost = self.currency.show(self.quotes[index].cost) if index in self.quotes else ""
        if (refused := self.refusals.get(index)) is None:
            return Verdict(cost)
        field = refused.field.rpartition(".")[2].replace("_", "-")
        return Verdict(cost, refused.message, {"title": "profile", "fighter": "gear"}.get(field, field))

    def in_points(self, amount: int) -> int | float:
        whole, rest = divmod(amount, self.currency.parts)
        return amount / self.currency.parts if rest else whole

    def result(self, broken: list[str]) -> Check:
        lines = self.roster.lines
        faults = [f"{lines[index].source}: {self.refusals[index].message}" for index in sorted(self.refusals)]
        return Check(
            roster=self.roster,
            cost=self.in_points(self.cost),
            limit=None if self.limit is None else self.in_points(self.limit),
            models=sum(quote.models for quote in self.quotes.values()),
            legal=not (self.faults or faults or broken),
            faults=self.faults + faults,
            broken=broken,
            warnings=self.warnings,
            verdicts=list(map(self.verdict, range(len(lines)))),
            total_differs=self.total_differs,
            faction_is_a_guess=self.faction_is_a_guess,
        )
