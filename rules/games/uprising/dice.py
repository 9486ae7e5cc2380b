"""The white and red dice that the underhive games share. Their faces are a campaign's setting."""

from rules.core import words
from rules.core.dice import Dice, Die
from rules.engine.game import Game


def white(game: Game, count: int = 1) -> Dice:
    return _dice(game, "white", count)


def red(game: Game, count: int = 1) -> Dice:
    return _dice(game, "red", count)


def _dice(game: Game, colour: str, count: int) -> Dice:
    faces = tuple(int(face) for face in str(game.setting(f"{colour}-die")).split(","))
    return Dice(words.count(count, f"{colour} die", f"{colour} dice"), (Die(f"{colour} die", faces),) * count)
