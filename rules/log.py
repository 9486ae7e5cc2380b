"""The lines that an input leaves in the log, worded as they were then."""

from typing import Literal

from rules.dice import Roll
from rules.values import Value
from rules.views import Tone

Event = Literal[
    "", "turn-opened", "battle-set", "result", "fighter-died", "fighter-advanced", "campaign-ended"
]


class Payment(Value, frozen=True):
    currency: str
    amount: int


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
