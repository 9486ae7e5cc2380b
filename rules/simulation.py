"""Bots play a campaign, on a table that is in memory or in the database."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from typing import Protocol

from rules.core.dice import SecretDice
from rules.core.errors import Refused
from rules.core.log import private_to
from rules.core.records import ENDED, Battle, Seat, State
from rules.core.values import Value
from rules.engine import invariants
from rules.engine.digest import digest
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.engine.memory import Memory
from rules.engine.ruleset import Ruleset
from rules.engine.run import Outcome, run
from rules.kit import bots
from rules.kit.seats import AddSeat
from rules.kit.turns import Advance, due

MOST_INPUTS_A_GANG_A_TURN = 2_000


def seeded_secret(seed: int, serial: int) -> bytes:
    """A simulation's dice secrets. Real campaigns draw theirs at random."""
    return hashlib.sha256(f"simulation {seed} {serial}".encode()).digest()


class Table(Protocol):
    def look(self) -> Game:
        """The state as it is now."""

    def play(self, command: Command, seat: int = 0) -> list[Outcome]:
        """Give a command, then move the campaign on for as long as everyone is ready."""


class MemoryTable:
    def __init__(self, ruleset: Ruleset, seed: int) -> None:
        self.ruleset = ruleset
        self.seed = seed
        self.memory = Memory()
        self.tick = 0
        self.secrets_used = 1
        self.dice = SecretDice(seeded_secret(seed, 1))

    def look(self) -> Game:
        return Game(self.ruleset, self.memory)

    def play(self, command: Command, seat: int = 0) -> list[Outcome]:
        game = Game(self.ruleset, self.memory, self.dice, self.tick + 1)
        state, counter = game.peek(State, 0), self.dice.counter
        try:
            outcome = run(game, command, seat)
        except Refused:
            self.dice.counter = counter
            raise
        self.memory.keep(game)
        self.tick += not private_to(outcome.lines)
        if game.turn != (state.turn if state else 0):
            self.secrets_used += 1
            self.dice = SecretDice(seeded_secret(self.seed, self.secrets_used))
        return [outcome, *(self.play(Advance()) if due(game) else ())]


class Result(Value, frozen=True):
    turns: int
    battles: int
    inputs: int
    digest: str
    violations: list[str]
    charts_rolled: dict[str, int]


class Simulation:
    def __init__(self, table: Table, seed: int) -> None:
        self.table = table
        self.chance = Random(seed)
        self.inputs = 0
        self.violations: list[str] = []
        self.rows_reached: Counter[tuple[str, int]] = Counter()

    def seat_bots(self, gangs: int) -> None:
        for _ in range(gangs):
            self.give(AddSeat())

    def give(self, command: Command, seat: int = 0) -> None:
        for outcome in self.table.play(command, seat):
            self.inputs += 1
            for row in outcome.rows_reached:
                self.rows_reached[row] += 1
            self.violations += invariants.of_outcome(outcome)

    def moves(self, resting: Callable[[int], bool] = lambda seat: False) -> Iterator[Game]:
        """Each bot in turn gives a command, until none has one. Yields the state after each."""
        game, moved = self.table.look(), True
        while moved and game.state.phase != ENDED:
            moved = False
            for seat in (*(place.key for place in game.scan(Seat)), 0):
                if not resting(seat) and (command := bots.next_command(game, seat, self.chance)):
                    try:
                        self.give(command, seat)
                    except Refused as refused:
                        self.violations.append(f"A bot's legal {command.tag()} was refused: {refused}")
                        return
                    game, moved = self.table.look(), True
                    yield game

    def play_turns(self, turns: int, progress: Callable[[int], None] = lambda turn: None) -> Result:
        game = self.table.look()
        turn, since = game.turn, self.inputs
        for game in self.moves():
            if game.turn != turn:
                turn, since = game.turn, self.inputs
                self.violations += invariants.of_state(game)
                progress(min(turn - 1, turns))
            if turn > turns or self.inputs - since > MOST_INPUTS_A_GANG_A_TURN * len(game.scan(Seat)):
                break
        ended = game.state.phase == ENDED
        if turn <= turns and not ended:
            self.violations.append(f"Turn {turn} is stuck")
        self.violations += invariants.of_state(game)
        charts: Counter[str] = Counter()
        for (chart, _), count in self.rows_reached.items():
            charts[chart] += count
        return Result(
            turns=turn if ended else max(turn - 1, 0),
            battles=sum(battle.status == "settled" for battle in game.everything(Battle)),
            inputs=self.inputs,
            digest=digest(game),
            violations=list(dict.fromkeys(self.violations)),
            charts_rolled=dict(sorted(charts.items())),
        )
