"""What a rule works with: the records, the dice, the log and the queues."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, cast

from typing_extensions import TypeVar

from rules.core.charts import Chart, RowT_co
from rules.core.data import Setting
from rules.core.dice import Dice, Roll, SecretDice
from rules.core.errors import Refused
from rules.core.log import Line
from rules.core.records import Gang, Queue, Seat, State, gang_scope
from rules.core.values import replace
from rules.engine.groups import Source
from rules.engine.world import R, World

if TYPE_CHECKING:
    from rules.engine.inputs import Step
    from rules.engine.ruleset import Ruleset

T = TypeVar("T")
BookT = TypeVar("BookT", default=Any)
StateT = TypeVar("StateT", bound=State, default=State, covariant=True)
SeatT = TypeVar("SeatT", bound=Seat, default=Seat, covariant=True)
GangT = TypeVar("GangT", bound=Gang, default=Gang, covariant=True)

STATE_SCOPE = State.scope_of(0, 0)


class Game(World, Generic[BookT, StateT, SeatT, GangT]):
    """Without `dice` it is only for looking at. `tick` counts the ledger's public entries, with this one.

    Each game's `game` module fills in the types of its own book and records.
    """

    def __init__(
        self, ruleset: Ruleset[BookT], source: Source, dice: SecretDice | None = None, tick: int = 0
    ) -> None:
        super().__init__(source)
        self._printed = ruleset
        self._ruleset: Ruleset[BookT] | None = None
        self.tick = tick
        self.lines: list[Line] = []
        self.rows_reached: list[tuple[str, int]] = []
        self.revealed = False
        self.binding = False  # it has decided a result, which no one side may take back
        self.unsaid_rolls: list[Roll] = []
        self.has_rolled = False  # the step in hand, whose further lines tell what came of it
        self.prompts_issued = 0
        # What rules that are not our own have used up, so that they can be stopped.
        self.steps_taken: Counter[int] = Counter()  # by seat
        self.effort = 0
        self.about_fighter: int | None = None  # offers for any other may be left out
        # Whether a battle, by its key, is being fought in a tracker. Taps are kept outside the records.
        self.under_way: Callable[[int], bool] = lambda battle: False
        # How many writes there had been when each queue last paused, and when all had last settled.
        self.paused_at: dict[str, int] = {}
        self.settled_at = 0
        self._dice = dice

    @property  # not `cached_property`, whose use of `__dict__` slows every attribute of the game
    def ruleset(self) -> Ruleset[BookT]:
        """As this campaign has it."""
        if self._ruleset is None:
            state = self.peek(State, 0)
            self._ruleset = self._printed.as_played(state) if state else self._printed
        return self._ruleset

    @ruleset.setter
    def ruleset(self, amended: Ruleset[BookT]) -> None:
        self._ruleset = amended

    @property
    def book(self) -> BookT:
        return self.ruleset.book

    def new(self, kind: type[R], **fields: Any) -> R:
        """A record of this kind, as the ruleset extends it."""
        return cast(R, self.ruleset.kinds[kind.kind](**fields))

    @property
    def state(self) -> StateT:
        self.reads.add(STATE_SCOPE)
        state: StateT | None = self.group(State).records.get(0)
        return state or cast(StateT, self.new(State))

    @property
    def turn(self) -> int:
        return self.state.turn

    def setting(self, switch: str) -> Setting:
        settings = self.state.settings
        return settings[switch] if switch in settings else self.ruleset.switches[switch].default

    def number(self, switch: str) -> int:
        return int(self.setting(switch))

    def seat(self, key: int) -> SeatT:
        self.reads.add(gang_scope(key))
        seat: SeatT | None = self.group(Seat).records.get(key)
        if seat is None:
            raise Refused("That gang is not in this campaign.", field="seat")
        return seat

    def gang(self, seat: int) -> GangT:
        key = self.seat(seat).gang
        gang: GangT | None = self.group(Gang, seat).records.get(key)
        if gang is None:
            raise Refused("Found a gang first.")
        return gang

    def change_gang(self, seat: int, **fields: Any) -> GangT:
        return self.put(replace(self.gang(seat), **fields))

    def peek_gang(self, seat: int) -> GangT | None:
        place = self.group(Seat).records.get(seat)
        return self.group(Gang, seat).records.get(place.gang) if place else None

    def gangs(self) -> list[GangT]:
        """Each seat's present gang, without noting a read."""
        return [
            gang for seat in self.scan(Seat) if (gang := self.group(Gang, seat.key).records.get(seat.gang))
        ]

    def name(self, seat: int) -> str:
        gang = self.peek_gang(seat)
        return gang.name if gang else "A new player"

    def next_key(self, seat: int) -> int:
        place = self.seat(seat)
        return self.put(replace(place, last_key=place.last_key + 1)).last_key

    def roll(self, dice: Dice) -> int:
        """Roll app dice. They are shown beside the next line that is said."""
        assert self._dice, "a game that is only for looking at has no dice"
        roll = self._dice.roll(dice)
        self.unsaid_rolls.append(roll)
        return roll.total

    def pick(self, things: Sequence[T]) -> T:
        """One of `things` at random, by a die with as many faces."""
        return things[self.roll(Dice.numbered(len(things))) - 1] if len(things) > 1 else things[0]

    def look_up(self, chart: Chart[RowT_co], total: int | None = None) -> RowT_co:
        """The chart's row for `total`, which the app rolls if it is not given."""
        row = chart.row(self.roll(chart.dice) if total is None else total)
        self.rows_reached.append((chart.id, row.low))
        return row

    def say(self, text: str, seat: int = 0, **details: Any) -> None:
        rolls = tuple(self.unsaid_rolls)
        self.lines.append(Line(text, seat, rolls=rolls, of_the_roll=self.has_rolled and not rolls, **details))
        self.has_rolled = self.has_rolled or bool(rolls)
        self.unsaid_rolls.clear()

    def enqueue(self, scope: str, *steps: Step) -> None:
        queue = self.get(Queue, scope) or self.new(Queue, key=scope)
        self.put(replace(queue, steps=queue.steps + steps))

    def busy(self, scope: str) -> bool:
        return self.get(Queue, scope) is not None


AnyGame: TypeAlias = Game[Any, Any, Any, Any]  # for what a game overrides, or hands in, with its own types
