"""When a gang may do what."""

from rules.core.errors import Refused
from rules.core.records import gang_scope
from rules.engine.game import Game
from rules.games.underhive.lookup import gang_of
from rules.kit import battles


def drafting(game: Game, seat: int) -> bool:
    return game.gang(seat).status == "draft"


def require_draft(game: Game, seat: int) -> None:
    if not drafting(game, seat):
        raise Refused("The gang is ready, so its starting roster is fixed.")


def require_calm(game: Game, seat: int) -> None:
    """Not between a report and the end of its post-game, when the gang has to stay as it fought."""
    gang = gang_of(game, seat)
    if gang.status == "retired":
        raise Refused("This gang has bid out." if gang.out else "This gang has disbanded.")
    if any(battle.status != "open" for battle in battles.current(game, seat)):
        raise Refused("The fight's report has to be settled first.")
    if game.busy(gang_scope(seat)):
        raise Refused("Finish the gang's post-game first.")


def require_in_play(game: Game, seat: int) -> None:
    require_calm(game, seat)
    if game.gang(seat).status != "active":
        raise Refused("That has to wait until the gang is in the campaign.")


def require_draft_or_in_play(game: Game, seat: int) -> None:
    if not drafting(game, seat):
        require_in_play(game, seat)


def require_between_fights(game: Game, seat: int) -> None:
    require_in_play(game, seat)
    if battles.unsettled(game, seat):
        raise Refused("The gang has a fight to play first.")
