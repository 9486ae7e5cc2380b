"""A battle from being set to being settled: reporting, agreeing, and what to do if it is never played."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Literal, TypeVar

from rules import words
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.errors import Refused
from rules.forms import Field, Offer, Option, refusal
from rules.records import Battle, Seat, Side
from rules.values import replace

B = TypeVar("B", bound=Battle)


def title(game: Game, battle: Battle) -> str:
    where = f" at {battle.block}" if battle.block else ""
    names = map(game.name, battle.seats)
    return f"{battle.name}{where}: {words.listing(names) if battle.allied else ' v '.join(names)}"


def find(game: Game, key: int, kind: type[B]) -> B:
    if (battle := game.get(kind, key, key)) is None:
        raise Refused(f"There is no such {game.ruleset.words['battle']}.", field="battle")
    return battle


def unsettled(game: Game, seat: int = 0) -> list[Battle]:
    """A seat's battles that are still to be settled; with no seat, everyone's."""
    keys = game.seat(seat).battles if seat else {key for place in game.scan(Seat) for key in place.battles}
    if not keys:
        return []
    game.fetch(Battle, keys)
    return [find(game, key, Battle) for key in sorted(keys)]


def current(game: Game, seat: int = 0) -> list[Battle]:
    """The unsettled battles that hold up this turn: all but the postponed."""
    return [battle for battle in unsettled(game, seat) if battle.turn <= game.turn or battle.status != "open"]


def arrange(game: Game, kind: type[B], sides: Iterable[Side], **fields: Any) -> B:
    state = game.put(replace(game.state, last_battle=game.state.last_battle + 1))
    battle = game.put(game.new(kind, key=state.last_battle, turn=state.turn, sides=tuple(sides), **fields))
    for seat in map(game.seat, battle.seats):
        game.put(replace(seat, battles=(*seat.battles, battle.key)))
    game.say(f"{title(game, battle)}.", event="battle-set")
    return battle


def reportable(game: Game, key: int, seat: int, kind: type[B]) -> B:
    battle = find(game, key, kind)
    if seat not in battle.seats:
        raise Refused("Only those who fought can report or confirm a result.", field="battle")
    if battle.over:
        raise Refused("This result has been settled. An organizer can undo it from the log.", code="stale")
    return battle


def submit(game: Game, battle: Battle, seat: int) -> None:
    """Put a report, already written on `battle`, to the other sides. It replaces any earlier one."""
    sides = tuple(
        replace(side, agreed=side.stand_in or game.seat(side.seat).presence != "present")
        for side in battle.sides
    )
    battle = game.put(replace(battle, status="reported", sides=sides, objection="", reported_at=game.tick))
    game.say(f"{game.name(seat)} reports {title(game, battle)}. {battle.outcome}", seat)
    agree(game, battle, seat)


def agree(game: Game, battle: Battle, seat: int) -> None:
    sides = tuple(replace(side, agreed=True) if side.seat == seat else side for side in battle.sides)
    battle = game.put(replace(battle, sides=sides))
    if all(side.agreed for side in sides):
        settle(game, battle)


def settle(game: Game, battle: Battle) -> None:
    for gang in map(game.gang, battle.seats):
        if gang.seat in battle.winners:
            game.put(replace(gang, won=gang.won + 1))
        elif battle.winners or battle.allied:
            game.put(replace(gang, lost=gang.lost + 1))
        else:
            game.put(replace(gang, drawn=gang.drawn + 1))
    _close(game, replace(battle, status="settled"))


def call_off(game: Game, battle: Battle, why: str) -> None:
    _close(game, replace(battle, status="called-off", winners=(), account=(), outcome=f"Called off: {why}."))


def postpone(game: Game, battle: Battle) -> None:
    battle = game.put(replace(battle, turn=game.turn + 1))
    game.say(f"{title(game, battle)} is postponed to {game.ruleset.words['turn']} {battle.turn}.")
    game.ruleset.battle_ended(game, battle)


def _close(game: Game, battle: Battle) -> None:
    game.put(battle)
    for seat in map(game.seat, battle.seats):
        game.put(replace(seat, battles=tuple(key for key in seat.battles if key != battle.key)))
    game.say(f"{title(game, battle)}. {battle.outcome}", event="result")
    game.ruleset.battle_ended(game, battle)


class BattleCommand(Command, frozen=True):
    """Offered once for each unsettled battle that is in one of `statuses`."""

    place = "battle"
    statuses: ClassVar[tuple[str, ...]] = ("open",)
    otherwise: ClassVar[str] = "This battle has been reported already."

    battle: int

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for battle in unsettled(game, seat):
            if not refusal(cls.suits, game, battle, seat):
                yield replace(cls.offer_for(game, battle), fixed={"battle": battle.key, **cls.fixed(battle)})

    @classmethod
    def offer_for(cls, game: Game, battle: Battle) -> Offer:
        return cls.offer()

    @classmethod
    def fixed(cls, battle: Battle) -> dict[str, int]:
        return {}

    @classmethod
    def suits(cls, game: Game, battle: Battle, seat: int) -> None:
        if seat:
            reportable(game, battle.key, seat, Battle)
        if battle.status not in cls.statuses:
            raise Refused("This battle is over." if battle.over else cls.otherwise, code="stale")

    def subject(self, game: Game) -> Battle:
        return find(game, self.battle, Battle)

    def check(self, game: Game, seat: int) -> None:
        self.suits(game, self.subject(game), seat)


class Verdict(BattleCommand, frozen=True):
    """`report` is the report that the player read, so that nobody agrees to one changed since."""

    statuses: ClassVar[tuple[str, ...]] = ("reported", "disputed")
    otherwise = "Nobody has reported this battle yet."

    report: int | None = None

    @classmethod
    def fixed(cls, battle: Battle) -> dict[str, int]:
        return {"report": battle.reported_at}

    @classmethod
    def suits(cls, game: Game, battle: Battle, seat: int) -> None:
        super().suits(game, battle, seat)
        if any(side.seat == seat and side.agreed for side in battle.sides):
            raise Refused("You have agreed to this report. It is waiting for the other side.", code="stale")

    def check(self, game: Game, seat: int) -> None:
        super().check(game, seat)
        if self.report not in (None, self.subject(game).reported_at):
            raise Refused("The report has changed since you opened it. Read it again.", code="stale")


class ConfirmReport(Verdict, frozen=True):
    label = "Confirm"

    def apply(self, game: Game, seat: int) -> None:
        game.say(f"{game.name(seat)} confirms the report.", seat)
        agree(game, self.subject(game), seat)


class DisputeReport(Verdict, frozen=True, kw_only=True):
    label = "Dispute"
    statuses = ("reported",)
    otherwise = "There is no new report to dispute."

    reason: str

    @classmethod
    def offer_for(cls, game: Game, battle: Battle) -> Offer:
        return cls.offer(
            detail="An organizer will settle it.", fields=(Field("reason", "What is wrong?", "text"),)
        )

    def apply(self, game: Game, seat: int) -> None:
        reason = words.typed(self.reason, "reason", "A reason", longest=300)
        game.put(replace(self.subject(game), status="disputed", objection=f"{game.name(seat)}: {reason}"))
        game.say(f"{game.name(seat)} disputes the report: {reason}", seat)


class SettleBattle(Verdict, frozen=True):
    label = "Settle as reported"
    who = "organizer"

    def apply(self, game: Game, seat: int) -> None:
        game.say("An organizer settles the result.")
        settle(game, self.subject(game))


class ResolveUnplayed(BattleCommand, frozen=True, kw_only=True):
    """The app never invents a result, so an organizer says what becomes of a battle that is not fought."""

    label = "Not played"
    who = "organizer"
    statuses = ("open", "disputed")

    how: Literal["postpone", "forfeit", "stand-in", "call-off"]
    absent: int | None = None

    @classmethod
    def offer_for(cls, game: Game, battle: Battle) -> Offer:
        turn = game.ruleset.words["turn"]
        ways = (
            Option("postpone", "Postpone", f"It is fought next {turn}, and this one goes on."),
            Option("forfeit", "Forfeit", "The absent side loses, with no casualties and no experience."),
            Option("stand-in", "Stand-in", "Somebody else plays the absent side, which need not confirm."),
            Option("call-off", "Call off", "It never happened."),
        )
        sides = tuple(Option(str(seat), game.name(seat)) for seat in battle.seats)
        absent = Field(
            "absent", "Who is absent?", "choice", sides, help="For a forfeit or a stand-in.", optional=True
        )
        return cls.offer(fields=(Field("how", "What happens to it?", "choice", ways), absent))

    def apply(self, game: Game, seat: int) -> None:
        battle = self.subject(game)
        if self.how in ("forfeit", "stand-in") and self.absent not in battle.seats:
            raise Refused("Say which side is absent.", field="absent")
        sides = tuple(replace(side, agreed=False) for side in battle.sides)
        battle = replace(battle, status="open", sides=sides, winners=(), outcome="", account=(), objection="")
        absent = game.name(self.absent or 0)
        match self.how:
            case "postpone":
                postpone(game, battle)
            case "call-off":
                call_off(game, battle, "not played")
            case "forfeit":
                winners = tuple(other for other in battle.seats if other != self.absent)
                settle(game, replace(battle, winners=winners, forfeited=True, outcome=f"{absent} forfeits."))
            case "stand-in":
                sides = tuple(replace(side, stand_in=side.seat == self.absent) for side in sides)
                game.put(replace(battle, sides=sides))
                game.say(f"A stand-in will play {absent} in {title(game, battle)}.")
