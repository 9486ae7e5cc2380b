"""The rules alone, in memory."""

import statistics
import time
from collections.abc import Iterator

from benchmarks.figures import Figure
from rules.engine.inputs import Command
from rules.engine.ruleset import Ruleset
from rules.engine.run import Outcome
from rules.games import registry
from rules.simulation import MemoryTable, Simulation

GANGS, TURNS, SEEDS = 8, 30, (1, 2, 3)
ROUNDS = 7


class TimedTable(MemoryTable):
    seconds = 0.0

    def play(self, command: Command, seat: int = 0) -> list[Outcome]:
        before, started = self.seconds, time.perf_counter()
        outcomes = super().play(command, seat)
        self.seconds = before + time.perf_counter() - started
        return outcomes


def _rates(ruleset: Ruleset) -> tuple[float, float]:
    """Inputs a second in all, and in the engine alone."""
    inputs, seconds, in_the_engine = 0, 0.0, 0.0
    for seed in SEEDS:
        simulation, started = Simulation(table := TimedTable(ruleset, seed), seed), time.perf_counter()
        simulation.seat_bots(GANGS)
        inputs += simulation.play_turns(TURNS).inputs
        seconds += time.perf_counter() - started
        in_the_engine += table.seconds
    return inputs / seconds, inputs / in_the_engine


def inputs_a_second() -> Iterator[Figure]:
    """The median round, which leaves out the one that imports the ruleset and reads its book."""
    rounds = [[_rates(ruleset) for ruleset in registry.rulesets()] for _ in range(ROUNDS)]
    for ruleset, rates in zip(registry.rulesets(), zip(*rounds, strict=True), strict=True):
        in_all, in_the_engine = statistics.median_high(rates)
        name = f"`{ruleset.id}` ({in_the_engine:,.0f} without the bots and the checks)"
        yield Figure(name, in_all, "inputs/s", least=5_000)
