"""A gang fight at the table, or a game of the uprising played by gangs."""

from rules.common import battles
from rules.engine.game import Game
from rules.underhive.records import Battle
from rules.underhive.tabletop.tracking import FightTracker


def tracker(game: Game, battle: int) -> FightTracker:
    return FightTracker(game, battles.find(game, battle, Battle))
