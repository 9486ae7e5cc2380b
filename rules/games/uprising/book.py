"""The arc's games and mutants, loaded once from `fixtures/uprising/`."""

from functools import cache
from typing import Protocol, TypeVar

from rules.core.data import Ruling, by_id, load, resolve
from rules.core.display import Note
from rules.core.values import Value
from rules.engine.game import Game

PLUG_THE_HOLE, USUAL_SUSPECTS, FIRE_TRAP = "plug-the-hole", "usual-suspects", "fire-trap"


class Mutant(Value, frozen=True):
    id: str
    name: str
    points: int
    stats: dict[str, int]
    weapon: str
    melee: str
    text: str


class Markers(Value, frozen=True):
    """Something to place on the table: `each` of them for every player."""

    id: str
    each: int
    name: str
    text: str


class Scenario(Value, frozen=True):
    id: str
    name: str
    text: str
    mutants: tuple[str, ...]
    set_up: tuple[Markers, ...]
    rules: tuple[Note, ...]
    ends: str
    pays: str  # with {cap}, {loy}, {exp} and {rate} to fill in

    def count(self, markers: str, players: int) -> int:
        return players * sum(entry.each for entry in self.set_up if entry.id == markers)


class Rewards(Value, frozen=True):
    entry_points_a_cap: int
    most_shut_exp: int
    most_loy_for_captives: int
    civilians_a_reward: int


class Arc(Value, frozen=True):
    games: dict[str, Scenario]  # in the order of play
    mutants: dict[str, Mutant]
    rewards: Rewards
    rulings: dict[str, Ruling]

    @property
    def arc(self) -> "Arc":
        return self


class Host(Protocol):
    """The book of any ruleset in which the arc is played."""

    @property
    def arc(self) -> Arc: ...


HostT = TypeVar("HostT", bound=Host)


def arc_of(game: Game[HostT]) -> Arc:
    return game.book.arc


class _ArcFile(Value, frozen=True):
    games: tuple[Scenario, ...]
    mutants: tuple[Mutant, ...]
    rewards: Rewards


@cache
def book() -> Arc:
    read = load("uprising/arc", _ArcFile)
    rulings = by_id("Rulings", load("uprising/rulings", tuple[Ruling, ...]))
    found = Arc(by_id("Games", read.games), by_id("Mutants", read.mutants), read.rewards, rulings)
    check(found)
    return found


def check(found: Arc) -> None:
    for scenario in found.games.values():
        resolve(scenario.name, "mutant", scenario.mutants, found.mutants)
