"""A gang fight at the table, or a game of the uprising played by gangs."""

from rules.engine.game import Game
from rules.games.underhive.records import Battle
from rules.games.underhive.tabletop.tracking import FightTracker
from rules.kit import battles


def tracker(game: Game, battle: int) -> FightTracker:
    return FightTracker(game, battles.find(game, battle, Battle))
