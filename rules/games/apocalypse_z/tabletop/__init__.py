"""Apocalypse-Z's five scenarios at the table."""

from rules.engine.game import Game
from rules.games.apocalypse_z.records import Battle
from rules.games.apocalypse_z.tabletop.tracking import OutbreakTracker
from rules.kit import battles


def tracker(game: Game, battle: int) -> OutbreakTracker:
    return OutbreakTracker(game, battles.find(game, battle, Battle))
