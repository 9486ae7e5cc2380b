"""The white and red dice that bring mutants and civilians onto the table."""

from typing import NamedTuple

from rules.core import words
from rules.engine.game import Game
from rules.games.uprising.dice import red, white
from rules.kit.tabletop.rolls import Cup, TableRoll

MUTANTS_A_BIGGUN = 3


class Mob(NamedTuple):
    mutants: int = 0
    bigguns: int = 0

    @classmethod
    def of(cls, number: int, *, bigguns: bool) -> "Mob":
        return cls(*divmod(number, MUTANTS_A_BIGGUN)[::-1]) if bigguns else cls(number)

    def __str__(self) -> str:
        counts = ((self.bigguns, "Biggun"), (self.mutants, "mutant"))
        return words.listing(words.count(number, noun) for number, noun in counts if number)


class RollSpawns(TableRoll[list[Mob]], frozen=True):
    """`ways_in` are the entry points or exits by name, each with its number of red dice."""

    ways_in: tuple[tuple[str, int], ...]
    bigguns: bool

    def throw(self, game: Game, roll: Cup) -> tuple[list[Mob], str]:
        mobs = {name: Mob.of(roll(red(game, dice)), bigguns=self.bigguns) for name, dice in self.ways_in}
        arrivals = "; ".join(f"{mob} at {name}" for name, mob in mobs.items() if any(mob))
        return list(mobs.values()), f"Arriving: {arrivals or 'nobody'}."


class RollAmbush(TableRoll[Mob], frozen=True):
    """If they can be caught `off_guard`, a red die says how many of the models attack at once."""

    white_dice: int
    off_guard: bool

    def throw(self, game: Game, roll: Cup) -> tuple[Mob, str]:
        mob = Mob.of(roll(white(game, self.white_dice)) + 1, bigguns=True)
        if not self.off_guard:
            return mob, f"An ambush by {mob}."
        return mob, f"An ambush by {mob}. Attacking at once: {min(roll(red(game)), sum(mob)) or 'none'}."


class RollCivilians(TableRoll[int], frozen=True):
    def throw(self, game: Game, roll: Cup) -> tuple[int, str]:
        found = roll(white(game)) + 1
        return found, f"The blip hides {words.count(found, 'civilian')}."
