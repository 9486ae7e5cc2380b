"""The uprising's three games at the table."""

from rules.common import battles
from rules.engine.game import Game
from rules.uprising.records import Battle
from rules.uprising.tabletop.tracking import UprisingTracker


def tracker(game: Game, battle: int) -> UprisingTracker:
    return UprisingTracker(game, battles.find(game, battle, Battle))
