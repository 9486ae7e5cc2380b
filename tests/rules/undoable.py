"""A table in memory that keeps a ledger, and undoes from it as the database does."""

from dataclasses import dataclass

from rules.core.dice import SecretDice
from rules.core.errors import Refused
from rules.engine import invariants, run, undoing
from rules.engine.game import Game
from rules.engine.groups import Change
from rules.kit import turns
from tests.rules.table import Table


@dataclass(eq=False)
class Played:
    outcome: run.Outcome
    undoable: bool
    undone: bool = False


class UndoableTable(Table):
    def __init__(self, *arguments, **keywords):
        self.ledger = []
        super().__init__(*arguments, **keywords)

    def play(self, command, seat=0):
        place = len(self.ledger)  # the campaign's moving on is played inside it
        outcomes = super().play(command, seat)
        self.ledger.insert(place, Played(outcomes[0], command.undoable))
        return outcomes

    def undoable(self):
        return [entry for entry in self.ledger if entry.undoable and not entry.undone]

    def undo(self, first):
        """With all that depends on it. Gives the entries that went."""
        dependents = undoing.Dependents(first.outcome.writes)
        later = (entry for entry in self.ledger[self.ledger.index(first) + 1 :] if not entry.undone)
        chain = [first, *(each for each in later if dependents.take(each.outcome.reads, each.outcome.writes))]
        earlier = {
            identity: before
            for entry in reversed(chain)
            for identity, before, _ in entry.outcome.changes
            if undoing.is_put_back(identity, entry.outcome.writes)
        }
        now = self.look()
        if broken := invariants.newly_broken(now, Game(self.ruleset, undoing.PutBack(self.memory, earlier))):
            raise Refused(broken[0])
        self.memory.save(Change(identity, None, record) for identity, record in earlier.items())
        for entry in chain:
            entry.undone = True
        trial = Game(self.ruleset, self.memory, SecretDice(b""))
        command = turns.AfterUndo.following(now.state, trial.state)
        if run.run(trial, command).changes or turns.due(trial):
            self.play(command)
        return chain

    def audit(self):
        """The ledger's own is tested with the database."""
        return []
