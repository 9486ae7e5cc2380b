"""`Rostering` for the games whose lines are typed in, and for the leagues among them."""

import re
from collections.abc import Mapping
from typing import Any

from rules.core.currency import POINTS
from rules.core.errors import Refused
from rules.engine.game import AnyGame, Game
from rules.kit import roster as gangs
from rules.kit.features.rosters import Column, Layout, Listed, Quote, Roster, Rostering, RosterLine
from rules.kit.freeform.lines import MOST_COST, Entry, form_of
from rules.kit.league.game import league_of, points_limit
from rules.kit.rosters import cells
from rules.kit.rosters.giving import filled, give, needs_founding, rename, set_switch

SPECIAL_RULES = Column(
    "special-rules", "Special rules", ("Rules", "Traits", "Abilities", "Reglas especiales")
)


def stat_columns(stats: Mapping[str, str], aliases: Mapping[str, tuple[str, ...]]) -> tuple[Column, ...]:
    return tuple(Column(key, heading, aliases.get(key, ()), stat=True) for key, heading in stats.items())


class TypedRostering(Rostering):
    layout: Layout
    builder: tuple[str, ...] = ("rename-gang", "add-line", "edit-line", "copy-line", "remove-line")

    def require_open(self, game: Game, seat: int) -> None:
        form_of(game).require_open(game, seat)

    def begin(self, game: Game, seat: int, roster: Roster) -> None:
        if needs_founding(game, seat):
            give(game, seat, "found-gang", name=roster.name, faction=roster.faction)
            return
        rename(game, seat, roster.name)
        for entry in gangs.active(game, seat, Entry):
            give(game, seat, "remove-line", fighter=entry.key)
        if roster.faction != game.gang(seat).faction:
            give(game, seat, "change-faction", faction=roster.faction)

    def typed(self, line: RosterLine) -> dict[str, Any]:
        """The `line` of the command that adds it."""
        if not (line.name or line.profile):
            raise Refused("A line needs a name.", field="name")
        if not line.cost:
            raise Refused("A line needs a cost, even if it is 0.", field="cost")
        stats = (column.id for column in self.layout.columns if column.stat)
        return {
            "name": line.name or line.profile,
            "title": line.profile if line.name else "",
            "count": cells.count(line),
            "cost": cells.whole(line.cost, "Cost", "cost", 0, MOST_COST),
            "gear": cells.split(line.gear),
            "special_rules": cells.split(line.more.get(SPECIAL_RULES.id, ""), SPECIAL_RULES.id, ";,"),
            "stats": {stat: cells.text_in(line, stat) for stat in stats if stat in line.more},
        }

    def price(self, typed: dict[str, Any]) -> int:
        return int(typed["cost"])

    def quote(self, game: AnyGame, seat: int, line: RosterLine) -> Quote:
        typed = self.typed(line)
        cost = self.price(typed) * (1 if self.layout.units else typed["count"])
        warnings: tuple[str, ...] = ()
        if re.fullmatch(r"[1-9]\d{1,2}[.,]000", line.cost):  # it may be a round number, shown to three places
            warnings = (f"The cost {line.cost} is read as {typed['cost']}, not as {typed['cost'] // 1000}.",)
        return Quote(cost, typed["count"], listed=False, warnings=warnings)

    def hire(self, game: AnyGame, seat: int, line: RosterLine) -> list[int]:
        give(game, seat, "add-line", line=(typed := self.typed(line)))
        added = gangs.everyone(game, seat, Entry)[-1]
        if line.name and added.name != line.name and (self.layout.units or typed["count"] == 1):
            give(
                game, seat, "edit-line", fighter=added.key, line=typed
            )  # adding numbers a name that is taken
        return []

    def lines(self, game: Game, seat: int) -> list[RosterLine]:
        return [self.line(game, entry) for entry in gangs.living(game, seat, Entry)]

    def line(self, game: AnyGame, entry: Entry) -> RosterLine:
        stats: dict[str, Listed] = {key: str(value) for key, value in entry.stats.items()}
        return RosterLine(
            name=entry.name,
            profile=entry.title,
            count=str(entry.models),
            gear=cells.picks(entry.gear),
            cost=str(entry.cost),
            more=stats | filled({SPECIAL_RULES.id: cells.picks(entry.special_rules)}),
        )


class LeagueRostering(TypedRostering):
    currency = POINTS
    builder: tuple[str, ...] = (*TypedRostering.builder, "change-faction")

    def limit(self, game: Game, seat: int) -> int | None:
        return points_limit(game)

    def set_limit(self, game: Game, seat: int, limit: int) -> None:
        set_switch(game, "points-limit", limit)

    def unveil(self, game: Game, seat: int) -> None:
        game.change_gang(seat, status="active")
        league_of(game).locked(game, seat)
