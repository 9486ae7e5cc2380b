"""The campaign's rounds. In open play they only count club nights; otherwise each gang plays once in each."""

from collections.abc import Collection, Iterator

from rules.core import words
from rules.core.display import Phase, Task, strip
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.records import ENDED, MUSTER, Queue, gang_scope
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.game_files.band import band_of
from rules.game_files.battle import aftermath, setting_up
from rules.game_files.book import Game
from rules.game_files.records import PLAYING, Fighter, Seat
from rules.game_files.roster import building
from rules.kit import battles, departures, matches, open_play, schedule, seats, tonight, unplayed
from rules.kit.start import Start


def due(game: Game) -> bool:
    if game.state.phase != PLAYING:
        return False
    if schedule.is_open(game):
        # A write-up belongs to the round of its battle, as any other aftermath does.
        return open_play.due(game) and not any(
            gang.unwritten for gang in game.gangs() if gang.status == "active"
        )
    playing = [seat for seat in game.scan(Seat) if seats.at_the_table(game, seat)]
    all_done = bool(playing) and all(seat.done_turn == game.turn for seat in playing)
    return all_done and not (game.scan(Queue) or battles.current(game))


def advance(game: Game) -> None:
    if schedule.is_open(game):
        open_play.next_round(game)
    else:
        round_closed(game)
        open_round(game)


def open_round(game: Game) -> None:
    game.put(replace(game.state, turn=game.turn + 1, phase=PLAYING))
    game.say(f"{game.ruleset.words['turn'].capitalize()} {game.turn} opens.", event="turn-opened")
    unplayed.take_up_postponed(game)


def round_closed(game: Game) -> None:
    """A round in which a gang could field nobody counts as the battle that its wounded had to miss."""
    game.fetch(Fighter)
    for seat in seats.in_play(game):
        band = band_of(game, seat.key)
        if not (seat.battles or game.busy(seat.scope) or any(member.fit for member in band.living)):
            for member in band.active:
                game.put(aftermath.rested(member.fighter))


def sit_out(game: Game, seat: int, why: str = "sits this round out") -> None:
    if (place := game.seat(seat)).done_turn != game.turn:
        game.put(replace(place, done_turn=game.turn))
        game.say(f"{game.name(seat)} {why}.", seat)


def make_way(game: Game, here: Collection[int]) -> None:
    tonight.call_off_for_the_absent(game, here)
    for place in seats.in_play(game):
        if place.key not in here and place.presence == "present":
            sit_out(game, place.key, "is not here, and passes this round")


def withdraw(game: Game, seat: int) -> None:
    for fighter in game.everything(Fighter):
        if fighter.held_by and seat in (fighter.seat, fighter.held_by):
            departures.come_home(game, fighter)
            game.say(f"{fighter.name} is let go.", fighter.seat)


def unpaired(game: Game) -> list[int]:
    """Those who could have this round's battle now."""
    return [
        seat
        for seat, why in matches.hindrances(game).items()
        if not why and game.seat(seat).done_turn != game.turn
    ]


def task(game: Game, seat: int) -> Task | None:
    gang, word = game.peek_gang(seat), game.ruleset.words
    if gang is None or gang.status == "retired":
        return Task(f"Found your {word['gang']}", "Pick a name and a kind.", "gang", holds_turn=False)
    if gang.status == "draft":
        return Task(
            f"Build your {word['gang']}",
            "Hire and equip it, then say that it is ready.",
            "gang",
            holds_turn=False,
        )
    if gang.status == "active" and gang.unwritten:
        return Task(
            f"Write up the {word['battle']}",
            "Enter what your rules gave you for it.",
            holds_turn=False,
            owed=True,
        )
    if gang.status == "active" and schedule.is_open(game):
        return open_play.task(game)
    if gang.status != "active":
        return None
    if game.seat(seat).done_turn == game.turn:
        return Task(
            f"Get ready for the next {word['turn']}", "You can hire and trade until then.", holds_turn=False
        )
    return Task(f"Play this {word['turn']}'s {word['battle']}", "The organizer pairs everyone off.")


def organizers_tasks(game: Game) -> Iterator[str]:
    if game.state.phase == PLAYING and not schedule.is_open(game) and unpaired(game)[1:]:
        yield f"Draw the {game.ruleset.words['turn']}'s {game.ruleset.words['battle']}s"


def phases(game: Game, seat: int) -> tuple[Phase, ...]:
    gang, names = game.peek_gang(seat), ("Pairing", game.ruleset.words["battle"].capitalize(), "Aftermath")
    if game.state.phase == ENDED:
        return strip(names, len(names))
    if game.state.phase == MUSTER or (seat and (gang is None or gang.status != "active")):
        return strip((f"{game.ruleset.words['gang'].capitalize()}s", "Play"), 0)
    writing = bool(gang and gang.unwritten)
    if schedule.is_open(game):
        return open_play.phases(game, seat, "Aftermath", in_it=writing)
    if battles.current(game, seat):
        return strip(names, 1)
    if writing or any(not seat or queue.key == gang_scope(seat) for queue in game.scan(Queue)):
        return strip(names, 2)
    return strip(names, 3 if seat and game.seat(seat).done_turn == game.turn else 0)


class StartCampaign(Start, frozen=True):
    def apply(self, game: Game, seat: int) -> None:
        open_round(game)
        for ready in self.mustered(game):
            building.enter_play(game, ready)


def _require_rounds(game: Game) -> None:
    setting_up.require_started(game)
    if schedule.is_open(game):
        raise Refused("In open play nobody is paired, or waited for.")


class SitOut(Command, frozen=True):
    label = "Sit this round out"
    place = "now"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        _require_rounds(game)
        if game.gang(seat).status != "active" or game.seat(seat).done_turn == game.turn:
            raise Refused("There is nothing to sit out.", code="stale")
        if battles.current(game, seat):
            raise Refused(f"There is {words.a(game.ruleset.words['battle'])} to play first.")

    def apply(self, game: Game, seat: int) -> None:
        sit_out(game, seat)


class DrawBattles(Command, frozen=True):
    """Pairs those who have yet to play in this round, by fewest meetings and then closest rating."""

    label = "Draw the round's battles"
    place = "battles"
    who = "organizer"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        _require_rounds(game)
        if not unpaired(game)[1:]:
            raise Refused("Fewer than two are free and have yet to play.", code="stale")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(detail=f"Pairs off {words.listing(map(game.name, unpaired(game)))}.")

    def apply(self, game: Game, seat: int) -> None:
        everyone = [place.key for place in seats.in_play(game)]
        for table in tonight.plan(game, everyone).tables:
            matches.start(game, table.teams, declinable=False)
        for left in unpaired(game):
            sit_out(game, left, "has the bye")
