"""The round: the organizer sets up fights, the gangs play them and their post-games, and then trade."""

from collections.abc import Collection, Iterator

from rules.core import words
from rules.core.display import Phase, Task, strip
from rules.core.errors import Refused
from rules.core.records import ENDED, MUSTER, Queue, gang_scope
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.games.underhive.game import Game
from rules.games.underhive.post_game import captives
from rules.games.underhive.post_game.promotion import ReplaceLeader
from rules.games.underhive.records import FIGHTS, Fighter, Item, Seat
from rules.games.underhive.roster import ranks, skills
from rules.games.underhive.roster.holdings import leader, playing
from rules.games.underhive.turn import bidding, sequel, territories, timing
from rules.kit import battles, ending, open_play, roster, schedule, seats, tonight, unplayed
from rules.kit.start import Start


def _everyone_is_out(game: Game) -> bool:
    found = game.gangs()
    return any(gang.out for gang in found) and all(gang.status == "retired" for gang in found)


def due(game: Game) -> bool:
    if game.state.phase != FIGHTS:
        return False
    if schedule.is_open(game):
        return open_play.due(game) or _everyone_is_out(game)
    turn, places = game.turn, game.scan(Seat)
    if any(seat.done_turn != turn and seats.at_the_table(game, seat) for seat in places):
        return False
    if not any(seats.at_the_table(game, seat) for seat in places):
        return _everyone_is_out(game)
    return game.state.fights_set >= turn and not (game.scan(Queue) or battles.current(game))


def advance(game: Game) -> None:
    if _everyone_is_out(game):
        ending.end_campaign(game)
        return
    if schedule.is_open(game):
        open_play.next_round(game)
        return
    game.fetch(Fighter)
    game.fetch(Item)
    for gang in playing(game):
        if gang.collected_round < game.turn and not game.setting("collect-per-fight"):
            territories.collect(game, gang.seat)
        if gang.fought_round < game.turn:
            _rest_if_none_is_fit(game, gang.seat)
    _open(game)


def _rest_if_none_is_fit(game: Game, seat: int) -> None:
    """The round that it could field nobody in was the fight that its wounded had to miss."""
    if all(fighter.hired for fighter in ranks.fit(game, seat)):
        for fighter in roster.living(game, seat, Fighter):
            roster.unmodify(game, fighter, lambda modifier: modifier.one_battle)


def _open(game: Game) -> None:
    game.put(replace(game.state, turn=game.turn + 1, phase=FIGHTS))
    game.say(f"Round {game.turn} opens.", event="turn-opened")
    if unplayed.take_up_postponed(game):
        game.put(replace(game.state, fights_set=game.turn))
    for gang in playing(game):
        _ask_for_a_leader(game, gang.seat)


def _ask_for_a_leader(game: Game, seat: int) -> None:
    if not leader(game, seat):
        game.enqueue(gang_scope(seat), ReplaceLeader(seat))


def make_way(game: Game, here: Collection[int]) -> None:
    """The absent still collect from their territories, and can trade from home."""
    tonight.call_off_for_the_absent(game, here)
    for place in seats.in_play(game):
        if place.key not in here and place.presence == "present" and place.done_turn != game.turn:
            game.put(replace(place, done_turn=game.turn))
            game.say(f"{game.name(place.key)} is not here, and passes this round.", place.key)


def round_closed(game: Game) -> None:
    """In open play, for the gangs that are between fights."""
    game.fetch(Fighter)
    for gang in playing(game):
        if not (game.seat(gang.seat).battles or game.busy(gang.scope)):
            _rest_if_none_is_fit(game, gang.seat)
            _ask_for_a_leader(game, gang.seat)


def withdraw(game: Game, seat: int) -> None:
    for block in territories.held(game, seat):
        game.delete(block)
    for fighter in game.everything(Fighter):
        if seat in (fighter.seat, fighter.held_by) and fighter.held_by:
            captives.release(game, fighter, "is let go")


def task(game: Game, seat: int) -> Task | None:
    gang = game.peek_gang(seat)
    if gang and (scores := game.gang(seat).scores):
        title = f"You are out, with {words.count(bidding.total(scores), 'Out Point')}"
        return Task(title, "They start your gang in the next campaign.", "gang", holds_turn=False)
    if gang is None or gang.status == "retired":
        if ahead := sequel.ahead_of(game, seat):
            detail = f"{words.count(ahead, 'player')} with fewer Out Points to go first."
            return Task("Wait for your turn to choose", detail, holds_turn=False)
        holds = bool(game.seat(seat).pick)
        return Task("Found your gang", "Pick a name, a gang type and a territory.", "gang", holds_turn=holds)
    if gang.status == "draft":
        return Task(
            "Build your gang", "Recruit and arm it, then say that it is ready.", "gang", holds_turn=False
        )
    if gang.status == "active" and schedule.is_open(game):
        return open_play.task(game, "Between fights you can trade, on your gang's page.")
    if gang.status != "active" or game.seat(seat).done_turn == game.turn:
        return None
    if game.state.fights_set < game.turn:
        return Task(
            "Get ready to fight", "The organizer is setting up this round's fights.", holds_turn=False
        )
    if game.gang(seat).fought_round < game.turn:
        return Task("Trade, then end your round", "You have no fight this round. Territories still pay.")
    return Task("Trade, then end your round", "To sell a weapon, open the member who carries it.")


def organizers_tasks(game: Game) -> Iterator[str]:
    if (
        game.state.phase == FIGHTS
        and game.state.fights_set < game.turn
        and playing(game)
        and not schedule.is_open(game)
    ):
        yield "Set up the round's fights"


def hurry(game: Game, seat: int) -> None:
    if game.seat(seat).pick:
        sequel.forfeit_pick(game, seat)
    else:
        EndRound().apply(game, seat)


def phases(game: Game, seat: int) -> tuple[Phase, ...]:
    gang, names = game.peek_gang(seat), ("Set-up", "Fight", "Post-game", "Trade")
    if game.state.phase == ENDED or (gang and game.gang(seat).out):
        return strip(names, len(names))
    if game.state.phase == MUSTER or (seat and (gang is None or gang.status != "active")):
        return strip(("Gangs", "Play"), 0)
    if schedule.is_open(game):
        return open_play.phases(game, seat, "Post-game")
    if battles.current(game, seat):
        return strip(names, 1)
    if game.state.fights_set < game.turn:
        return strip(names, 0)
    if any(not seat or queue.key == gang_scope(seat) for queue in game.scan(Queue)):
        return strip(names, 2)
    return strip(names, 4 if seat and game.seat(seat).done_turn == game.turn else 3)


class StartCampaign(Start, frozen=True):
    def apply(self, game: Game, seat: int) -> None:
        for ready in self.mustered(game):
            game.change_gang(ready, status="active")
            skills.draw_starting_skill(game, ready)
        _open(game)


class EndRound(Command, frozen=True):
    label = "End my round"
    place = "done"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_in_play(game, seat)
        if schedule.is_open(game):
            raise Refused("In open play nobody waits for you to end a round.")
        if game.state.fights_set < game.turn:
            raise Refused("The organizer has not set up this round's fights yet.")
        if battles.current(game, seat):
            raise Refused("The gang has a fight to play first.")
        if game.seat(seat).done_turn == game.turn:
            raise Refused("You have ended your round already.", code="stale")

    def apply(self, game: Game, seat: int) -> None:
        game.put(replace(game.seat(seat), done_turn=game.turn))
        game.say(f"{game.name(seat)} ends its round.", seat)
