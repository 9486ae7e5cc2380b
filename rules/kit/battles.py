"""A battle from being set to being settled.

A result stands when every side has agreed to that very report, or when an organizer settles it.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Literal, TypeVar

from rules.core import words
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, refusal
from rules.core.records import Battle, Gang, Seat, Side, Teams, gang_scope
from rules.core.values import replace
from rules.engine.game import AnyGame, Game
from rules.engine.inputs import Command
from rules.kit import ratings, schedule

B = TypeVar("B", bound=Battle)


def gang_in(game: Game, battle: Battle, seat: int) -> Gang | None:
    """The gang that fought for a seat, which may have founded another since."""
    present = game.peek_gang(seat)
    if present is None or present.founded_after < battle.key:
        return present
    return next((gang for gang in reversed(game.scan(Gang, seat)) if gang.founded_after < battle.key), None)


def name_in(game: Game, battle: Battle, seat: int) -> str:
    return gang.name if (gang := gang_in(game, battle, seat)) else game.name(seat)


def team_name(game: Game, battle: Battle, seat: int) -> str:
    return words.listing(name_in(game, battle, each) for each in battle.team_of(seat))


def wins(game: Game, winners: Sequence[int]) -> str:
    return f"{words.listing(map(game.name, winners))} {'win' if winners[1:] else 'wins'}"


def title(game: Game, battle: Battle) -> str:
    where = f" at {battle.block}" if battle.block else ""
    names = [team_name(game, battle, seat) for seat in battle.captains]
    return f"{battle.name}{where}: {words.listing(names) if battle.allied else ' v '.join(names)}"


def find(game: Game, key: int, kind: type[B]) -> B:
    if (battle := game.get(kind, key, key)) is None:
        raise Refused(f"There is no such {game.ruleset.words['battle']}.", field="battle")
    return battle


def require_calm(game: Game, seat: int) -> None:
    """Not between a report and the end of its aftermath, when the roster has to stay as it fought."""
    if any(battle.status != "open" for battle in current(game, seat)):
        raise Refused(f"The {game.ruleset.words['battle']}'s report has to be settled first.")
    if game.busy(gang_scope(seat)):
        raise Refused(f"Finish the {game.ruleset.words['gang']}'s open rolls and choices first.")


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


def last_key(game: Game) -> int:
    return max([game.state.last_battle, *(seat.last_battle for seat in game.scan(Seat))])


def arrange(game: Game, kind: type[B], sides: Iterable[Side], teams: Teams = (), **fields: Any) -> B:
    if any(team[1:] for team in teams):
        fields["teams"] = teams
    battle = game.put(game.new(kind, key=last_key(game) + 1, turn=game.turn, sides=tuple(sides), **fields))
    for seat in map(game.seat, battle.seats):
        game.put(replace(seat, battles=(*seat.battles, battle.key), last_battle=battle.key))
    game.say(f"{title(game, battle)}.", event="battle-set")
    return battle


def reportable(game: Game, key: int, seat: int, kind: type[B]) -> B:
    battle = find(game, key, kind)
    if seat not in battle.seats:
        raise Refused("Only those who fought can report or confirm a result.", field="battle")
    if battle.over:
        raise Refused("This result has been settled. An organizer can correct it.", code="stale")
    return battle


def contested(battle: Battle) -> bool:
    """Whether the sides differ, or one never accepted it, so that no default may settle it."""
    return battle.status == "disputed" or bool(battle.invited) or any(side.claim for side in battle.sides)


def needs_an_organizer(game: Game, battle: Battle) -> bool:
    """Whether it is disputed, or waits for a side whose player was not there or has gone."""
    if battle.status == "open":  # it had begun, and nobody is left to report it
        return all(not side.stand_in and game.seat(side.seat).presence != "present" for side in battle.sides)
    return battle.status == "disputed" or (
        battle.status == "reported"
        and any(
            not side.agreed and (side.stand_in or game.seat(side.seat).presence != "present")
            for side in battle.sides
        )
    )


def submit(game: Game, battle: Battle, seat: int) -> None:
    """Put a report, already written on `battle`, to the other sides. A changed one needs agreeing afresh."""
    earlier = find(game, battle.key, Battle)
    if battle == earlier:
        game.say(f"{game.name(seat)} sends the report as it stands.", seat)
    else:
        sides = tuple(
            replace(side, agreed=False, claim=earlier.outcome if side.agreed else side.claim)
            for side in _with_objections(earlier)
        )
        battle = replace(battle, status="reported", sides=sides, reported_at=game.tick)
        game.say(f"{game.name(seat)} reports {title(game, battle)}. {battle.outcome}", seat)
    agree(game, battle, seat)


def agree(game: Game, battle: Battle, seat: int) -> None:
    battle = replace(battle, invited=tuple(each for each in battle.invited if each != seat))
    battle = _answered(game, battle, seat, agreed=True, objection="", objected_to=0, claim="")
    if all(side.agreed for side in battle.sides):
        settle(game, battle)


def _answered(game: Game, battle: Battle, seat: int, **answer: Any) -> Battle:
    sides = tuple(replace(side, **answer) if side.seat == seat else side for side in _with_objections(battle))
    objection = " ".join(f"{game.name(side.seat)}: {side.objection}" for side in sides if side.objection)
    return game.put(
        replace(battle, sides=sides, objection=objection, status="disputed" if objection else "reported")
    )


def _with_objections(battle: Battle) -> tuple[Side, ...]:
    """A stored dispute may not say whose it is. Then it belongs to the sides that had not agreed."""
    if battle.status != "disputed" or any(side.objection for side in battle.sides):
        return battle.sides
    reason = battle.objection.partition(": ")[2]
    return tuple(
        side if side.agreed else replace(side, objection=reason, objected_to=battle.reported_at)
        for side in battle.sides
    )


def result_for(battle: Battle, seat: int) -> Literal["won", "drawn", "lost"]:
    drawn = not (battle.winners or battle.allied)
    return "won" if seat in battle.winners else "drawn" if drawn else "lost"


def count_result(game: Game, battle: Battle, times: int = 1) -> None:
    """Add it to the record of each gang that fought, or with -1 take it off."""
    for seat in battle.seats:
        column = result_for(battle, seat)
        if gang := gang_in(game, battle, seat):
            game.put(replace(gang, **{column: max(getattr(gang, column) + times, 0)}))


def settle(game: Game, battle: Battle) -> None:
    count_result(game, battle)
    for seat in battle.seats if schedule.is_open(game) else ():
        game.put(replace(game.seat(seat), done_turn=game.turn))
    if ratings.is_past_the_cap(game, battle):
        battle = replace(battle, account=(*battle.account, Note("Points and rating", ratings.PAST_THE_CAP)))
    close(game, replace(battle, status="settled"))


def close(game: Game, battle: Battle) -> None:
    sides = tuple(Side(side.seat, side.role, side.agreed, side.stand_in) for side in battle.sides)
    battle = game.put(replace(battle, sides=sides, objection="", invited=()))
    for seat in map(game.seat, battle.seats):
        game.put(replace(seat, battles=tuple(key for key in seat.battles if key != battle.key)))
    game.binding = True
    game.say(f"{title(game, battle)}. {battle.outcome}", event="result")
    game.ruleset.battle_ended(game, battle)


def spoils(game: Game, battle: Battle, winners: Iterable[int]) -> str:
    return " ".join(game.ruleset.spoils(game, battle, tuple(winners)))


def as_they_stand(game: Game, battles: Iterable[Battle]) -> dict[str, str]:
    """What an organizer's decision about these battles rests on."""
    return {f"{title(game, battle)} (no. {battle.key})": _standing(game, battle) for battle in battles}


def _standing(game: Game, battle: Battle) -> str:
    if battle.over:
        return battle.outcome
    if battle.status == "open":
        stand_ins = (
            f", with a stand-in for {game.name(side.seat)}" for side in battle.sides if side.stand_in
        )
        return f"To be played in {game.ruleset.words['turn']} {battle.turn}{''.join(stand_ins)}."
    disputed = battle.dispute and f" Disputed by {battle.dispute}"
    return f"Report {battle.reported_at}: {battle.outcome}{disputed}"


class BattleCommand(Command, frozen=True):
    """Offered once for each unsettled battle that is in one of `statuses`."""

    place = "battle"
    statuses: ClassVar[tuple[str, ...]] = ("open",)
    otherwise: ClassVar[str] = "This battle has been reported already."
    at_the_table: ClassVar[bool] = False  # part of playing it, so not until every side has accepted

    battle: int

    @classmethod
    def offers(cls, game: AnyGame, seat: int) -> Iterator[Offer]:
        for battle in unsettled(game, seat):
            if not refusal(cls.suits, game, battle, seat):
                offer = replace(
                    cls.offer_for(game, battle), fixed={"battle": battle.key, **cls.fixed(battle)}
                )
                yield replace(offer, rests_on=as_they_stand(game, [battle])) if not seat else offer

    @classmethod
    def offer_for(cls, game: AnyGame, battle: Battle) -> Offer:
        return cls.offer()

    @classmethod
    def fixed(cls, battle: Battle) -> dict[str, int]:
        return {}

    @classmethod
    def suits(cls, game: AnyGame, battle: Battle, seat: int) -> None:
        if seat:
            reportable(game, battle.key, seat, Battle)
        if battle.status not in cls.statuses:
            raise Refused("This battle is over." if battle.over else cls.otherwise, code="stale")
        if cls.at_the_table and battle.invited:
            raise Refused(f"{words.listing(map(game.name, battle.invited))} has to accept it first.")

    def subject(self, game: Game) -> Battle:
        return find(game, self.battle, Battle)

    def check(self, game: AnyGame, seat: int) -> None:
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

    reason: str

    @classmethod
    def suits(cls, game: Game, battle: Battle, seat: int) -> None:
        super().suits(game, battle, seat)
        disputed = {side.seat: side.objected_to for side in _with_objections(battle) if side.objection}
        if disputed.get(seat) == battle.reported_at:
            raise Refused("There is no new report to dispute.", code="stale")

    @classmethod
    def offer_for(cls, game: Game, battle: Battle) -> Offer:
        return cls.offer(
            detail="It stands until you take it back by agreeing, or an organizer settles it.",
            fields=(Field("reason", "What is wrong?", "text"),),
        )

    def apply(self, game: Game, seat: int) -> None:
        battle, reason = self.subject(game), words.typed(self.reason, "reason", "A reason", longest=300)
        _answered(game, battle, seat, objection=reason, objected_to=battle.reported_at)
        game.say(f"{game.name(seat)} disputes the report: {reason}", seat)


class SettleBattle(Verdict, frozen=True):
    label = "Settle as reported"
    who = "organizer"

    @classmethod
    def offer_for(cls, game: Game, battle: Battle) -> Offer:
        silent = words.listing(game.name(side.seat) for side in battle.sides if not side.agreed)
        detail = f"It stands without the agreement of {silent}. {spoils(game, battle, battle.winners)}"
        return cls.offer(detail=detail.strip())

    def apply(self, game: Game, seat: int) -> None:
        game.say("An organizer settles the result.")
        settle(game, self.subject(game))
