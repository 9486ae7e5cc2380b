"""A league that was begun on paper."""

from rules.core.records import Side
from rules.games.apocalypse_z.army_lists import scenario_for
from rules.games.apocalypse_z.game import Game
from rules.games.apocalypse_z.scenarios import camp_of
from rules.kit.league import takeover


class EnterResult(takeover.EnterResult, frozen=True):
    """With no `second`, `first` had the bye."""

    def setting(self, game: Game) -> tuple[str, tuple[Side, ...]]:
        humans, zombies = sorted((self.first, self.second), key=lambda seat: camp_of(game, seat))
        return scenario_for(game, self.round).id, (
            Side(humans, "humans", True),
            Side(zombies, "zombies", True),
        )
