"""What a ruleset with the feature "trade-center" tells the Town screen.

Its offers at the place "town-casualty" are shown on the Now page, under an open prompt.
"""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from rules.core.display import Stat, Table
from rules.core.log import Line
from rules.core.offers import Offer
from rules.core.values import Value
from rules.engine.ruleset import OfSeat


class Ware(Value, frozen=True, kw_only=True):
    """One line of a basket. `field` is its count's name in the command."""

    field: str
    name: str
    price: str
    heading: str
    text: str = ""
    hint: str = ""  # such as where it costs less
    most: int = 99
    refusal: str = ""


class Basket(Value, frozen=True, kw_only=True):
    """Several things bought, made or sold by one command, whose preview is their total."""

    command: str
    label: str
    fixed: dict[str, int]
    wares: tuple[Ware, ...]
    basis: dict[str, str] | None = None  # its offer's

    @classmethod
    def of(cls, offer: Offer) -> "Basket":
        """From an offer that has a group of counts for each shelf."""
        wares = (
            Ware(
                field=each.name,
                name=each.label,
                price=each.price,
                heading=group.title,
                text=each.help,
                most=each.high or 0,
            )
            for group in offer.groups
            for each in group.every_field
        )
        return cls(command=offer.command, label=offer.label, fixed={}, wares=tuple(wares), basis=offer.basis)

    @property
    def shelves(self) -> list[tuple[str, tuple[Ware, ...]]]:
        return [(heading, tuple(wares)) for heading, wares in groupby(self.wares, attrgetter("heading"))]


class Outing(Value, frozen=True, kw_only=True):
    """Where somebody is this turn, what happened there, and what can be done there now."""

    key: int
    place: str
    who: str = ""
    story: tuple[Line, ...] = ()
    baskets: tuple[Basket, ...] = ()
    offers: tuple[Offer, ...] = ()


class Site(Value, frozen=True):
    id: str
    name: str
    text: str
    trouble: str  # the odds of an event, in words


class Bargain(Value, frozen=True):
    """Where one item costs least."""

    name: str
    heading: str
    price: str
    site: Site
    elsewhere: str


class Town(Value, frozen=True, kw_only=True):
    """`sending` has one field for each fighter who is still free, set to its last choice."""

    sites: tuple[Site, ...]
    bargains: tuple[Bargain, ...]
    tables: tuple[Table, ...] = ()
    figures: tuple[Stat, ...] = ()
    closed: str = ""  # why nothing can be done now
    sent: bool = False  # whether anyone has been given an activity this turn
    sending: Offer | None = None
    outings: tuple[Outing, ...] = ()


class TradeCenter(NamedTuple):
    town: OfSeat[Town]  # with seat 0, only what anyone can know: the sites and their prices
