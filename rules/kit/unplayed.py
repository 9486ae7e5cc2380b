"""What becomes of a battle that is not fought: it is postponed, forfeited, stood in for or called off."""

from collections.abc import Iterator
from typing import Literal

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.records import Battle, Side
from rules.core.values import replace
from rules.engine.game import Game
from rules.kit import battles, schedule


def reopened(battle: Battle) -> Battle:
    """Without whatever was reported of it."""
    sides = tuple(Side(side.seat, side.role, stand_in=side.stand_in) for side in battle.sides)
    return replace(
        battle, status="open", sides=sides, winners=(), outcome="", account=(), objection="", calling_off=()
    )


def call_off(game: Game, battle: Battle, why: str) -> None:
    battles.close(game, replace(reopened(battle), status="called-off", outcome=f"Called off: {why}."))


def takes_every_team(battle: Battle) -> bool:
    """To call it off, or a side could see what was shown or rolled for it, and then walk away."""
    return battle.committed or battle.has_had_effects


def back_out(game: Game, battle: Battle, seat: int, why: str) -> None:
    """Call it off, or ask to."""
    waiting = [team[0] for team in battle.parties if {seat, *battle.calling_off}.isdisjoint(team)]
    if not (waiting and takes_every_team(battle)):
        call_off(game, battle, why)
    elif seat not in battle.calling_off:
        game.put(replace(battle, calling_off=(*battle.calling_off, seat)))
        others = words.listing(battles.team_name(game, battle, each) for each in waiting)
        asks = f"{game.name(seat)} asks to call off {battles.title(game, battle)}."
        game.say(f"{asks} That takes the word of {others}, or of an organizer.", seat)


def forfeit(game: Game, battle: Battle, absent: int) -> None:
    outcome = f"{battles.team_name(game, battle, absent)} forfeit{'' if battle.team_of(absent)[1:] else 's'}."
    won = replace(reopened(battle), winners=battle.rivals(absent), forfeited=True, outcome=outcome)
    battles.settle(game, won)


def postpone(game: Game, battle: Battle) -> None:
    battle = game.put(replace(reopened(battle), turn=game.turn + 1, table=0))
    game.say(f"{battles.title(game, battle)} is postponed to {game.ruleset.words['turn']} {battle.turn}.")
    game.ruleset.battle_ended(game, battle)


def not_begun(game: Game, battle: Battle) -> bool:
    """One that has begun waits for a report or an organizer, whoever leaves."""
    return battle.status == "open" and not battle.has_had_effects and not game.under_way(battle.key)


def missing(game: Game, battle: Battle) -> list[int]:
    """The sides with nobody to play them."""
    return [
        side.seat for side in battle.sides if not side.stand_in and game.seat(side.seat).presence != "present"
    ]


def take_up_postponed(game: Game) -> list[Battle]:
    """As a turn opens: call off those that still lack a player, and give the rest."""
    for battle in battles.current(game):
        if (away := missing(game, battle)) and not game.under_way(battle.key):
            call_off(game, battle, f"{game.name(away[0])} is still away")
    return battles.current(game)


def forfeits(game: Game, battle: Battle) -> Iterator[tuple[int, str]]:
    """Each side, with what the others would get if it forfeited."""
    for seat in battle.seats:
        yield seat, battles.spoils(game, battle, battle.rivals(seat))


class ResolveUnplayed(battles.BattleCommand, frozen=True, kw_only=True):
    """The app never invents a result, so an organizer says what becomes of a battle that is not fought."""

    label = "Not played"
    who = "organizer"
    statuses = ("open", "reported", "disputed")

    how: Literal["postpone", "forfeit", "stand-in", "call-off"]
    absent: int | None = None

    @classmethod
    def offer_for(cls, game: Game, battle: Battle) -> Offer:
        turn = game.ruleset.words["turn"]
        ways = (
            Option("postpone", "Postpone", f"It is fought next {turn}, and this one goes on."),
            Option("forfeit", "Forfeit", "The absent side loses, with no casualties and no experience."),
            Option("stand-in", "Stand-in", "Somebody else plays the absent side, and you settle the report."),
            Option("call-off", "Call off", "It never happened."),
        )
        sides = tuple(
            Option(str(seat), game.name(seat), spoils and f"If it forfeits: {spoils}")
            for seat, spoils in forfeits(game, battle)
        )
        absent = Field(
            "absent", "Who is absent?", "choice", sides, help="For a forfeit or a stand-in.", optional=True
        )
        return cls.offer(
            detail="" if battle.status == "open" else "The report is thrown out.",
            fields=(Field("how", "What happens to it?", "choice", ways[schedule.is_open(game) :]), absent),
        )

    def check(self, game: Game, seat: int) -> None:
        super().check(game, seat)
        sides = self.subject(game).seats
        if self.how == "postpone" and schedule.is_open(game):
            raise Refused("In open play it can wait as it is, or be called off.", field="how")
        if self.how in ("forfeit", "stand-in") and self.absent not in sides:
            raise Refused("Say which side is absent.", field="absent")
        for side in sides if self.how in ("postpone", "stand-in") else ():
            if game.seat(side).presence == "left":
                raise Refused(f"{game.name(side)} has dropped out, so it cannot be played.", field="how")

    def apply(self, game: Game, seat: int) -> None:
        battle, absent = self.subject(game), self.absent or 0
        if battle.status != "open":
            game.say(f"An organizer throws out the report: {battle.outcome}")
        match self.how:
            case "postpone":
                postpone(game, battle)
            case "call-off":
                call_off(game, battle, "not played")
            case "forfeit":
                forfeit(game, battle, absent)
            case "stand-in":
                battle = reopened(battle)
                sides = (
                    replace(side, stand_in=side.stand_in or side.seat == absent) for side in battle.sides
                )
                game.put(replace(battle, sides=tuple(sides)))
                game.say(f"A stand-in will play {game.name(absent)} in {battles.title(game, battle)}.")


def unanswered(game: Game) -> list[Battle]:
    """Those that a player started, and that have got no further."""
    return [battle for battle in battles.current(game) if battle.invited and not_begun(game, battle)]


def call_off_unanswered(game: Game) -> None:
    for battle in unanswered(game):
        call_off(game, battle, f"{words.listing(map(game.name, battle.invited))} did not accept")
