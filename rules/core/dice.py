"""Dice as values, their exact odds, and the verifiable source of app dice."""

import hashlib
import hmac
import itertools
import re
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache

from rules.core.errors import BadData, Refused
from rules.core.values import Value

DIGESTS = 2**256


class Die(Value, frozen=True):
    name: str
    faces: tuple[int, ...]


class Dice(Value, frozen=True):
    name: str
    dice: tuple[Die, ...]
    as_digits: bool = False  # d66 and d100 are read as tens and units, not added up

    @staticmethod
    def numbered(sides: int, count: int = 1) -> "Dice":
        die = Die(f"d{sides}", tuple(range(1, sides + 1)))
        return Dice(die.name if count == 1 else f"{count}{die.name}", (die,) * count)

    def total(self, faces: Sequence[int]) -> int:
        return faces[0] * 10 + faces[1] if self.as_digits else sum(faces)

    def check(self, faces: Sequence[int]) -> None:
        """Refuse typed-in dice that these dice cannot show."""
        if len(faces) != len(self.dice):
            wanted = "1 die" if len(self.dice) == 1 else f"{len(self.dice)} dice"
            raise Refused(f"This roll is {self.name}: enter {wanted}, not {len(faces)}.", field="dice")
        for die, face in zip(self.dice, faces, strict=True):
            if face not in die.faces:
                shown = ", ".join(map(str, sorted(set(die.faces))))
                raise Refused(f"A {die.name} cannot show {face}. Its faces are {shown}.", field="dice")

    def chance(self, hit: Callable[[int], bool]) -> Fraction:
        return sum((share for total, share in odds(self).items() if hit(total)), Fraction())


@cache
def parse(notation: str) -> Dice:
    """Read `d6`, `3d6`, `d66` or `d100` (which runs from 0 to 99)."""
    if notation == "d66":
        return Dice(notation, parse("2d6").dice, as_digits=True)
    if notation == "d100":
        return Dice(notation, (Die("d10", tuple(range(10))),) * 2, as_digits=True)
    match = re.fullmatch(r"([1-9]?)d([2-9]|1[0-9]|20)", notation)
    if not match:
        raise BadData(f"{notation!r} is not a roll such as d6, 2d6, d66 or d100.")
    return Dice.numbered(sides=int(match[2]), count=int(match[1] or 1))


class Throw(Value, frozen=True):
    """Dice that give an amount, such as `d6x10` or `10+3d6`."""

    dice: Dice
    times: int = 1
    plus: int = 0

    @staticmethod
    def read(notation: str) -> "Throw | None":
        """None for text that is not written as dice."""
        compact = notation.lower().replace(" ", "")
        match = re.fullmatch(r"(?:(\d{1,6})\+)?(\d*d\d+)(?:[x×*](\d{1,4}))?([+-]\d{1,6})?", compact, re.ASCII)
        return match and Throw(parse(match[2]), int(match[3] or 1), int(match[1] or 0) + int(match[4] or 0))

    def amount(self, total: int) -> int:
        return self.plus + total * self.times


@cache
def odds(dice: Dice) -> dict[int, Fraction]:
    """The exact chance of each total, lowest first."""
    if dice.as_digits:
        ways = Counter(map(dice.total, itertools.product(*(die.faces for die in dice.dice))))
    else:
        ways = Counter({0: 1})
        for die in dice.dice:
            before, ways = ways, Counter()
            for (total, count), face in itertools.product(before.items(), die.faces):
                ways[total + face] += count
    return {total: Fraction(ways[total], ways.total()) for total in sorted(ways)}


@cache
def average(dice: Dice) -> Fraction:
    return sum((total * chance for total, chance in odds(dice).items()), Fraction())


D3, D6, D10, TWO_D6 = parse("d3"), parse("d6"), parse("d10"), parse("2d6")


class Roll(Value, frozen=True):
    """Dice as they fell. App dice carry the counter of their first die; table dice carry none."""

    dice: Dice
    faces: tuple[int, ...]
    counter: int | None = None

    @property
    def total(self) -> int:
        return self.dice.total(self.faces)


class SecretDice:
    """Dice that nobody can foresee, and that anyone can recompute once the secret is published."""

    def __init__(self, secret: bytes, counter: int = 0) -> None:
        self.secret = secret
        self.counter = counter
        self._keyed = hmac.new(secret, digestmod="sha256")

    def roll(self, dice: Dice) -> Roll:
        first = self.counter
        return Roll(dice, tuple([die.faces[self.draw(len(die.faces))] for die in dice.dice]), first)

    def draw(self, sides: int) -> int:
        """A number below `sides`. Digests past the last whole multiple are skipped, to leave no bias."""
        limit = DIGESTS - DIGESTS % sides
        attempt, number = 0, limit
        while number >= limit:
            code = self._keyed.copy()
            code.update(f"{self.counter}:{attempt}".encode())
            number = int.from_bytes(code.digest())
            attempt += 1
        self.counter += 1
        return number % sides


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def agrees(roll: Roll, secret: bytes) -> bool:
    """Whether an app roll is the one that its secret and counter give."""
    return roll.counter is None or SecretDice(secret, roll.counter).roll(roll.dice).faces == roll.faces
