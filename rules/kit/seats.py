"""Coming and going: taking a seat, being away, dropping out."""

from collections.abc import Iterator

from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.prompts import Reply
from rules.core.records import Battle, Gang, Queue, Seat, gang_scope
from rules.core.values import replace
from rules.engine.game import Game
from rules.engine.inputs import Command, Step, Steps
from rules.kit import battles, debrief, schedule, unplayed

MOST_SEATS = 100


def in_play(game: Game) -> list[Seat]:
    """The seats whose gangs are in the campaign now, without noting a read."""
    return [seat for seat in game.scan(Seat) if plays(game, seat)]


def plays(game: Game, seat: Seat) -> bool:
    gang = game.peek(Gang, seat.gang, seat.key)
    return gang is not None and gang.status == "active"


def at_the_table(game: Game, seat: Seat) -> bool:
    """Whether the turn waits for this seat."""
    return seat.presence == "present" and plays(game, seat)


def retire_gang(game: Game, seat: int, why: str) -> None:
    """The gang leaves the campaign. Its seat may found another."""
    debrief.cut_short(game, seat)
    for battle in battles.unsettled(game, seat):
        _abandon(game, battle, seat)
    game.ruleset.withdraw(game, seat)
    game.change_gang(seat, status="retired")
    if queue := game.get(Queue, gang_scope(seat)):
        game.delete(queue)
    game.say(why, seat)


def _abandon(game: Game, battle: Battle, seat: int) -> None:
    if game.ruleset.leavers_forfeit and not (battle.declinable or battle.teams):
        unplayed.forfeit(game, battle, seat)
    else:
        unplayed.call_off(game, battle, f"{game.name(seat)} has left")


class AddSeat(Command, frozen=True):
    """Given when a player joins. It is never undone, since members and the ledger point at seats."""

    label = "Join"
    who = "system"
    undoable = False

    def apply(self, game: Game, seat: int) -> None:
        key = len(game.scan(Seat)) + 1
        if key > MOST_SEATS:
            raise Refused(f"A campaign has room for {MOST_SEATS} players.")
        game.put(game.new(Seat, key=key))
        game.say("A new player takes a seat.", key)
        game.reads.clear()


def is_vacated(seat: Seat) -> bool:
    return seat.presence == "left" and not seat.gang


class RemoveSeat(Command, frozen=True):
    """For a seat that was never used. Its record stays, since the ledger points at it."""

    label = "Remove a seat"
    who = "system"
    undoable = False

    seat: int

    def apply(self, game: Game, seat: int) -> None:
        if gang := game.peek_gang(self.seat):
            raise Refused(f"That is the seat of {gang.name}. Undo its entry first, from the log.")
        game.put(replace(game.seat(self.seat), presence="left"))
        game.say("An empty seat is removed.")


class GoAway(Command, frozen=True):
    label = "Mark as away"
    place = "seat"
    touches_every_prompt = True

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if game.seat(seat).presence != "present":
            raise Refused("This player is away already.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(
            detail="Nobody waits for you: you pass, and open questions get their defaults. "
            "A battle is postponed, unless it is under way in the tracker. "
            "A report that you have not confirmed goes to an organizer."
        )

    def apply(self, game: Game, seat: int) -> None:
        game.put(replace(game.seat(seat), presence="away"))
        game.say(f"{game.name(seat)} is away, and passes until further notice.", seat)
        for battle in battles.current(game, seat):
            if unplayed.not_begun(game, battle) and seat in unplayed.missing(game, battle):
                if battle.declinable or schedule.is_open(game):
                    unplayed.back_out(game, battle, seat, f"{game.name(seat)} is away")
                else:
                    unplayed.postpone(game, battle)


class ComeBack(Command, frozen=True):
    label = "Come back"
    place = "seat"
    touches_every_prompt = True

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if game.seat(seat).presence == "present":
            raise Refused("This player is not away.")

    @classmethod
    def needs_an_organizer(cls, game: Game, seat: int) -> str:
        left = game.seat(seat).presence == "left"
        return "Only an organizer can bring back a player who has dropped out." if left else ""

    def apply(self, game: Game, seat: int) -> None:
        game.put(replace(game.seat(seat), presence="present"))
        game.say(f"{game.name(seat)} is back.", seat)


class DropOut(Command, frozen=True):
    label = "Drop out"
    place = "seat"
    touches_every_prompt = True

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if game.seat(seat).presence == "left":
            raise Refused("This player has dropped out already.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        fate = "forfeited" if game.ruleset.leavers_forfeit else "called off"
        yield cls.offer(
            detail=f"Unplayed battles are {fate}, and a reported result still counts. "
            "So does one that is under way in the tracker, once it is reported. "
            "Then whatever you hold is given up. Only an organizer can bring you back.",
            warning="Drop out of the campaign for good?",
        )

    def apply(self, game: Game, seat: int) -> None:
        game.put(replace(game.seat(seat), presence="left"))
        game.say(f"{game.name(seat)} drops out of the campaign.", seat)
        for battle in battles.unsettled(game, seat):
            if unplayed.not_begun(game, battle):
                _abandon(game, battle, seat)
        if game.peek_gang(seat):
            game.enqueue(f"leaving:{seat}", BreakUp(seat))


class BreakUp(Step, frozen=True):
    """The gang of a player who has dropped out stays until its rivals have had all that they won."""

    seat: int

    def moot(self, game: Game) -> bool:
        return game.seat(self.seat).presence != "left" or game.gang(self.seat).status == "retired"

    def waits_for(self, game: Game) -> str:
        if battles.unsettled(game, self.seat):
            return "Its last result has yet to be settled."
        return "Its last aftermath has yet to end." if debrief.aftermaths(game, self.seat) else ""

    def resolve(self, game: Game, reply: Reply) -> Steps:
        retire_gang(game, self.seat, f"{game.name(self.seat)} breaks up.")
        return None


class OpenSecrets(Command, frozen=True):
    """An organizer who plays is a rival, so everyone is told when they look."""

    label = "Open this player's secrets"
    place = "secrets"
    who = "corrector"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if game.seat(seat).opened_turn == game.turn:
            raise Refused("They are open already.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(warning="Everyone will see in the log that you looked. Open them?")

    def apply(self, game: Game, seat: int) -> None:
        game.put(replace(game.seat(seat), opened_turn=game.turn))
        game.revealed = True
        game.say(f"An organizer opens the secrets of {game.name(seat)}.", seat)
