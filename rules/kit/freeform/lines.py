"""A typed-in line: how it is stored, what a game asks for, and the check on what is typed."""

import re
from collections.abc import Iterator, Mapping

from msgspec import UNSET, UnsetType

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field
from rules.core.records import Fighter
from rules.core.values import Value, replace
from rules.engine.game import AnyGame, Game

TYPED = "typed"  # the profile of every typed-in line
MOST_LINES = 200
MOST_MODELS = 200
MOST_COST = 100_000
MOST_NAMES = 40
LONGEST_NAME = 80
LONGEST_STAT = 16

Names = str | tuple[str, ...]


class Entry(Fighter, frozen=True, kw_only=True):
    """`cost` is for the whole line."""

    gear: tuple[str, ...] = ()
    special_rules: tuple[str, ...] = ()
    was: int | UnsetType = UNSET  # its first key, once it has been given another

    @property
    def first_key(self) -> int:
        return self.key if self.was is UNSET else self.was


class Form:
    """What one game asks for on a line. `stats` maps each stat's key to its heading, in the card's order.

    With `units`, a line is a unit: its count is its models, and its cost is for them all. Otherwise a line
    is one model, and a count repeats it.
    """

    def __init__(self, stats: Mapping[str, str], *, units: bool = False) -> None:
        self.stats = stats
        self.units = units

    def require_open(self, game: AnyGame, seat: int) -> None:
        """Refuse unless the roster may be changed now."""
        if game.gang(seat).status != "draft":
            raise Refused("This roster is locked.")

    def new_key(self, game: AnyGame, seat: int) -> int:
        return game.next_key(seat)


def form_of(game: Game) -> Form:
    return game.ruleset.part(Form)


def names(given: Names, field: str, what: str) -> tuple[str, ...]:
    """Text is split at semicolons, or if it has none at commas, but never inside brackets."""
    if isinstance(given, str):
        if len(given) > MOST_NAMES * LONGEST_NAME:
            raise Refused(f"{what} is too long for one line.", field=field)
        given = tuple(re.split(rf"{';' if ';' in given else ','}(?![^()]*\))", given))
    found = tuple(words.typed(name, field, what, LONGEST_NAME) for name in given if name.strip())
    if len(found) > MOST_NAMES:
        raise Refused(f"A line can list {MOST_NAMES} of these at most; this has {len(found)}.", field=field)
    return found


def joined(listed: tuple[str, ...]) -> str:
    """As text that `names` splits in the same places."""
    return "; ".join(listed) + ";" if any("," in name for name in listed) else ", ".join(listed)


def price(game: Game, given: int | str, field: str) -> int:
    currency = game.ruleset.currency()
    if not 0 <= (amount := currency.read(str(given), field)) <= MOST_COST:
        raise Refused(f"A cost runs from 0 to {currency.show(MOST_COST)}.", field=field)
    return amount


class Typed(Value, frozen=True, kw_only=True):
    """A line as it arrives. A game that asks for more extends this, and the commands' `line` with it."""

    name: str
    cost: int | str = 0
    count: int = 1
    title: str = ""
    stats: dict[str, int | str] = {}
    gear: Names = ()
    special_rules: Names = ()

    @classmethod
    def fields(cls, game: AnyGame, entry: Entry | None) -> Iterator[Field]:
        """Filled in from `entry`, if there is one."""
        form, currency = form_of(game), game.ruleset.currency()
        yield Field("line.name", "Name", "text", value=entry.name if entry else None)
        cost = "Cost of the whole unit" if form.units else "Cost"
        yield Field("line.cost", cost, "text", value=currency.figure(entry.cost) if entry else None)
        if form.units or entry is None:
            label = "Models" if form.units else "How many?"
            yield Field("line.count", label, "number", (), entry.models if entry else 1, 1, MOST_MODELS)
        yield Field("line.title", "Type", "text", value=entry.title if entry else None, optional=True)
        for key, heading in form.stats.items():
            value = entry.stats.get(key) if entry else None
            yield Field(f"line.stats.{key}", heading, "text", value=value, optional=True, narrow=True)
        for name, label in (("gear", "Gear"), ("special_rules", "Special rules")):
            listed = joined(getattr(entry, name)) if entry else None
            yield Field(
                f"line.{name}", label, "text", value=listed, help="Separate with commas.", optional=True
            )

    def onto(self, game: AnyGame, entry: Entry) -> Entry:
        """The entry with this written on it, or a refusal. It changes nothing."""
        form = form_of(game)
        if not 1 <= self.count <= MOST_MODELS:
            raise Refused(f"A count runs from 1 to {MOST_MODELS}.", field="line.count")
        if unknown := sorted(self.stats.keys() - form.stats.keys()):
            raise Refused(
                f"There is no stat “{unknown[0][:40]}”. The stats are {words.listing(form.stats)}.",
                field="line.stats",
            )
        return replace(
            entry,
            name=words.typed(self.name, "line.name"),
            title=words.typed(self.title, "line.title", "A type") if self.title.strip() else "",
            cost=price(game, self.cost, "line.cost"),
            models=self.count if form.units else 1,
            stats={key: _stat(key, value) for key, value in sorted(self.stats.items()) if str(value).strip()},
            gear=names(self.gear, "line.gear", "A piece of gear"),
            special_rules=names(self.special_rules, "line.special_rules", "A special rule"),
        )


def _stat(key: str, given: int | str) -> int | str:
    text = words.typed(str(given), f"line.stats.{key}", "A stat", LONGEST_STAT)
    return int(text) if re.fullmatch(r"0|[1-9][0-9]{0,5}", text) else text
