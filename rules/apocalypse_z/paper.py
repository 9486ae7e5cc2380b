"""A league that was begun on paper."""

from rules.apocalypse_z.lookup import scenario_for
from rules.apocalypse_z.scenarios import camp_of
from rules.common.paper import StartFromPaper
from rules.engine.game import Game
from rules.league import paper
from rules.league.paper import EnterBattle, EnterGang, TakeUpPlay
from rules.records import Side

__all__ = ["EnterBattle", "EnterGang", "StartFromPaper", "TakeUpPlay"]


class EnterResult(paper.EnterResult, frozen=True):
    """With no `second`, `first` had the bye."""

    def setting(self, game: Game) -> tuple[str, tuple[Side, ...]]:
        humans, zombies = sorted((self.first, self.second), key=lambda seat: camp_of(game, seat))
        return scenario_for(game, self.round).id, (
            Side(humans, "humans", True),
            Side(zombies, "zombies", True),
        )
