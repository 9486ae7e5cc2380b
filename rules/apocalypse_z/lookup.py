"""A seat's army, and the scenario that it is written for."""

from typing import cast

from rules.apocalypse_z.army import Army
from rules.apocalypse_z.book import book
from rules.apocalypse_z.records import State, Unit
from rules.apocalypse_z.shapes import Scenario
from rules.common import roster
from rules.engine.game import Game
from rules.league.lookup import gang_of, points_limit


def scenario_for(game: Game, number: int) -> Scenario:
    if picked := cast(State, game.state).scenarios.get(str(number)):
        return book().scenarios[picked]
    full = [scenario for scenario in book().scenarios.values() if not scenario.fixed]
    return full[(number - 1) % len(full)]


def army_of(game: Game, seat: int) -> Army:
    gang = gang_of(game, seat)
    return Army(
        book().factions[gang.faction],
        roster.everyone(game, seat, Unit),
        points_limit(game),
        scenario_for(game, gang.round),
        bool(game.setting("unique-heroes-count")),
    )


def problems(game: Game, seat: int) -> list[str]:
    army = army_of(game, seat)
    return [] if army.scenario.fixed else army.problems()
