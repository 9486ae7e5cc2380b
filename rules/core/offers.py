"""How the engine describes a legal command, so that pages and the API need no rule of their own."""

from collections.abc import Callable
from typing import Literal

from rules.core.display import Stat
from rules.core.errors import Refused
from rules.core.values import Value

FieldKind = Literal["choice", "many", "text", "number", "flag"]


class Option(Value, frozen=True, omit_defaults=True):
    value: str
    label: str
    detail: str = ""
    price: str = ""
    refusal: str = ""
    caution: str = ""  # what stands in its way, though it can be chosen all the same
    heading: str = ""  # options that share a heading are listed together
    stats: tuple[Stat, ...] = ()

    @property
    def full_label(self) -> str:
        return f"{self.label} ({self.heading})" if self.heading else self.label


class Field(Value, frozen=True, omit_defaults=True):
    """`name` is the path in the command, with dots between the levels."""

    name: str
    label: str
    kind: FieldKind
    options: tuple[Option, ...] = ()
    value: str | int | bool | tuple[str, ...] | None = None
    low: int | None = None
    high: int | None = None
    help: str = ""
    optional: bool = False
    narrow: bool = False  # holds a few characters, so several can share a row
    price: str = ""  # of each, for a number of things that are bought or sold


class Group(Value, frozen=True, omit_defaults=True):
    """Part of a long form, such as one fighter in a battle report.

    `then` matters only once the first of `fields` is set to one of `then_if`. `more` is seldom needed.
    """

    title: str
    detail: str = ""
    seat: int = 0
    fields: tuple[Field, ...] = ()
    then: tuple[Field, ...] = ()
    then_if: tuple[str, ...] = ()
    more: tuple[Field, ...] = ()
    full_title: str = ""  # for use outside the form, where `title` would not say which is meant

    @property
    def every_field(self) -> tuple[Field, ...]:
        return (*self.fields, *self.then, *self.more)


class Offer(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A command as it can be given now. `fixed` holds the arguments that are already settled.

    Send its `basis` with the command, to have that refused if what the offer shows has changed meanwhile.
    """

    command: str
    label: str
    place: str
    detail: str = ""
    button: str = ""  # sends the fields, where the label would not do
    price: str = ""
    refusal: str = ""
    warning: str = ""  # asked before something that is hard to take back
    repeats: bool = False  # often given several times running, so its form stays open
    fixed: dict[str, str | int] = {}
    fields: tuple[Field, ...] = ()
    groups: tuple[Group, ...] = ()
    rests_on: dict[str, str] = {}  # in words: what matters to it besides its fields, price and warning
    basis: dict[str, str] | None = None

    @property
    def every_field(self) -> tuple[Field, ...]:
        return (*self.fields, *(field for group in self.groups for field in group.every_field))


def refusal(check: Callable[..., object], *arguments: object) -> str:
    """Why `check` refuses, or "" if it does not."""
    try:
        check(*arguments)
    except Refused as refused:
        return refused.message
    return ""
