"""A league's battles outside the pairing: any in open play, and extra ones in a round."""

from collections.abc import Collection

from rules.core import words
from rules.core.errors import Refused
from rules.core.records import Battle as CommonBattle
from rules.core.records import Teams
from rules.core.values import replace
from rules.kit import schedule, tonight
from rules.kit.league import lists, rounds
from rules.kit.league.game import Game, coming_round, league_of
from rules.kit.league.records import BATTLES, LISTS, PAIRING, Battle, Seat
from rules.kit.matches import Matches
from rules.kit.pairing import BYE


def _require_time(game: Game) -> None:
    if game.state.phase not in (LISTS, PAIRING, BATTLES):
        raise Refused("Battles start once an organizer has started the league.")
    if game.state.phase != BATTLES and not schedule.is_open(game):
        raise Refused("A battle can be added once the round has been paired.")


def _require_fit(game: Game, seat: int) -> None:
    if game.gang(seat).status == "draft":
        raise Refused(f"{game.name(seat)} has not handed in a list.")


def _arrange(game: Game, teams: Teams) -> CommonBattle:
    for seat in (seat for team in teams for seat in team if game.gang(seat).status == "ready"):
        if league_of(game).problems(game, seat):
            raise Refused(
                f"{game.name(seat)} has to change its list first. {league_of(game).terms(game, game.turn)}"
            )
        game.change_gang(seat, status="active", round=game.turn)
    return league_of(game).set_battle(game, teams)


def _begin(game: Game, battle: Battle) -> None:
    """Not before, or a player could read a rival's list by starting a battle and withdrawing it."""
    for seat in battle.seats:
        league_of(game).locked(game, seat)


def _make_way(game: Game, here: Collection[int]) -> None:
    if game.state.phase == LISTS:
        lists.return_illegal(game)
        writing = [gang.name for gang in game.gangs() if gang.seat in here and gang.status != "ready"]
        if len(here) - len(writing) < 2:
            raise Refused(f"It takes two lists that are handed in. Still to come: {words.listing(writing)}.")
        rounds.lock(game, here)
    if game.state.phase == PAIRING:
        game.put(replace(game.state, phase=BATTLES, unpaired=()))
    tonight.call_off_for_the_absent(game, here)
    for seat in game.scan(Seat):
        if game.turn in seat.byes and seat.key not in here:
            strike_bye(game, seat.key)


def strike_bye(game: Game, seat: int) -> None:
    if game.turn in (place := game.seat(seat)).byes:
        game.put(replace(place, byes=tuple(number for number in place.byes if number != game.turn)))
        game.say(f"The bye of {game.name(seat)} in round {game.turn} is struck.", seat)


def _has_played(game: Game, seat: int) -> bool:
    fought = (
        each for each in game.everything(Battle) if each.turn == game.turn and each.status != "called-off"
    )
    return any(seat in battle.seats for battle in fought)


def _left_over(game: Game, seat: int) -> None:
    if game.gang(seat).status == "active" and not (
        _has_played(game, seat) or game.turn in game.seat(seat).byes
    ):
        rounds.pair(game, seat, BYE)


def after_battle(game: Game, battle: Battle, exposed: Collection[int] = ()) -> None:
    """In open play each side gets a copy of its list, handed in already so that it can play again at once.

    Under either schedule, those whose secrets are `exposed` get a copy that they have to hand in themselves.
    """
    for seat in battle.seats if battle.over else ():
        if schedule.is_open(game):
            lists.renew(game, seat)
            if not (seat in exposed or league_of(game).problems(game, seat)):
                game.change_gang(seat, status="ready")
            continue
        if battle.status == "settled" and battle.additional and battle.list_of(seat) == game.seat(seat).gang:
            strike_bye(game, seat)  # it was for having nobody to play
        if seat in exposed and game.gang(seat).status == "active":
            lists.renew(game, seat)
            game.change_gang(seat, round=coming_round(game))


def _round_closed(game: Game) -> None:
    game.say(league_of(game).terms(game, game.turn))
    lists.return_illegal(game)


MATCHES = Matches(
    require_time=_require_time,
    require_fit=_require_fit,
    arrange=_arrange,
    begin=_begin,
    pairing=lambda game: game.state.phase in (PAIRING, BATTLES),
    make_way=_make_way,
    left_over=_left_over,
    camp=lambda game, seat: league_of(game).camp(game, seat),
    round_closed=_round_closed,
)
