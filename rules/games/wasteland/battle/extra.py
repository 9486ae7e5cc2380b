"""A skirmish that two players agree on, outside the turn's orders."""

from collections.abc import Collection

from rules.core.errors import Refused
from rules.core.records import Teams
from rules.games.wasteland.battle.scenarios import roll_for_old_wounds, set_battle
from rules.games.wasteland.game import Game
from rules.games.wasteland.records import BATTLES, Battle
from rules.games.wasteland.roster.presence import available
from rules.kit import tonight, unplayed
from rules.kit.matches import Matches


def _require_time(game: Game) -> None:
    if game.state.phase != BATTLES:
        raise Refused("An extra battle is fought after the turn's moves.")


def _require_fit(game: Game, seat: int) -> None:
    if game.gang(seat).status != "active":
        raise Refused(f"{game.name(seat)} is not on the map yet.")
    if game.seat(seat).extra_turn == game.turn:
        raise Refused(f"{game.name(seat)} has had its extra battle this turn. An organizer can add another.")


def _arrange(game: Game, teams: Teams) -> Battle:
    [attacker], [defender] = teams
    for seat in (attacker, defender):
        if not available(game, seat):
            raise Refused(f"{game.name(seat)} has nobody to field.")
    return set_battle(game, attacker, defender, "skirmish", begun=False)


def _make_way(game: Game, here: Collection[int]) -> None:
    """The map has set those battles, so they wait for another night."""
    for battle in tonight.lacking_a_side(game, here):
        unplayed.postpone(game, battle)


MATCHES = Matches(
    require_time=_require_time,
    players_start=lambda game: bool(game.setting("extra-battles")),
    require_fit=_require_fit,
    arrange=_arrange,
    begin=roll_for_old_wounds,
    largest_team=1,
    make_way=_make_way,
)
