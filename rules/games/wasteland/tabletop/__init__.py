"""The wasteland's nine scenarios at the table."""

from rules.engine.game import Game
from rules.games.wasteland.records import Battle
from rules.games.wasteland.tabletop.tracking import WastelandTracker
from rules.kit import battles


def tracker(game: Game, battle: int) -> WastelandTracker:
    return WastelandTracker(game, battles.find(game, battle, Battle))
