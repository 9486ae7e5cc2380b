"""The tracker as pages and the API show it. Nothing here belongs to any one game."""

from typing import Literal

from rules.core.display import Note, Stat, Tone
from rules.core.offers import Field, Option
from rules.core.values import Value

ON, OFF = "on", "off"


class Control(Value, frozen=True, kw_only=True, omit_defaults=True):
    """Something to tap. The tap's `value` is "1" or "-1" for a counter, "on" or "off" for a toggle, and
    one of the `options` if there are any. A button's `fields` are filled in as the tap's `answers`.
    """

    id: str
    kind: Literal["counter", "choice", "toggle", "button"]
    label: str
    value: int | str = ""
    low: int = 0
    high: int = 0
    options: tuple[Option, ...] = ()
    fields: tuple[Field, ...] = ()
    dice: str = ""  # what it rolls, in words
    tone: Tone = ""
    secret_of: int = 0  # the seat that alone sees it, and its taps
    each_turn: bool = False  # what it is set to in one turn has no bearing on another
    when: str = ""  # it matters only while this other control...
    when_in: tuple[str, ...] = ()  # ...has one of these values


class Row(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A fighter, an objective or the like. `quick` stands beside its title, and `more` is folded away."""

    key: str
    title: str
    detail: str = ""
    badges: tuple[Note, ...] = ()
    stats: tuple[Stat, ...] = ()
    out: bool = False  # it takes no more part
    quick: Control | None = None
    controls: tuple[Control, ...] = ()
    more: tuple[Control, ...] = ()

    @property
    def every_control(self) -> tuple[Control, ...]:
        return (*filter(None, [self.quick]), *self.controls, *self.more)


class Panel(Value, frozen=True):
    """One side's fighters if it has a `seat`, and otherwise something that the sides share."""

    key: str
    title: str
    rows: tuple[Row, ...]
    seat: int = 0


class Score(Value, frozen=True):
    label: str
    value: str
    seat: int = 0
    tone: Tone = ""


def options(**labels: str) -> tuple[Option, ...]:
    return tuple(Option(value, label) for value, label in labels.items())
