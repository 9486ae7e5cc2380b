"""The rules alone, in memory, in processor time."""

import time
from collections.abc import Iterator

from benchmarks.figures import Figure
from rules.engine.ruleset import Ruleset
from rules.game_files.editing import trial
from rules.games import registry
from rules.simulation import MemoryTable, Simulation

TURNS = 5


def _milliseconds_an_input(ruleset: Ruleset, gangs: int, seeds: int) -> float:
    inputs, started = 0, time.process_time()
    for seed in range(seeds):
        simulation = Simulation(MemoryTable(ruleset, seed), seed)
        simulation.seat_bots(gangs)
        inputs += simulation.play_turns(TURNS).inputs
    return (time.process_time() - started) / inputs * 1000


def growth_and_trials() -> Iterator[Figure]:
    registry.load_everything()
    for id in ("wasteland", "mordheim"):
        few, many = (_milliseconds_an_input(registry.ruleset(id), *size) for size in ((8, 5), (80, 1)))
        yield Figure(
            f"`{id}`: an input with 80 gangs against 8 ({many:.2f} ms, {few:.2f} ms)",
            many / few,
            "×",
            most=1.5,
        )
    for id in ("any-game", "mordheim", "frostgrave"):
        started = time.process_time()
        for seed in range(trial.CAMPAIGNS):
            trial.play(registry.ruleset(id), seed + 1, lambda: None)
        yield Figure(f"“Try it” on `{id}`", time.process_time() - started, "s", most=10)
