"""The rules alone, in memory."""

import time
from collections.abc import Iterator

from benchmarks.figures import Figure
from rules import registry
from rules.engine.inputs import Command
from rules.engine.run import Outcome
from rules.simulation import MemoryTable, Simulation

GANGS, TURNS, SEEDS = 8, 30, (1, 2, 3)


class TimedTable(MemoryTable):
    seconds = 0.0

    def play(self, command: Command, seat: int = 0) -> list[Outcome]:
        before, started = self.seconds, time.perf_counter()
        outcomes = super().play(command, seat)
        self.seconds = before + time.perf_counter() - started
        return outcomes


def inputs_a_second() -> Iterator[Figure]:
    for ruleset in registry.rulesets():
        warm_up = Simulation(MemoryTable(ruleset, 0), 0)
        warm_up.seat_bots(2)
        warm_up.play_turns(1)  # so that importing its modules and reading its book are not timed
        inputs, seconds, in_the_engine = 0, 0.0, 0.0
        for seed in SEEDS:
            simulation, started = Simulation(table := TimedTable(ruleset, seed), seed), time.perf_counter()
            simulation.seat_bots(GANGS)
            inputs += simulation.play_turns(TURNS).inputs
            seconds += time.perf_counter() - started
            in_the_engine += table.seconds
        name = f"`{ruleset.id}` ({inputs / in_the_engine:,.0f} without the bots and the checks)"
        yield Figure(name, inputs / seconds, "inputs/s", least=5_000)
