"""Punkapocalyptic's scenarios at the table."""

from rules.engine.game import Game
from rules.games.punkapocalyptic.records import Battle
from rules.games.punkapocalyptic.tabletop.tracking import PunkTracker
from rules.kit import battles


def tracker(game: Game, battle: int) -> PunkTracker:
    return PunkTracker(game, battles.find(game, battle, Battle))
