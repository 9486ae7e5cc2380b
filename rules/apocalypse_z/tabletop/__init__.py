"""Apocalypse-Z's five scenarios at the table."""

from rules.apocalypse_z.records import Battle
from rules.apocalypse_z.tabletop.tracking import OutbreakTracker
from rules.common import battles
from rules.engine.game import Game


def tracker(game: Game, battle: int) -> OutbreakTracker:
    return OutbreakTracker(game, battles.find(game, battle, Battle))
