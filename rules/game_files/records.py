"""The records of a game that is played from a file."""

from rules.core import records
from rules.core.values import Value

Datum = int | str  # what an expression comes to: a number, an id, or a reference to a record

PLAYING = "playing"


class State(records.State, frozen=True, kw_only=True):
    edition: str = ""  # the digest of one that has been taken up since the campaign was created


class Seat(records.Seat, frozen=True, kw_only=True):
    budget: int | None = None  # in place of the game's own, while a roster is checked outside a campaign


class Gang(records.Gang, frozen=True, kw_only=True):
    """`last` is what its latest report said, and `rivals` whom that battle was against."""

    counters: dict[str, int] = {}
    holdings: tuple[str, ...] = ()
    stock: dict[str, int] = {}
    battles: int = 0
    last: dict[str, Datum] = {}
    rivals: tuple[int, ...] = ()
    style: str = ""  # what its player calls its kind, in a game that has only one
    unwritten: int = 0  # the battle that its player has yet to write up
    prepared: bool = False  # for its next battle, so that calling one off gives no second try

    @property
    def outward(self) -> object:
        return super().outward, self.unwritten


class Fighter(records.Fighter, frozen=True, kw_only=True):
    """One model, or a group of like ones. The count of each stack that it carries is for all of them."""

    rank: str = ""
    counters: dict[str, int] = {}
    last: dict[str, Datum] = {}
    joined: int = 0  # how many battles the gang had fought by then
    chosen: tuple[int, ...] = ()  # the modifiers that its player picked, which cost `extras` a model
    extras: int = 0
    split_from: int | None = None
    victims: int = 0
    outings: int = 0

    @property
    def came_from(self) -> int | None:
        return self.split_from


class Item(records.Item, frozen=True, kw_only=True):
    priced: int | None = None  # in the catalogue when it was got, which no later price alters


class Showing(Value, frozen=True, omit_defaults=True):
    """One fighter in a report. `down` is a number of models or "absent", and `by` has who felled each."""

    down: int | str = 0
    by: dict[str, str] = {}
    answers: dict[str, int] = {}


class Report(Value, frozen=True):
    fighters: dict[str, Showing] = {}
    sides: dict[str, dict[str, int]] = {}
    winner: int | None = None


class Battle(records.Battle, frozen=True, kw_only=True):
    report: Report | None = None
    scenario_rolled: bool = False
