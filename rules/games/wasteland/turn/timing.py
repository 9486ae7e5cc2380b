"""When in the turn a gang may do what."""

from rules.core.errors import Refused
from rules.core.records import gang_scope
from rules.engine.game import Game
from rules.games.wasteland.lookup import seat_of
from rules.games.wasteland.records import BATTLES
from rules.kit import battles


def drafting(game: Game, seat: int) -> bool:
    return game.gang(seat).status == "draft"


def require_draft(game: Game, seat: int) -> None:
    if not drafting(game, seat):
        raise Refused("The gang has mustered, so its starting roster is fixed.")


def require_in_play(game: Game, seat: int) -> None:
    match game.gang(seat).status:
        case "retired":
            raise Refused("This gang has retired.")
        case "draft" | "ready":
            raise Refused("The gang needs a Stronghold on the map first.")


def require_calm(game: Game, seat: int) -> None:
    """Not between a report and the end of its aftermath, when the roster has to stay as it fought."""
    if game.gang(seat).status == "retired":
        raise Refused("This gang has retired.")
    if any(battle.status != "open" for battle in battles.current(game, seat)):
        raise Refused("The battle report has to be settled first.")
    if game.busy(gang_scope(seat)):
        raise Refused("Finish the gang's open rolls and choices first.")


def require_build_step(game: Game, seat: int) -> None:
    require_in_play(game, seat)
    require_calm(game, seat)
    if battles.current(game, seat):
        raise Refused("The gang builds and recruits after its battle.")
    if game.state.phase != BATTLES or seat_of(game, seat).paid_turn < game.turn:
        raise Refused("A gang builds and recruits after the turn's moves, once it has had its income.")


def require_draft_or_build_step(game: Game, seat: int) -> None:
    if not drafting(game, seat):
        require_build_step(game, seat)
