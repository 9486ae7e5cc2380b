"""When a gang may do what."""

from rules.core.errors import Refused
from rules.core.values import replace
from rules.games.underhive.game import Game
from rules.kit import battles, schedule
from rules.kit.founding import drafting


def require_calm(game: Game, seat: int) -> None:
    gang = game.gang(seat)
    if gang.status == "retired":
        raise Refused("This gang has bid out." if gang.out else "This gang has disbanded.")
    battles.require_calm(game, seat)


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


def reopen_round(game: Game, seat: int) -> None:
    """A gang that fights again has to end its round again."""
    if not schedule.is_open(game):
        place = game.seat(seat)
        game.put(replace(place, done_turn=min(place.done_turn, game.turn - 1)))
