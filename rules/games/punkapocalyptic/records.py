"""What Punkapocalyptic adds to a league's records."""

from typing import Literal

from rules.core.values import Value
from rules.kit.freeform.lines import Entry
from rules.kit.league import records


class Bullets(Value, frozen=True):
    count: int = 0
    cost: int = 0


class Model(Entry, frozen=True, kw_only=True):
    """`cost` leaves out the bullets, whose price would give their number away."""

    secret_fields = ("bullets", "was")  # its first key counts the lines that were written before it

    bullets: Bullets | None = None
    declared: Bullets | None = None  # the bullets, once they are no longer a secret
    deploys_late: bool = False
    in_view: bool = False
    seen_by: tuple[int, ...] = ()  # the table that it was deployed at, while it is hidden from the rest

    @property
    def hidden(self) -> bool:
        return not self.in_view

    @property
    def witnesses(self) -> tuple[int, ...]:
        return self.seen_by

    @property
    def on_the_table(self) -> bool:
        return self.in_view or bool(self.seen_by)

    @property
    def known_bullets(self) -> Bullets:
        return self.bullets or self.declared or Bullets()


class Seat(records.Seat, frozen=True, kw_only=True):
    undeclared: tuple[int, ...] = ()  # lists that have fought, and whose secrets wait for another battle


class Gang(records.Gang, frozen=True, kw_only=True):
    secret_fields = ("whole", "lines_written")

    whole: bool = False  # always set, so that it is false only in a rival's view
    lines_written: int = 0


class Turn(Value, frozen=True):
    """By seat: the objectives `held` as the turn ended, or the `points` in a scenario scored by hand."""

    held: dict[str, tuple[str, ...]] = {}
    points: dict[str, int] = {}
    holding: Literal["listed", "as-before", "nothing"] = "listed"  # `held` counts only if "listed"


class Account(Value, frozen=True):
    turns: dict[str, Turn] = {}
    wiped_out: int | None = None
    result: str = ""


class Battle(records.Battle, frozen=True, kw_only=True):
    chooser: int = 0  # who won the roll-off to choose its scenario
    report: Account | None = None
