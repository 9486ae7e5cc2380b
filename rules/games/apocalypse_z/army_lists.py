"""A seat's list as an army, its faction, and the scenario that it is written for."""

from rules.core.errors import Refused
from rules.core.offers import Field, Option
from rules.games.apocalypse_z.army import Army
from rules.games.apocalypse_z.game import Game
from rules.games.apocalypse_z.records import Unit
from rules.games.apocalypse_z.schema import Scenario
from rules.kit import roster
from rules.kit.league.game import points_limit


def scenario_for(game: Game, number: int) -> Scenario:
    if picked := game.state.scenarios.get(str(number)):
        return game.book.scenarios[picked]
    full = [each for each in game.book.scenarios.values() if each.rotates and not each.fixed]
    return full[(number - 1) % len(full)]


def army_of(game: Game, seat: int) -> Army:
    gang = game.gang(seat)
    return Army(
        game.book,
        game.book.factions[gang.faction],
        roster.everyone(game, seat, Unit),
        points_limit(game),
        scenario_for(game, gang.round if gang.status == "active" else max(gang.round, game.turn)),
        bool(game.setting("unique-heroes-count")),
    )


def problems(game: Game, seat: int) -> list[str]:
    army = army_of(game, seat)
    return [] if army.scenario.fixed else army.problems()


def faction_field(game: Game) -> Field:
    options = tuple(Option(each.id, each.name, each.text) for each in game.book.factions.values())
    return Field("faction", "Faction", "choice", options)


def faction(game: Game, given: str) -> str:
    if given not in game.book.factions:
        raise Refused("Pick one of the factions that are listed.", field="faction")
    return given
