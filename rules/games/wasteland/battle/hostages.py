"""Hostages: taken in a battle that the players agree on, and held for one turn."""

from collections.abc import Iterator

from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas
from rules.games.wasteland.records import Battle, Gang, Hostage, Order
from rules.kit import battles, money

TAKING, FREEING = "hostage-taking", "free-the-hostage"


def orders(game: Game, seat: int, turn: int) -> Iterator[Order]:
    for gang in game.gangs():
        holds_one = isinstance(gang, Gang) and gang.hostage and gang.hostage.turn + 1 == turn
        if holds_one and gang.seat != seat and (home := areas.stronghold(game, gang.seat)):
            yield Order("free-hostage", home.key)


def settle(game: Game, battle: Battle) -> None:
    if battle.scenario == FREEING:
        game.change_gang(battle.defender, hostage=None)
    for winner in battle.winners:
        if winner == battle.attacker:
            money.earn(
                game, winner, battle.reward, f"{game.name(winner)} is rewarded for saving the hostage."
            )
        elif battle.scenario == FREEING:
            _ransom(game, winner, battle.reward)
        else:
            held = game.gang(winner).hostage
            game.change_gang(winner, hostage=Hostage(game.turn, battle.reward + (held.reward if held else 0)))
            game.say(f"{game.name(winner)} holds the hostage. Any gang may try a rescue next turn.", winner)


def close_turn(game: Game, seat: int) -> None:
    hostage = game.gang(seat).hostage
    challenged = hostage and any(battle.scenario == FREEING for battle in battles.unsettled(game, seat))
    if hostage and hostage.turn < game.turn and not challenged:
        game.change_gang(seat, hostage=None)
        _ransom(game, seat, hostage.reward)


def _ransom(game: Game, seat: int, amount: int) -> None:
    money.earn(game, seat, amount, f"{game.name(seat)} is paid the hostage's ransom.")
