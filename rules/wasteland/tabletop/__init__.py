"""The wasteland's nine scenarios at the table."""

from rules.common import battles
from rules.engine.game import Game
from rules.wasteland.records import Battle
from rules.wasteland.tabletop.tracking import WastelandTracker


def tracker(game: Game, battle: int) -> WastelandTracker:
    return WastelandTracker(game, battles.find(game, battle, Battle))
