"""The battle report: who held what each turn, or the points scored by hand, and the result."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from rules.core import records
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Field, Group, Offer, Option
from rules.core.values import replace
from rules.games.punkapocalyptic.book import Objective, Scenario
from rules.games.punkapocalyptic.game import Game
from rules.games.punkapocalyptic.records import Account, Battle, Turn
from rules.kit import battles
from rules.kit.league.reports import Report
from rules.kit.tabletop.scripts import script

USUAL_TURNS, MOST_TURNS = 6, 10  # for scenarios that are scored by hand
MOST_POINTS = 999


class Score(NamedTuple):
    turn: int
    points: tuple[int, ...]  # in the order of the battle's sides


def scores(scenario: Scenario, battle: Battle, account: Account) -> list[Score]:
    """What each turn gave each side, or a refusal."""
    seats = [str(seat) for seat in battle.captains]
    numbers = [str(number) for number in range(1, (scenario.turns or MOST_TURNS) + 1)]
    if account.turns.keys() - set(numbers):
        raise Refused(f"Turns run from 1 to {len(numbers)}.", field="turns")
    found, last = [], Turn()
    for number in numbers:
        turn, field = account.turns.get(number, Turn()), f"turns.{number}"
        if (turn.held.keys() | turn.points.keys()) - set(seats):
            raise Refused("Only the two sides can score.", field=field)
        last = {"listed": turn, "as-before": last, "nothing": Turn()}[turn.holding]
        points = _held(scenario, last, seats, number) if scenario.objectives else _typed(turn, seats, field)
        found.append(Score(int(number), points))
    return found


def _held(scenario: Scenario, turn: Turn, seats: list[str], number: str) -> tuple[int, ...]:
    field = f"turns.{number}"
    worth = {objective.id: objective.points for objective in scenario.objectives}
    held = [set(turn.held.get(seat, ())) for seat in seats]
    if turn.points or (held[0] | held[1]) - worth.keys():
        raise Refused(f"{scenario.name} is scored from the objectives that are listed.", field=field)
    if held[0] & held[1]:
        raise Refused(
            f"Both sides hold the same objective in turn {number}. If it was disputed, neither does.",
            field=f"{field}.held.{seats[1]}",
        )
    return tuple(sum(worth[objective][side] for objective in ids) for side, ids in enumerate(held))


def _typed(turn: Turn, seats: list[str], field: str) -> tuple[int, ...]:
    if turn.held:
        raise Refused("This scenario is scored by hand, so enter each side's points.", field=field)
    for seat, points in sorted(turn.points.items()):
        if not 0 <= points <= MOST_POINTS:
            raise Refused(f"A turn's points run from 0 to {MOST_POINTS}.", field=f"{field}.points.{seat}")
    return tuple(turn.points.get(seat, 0) for seat in seats)


def winners(scenario: Scenario, battle: Battle, account: Account, totals: dict[int, int]) -> tuple[int, ...]:
    if account.wiped_out is not None:
        if account.wiped_out not in battle.captains:
            raise Refused("The gang that was wiped out has to be one of the two sides.", field="wiped_out")
        if account.result not in ("", str(battle.rivals(account.wiped_out)[0])):
            raise Refused("A gang with no models left loses.", field="result")
        return battle.rivals(account.wiped_out)
    if not account.result:
        return battle.with_teams(seat for seat in totals if totals[seat] > min(totals.values()))
    if scenario.objectives:
        raise Refused(f"{battle.name} is decided by its score.", field="result")
    if account.result not in ("draw", *map(str, battle.captains)):
        raise Refused("The winner has to be one of the two sides.", field="result")
    return battle.with_teams(seat for seat in battle.captains if str(seat) == account.result)


class ReportBattle(Report, frozen=True):
    """A team goes by the seat of its first player."""

    label = "Send the report"

    turns: dict[str, Turn] = {}
    wiped_out: int | None = None
    result: str = ""

    @classmethod
    def suits(cls, game: Game, battle: records.Battle, seat: int) -> None:
        super().suits(game, battle, seat)
        if not battle.scenario:
            raise Refused("The scenario has not been chosen yet.")

    @classmethod
    def offer_for(cls, game: Game, battle: records.Battle) -> Offer:
        battle = cast(Battle, battle)
        scenario, account = game.book.scenario(battle.scenario), battle.report or Account()
        sides = tuple(Option(str(seat), battles.team_name(game, battle, seat)) for seat in battle.captains)
        wiped, loser = (Option("", "Neither"), *sides), str(account.wiped_out or "")
        fields = [Field("wiped_out", "Was a gang wiped out?", "choice", wiped, loser, optional=True)]
        if scenario.objectives:
            return cls.offer(fields=tuple(fields), groups=tuple(_objective_groups(scenario, sides, account)))
        wins = (Option(side.value, f"{side.label} wins") for side in sides)
        results = (Option("", "By the score"), *wins, Option("draw", "A draw"))
        fields.append(Field("result", "Result", "choice", results, account.result, optional=True))
        return cls.offer(fields=tuple(fields), groups=tuple(_points_groups(sides, account)))

    def scored(self, game: Game) -> Battle:
        battle = battles.find(game, self.battle, Battle)
        account = Account(self.turns, self.wiped_out, self.result)
        scenario = game.book.scenario(battle.scenario)
        by_turn = scores(scenario, battle, account)
        totals = {
            seat: sum(each.points[side] for each in by_turn) for side, seat in enumerate(battle.captains)
        }
        won = winners(scenario, battle, account, totals)
        outcome = battles.wins(game, won) if won else "A draw"
        if any(totals.values()) or not self.result:
            outcome += ", " + " to ".join(
                str(totals[seat]) for seat in sorted(totals, key=lambda s: s not in won)
            )
        if self.wiped_out:
            were = "were" if battle.team_of(self.wiped_out)[1:] else "was"
            outcome += f": {battles.team_name(game, battle, self.wiped_out)} {were} wiped out"
        names = [battles.team_name(game, battle, seat) for seat in battle.captains]
        notes = tuple(
            Note(f"Turn {turn}", f"{names[0]} {points[0]}, {names[1]} {points[1]}.")
            for turn, points in by_turn
            if any(points)
        )
        return replace(battle, report=account, winners=won, outcome=f"{outcome}.", account=notes)


def objective_name(scenario: Scenario, objective: Objective, gangs: Sequence[str]) -> str:
    """With the letter that its marker has in the briefing."""
    markers = script("punkapocalyptic", scenario.id).markers
    letters = [spot.label for spot in markers.spots if spot.id == objective.id] if markers else []
    return " · ".join([*letters, objective.name.format(*gangs)])


def _objective_groups(scenario: Scenario, sides: tuple[Option, ...], account: Account) -> Iterator[Group]:
    names = [side.label for side in sides]
    for number in range(1, scenario.turns + 1):
        turn, path = account.turns.get(str(number), Turn()), f"turns.{number}"
        held = tuple(
            Field(
                f"{path}.held.{side.value}",
                f"Held by {side.label}",
                "many",
                tuple(
                    Option(each.id, objective_name(scenario, each, names), price=f"{each.points[place]} VP")
                    for each in scenario.objectives
                    if each.points[place]
                ),
                turn.held.get(side.value, ()),
                optional=True,
            )
            for place, side in enumerate(sides)
        )
        ways = [Option("nothing", "Nothing held"), Option("listed", "Tick what is held")]
        ways += [Option("as-before", f"As turn {number - 1}")] if number > 1 else []
        way = "nothing" if turn == Turn() else turn.holding
        how = Field(f"{path}.holding", "Objectives", "choice", tuple(ways), way)
        yield Group(f"Turn {number}", fields=(how,), then=held, then_if=("listed",))


def _points_groups(sides: tuple[Option, ...], account: Account) -> Iterator[Group]:
    def fields(number: int, prefix: str = "") -> Iterator[Field]:
        for side in sides:
            points = account.turns.get(str(number), Turn()).points.get(side.value, 0)
            name = f"turns.{number}.points.{side.value}"
            yield Field(name, prefix + side.label, "number", (), points, 0, MOST_POINTS, optional=True)

    for number in range(1, USUAL_TURNS + 1):
        yield Group(f"Turn {number}", "Victory points scored", fields=tuple(fields(number)))
    later = range(USUAL_TURNS + 1, MOST_TURNS + 1)
    yield Group("Later turns", more=tuple(each for turn in later for each in fields(turn, f"Turn {turn}: ")))
