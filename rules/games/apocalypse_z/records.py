"""What Apocalypse-Z adds to a league's records."""

from rules.core.values import Value
from rules.games.apocalypse_z.schema import Camp, Kind
from rules.kit.freeform.lines import Entry
from rules.kit.league import records

KEYS_A_PLAYER = 1_000_000


class Unit(Entry, frozen=True, kw_only=True):
    """From the book, with how many of each of its `options` it has; or typed in from another army's list."""

    options: dict[str, int] = {}
    arm: Kind = "infantry"
    printed_cost: int = 0  # in its own list, before any surcharge
    last_cost: int | None = None  # in the last round's list, if a house price has changed it since


class State(records.State, frozen=True, kw_only=True):
    scenarios: dict[str, str] = {}  # by round, where an organizer has picked one


class Showing(Value, frozen=True):
    """How a human unit ended a Resource Patrol."""

    lost: int = 0
    left: bool = False


class Token(Value, frozen=True):
    """A resource token, carried off by `unit`."""

    unit: int | None = None
    roll: int | None = None
    far: bool = False  # found in the zombies' half


class Account(Value, frozen=True):
    ending: str = ""
    units: dict[str, Showing] = {}
    tokens: dict[str, Token] = {}


class Battle(records.Battle, frozen=True, kw_only=True):
    report: Account | None = None

    def playing(self, camp: Camp) -> int:
        """The seat that plays it, or the first of its team."""
        return next(side.seat for side in self.sides if side.role == camp)

    def unit_number(self, unit: Unit) -> int:
        """What a report calls a unit: its key, and for a later player of a team a higher number."""
        return unit.key + KEYS_A_PLAYER * self.team_of(unit.seat).index(unit.seat)
