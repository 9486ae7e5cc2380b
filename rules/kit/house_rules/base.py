"""What a game says about changing its book."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Generic, NamedTuple, Protocol, TypeVar

from rules.core.charts import Chart, Row
from rules.core.currency import Currency
from rules.engine.game import BookT
from rules.kit.house_rules.books import Path


class Hint(NamedTuple):
    """How a field is asked for, and what it may hold. Text with `options` is one of their keys."""

    label: str = ""
    options: Mapping[str, str] | None = None
    low: int = 0
    high: int = 10_000
    help: str = ""
    longest: int = 60
    most: int = 3  # entries, of a list


Hints = Mapping[str, Hint]  # by "field" or "Class.field"; and by "Class" for the name of an effect


class Price(NamedTuple):
    """A figure that a house rule can change. `key` is "LIST/ID", and `amount` is in the smallest unit."""

    key: str
    name: str
    heading: str
    amount: int
    path: Path
    currency: Currency | None = None  # the ruleset's first, unless it is given


class House(Generic[BookT]):
    outcomes: tuple[str, ...] = ()  # what the odds of a chart are summed up by
    outcomes_note = ""

    def check(self, book: BookT) -> None:
        """Raise `BadData`, as the loader would for the printed book."""
        raise NotImplementedError

    def prices(self, book: BookT) -> Iterable[Price]:
        return ()

    def as_written(self, amount: int) -> object:
        """A price as the book holds it."""
        return amount

    def row_hints(self, book: BookT, chart: Chart[Row]) -> Hints:
        return {}

    def row_outcomes(self, book: BookT, row: Row) -> Mapping[str, Fraction] | None:
        """The chance of each of `outcomes` once this row is rolled; None in a chart that has none of them."""
        return None


class Named(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


def names(entries: Iterable[Named]) -> dict[str, str]:
    return {entry.id: entry.name for entry in entries}


NamedT = TypeVar("NamedT", bound=Named)


def price_list(
    key: str,
    heading: str,
    entries: Iterable[NamedT],
    path: Path,
    field: str = "cost",
    amount: Callable[[NamedT], int] | None = None,
    currency: Currency | None = None,
) -> Iterator[Price]:
    """For entries that the book has at `path`. A new price goes in `field`, which `amount` may read."""
    for each in entries:
        now = amount(each) if amount else getattr(each, field)
        yield Price(f"{key}/{each.id}", each.name, heading, now, (*path, each.id, field), currency)
