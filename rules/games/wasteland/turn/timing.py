"""When in the turn a gang may do what."""

from rules.core.errors import Refused
from rules.games.wasteland.game import Game
from rules.games.wasteland.records import BATTLES
from rules.kit import battles
from rules.kit.founding import drafting


def require_in_play(game: Game, seat: int) -> None:
    match game.gang(seat).status:
        case "retired":
            raise Refused("This gang has retired.")
        case "draft" | "ready":
            raise Refused("The gang needs a Stronghold on the map first.")


def require_calm(game: Game, seat: int) -> None:
    if game.gang(seat).status == "retired":
        raise Refused("This gang has retired.")
    battles.require_calm(game, seat)


def require_build_step(game: Game, seat: int) -> None:
    require_in_play(game, seat)
    require_calm(game, seat)
    if battles.current(game, seat):
        raise Refused("The gang builds and recruits after its battle.")
    if game.state.phase != BATTLES or game.seat(seat).paid_turn < game.turn:
        raise Refused("A gang builds and recruits after the turn's moves, once it has had its income.")


def require_draft_or_build_step(game: Game, seat: int) -> None:
    if not drafting(game, seat):
        require_build_step(game, seat)
