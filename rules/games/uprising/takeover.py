"""An arc that was begun on paper: each force's tallies. Rosters are typed in as ever."""

from typing import Any

from rules.core.currency import Currency
from rules.core.errors import Refused
from rules.core.values import replace
from rules.games.uprising import campaign
from rules.games.uprising.book import arc_of
from rules.games.uprising.forces import FORCE
from rules.games.uprising.game import Game
from rules.games.uprising.records import TALLIES
from rules.kit import takeover


class EnterGang(takeover.EnterGang, frozen=True):
    @classmethod
    def purses(cls, game: Game) -> tuple[Currency, ...]:
        return TALLIES

    def founding(self, game: Game) -> dict[str, Any]:
        return {"faction": FORCE}


class TakeUpPlay(takeover.TakeUpPlay, frozen=True):
    fewest = 1

    @classmethod
    def span(cls, game: Game) -> tuple[int, int]:
        return 1, len(arc_of(game).games)

    @classmethod
    def require_whole(cls, game: Game) -> None:
        super().require_whole(game)
        if not any(
            gang.status == "active" and game.seat(gang.seat).presence == "present" for gang in game.gangs()
        ):
            raise Refused("It takes one player who is here and ready.")

    def open_next(self, game: Game) -> None:
        game.put(replace(game.state, played=game.turn))
        campaign.advance(game)
