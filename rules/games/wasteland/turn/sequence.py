"""The turn sequence: initiative, moves, battles and their aftermath, then the next turn."""

from rules.core.dice import D6
from rules.core.display import Phase, Task, strip
from rules.core.errors import Refused
from rules.core.prompts import Reply
from rules.core.records import ENDED, MUSTER, Fighter, Item, Queue, gang_scope
from rules.core.values import replace
from rules.engine.inputs import Command, Step, Steps
from rules.games.wasteland.battle import hostages
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas, leads, orders
from rules.games.wasteland.map.bases import ChooseBase
from rules.games.wasteland.map.moves import CarryOut
from rules.games.wasteland.post_game import wounds
from rules.games.wasteland.records import BASES, BATTLES, MOVING, ORDERS, TURN_QUEUE, Seat, Visit
from rules.games.wasteland.roster import retirement
from rules.games.wasteland.turn import timing
from rules.games.wasteland.turn.income import CollectIncome
from rules.kit import battles, ending, seats, unplayed
from rules.kit.start import Start


def roll_initiative(game: Game, contenders: list[int]) -> list[int]:
    """Highest first. Those who tie roll again among themselves."""
    if len(contenders) < 2:
        return contenders
    rolls = {seat: game.roll(D6) for seat in contenders}
    game.say(f"Initiative: {', '.join(f'{game.name(seat)} {roll}' for seat, roll in rolls.items())}.")
    return [
        seat
        for face in sorted(set(rolls.values()), reverse=True)
        for seat in roll_initiative(game, [seat for seat in contenders if rolls[seat] == face])
    ]


def _playing(game: Game) -> list[Seat]:
    return [seat for seat in seats.in_play(game) if isinstance(seat, Seat)]


def _owes_order(game: Game, seat: Seat) -> bool:
    return not seat.ordered and seat.engaged_turn != game.turn


def due(game: Game) -> bool:
    phase, turn, places = game.state.phase, game.turn, game.scan(Seat)
    if phase not in (ORDERS, BATTLES):
        return False
    for seat in places:
        behind = _owes_order(game, seat) if phase == ORDERS else seat.done_turn < turn
        if behind and seats.at_the_table(game, seat):
            return False
    if not any(seats.at_the_table(game, seat) for seat in places):
        return False
    if phase == ORDERS:
        return True
    if battles.current(game):
        return False
    newcomers = {seat.scope for seat in places if not seats.plays(game, seat)}
    return all(queue.key in newcomers for queue in game.scan(Queue))


def advance(game: Game) -> None:
    game.fetch(Fighter)
    game.fetch(Item)
    if game.state.phase == ORDERS:
        latecomers = [seat.key for seat in _playing(game) if seat.key not in game.state.initiative]
        game.put(replace(game.state, phase=MOVING))
        game.enqueue(TURN_QUEUE, *map(CarryOut, [*game.state.initiative, *latecomers]), BeginBattles())
    else:
        _close(game)


def _close(game: Game) -> None:
    for visit in game.everything(Visit):
        game.delete(visit)
    for seat in _playing(game):
        game.put(replace(game.seat(seat.key), entered="", subway_roll=0, lurking=False))
        game.change_gang(seat.key, merchant="", bodies=(), scavengers=())
        leads.close_turn(game, seat.key)
        hostages.close_turn(game, seat.key)
        wounds.run_clocks(game, seat.key)
        retirement.retire_if_legendary(game, seat.key)
    if 0 < game.number("turn-limit") <= game.turn:
        ending.end_campaign(game)
    else:
        _open(game, initiative=None)


def _open(game: Game, initiative: tuple[int, ...] | None) -> None:
    game.put(replace(game.state, turn=game.turn + 1, phase=ORDERS))
    game.say(f"Turn {game.turn} opens.", event="turn-opened")
    if initiative is None:
        initiative = tuple(roll_initiative(game, [seat.key for seat in _playing(game)]))
        game.put(replace(game.state, initiative=initiative))
    for battle in unplayed.take_up_postponed(game):
        for side in () if battle.additional else battle.seats:
            game.put(replace(game.seat(side), engaged_turn=game.turn, waited_turn=game.turn))


def task(game: Game, seat: int) -> Task | None:
    place, phase = game.seat(seat), game.state.phase
    gang = game.peek_gang(seat)
    if gang is None or gang.status == "retired":
        return Task("Found your gang", "Pick a faction and a name.", "gang", holds_turn=False)
    if gang.status == "draft":
        return Task("Build your gang", "Hire fighters, then say that it is ready.", "gang", holds_turn=False)
    if gang.status == "active" and phase == ORDERS and _owes_order(game, place):
        return Task(
            "Give your order",
            "Explore a block, attack a rival or pass. It stays secret until its time comes.",
            "map",
        )
    if gang.status == "active" and phase == BATTLES and place.done_turn < game.turn:
        return Task(
            "Build, recruit and end your turn",
            "Before you do, the Town screen sends fighters to train, work and shop.",
        )
    return None


def hurry(game: Game, seat: int) -> None:
    if game.state.phase == ORDERS:
        orders.record(game, seat, orders.PASS)
    else:
        EndTurn().apply(game, seat)


def phases(game: Game, seat: int) -> tuple[Phase, ...]:
    phase, gang = game.state.phase, game.peek_gang(seat)
    if phase in (MUSTER, BASES) or (seat and (gang is None or gang.status != "active")):
        building = phase == MUSTER or (seat and (gang is None or gang.status != "ready") and phase != BASES)
        return strip(("Gangs", "Bases", "Play"), 0 if building else 1)
    names = ("Orders", "Battle", "Aftermath", "Build")
    if phase != BATTLES:
        return strip(names, len(names) if phase == ENDED else 0)
    if battles.current(game, seat):
        return strip(names, 1)
    if any(not seat or queue.key == gang_scope(seat) for queue in game.scan(Queue)):
        return strip(names, 2)
    return strip(names, 4 if seat and game.seat(seat).done_turn == game.turn else 3)


class StartCampaign(Start, frozen=True):
    def apply(self, game: Game, seat: int) -> None:
        gangs = self.mustered(game)
        side = (
            max(game.number("map-size"), 2)
            if game.setting("map-size")
            else areas.side_for(len(game.scan(Seat)))
        )
        game.say(f"The campaign starts, on a map of {side} by {side} blocks.")
        initiative = tuple(roll_initiative(game, gangs))
        game.reads.update(map(gang_scope, gangs))
        game.put(replace(game.state, phase=BASES, map_size=side, initiative=initiative))
        game.enqueue(TURN_QUEUE, *map(ChooseBase, initiative), OpenFirstTurn())


class OpenFirstTurn(Step, frozen=True):
    """Gangs first move in the order in which they chose their bases."""

    def resolve(self, game: Game, reply: Reply) -> Steps:
        _open(game, game.state.initiative)
        return None


class BeginBattles(Step, frozen=True):
    def resolve(self, game: Game, reply: Reply) -> Steps:
        game.put(replace(game.state, phase=BATTLES))
        for seat in _playing(game):
            game.enqueue(seat.scope, CollectIncome(seat.key))
        return None


class EndTurn(Command, frozen=True):
    label = "End my turn"
    place = "done"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_build_step(game, seat)
        if game.seat(seat).done_turn == game.turn:
            raise Refused("You have ended your turn already.", code="stale")

    def apply(self, game: Game, seat: int) -> None:
        game.put(replace(game.seat(seat), done_turn=game.turn))
        game.say(f"{game.name(seat)} ends its turn.", seat)
