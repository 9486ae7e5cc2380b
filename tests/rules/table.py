"""A campaign in memory whose dice a test can load, for any ruleset."""

import pytest
from msgspec.structs import asdict

from rules.core.dice import Roll, SecretDice
from rules.core.errors import Refused
from rules.core.prompts import Answer
from rules.core.records import Queue
from rules.engine import invariants, queues, run
from rules.engine.game import Game
from rules.games.registry import ruleset
from rules.kit import schedule
from rules.kit.answers import AnswerPrompt
from rules.kit.settings import ChangeSettings
from rules.simulation import MemoryTable


def in_rounds(table):
    """For a game whose default is open play."""
    if schedule.is_open(table.look()):
        table.play(ChangeSettings(switches={schedule.SWITCH: schedule.ROUNDS}))


class LoadedDice(SecretDice):
    def __init__(self, dice, faces):
        super().__init__(dice.secret, dice.counter)
        self.faces = faces

    def roll(self, dice):
        if not self.faces:
            return super().roll(dice)
        faces = tuple(self.faces.pop(0) for _ in dice.dice)
        dice.check(faces)
        return Roll(dice, faces)


class Table(MemoryTable):
    def __init__(self, ruleset_id, seed=1):
        super().__init__(ruleset(ruleset_id), seed)
        self.loaded = []
        self.lines = []
        self.rows_reached = set()

    def load_dice(self, *faces):
        """The app's next dice show these faces, one for each die."""
        self.loaded.extend(faces)

    def play(self, command, seat=0):
        self.dice = LoadedDice(self.dice, self.loaded)
        first = len(self.lines)
        outcomes = super().play(command, seat)
        self.lines[first:] = [line for outcome in outcomes for line in outcome.lines]
        for outcome in outcomes:
            self.rows_reached.update(outcome.rows_reached)
            assert not list(invariants.of_outcome(outcome))
        return outcomes

    def refusal(self, command, seat=0):
        """The message with which a command is refused."""
        with pytest.raises(Refused) as refused:
            self.play(command, seat)
        return refused.value.message

    def arrange(self, change):
        """Set a scene with `change(game)`, outside any command. Gives what it returns."""
        self.tick += 1
        game = Game(self.ruleset, self.memory, LoadedDice(self.dice, self.loaded), self.tick)
        result = change(game)
        queues.settle(game, everything=True)
        self.memory.save(game.changes())
        self.lines += game.lines
        self.rows_reached.update(game.rows_reached)
        return result

    def put(self, record):
        return self.arrange(lambda game: game.put(record))

    def drop_queues(self):
        self.arrange(lambda game: [game.delete(queue) for queue in game.scan(Queue)])

    def rows_missed(self, *chart_ids):
        """The rows of these charts that have not come up at this table."""
        charts = self.ruleset.charts
        rows = [(chart, row.low) for chart in chart_ids for row in charts[chart].rows]
        assert rows
        return [row for row in rows if row not in self.rows_reached]

    def prompt(self, seat):
        return next((queue.prompt for queue in queues.open_prompts(self.look(), seat)), None)

    def answer(self, seat, **answer):
        queue = queues.open_prompts(self.look(), seat)[0]
        return self.play(AnswerPrompt(queue.prompt_id, Answer(**answer)), seat)

    def roll(self, seat, *faces):
        """Answer the seat's open roll with dice from the table."""
        return self.answer(seat, dice=faces)

    def choose(self, seat, choice):
        return self.answer(seat, choice=str(choice))

    def take_default(self, seat):
        return self.answer(seat, **asdict(self.prompt(seat).default_answer()))

    def offers(self, seat, command, organizer=False):
        found = run.offers(self.look(), seat, organizer=organizer)
        return [offer for offer in found if offer.command == command]

    @property
    def log(self):
        return "\n".join(line.text for line in self.lines)
