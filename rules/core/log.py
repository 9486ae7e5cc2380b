"""The lines that an input leaves in the log, worded as they were then."""

from collections.abc import Iterable
from typing import Literal

from rules.core.dice import Roll
from rules.core.display import Tone
from rules.core.values import Value

Event = Literal[
    "", "turn-opened", "battle-set", "result", "fighter-died", "fighter-advanced", "campaign-ended"
]


class Payment(Value, frozen=True, omit_defaults=True):
    currency: str
    amount: int
    on_credit: bool = False  # it may leave a debt


class Line(Value, frozen=True, omit_defaults=True):
    """`seat` is the gang it concerns. A `secret` line is for that gang alone, until turn `public_from`."""

    text: str
    seat: int = 0
    tone: Tone = ""
    event: Event = ""
    rolls: tuple[Roll, ...] = ()
    payment: Payment | None = None
    secret: bool = False
    public_from: int | None = None
    of_the_roll: bool = False  # it tells what came of the dice on an earlier line


def private_to(lines: Iterable[Line]) -> int:
    """The seat whose secret all of an entry is for good, or 0."""
    keepers = {line.seat if line.secret and line.public_from is None else 0 for line in lines}
    return keepers.pop() if len(keepers) == 1 else 0
