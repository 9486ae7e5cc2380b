"""The campaign's book, a seat's army, and the scenario that it is written for."""

from typing import TYPE_CHECKING, cast

from rules.engine.game import Game
from rules.games.apocalypse_z.army import Army
from rules.games.apocalypse_z.book import Book
from rules.games.apocalypse_z.records import State, Unit
from rules.games.apocalypse_z.schema import Scenario
from rules.kit import roster
from rules.kit.league.lookup import gang_of, points_limit

if TYPE_CHECKING:
    from rules.games.apocalypse_z.ruleset import ApocalypseZ


def book_of(game: Game) -> Book:
    return cast("ApocalypseZ", game.ruleset).book


def scenario_for(game: Game, number: int) -> Scenario:
    if picked := cast(State, game.state).scenarios.get(str(number)):
        return book_of(game).scenarios[picked]
    full = [each for each in book_of(game).scenarios.values() if each.rotates and not each.fixed]
    return full[(number - 1) % len(full)]


def army_of(game: Game, seat: int) -> Army:
    gang = gang_of(game, seat)
    return Army(
        book_of(game),
        book_of(game).factions[gang.faction],
        roster.everyone(game, seat, Unit),
        points_limit(game),
        scenario_for(game, gang.round),
        bool(game.setting("unique-heroes-count")),
    )


def problems(game: Game, seat: int) -> list[str]:
    army = army_of(game, seat)
    return [] if army.scenario.fixed else army.problems()
