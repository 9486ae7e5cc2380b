"""The uprising's three games at the table."""

from rules.engine.game import Game
from rules.games.uprising.records import Battle
from rules.games.uprising.tabletop.tracking import UprisingTracker
from rules.kit import battles


def tracker(game: Game, battle: int) -> UprisingTracker:
    return UprisingTracker(game, battles.find(game, battle, Battle))
