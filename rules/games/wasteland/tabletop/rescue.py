"""A Rescue Mission's guards, alarm and reinforcements."""

from collections.abc import Iterator

from rules.core import words
from rules.core.display import Note
from rules.games.wasteland.records import Battle
from rules.games.wasteland.tabletop.fighters import ABSENT, BARRACKS, Fighters
from rules.games.wasteland.tabletop.rolls import MoveGuards, RollGuards
from rules.kit.tabletop.controls import ON, Row
from rules.kit.tabletop.taps import Tap
from rules.kit.tabletop.tracker import Tracker


class Garrison:
    def __init__(self, tracker: Tracker[Battle], fighters: Fighters) -> None:
        self.tracker = tracker
        self.fighters = fighters
        self.guards = tracker.battle.guards
        self.alarm_turn = 0
        self.moves: dict[int, int] = {}  # the guards' inches, by turn

    def due(self) -> int:
        """How many more defenders should be on the table than have come on."""
        defender = self.tracker.battle.defender
        waiting = self.fighters.number(defender, BARRACKS)
        entered = len(self.fighters.sides[defender]) - self.fighters.number(defender, BARRACKS, ABSENT)
        reinforcements = self.tracker.turn - self.alarm_turn if self.alarm_turn else 0
        return min(self.guards + reinforcements - entered, waiting)

    def rows(self) -> Iterator[Row]:
        tracker, controls = self.tracker, []
        detail = words.count(self.guards, "guard") if self.guards else ""
        if not self.guards:
            controls.append(tracker.button("guards.count", "Roll how many", self._count, dice="a d6"))
        if self.alarm_turn:
            detail = f"Sounded in turn {self.alarm_turn}."
        elif tracker.turn in self.moves:
            detail += f" · {self.moves[tracker.turn]}″ to share this turn"
        else:
            controls.append(tracker.button("guards.move", "Roll their movement", self._move, dice="2d6"))
        controls.append(tracker.toggle("guards.alarm", "The alarm has sounded", self._alarm, tone="bad"))
        yield Row(key="guards", title="Guards", detail=detail.strip(" ·"), controls=tuple(controls))

    def warnings(self) -> Iterator[Note]:
        due, name = self.due(), self.tracker.game.name(self.tracker.battle.defender)
        if due > 0:
            who = words.count(due, "reinforcement" if self.alarm_turn else "guard")
            yield Note(f"{name}: {who} to place", "Mark each as Standing when it comes on.")
        elif due < 0 and self.guards:
            yield Note(
                f"{name} has {-due} too many on the table", "One comes each turn after the alarm.", "bad"
            )

    def sound(self, turn: int) -> None:
        self.tracker.values["guards.alarm"] = ON
        self.alarm_turn = self.alarm_turn or turn

    def _alarm(self, tap: Tap) -> str:
        if tap.value == ON:
            self.sound(tap.turn)
            return "The alarm sounds."
        self.alarm_turn = 0
        return "The alarm has not sounded after all."

    def _count(self, tap: Tap) -> str:
        self.guards, said = self.tracker.throw(RollGuards())
        return said

    def _move(self, tap: Tap) -> str:
        self.moves[self.tracker.turn], said = self.tracker.throw(MoveGuards())
        return said
