"""What the names and functions of an expression come to, for one gang, fighter and thing."""

import ast
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.game_files.band import FIGHTER, GANG, ITEM, WORDING, Band, Held, Member, band_of, member_at
from rules.game_files.book import Game, row_at
from rules.game_files.evaluator import Evaluator, whole
from rules.game_files.format.catalogue import UNTYPED, Ware
from rules.game_files.format.document import Thing
from rules.game_files.format.language import BUILT_IN, LARGEST, TRUTHS, Expr, Text
from rules.game_files.format.spans import covers
from rules.game_files.records import Datum, Gang
from rules.game_files.stats import figure_in

LONGEST_TEXT = 1_000


class Focus(NamedTuple):
    """Whom and what the bare names are about. After `it.`, `has()` asks the thing and not the fighter."""

    band: Band
    member: Member | None = None
    thing: Held | None = None
    values: Mapping[str, Datum] = {}
    on_the_thing: bool = False
    following: bool = False  # a stat is being worked out from another fighter's

    def on(self, member: Member | None) -> "Focus":
        return Focus(self.band, member, *self[2:])


class Scope(Evaluator):
    def __init__(self, game: Game, focus: Focus) -> None:
        self.game = self.meter = game
        self.book = focus.band.book
        self.focus = focus

    @classmethod
    def of(cls, game: Game, seat: int) -> "Scope":
        return cls(game, Focus(band_of(game, seat)))

    @property
    def band(self) -> Band:
        return self.focus.band

    def on(self, member: Member | None) -> "Scope":
        return Scope(self.game, self.focus.on(member))

    def about(self, thing: Held | Ware) -> "Scope":
        """It is `it`, whatever was before."""
        band, member, _, values, _, following = self.focus
        if "it" in values:
            values = {name: value for name, value in values.items() if name != "it"}
        held = thing if isinstance(thing, Held) else Held(thing)
        return Scope(self.game, Focus(band, member, held, values, False, following))

    def given(self, values: Mapping[str, Datum]) -> "Scope":
        return Scope(self.game, self.focus._replace(values={**self.focus.values, **values}))

    def text(self, text: Text) -> str:
        parts = (part if isinstance(part, str) else self.in_words(self.value(part)) for part in text.parts)
        return "".join(parts)[:LONGEST_TEXT].strip()

    def in_words(self, value: Datum) -> str:
        if isinstance(value, int):
            return f"{value:,}".replace("-", "−")
        if value.startswith(GANG):
            return self.game.name(int(value[1:]))
        if value.startswith(FIGHTER):
            return member.fighter.name if (member := member_at(self.game, value)) else "somebody"
        return (
            held.ware.name if value.startswith(ITEM) and (held := self.thing(value)) else self._called(value)
        )

    def _called(self, id: str) -> str:
        return "something" if id.startswith(ITEM) else self.book.names.get(id, id.removeprefix(WORDING))

    def thing(self, value: Datum) -> Held | None:
        """A piece of gear that somebody has, a thing of the catalogue, or a profile as if it were one."""
        if not isinstance(value, str):
            return None
        if value.startswith(ITEM):
            seat, key = map(int, value[1:].split("-"))
            item = band_of(self.game, seat).item(key)
            return Held(self.book.wares[item.gear], item.count, item) if item else None
        if profile := self.book.profiles.get(value):
            marks, price = (
                frozenset([value, profile.rank, *profile.tags]),
                profile.cost and profile.cost.constant,
            )
            entry = Thing(figures=profile.figures)
            return Held(
                Ware(value, self.book.names[value], "abilities", entry, UNTYPED, "", price or 0, marks)
            )
        return Held(self.book.wares[value]) if value in self.book.wares else None

    @property
    def rival(self) -> int:
        """A captive's own gang, or that of whoever felled the fighter, or the first of the last battle's."""
        member, gang = self.focus.member, self.band.gang
        if member and member.fighter.seat != gang.seat:
            return member.fighter.seat
        if member and isinstance(culprit := member.fighter.last.get("culprit"), str):
            return int(culprit[1:].partition("-")[0])
        return next(iter(gang.rivals), 0)

    # Stats

    def start_of(self, member: Member, stat: str) -> int:
        follows = member.profile.follows.get(stat)
        if follows and not self.focus.following and member.fighter.alive and self.band.leader:
            return whole(self._within(Focus(self.band, member, following=True), self.value, follows))
        return figure_in(member.stats.get(stat, 0))

    def stat(self, member: Member, stat: str, sources: Collection[Datum] | None = None) -> int:
        """With `sources`, only what has one of those tags is counted."""
        start = total = self.start_of(member, stat)
        shared = (
            (ware.marks, ware.entry.changes)
            for ware, _, _ in self.band.holdings
            if ware.entry.changes and (not ware.entry.whom or ware.entry.whom in member.marks)
        )
        self.game.effort += (len(member.changes) + len(self.band.holdings)) // 10
        for marks, changes in (*member.changes, *shared):
            if stat in changes and (sources is None or not marks.isdisjoint(sources)):
                total += changes[stat]
        bounds = self.book.file.stats[stat]
        return max(min(bounds.least, start), min(total, max(bounds.most, start)))

    def maximum(self, member: Member, stat: str) -> int:
        file = self.book.file
        line = next((line for tag, line in file.maximums.items() if tag in member.marks), None)
        return line[[*file.stats].index(stat)] if line else file.stats[stat].most

    # Names

    def of_name(self, node: ast.Name) -> Datum:
        values = self.focus.values
        return values[node.id] if node.id in values else self._named(node.id)

    def of_attribute(self, node: ast.Attribute) -> Datum:
        if (thing := self.focus.thing) and isinstance(node.value, ast.Name) and node.value.id == "it":
            if of_a_thing := _OF_A_THING.get(node.attr):
                return of_a_thing(self.focus, thing)
            if self._is_only_a_figure(node.attr):  # a shop asks these of every thing
                return _figure(thing.ware.entry.figures, node.attr)
        return _highest([self._within(focus, self._named, node.attr) for focus in self._subjects(node.value)])

    def _is_only_a_figure(self, name: str) -> bool:
        return not (name in BUILT_IN or name in self.book.measures or name in self.book.formulas)

    def _named(self, name: str) -> Datum:
        band, member, thing, _, _, _ = focus = self.focus
        if built_in := _OF_A_GANG.get(name):
            return built_in(self)
        if of_a_fighter := _OF_A_FIGHTER.get(name):
            return of_a_fighter(band, member) if member else 0
        if of_a_thing := _OF_A_THING.get(name):
            return of_a_thing(focus, thing) if thing else 0
        if measure := self.book.measures.get(name):
            return self._measured(*measure)
        if formula := self.book.formulas.get(name):
            return self._called_with(name, []) if focus.on_the_thing else self.value(formula.body)
        if focus.on_the_thing:
            return _figure(thing.ware.entry.figures, name) if thing else 0
        own = member and _figure(member.profile.figures, name)
        return TRUTHS.get(name) or own or _figure(self.book.file.factions[band.gang.faction].figures, name)

    def _measured(self, meaning: str, id: str) -> Datum:
        gang, member = self.band.gang, self.focus.member
        match meaning:
            case "currency":
                return self.band.funds(id)
            case "gang's counter":
                return gang.counters.get(id, 0)
            case "gang's answer":
                return gang.last.get(id, 0)
            case "switch":
                return self.game.setting(id)
            case "stat" if member:
                return self.stat(member, id)
            case "fighter's counter" if member:
                return member.fighter.counters.get(id, 0)
        return member.fighter.last.get(id, 0) if member else 0

    def _subjects(self, node: ast.expr) -> list[Focus]:
        """Whom the name after a dot is about. `rivals` and `anyone` are several, and the highest counts."""
        game, focus, name = self.game, self.focus, node.id if isinstance(node, ast.Name) else ""
        if name == "it" and focus.thing:
            return [Focus(focus.band, focus.member, focus.thing, focus.values, True, focus.following)]
        if name == "anyone":
            bands = (band_of(game, gang.seat) for gang in game.gangs())
            return [Focus(band, values=focus.values, following=focus.following) for band in bands]
        values = (
            [f"{GANG}{seat}" for seat in focus.band.gang.rivals] if name == "rivals" else [self.of_node(node)]
        )
        return [found for value in values if (found := self._focus_on(value))]

    def _focus_on(self, value: Datum) -> Focus | None:
        if not (isinstance(value, str) and value.startswith((GANG, FIGHTER))):
            own, thing = self.focus, self.thing(value)
            return thing and Focus(own.band, own.member, thing, own.values, True, own.following)
        seat, _, key = value[1:].partition("-")
        band = self.band if int(seat) == self.band.gang.seat else band_of(self.game, int(seat))
        member = band.members.get(int(key)) if key else None
        _, _, thing_in_hand, values, _, following = self.focus
        return None if key and not member else Focus(band, member, thing_in_hand, values, False, following)

    def _within(self, focus: Focus, work: Callable[..., Datum], *arguments: object) -> Datum:
        outer, self.focus = self.focus, focus
        try:
            return work(*arguments)
        finally:
            self.focus = outer

    # Functions

    def of_call(self, node: ast.Call) -> Datum:
        focus, called = self.focus, node.func
        if isinstance(called, ast.Attribute):
            name, subject = called.attr, getattr(called.value, "id", "")
            if name == "has" and subject == "it" and focus.thing:  # these three are the commonest by far
                return self._has(focus.thing.ware.marks, node.args)
            if name == "has" and subject == "gang" and subject not in focus.values:
                return any(map(focus.band.number, [*map(self.of_node, node.args)]))
            subjects = self._subjects(called.value)
        else:
            name, subjects = getattr(called, "id", ""), []
            if name == "has" and focus.member and not focus.on_the_thing:
                return self._has(focus.member.marks, node.args)
        if name in _OVER_MANY:  # its last argument is worked out for each of them
            *first, last = node.args
            work, arguments = self._over_many, (name, [*map(self.of_node, first)], last)
            return _highest(
                [self._within(focus, work, *arguments) for focus in self._or_here(node, subjects)]
            )
        given = [*map(self.of_node, node.args)]
        if isinstance(node.func, ast.Name):
            return self._called_with(name, given)
        return _highest([self._within(focus, self._called_with, name, given) for focus in subjects])

    def _has(self, marks: Collection[str], tags: list[ast.expr]) -> bool:
        for tag in tags:
            if (tag.value if isinstance(tag, ast.Constant) else self.of_node(tag)) in marks:
                return True
        return False

    def _or_here(self, node: ast.Call, subjects: list[Focus]) -> list[Focus]:
        return subjects if isinstance(node.func, ast.Attribute) else [self.focus]

    def _called_with(self, name: str, given: list[Datum]) -> Datum:
        focus, (first, *rest) = self.focus, given or [0]
        if formula := self.book.formulas.get(name):
            values = {**focus.values, **dict(zip(formula.parameters, given, strict=True))}
            inner = Focus(focus.band, focus.member, focus.thing, values, False, focus.following)
            return self._within(inner, self.value, formula.body)
        holder = focus.member or focus.band
        match name:
            case "has" if focus.on_the_thing and focus.thing:
                return not focus.thing.ware.marks.isdisjoint(given)
            case "has":
                return any(map(holder.number, given))
            case "number":
                return holder.number(first)
            case "owns":
                carried = sum(each.number(first) * each.fighter.models for each in focus.band.living)
                return carried + focus.band.number(first)
            case "ever":
                return self._ever(first)
            case "min" | "max":
                return (min if name == "min" else max)(map(whole, given))
            case "row":
                chart = self.book.charts.get(str(first))
                return WORDING + row_at(chart, whole(rest[0])).name if chart else 0
            case "table":
                return self._from_table(str(first), *rest)
        if not (focus.member and isinstance(first, str) and first in self.book.file.stats):
            return 0
        return self.stat(focus.member, first, rest) if name == "own" else self.maximum(focus.member, first)

    def _ever(self, tag: Datum) -> bool:
        """A gang that has gone may hold what this edition lacks."""
        gangs, wares = self.game.everything(Gang), self.book.wares
        self.game.reads.update(gang.scope for gang in gangs)
        self.game.effort += sum(len(gang.holdings) for gang in gangs) // 10
        return any(id in wares and tag in wares[id].marks for gang in gangs for id in gang.holdings)

    def _over_many(self, name: str, tags: list[Datum], node: ast.expr) -> int:
        band, member, thing, values, _, following = self.focus
        each: Iterable[tuple[Focus, int]]
        if tags:
            held = (member or band).tagged(tags[0])
            values = {key: value for key, value in values.items() if key != "it"}
            each = ((Focus(band, member, one, values, False, following), one.number) for one in held)
        else:
            each = (
                (Focus(band, one, thing, values, False, following), one.fighter.models) for one in band.living
            )
        outer, found, counted = self.focus, [], _OVER_MANY[name]
        try:
            for self.focus, number in each:
                found.append(counted(self.of_node(node), number))
        finally:
            self.focus = outer
        return (
            max(found, default=0) if name in ("most", "highest") else max(-LARGEST, min(sum(found), LARGEST))
        )

    def _from_table(self, id: str, row: Datum, column: Datum = 0) -> int:
        if (grid := self.book.file.tables.get(id)) is None:
            return 0
        self.game.effort += len(grid.rows) // 10
        figures = next((figures for key, figures in grid.rows.items() if covers(key, row)), 0)
        if isinstance(figures, int):
            return figures
        return next((n for key, n in zip(grid.columns, figures, strict=True) if covers(key, column)), 0)

    def passing(self, members: Iterable[Member], test: Expr) -> Iterator[Member]:
        return (each for each in members if self._within(self.focus.on(each), self.value, test))


def _highest(values: Sequence[Datum]) -> Datum:
    return values[0] if len(values) == 1 else max(map(whole, values), default=0)


def _figure(figures: Mapping[str, int], name: str) -> int:
    return figures.get(name) or figures.get(name.replace("_", "-"), 0)


def ref_of(held: Held) -> str:
    return f"{ITEM}{held.item.seat}-{held.item.key}" if held.item else held.ware.id


def _list_price(focus: Focus, held: Held) -> int:
    lists = (focus.band.book.file.lists.get(id) for id in (focus.member.lists if focus.member else ()))
    prices = (each.prices[held.ware.id] for each in lists if each and held.ware.id in each.prices)
    return min(prices, default=held.ware.price)


def _from_the_report(name: str) -> Callable[[Scope], Datum]:
    return lambda scope: scope.band.gang.last.get(name, 0)


_OVER_MANY: dict[str, Callable[[Datum, int], int]] = {
    "count": lambda value, number: number * bool(value),
    "sum": lambda value, number: number * whole(value),
    "total": lambda value, number: number * whole(value),
    "most": lambda value, number: whole(value),
    "highest": lambda value, number: whole(value),
}


def _drafting(scope: Scope) -> bool:
    """A veteran is past what a file asks of a fighter at founding."""
    return scope.band.gang.status == "draft" and not (
        scope.focus.member and scope.focus.member.fighter.service
    )


_OF_A_GANG: dict[str, Callable[[Scope], Datum]] = {
    "gang": lambda scope: f"{GANG}{scope.band.gang.seat}",
    "rival": lambda scope: scope.rival and f"{GANG}{scope.rival}",
    "leader": lambda scope: scope.band.leader.ref if scope.band.leader else 0,
    "faction": lambda scope: scope.band.gang.faction,
    "drafting": _drafting,
    "battles": lambda scope: scope.band.gang.battles,
    "wins": lambda scope: scope.band.gang.won,
    "draws": lambda scope: scope.band.gang.drawn,
    "losses": lambda scope: scope.band.gang.lost,
    **{name: _from_the_report(name) for name in ("won", "drew", "scenario", "recorded")},
}
_OF_A_FIGHTER: dict[str, Callable[[Band, Member], Datum]] = {
    "fighter": lambda band, member: member.ref,
    "models": lambda band, member: member.fighter.models,
    "cost": lambda band, member: member.fighter.cost,
    "profile": lambda band, member: member.fighter.profile,
    "is_leader": lambda band, member: member.ref == (band.leader and band.leader.ref),
    "fit": lambda band, member: member.fit,
    "captive": lambda band, member: member.fighter.status == "captive",
    "new": lambda band, member: member.fighter.joined == band.gang.battles,
    "fought": lambda band, member: member.fighter.last.get("fought", 0),
    "down": lambda band, member: member.fighter.last.get("down", 0),
    "kills": lambda band, member: member.fighter.last.get("kills", 0),
    "captor": lambda band, member: f"{GANG}{member.fighter.held_by}" if member.fighter.held_by else 0,
    "culprit": lambda band, member: member.fighter.last.get("culprit", 0),
}
_OF_A_THING: dict[str, Callable[[Focus, Held], Datum]] = {
    "it": lambda focus, held: ref_of(held),
    "price": lambda focus, held: held.price,
    "list_price": _list_price,
    "listed": lambda focus, held: bool(focus.member) and not held.ware.marks.isdisjoint(focus.member.lists),  # type: ignore[union-attr]
    "paid": lambda focus, held: held.item.paid if held.item else 0,
    "fixed": lambda focus, held: bool(held.item and held.item.fixed),
    "carried": lambda focus, held: bool(held.item and held.item.holder),
    "held": lambda focus, held: (focus.member or focus.band).number(held.ware.id),
    "stocked": lambda focus, held: focus.band.gang.stock.get(held.ware.id, 0),
    "type": lambda focus, held: held.ware.entry.type,
    "of": lambda focus, held: held.ware.of,
}
