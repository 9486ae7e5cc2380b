"""A roster as lines that suit any game, and what a ruleset adds to turn them into a gang and back."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.core.currency import Currency
from rules.core.errors import Refused
from rules.core.values import Value
from rules.engine.game import AnyGame
from rules.engine.ruleset import Ruleset


class Pick(Value, frozen=True, omit_defaults=True):
    """So many of one thing. Its name is taken whole, whatever digits or commas it holds."""

    name: str
    count: int = 1


Listed = str | tuple[Pick, ...]  # text where a person typed it


class RosterLine(Value, frozen=True, kw_only=True):
    """One row of a sheet. `more` holds the game's own columns, such as stats, by id."""

    name: str = ""
    profile: str = ""
    count: str = ""
    gear: Listed = ""
    cost: str = ""
    more: dict[str, Listed] = {}
    source: str = ""  # where it was in its file, such as "Row 4"


class Roster(Value, frozen=True, kw_only=True):
    """`faction` and `territory` go by name or by id. With no faction, the profiles decide."""

    name: str = ""
    faction: str = ""
    territory: str = ""
    lines: tuple[RosterLine, ...] = ()


class Column(NamedTuple):
    id: str
    heading: str
    aliases: tuple[str, ...] = ()
    stat: bool = False
    flag: bool = False
    secret: bool = False


class Supply(NamedTuple):
    """What BattleScribe lists as gear, and the game keeps in two columns of its own."""

    called: str  # a pattern for its whole name, without any number
    figures: tuple[str, ...]  # the characteristics that say how many
    count_column: str
    cost_column: str


class Layout(NamedTuple):
    """A game's sheet. With `units` a count is a line's models; otherwise it repeats the line."""

    columns: tuple[Column, ...] = ()
    free_form: bool = False
    units: bool = False
    territories: bool = False
    supply: Supply | None = None


class Faction(NamedTuple):
    id: str
    name: str
    profiles: Mapping[str, int]  # the cost of each, by name


class Quote(NamedTuple):
    """What a whole line comes to. `listed` says that the price is the book's, whatever the line claims."""

    cost: int
    models: int
    listed: bool = True
    warnings: tuple[str, ...] = ()


class Rostering:
    """A part of every ruleset. It changes a gang only by giving the ruleset's own commands."""

    layout: Layout
    currency: Currency
    pays = False  # hiring takes money, so a roster over its limit cannot even be written down
    builder: tuple[str, ...]  # the commands for a draft: all that they do shows in `roster()`

    def factions(self, game: AnyGame) -> Sequence[Faction]:
        """With none, a faction is any text."""
        return ()

    def limit(self, game: AnyGame, seat: int) -> int | None:
        """The points that a new gang starts with, if the game has a limit."""
        return None

    def set_limit(self, game: AnyGame, seat: int, limit: int) -> None:
        """For a game in memory alone. A campaign has its settings."""

    def require_open(self, game: AnyGame, seat: int) -> None:
        """Refuse unless the gang that the seat has can be replaced now."""
        if game.gang(seat).status != "draft":
            raise Refused(
                f"Only a roster that is still being built can be replaced, and {game.name(seat)} is ready."
            )

    def begin(self, game: AnyGame, seat: int, roster: Roster) -> None:
        """Leave the seat with an empty gang of the roster's faction, which is given by id."""
        raise NotImplementedError

    def quote(self, game: AnyGame, seat: int, line: RosterLine) -> Quote:
        """Refuse only what cannot be understood, and change nothing."""
        raise NotImplementedError

    def hire(self, game: AnyGame, seat: int, line: RosterLine) -> list[int]:
        """Add the line. Gives the keys that `finish` needs."""
        raise NotImplementedError

    def finish(self, game: AnyGame, seat: int, line: RosterLine, keys: list[int]) -> None:
        """The part of a line that has to wait until everyone is hired."""

    def lines(self, game: AnyGame, seat: int) -> list[RosterLine]:
        raise NotImplementedError

    def roster(self, game: AnyGame, seat: int) -> Roster:
        """As much of the gang as `game` holds."""
        gang, names = game.gang(seat), {faction.id: faction.name for faction in self.factions(game)}
        faction = names.get(gang.faction, gang.faction)
        return Roster(name=gang.name, faction=faction, lines=tuple(self.lines(game, seat)))

    def unveil(self, game: AnyGame, seat: int) -> None:
        """For a game in memory alone: make public what rivals see once the roster is in play."""


def rostering(ruleset: Ruleset) -> Rostering:
    return ruleset.part(Rostering)
