"""What a game's tracker is built on. It lists its controls; a tap is legal if one of them takes it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from rules.core import words
from rules.core.dice import Roll
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Field, Option
from rules.core.records import Battle, Fighter
from rules.core.values import replace
from rules.engine.game import AnyGame
from rules.engine.inputs import Command
from rules.kit.features.tabletop import Briefing
from rules.kit.tabletop.controls import OFF, ON, Control, Panel, Row, Score
from rules.kit.tabletop.rolls import HouseRows, TableRoll
from rules.kit.tabletop.taps import NEXT_TURN, Tap, counting

B = TypeVar("B", bound=Battle)
T = TypeVar("T")
# What else a tap does. It refuses and rolls before it changes anything, and may put the tap into words.
Effect = Callable[[Tap], str | None]
Roller = Callable[[TableRoll[Any]], tuple[Roll, ...]]

MOST = 99


class Tracker(ABC, Generic[B]):
    """Counters, choices and toggles keep their own values. The rest of a game's state is its attributes.

    The id of a control in a row of `fighter_rows` starts with that row's key and a dot.
    """

    first_turn: ClassVar[int] = 1  # 0 if there is anything to track during set-up
    commands: ClassVar[tuple[str, ...]] = ()  # the ruleset's own that are given at the table

    def __init__(self, game: AnyGame, battle: B) -> None:
        self.game = game
        self.battle = battle
        self.turn = self.first_turn
        self.last_turn = 0  # if there is a limit
        self.counts: Counter[str] = Counter()
        self.values: dict[str, str] = {}
        self.lapsed: dict[str, str] = {}  # taps that no longer apply, and why
        self._effects: dict[str, Effect | None] = {}
        self._sought = ""
        self._rolls: tuple[Roll, ...] = ()
        self._house_rows: HouseRows = {}
        self._roller: Roller | None = None

    # What a game says

    @abstractmethod
    def briefing(self) -> Briefing: ...

    def set_up(self) -> Iterator[Row]:
        """The controls that go with the briefing."""
        return iter(())

    @abstractmethod
    def panels(self) -> Iterator[Panel]: ...

    @abstractmethod
    def scores(self) -> Iterator[Score]: ...

    def warnings(self) -> Iterator[Note]:
        return iter(())

    @abstractmethod
    def ending(self) -> str:
        """Why the game is over, or "" while it goes on."""

    @abstractmethod
    def report(self) -> Command:
        """The report, if the battle ended now."""

    @abstractmethod
    def drafted(self) -> B:
        """The battle with that report pencilled in, which is what a report form is filled in from."""

    @property
    def out_of_turns(self) -> bool:
        return 0 < self.last_turn < self.turn

    # Controls

    def counter(
        self, id: str, label: str, start: int = 0, high: int = MOST, effect: Effect | None = None, **more: Any
    ) -> Control:
        value = start + self.counts[id]
        return self._made(Control(id=id, kind="counter", label=label, value=value, high=high, **more), effect)

    def choice(
        self, id: str, label: str, options: Sequence[Option], effect: Effect | None = None, **more: Any
    ) -> Control:
        """It starts at the first option, unless a `value` is given."""
        more = {"value": self.values.get(id, options[0].value), **more}
        return self._made(Control(id=id, kind="choice", label=label, options=tuple(options), **more), effect)

    def toggle(self, id: str, label: str, effect: Effect | None = None, **more: Any) -> Control:
        value = self.values.get(id, OFF)
        return self._made(Control(id=id, kind="toggle", label=label, value=value, **more), effect)

    def button(self, id: str, label: str, effect: Effect, **more: Any) -> Control:
        return self._made(Control(id=id, kind="button", label=label, **more), effect)

    def on(self, toggle: str) -> bool:
        return self.values.get(toggle) == ON

    def throw(self, roll: TableRoll[T]) -> tuple[T, str]:
        """For an effect, once: a new tap rolls the dice, and an old one replays them."""
        if self._roller:
            self._rolls = self._roller(replace(roll, battle=self.battle.key))
            self._house_rows = roll.house_rows(self.game, self._rolls)
        return roll.replay(self.game, self._rolls, self._house_rows)

    def fighter_rows(self, fighters: dict[str, T], row: Callable[[str, T], Row]) -> tuple[Row, ...]:
        """While one control is being looked for, only its own row is built."""
        sought = self._sought.partition(".")[0]
        return tuple(row(key, fighter) for key, fighter in fighters.items() if sought in ("", key))

    def side(self, seat: int, rows: Sequence[Row]) -> Panel:
        return Panel(f"side-{seat}", self.game.name(seat), tuple(rows), seat)

    def _made(self, control: Control, effect: Effect | None) -> Control:
        self._effects[control.id] = effect
        return control

    # Taps

    def fold(self, taps: Sequence[Tap]) -> Self:
        for tap in counting(taps):
            try:
                self.apply(tap)
            except Refused as refused:
                self.lapsed[tap.key] = refused.message
        return self

    def find(self, id: str) -> tuple[Row, Control] | None:
        self._sought = id
        rows = [*self.set_up(), *(row for panel in self.panels() for row in panel.rows)]
        self._sought = ""
        return next(((row, each) for row in rows for each in row.every_control if each.id == id), None)

    def apply(self, tap: Tap, roller: Roller | None = None) -> Tap:
        """Gives the tap with its words and dice. A refusal changes nothing."""
        if tap.control == NEXT_TURN:
            return replace(tap, said=self._next_turn())
        if (found := self.find(tap.control)) is None:
            raise Refused("The tracker had no such control any more.")
        row, control = found
        tap = replace(tap, answers=_checked(control, tap))
        self._rolls, self._house_rows, self._roller = tap.rolls, tap.house_rows, roller
        effect = self._effects[control.id]
        said = (effect and effect(tap)) or self.describe(row, control, tap.value)
        if control.kind == "counter":
            self.counts[control.id] += int(tap.value)
        elif control.kind != "button":
            self.values[control.id] = tap.value
        return replace(tap, said=said, rolls=self._rolls, house_rows=self._house_rows)

    def describe(self, row: Row, control: Control, value: str) -> str:
        picked = {option.value: option.full_label for option in control.options}
        picked |= {"counter": {"1": "+1", "-1": "−1"}, "toggle": {ON: "yes", OFF: "no"}}.get(control.kind, {})
        what = " · ".join(dict.fromkeys([self._namesakes.get(row.key, row.title), control.label]))
        return f"{what}: {picked[value]}" if value in picked else what

    @cached_property
    def _namesakes(self) -> dict[str, str]:
        """By their rows' keys, those whose name is also in another gang, with their own gang's after it."""
        sides = (self.game.of(Fighter, seat) for seat in self.battle.seats)
        fighters = [each for side in sides for each in side if each.alive and not each.hidden]
        bearers = Counter(name for name, _ in {(each.name, each.seat) for each in fighters})
        return {
            f"{each.seat}-{each.key}": f"{each.name} ({self.game.name(each.seat)})"
            for each in fighters
            if bearers[each.name] > 1
        }

    def _next_turn(self) -> str:
        if self.out_of_turns:
            raise Refused(f"The game lasts {self.last_turn} turns.")
        self.turn += 1
        return "The last turn ends." if self.out_of_turns else f"Turn {self.turn} begins."


def _checked(control: Control, tap: Tap) -> dict[str, str]:
    """The tap's answers, tidied."""
    if control.secret_of not in (0, tap.seat):
        raise Refused("The tracker had no such control any more.")
    values = {"counter": ["1", "-1"], "toggle": [ON, OFF]}.get(control.kind)
    if tap.value not in (values or [option.value for option in control.options] or [""]):
        raise Refused(f"“{control.label}” has no such option.")
    if isinstance(control.value, int):
        if tap.value == "-1" and control.value <= control.low:
            raise Refused(f"“{control.label}” cannot go below {control.low}.")
        if tap.value == "1" and control.value >= control.high:
            raise Refused(f"“{control.label}” cannot go above {control.high}.")
    return {field.name: _answer(field, tap.answers.get(field.name, "").strip()) for field in control.fields}


def _answer(field: Field, given: str) -> str:
    if field.kind == "number":
        low, high = field.low or 0, field.high or MOST
        if not (given.isascii() and given.isdigit() and low <= int(given) <= high):
            raise Refused(f"“{field.label}” is a whole number from {low} to {high}.")
    elif field.options:
        if given not in (option.value for option in field.options):
            raise Refused(f"“{field.label}” has no such option.")
    else:
        return words.typed(given, field.name, f"“{field.label}”")
    return given


class Tabletop(NamedTuple):
    """A part of every ruleset that helps at the table."""

    tracker: type[Tracker[Any]]
