"""Resource Patrol's victory points, and the form that asks for them. They are counted in halves."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core import words
from rules.core.currency import Currency
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Field, Group, Option
from rules.games.apocalypse_z.book import Book
from rules.games.apocalypse_z.records import Account, Showing, Token, Unit

VICTORY_POINTS = Currency("victory-points", "victory points", "VP", parts=2)
TOKENS = ("1", "2", "3")
FULL, HALF = 2, 1  # of a unit's cost


class Score(NamedTuple):
    humans: int
    zombies: int
    note: Note


def score(book: Book, unit: Unit, showing: Showing, tokens: list[Token]) -> Score:
    """What one human unit gives each side."""
    remaining, gone = unit.models - showing.lost, showing.left or bool(tokens)
    below_half, above_half = 2 * remaining < unit.models, 2 * remaining > unit.models
    multipliers = [book.charts.resources.row((token.roll or 0) + token.far).number for token in tokens]
    if not remaining:
        humans, zombies = 0, FULL
    elif gone:
        humans, zombies = FULL * sum(multipliers), HALF * (below_half or (above_half and not tokens))
    else:
        humans, zombies = FULL if not showing.lost else HALF * (not below_half), HALF * below_half
    humans, zombies = humans * unit.cost, zombies * unit.cost
    state = f"{remaining} of {unit.models} left" if showing.lost else "unharmed"
    tokens_text = words.listing(f"a ×{number} token" for number in multipliers) if tokens else "no token"
    fate = "destroyed" if not remaining else f"{state}, and got away with {tokens_text}" if gone else state
    shares = [
        f"{VICTORY_POINTS.show(points)} to the {camp}"
        for camp, points in (("humans", humans), ("zombies", zombies))
        if points
    ]
    return Score(
        humans, zombies, Note(unit.name, f"{fate.capitalize()}: {', '.join(shares) or 'no points'}.")
    )


def scores(book: Book, units: list[Unit], account: Account) -> list[Score]:
    """One for each of the humans' units, or a refusal."""
    by_key = {str(unit.key): unit for unit in units}
    for key, showing in sorted(account.units.items()):
        if key not in by_key:
            raise Refused("Only the humans' units are scored.", field="units")
        if not 0 <= showing.lost <= by_key[key].models:
            size = words.count(by_key[key].models, "model")
            raise Refused(f"{by_key[key].name} has {size} to lose.", field=f"units.{key}.lost")
    if account.tokens.keys() - set(TOKENS):
        raise Refused("The game ends with the third token.", field="tokens")
    tokens = {number: token for number, token in sorted(account.tokens.items()) if token.unit is not None}
    for number, token in tokens.items():
        carrier = by_key.get(str(token.unit))
        if carrier is None or account.units.get(str(token.unit), Showing()).lost == carrier.models:
            raise Refused(
                "A token is carried off by a human unit that survives.", field=f"tokens.{number}.unit"
            )
        if token.roll not in range(1, 7):
            raise Refused(f"Roll a D6 for token {number}, and enter it.", field=f"tokens.{number}.roll")
    return [
        score(
            book,
            unit,
            account.units.get(key, Showing()),
            [each for each in tokens.values() if each.unit == unit.key],
        )
        for key, unit in by_key.items()
    ]


def groups(units: list[Unit], account: Account) -> Iterator[Group]:
    for unit in units:
        showing, path = account.units.get(str(unit.key), Showing()), f"units.{unit.key}"
        numbers = tuple(Option(str(number), str(number)) for number in range(unit.models + 1))
        lost = Field(f"{path}.lost", "Models lost", "choice", numbers, str(showing.lost))
        left = Field(f"{path}.left", "Retreated off the table", "flag", value=showing.left)
        yield Group(unit.name, f"{unit.cost:,} pts. Lost, of {unit.models}:", unit.seat, (lost, left))
    carriers = tuple(Option(str(unit.key), unit.name) for unit in units)
    faces = tuple(Option(str(face), str(face)) for face in range(1, 7))
    for number in TOKENS:
        token, path = account.tokens.get(number, Token()), f"tokens.{number}"
        choices = (Option("", "Nobody"), *carriers)
        yield Group(
            f"Resource token {number}",
            "Carried off by:",
            fields=(
                Field(
                    f"{path}.unit", "Carried off by", "choice", choices, str(token.unit or ""), optional=True
                ),
            ),
            then=(
                Field(f"{path}.roll", "Its D6", "choice", faces, str(token.roll or ""), optional=True),
                Field(f"{path}.far", "Found in the zombies' half", "flag", value=token.far),
            ),
            then_if=tuple(carrier.value for carrier in carriers),
        )
