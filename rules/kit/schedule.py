"""Whether a campaign is played in rounds or in open play."""

from functools import cache

from rules.core import data
from rules.core.data import Ruling
from rules.engine.game import Game

SWITCH = "schedule"
SCHEDULES = ROUNDS, OPEN = "rounds", "open"


def is_open(game: Game) -> bool:
    return SWITCH in game.ruleset.switches and game.setting(SWITCH) == OPEN


@cache
def rulings(*ids: str) -> tuple[Ruling, ...]:
    """Those of the kit's own that a game takes."""
    return tuple(each for each in data.load("kit/rulings", tuple[Ruling, ...]) if each.id in ids)
