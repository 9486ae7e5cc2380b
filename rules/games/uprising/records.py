"""What the arc adds to the common records when it is played alone."""

from rules.core import records
from rules.core.currency import Currency
from rules.games.uprising.games import Deeds, Purse

PLAYING = "playing"

TALLIES = tuple(Currency(name.lower(), name, name) for name in ("CAP", "LOY", "EXP"))
PURSE = Purse(*(tally.id for tally in TALLIES))


class State(records.State, frozen=True, kw_only=True):
    played: int = 0  # games of the arc; one that is put off takes another turn


class Battle(records.Battle, frozen=True, kw_only=True):
    deeds: dict[str, Deeds] = {}
    fielded: tuple[str, ...] = ()  # by "seat-key", since a force can change from game to game
