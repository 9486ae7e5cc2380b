"""Bots play short campaigns of a draft, to show how deadly, how rich and how lopsided they are."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from rules.core.display import Portrait
from rules.core.errors import Refused
from rules.core.records import Battle, Fighter
from rules.core.values import Value
from rules.engine.game import Game
from rules.engine.ruleset import Ruleset
from rules.game_files.evaluator import OutOfTime, require_time, time_limit
from rules.game_files.trying import MOST_INPUTS, MOST_TO_START
from rules.kit import money
from rules.simulation import MemoryTable, Simulation

CAMPAIGNS, GANGS, ROUNDS = 20, 4, 6
SECONDS_EACH, SECONDS_IN_ALL = 8.0, 60.0  # of processor time


class Round(Value, frozen=True):
    """As it ended. Deaths and battles are counted from the start."""

    deaths: int
    battles: int
    money: float  # that a gang has in hand, on average
    gap: int  # in the first column of the ranking


class Played(Value, frozen=True):
    rounds: list[Round]
    trouble: str = ""


class Point(NamedTuple):
    mean: float
    low: float
    high: float


def play(ruleset: Ruleset, seed: int, pause: Callable[[], object] = lambda: None) -> Played:
    """One campaign, as far as there is time. `pause` is called after each move."""
    unread = replace(ruleset, portrait=lambda *_: Portrait((), ()))  # nobody reads an aftermath's summary
    simulation, rounds = Simulation(MemoryTable(unread, seed), seed), list[Round]()
    try:
        with time_limit(SECONDS_EACH):
            simulation.seat_bots(GANGS)
            for game in simulation.moves():
                if game.turn > len(rounds) + 1:
                    rounds.append(_measured(simulation.table.look()))
                if len(rounds) == ROUNDS or simulation.inputs > (MOST_INPUTS if game.turn else MOST_TO_START):
                    break
                require_time()
                pause()
    except OutOfTime:
        return Played(rounds, "" if rounds else "It takes too long to get through one round.")
    except Refused as refused:
        return Played(rounds, refused.message)
    if not simulation.table.look().turn:
        return Played(rounds, "Bots could not build a legal roster. Look at the money, costs and limits.")
    return Played(rounds, next(iter(simulation.violations), "" if rounds else "The first round never ended."))


def _measured(game: Game) -> Round:
    seats = [gang.seat for gang in game.gangs()]
    figures = [row.figures[0] for row in game.ruleset.standings(game) if row.seat in seats] or [0]
    return Round(
        deaths=sum(each.status == "dead" for each in game.everything(Fighter)),
        battles=sum(each.status == "settled" for each in game.everything(Battle)),
        money=fmean([money.balance(game, seat) for seat in seats] or [0]),
        gap=max(figures) - min(figures),
    )


def deaths_a_battle(campaigns: list[Played]) -> float:
    ends = [each.rounds[-1] for each in campaigns if each.rounds]
    return sum(end.deaths for end in ends) / max(sum(end.battles for end in ends), 1)


def _deadliness(rounds: list[Round]) -> Iterator[float]:
    for before, after in zip([Round(0, 0, 0, 0), *rounds], rounds, strict=False):
        yield max(after.deaths - before.deaths, 0) / max(after.battles - before.battles, 1)


def curves(campaigns: list[Played]) -> tuple[list[Point], list[Point], list[Point]]:
    """Deaths a battle, money and the gap: for each round, over the campaigns that got so far."""

    def curve(lines: list[list[float]]) -> list[Point]:
        columns = ([line[at] for line in lines if len(line) > at] for at in range(ROUNDS))
        return [Point(fmean(column), min(column), max(column)) for column in columns if column]

    return (
        curve([list(_deadliness(each.rounds)) for each in campaigns]),
        curve([[it.money for it in each.rounds] for each in campaigns]),
        curve([[it.gap for it in each.rounds] for each in campaigns]),
    )
