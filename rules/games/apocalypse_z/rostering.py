"""Armies as roster lines, and back. A line is a unit from the book, or one typed in from another army."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, cast, get_args

from rules.core.errors import Refused
from rules.core.values import replace
from rules.games.apocalypse_z.army import build_of
from rules.games.apocalypse_z.builds import Build
from rules.games.apocalypse_z.game import Game
from rules.games.apocalypse_z.records import Unit
from rules.games.apocalypse_z.schema import Kind, Profile, Purchase
from rules.games.apocalypse_z.stats import HEADINGS
from rules.games.apocalypse_z.units import TypedUnit
from rules.kit import roster as gangs
from rules.kit.features.rosters import Column, Faction, Layout, Quote, RosterLine
from rules.kit.freeform.lines import TYPED, Entry
from rules.kit.rosters import cells
from rules.kit.rosters.giving import give
from rules.kit.rosters.typed import SPECIAL_RULES, LeagueRostering, stat_columns

KIND = Column("kind", "Kind")
_ALIASES = {"move": ("M",), "close-combat": ("Close Combat",), "armor": ("Armour",)}


def _profile(game: Game, seat: int, line: RosterLine) -> Profile | None:
    """None for a unit of another army: one with a Kind, or with a Cost and no Profile."""
    faction = game.book.factions[game.gang(seat).faction]
    if not faction.units or KIND.id in line.more:
        return None
    known = cells.by_name(faction.units, lambda unit: (unit.id, unit.name))
    if not line.profile and line.cost and faction.allies:
        return cells.match(line.name, known)
    try:
        return cells.find(line.profile or line.name, known, f"a unit of {faction.name}", "profile")
    except Refused as refused:
        other = " For a unit of another army, fill in its Kind." if faction.allies else ""
        raise Refused(refused.message + other, field=refused.field) from None


def _options(game: Game, profile: Profile) -> dict[str, Purchase]:
    """A weapon can go by its name in the armoury too."""
    offered, weapons = game.book.purchases[profile.id].values(), game.book.weapons
    armoury = {weapons[key].name: each for each in offered if (key := getattr(each.thing, "weapon", ""))}
    return armoury | cells.by_name(offered, lambda each: (each.id, each.name))


def _build(game: Game, profile: Profile, line: RosterLine) -> Build:
    options: Counter[str] = Counter()
    for purchase, count in cells.listed(line.gear, _options(game, profile), f"an option for {profile.name}"):
        options[purchase.id] += count
    return Build(game.book, profile, cells.count(line, profile.size[0]), options)


class Armies(LeagueRostering):
    layout = Layout((*stat_columns(HEADINGS, _ALIASES), SPECIAL_RULES, KIND), free_form=True, units=True)
    builder = (*LeagueRostering.builder, "add-unit", "change-unit")

    def factions(self, game: Game) -> Sequence[Faction]:
        return [
            Faction(each.id, each.name, {unit.name: unit.cost for unit in each.units})
            for each in game.book.factions.values()
        ]

    def typed(self, line: RosterLine) -> dict[str, Any]:
        kinds: dict[str, Kind] = {kind: kind for kind in get_args(Kind)}
        kind = cells.find(
            cells.text_in(line, KIND.id) or "infantry", kinds, "infantry, vehicle or aircraft", KIND.id
        )
        return super().typed(line) | {"arm": kind}

    def quote(self, game: Game, seat: int, line: RosterLine) -> Quote:
        if profile := _profile(game, seat, line):
            build = _build(game, profile, line)
            unused = ("Its stats and special rules are the book's, not the sheet's.",) if line.more else ()
            return Quote(build.cost, build.models, warnings=unused)
        quote, typed = super().quote(game, seat, line), self.typed(line)
        unit = TypedUnit(name=TYPED, cost=typed["cost"], arm=typed["arm"])
        blank = Unit(seat=seat, key=0, gang=0, name="", profile=TYPED, title="", cost=0)
        names = (each.name for each in game.book.factions[game.gang(seat).faction].units)
        if KIND.id not in line.more and (near := cells.nearest(line.name, names, 0.8)):
            alike = f"{cells.quoted(line.name)} is read as a unit of another army. The book has “{near}”."
            quote = quote._replace(warnings=(*quote.warnings, alike))
        return quote._replace(cost=unit.onto(game, blank).cost)

    def hire(self, game: Game, seat: int, line: RosterLine) -> list[int]:
        if (profile := _profile(game, seat, line)) is None:
            return super().hire(game, seat, line)
        build, name = _build(game, profile, line), line.name if line.profile else ""
        outfit = {"name": name, "models": build.models, "options": dict(build.options)}
        give(game, seat, "add-unit", profile=profile.id, **outfit)
        if name and (added := gangs.everyone(game, seat, Unit)[-1]).name != name:
            give(
                game, seat, "change-unit", fighter=added.key, **outfit
            )  # adding numbers a name that is taken
        return []

    def line(self, game: Game, entry: Entry) -> RosterLine:
        unit, line = cast(Unit, entry), super().line(game, entry)
        if (build := build_of(game.book, unit)) is None:
            return replace(line, cost=str(unit.printed_cost), more=line.more | {KIND.id: unit.arm})
        return replace(line, gear=cells.picks({each.name: count for each, count in build.bought()}))
