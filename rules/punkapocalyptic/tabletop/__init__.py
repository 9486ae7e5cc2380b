"""Punkapocalyptic's scenarios at the table."""

from rules.common import battles
from rules.engine.game import Game
from rules.punkapocalyptic.records import Battle
from rules.punkapocalyptic.tabletop.tracking import PunkTracker


def tracker(game: Game, battle: int) -> PunkTracker:
    return PunkTracker(game, battles.find(game, battle, Battle))
