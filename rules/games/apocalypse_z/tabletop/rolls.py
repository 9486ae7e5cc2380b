"""The dice of play: the outbreak, Endless Horde, reserves, searches and what a token is worth."""

from rules.core.dice import D6
from rules.games.apocalypse_z.game import Game
from rules.games.apocalypse_z.scenarios import result
from rules.kit.tabletop.rolls import Cup, TableRoll


class Attempt(TableRoll[bool], frozen=True):
    """A D6 that has to show `needed` or more."""

    needed: int
    success: str
    failure: str

    def throw(self, game: Game, roll: Cup) -> tuple[bool, str]:
        passed = roll(D6) >= self.needed
        return passed, f"Needing {max(self.needed, 1)}+: {self.success if passed else self.failure}"


class RollOutbreak(TableRoll[int], frozen=True):
    def throw(self, game: Game, roll: Cup) -> tuple[int, str]:
        row = roll.on(game.book.charts.outbreak)
        return row.number, f"The outbreak: {result('outbreak', row)} from the centre."


class RollResources(TableRoll[int], frozen=True):
    far: bool

    def throw(self, game: Game, roll: Cup) -> tuple[int, str]:
        row = game.book.charts.resources.row((face := roll(D6)) + self.far)
        return face, f"A token is carried off, worth {result('resources', row)} its carrier's cost."
