"""The house rule by which an organizer names the stats and currencies of a game that has no lists."""

import re
from collections.abc import Iterator
from typing import Self

from rules.core import words
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Field, Offer
from rules.core.values import replace
from rules.engine.game import AnyGame
from rules.engine.ruleset import Ruleset
from rules.game_files.book import Book, Game
from rules.game_files.format.document import Money, Stat
from rules.game_files.format.language import BUILT_IN, FUNCTIONS, spelt
from rules.game_files.format.sizes import MOST
from rules.kit.house_rules import variants
from rules.kit.house_rules.edits import Edit

LONGEST = {"stats": 12, "currencies": 30}


def _listed(text: str, field: str) -> list[str]:
    """Stats may have only spaces between them, as on a card."""
    parts = re.split(r"[,;\n]" if field == "currencies" or re.search("[,;\n]", text) else r"\s", text[:2_000])
    found = [words.typed(part, field, "A name", LONGEST[field]) for part in parts if part.strip()]
    if not 0 < len(found) <= MOST[field]:
        raise Refused(f"Name from 1 to {MOST[field]} {field}, with commas between them.", field=field)
    if len({name.casefold() for name in found}) < len(found):
        raise Refused("One of these is there twice.", field=field)
    return found


def _stat_ids(names: list[str], taken: set[str]) -> Iterator[str]:
    """From the name, so that a stat that is named again keeps what fighters have for it."""
    for name in names:
        plain = (
            re.fullmatch(r"[a-z][a-z0-9]*( [a-z0-9]+)*", name.lower()) and spelt(name.lower()) not in taken
        )
        yield name.lower().replace(" ", "-") if plain else f"stat-{name.casefold().encode().hex()[:44]}"


class NameMeasures(Edit[Book], frozen=True):
    """Each is a list of names. A currency keeps its balances by its place, and a stat by its name."""

    label = "Name the stats and currencies"

    stats: str
    currencies: str

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if any(profile.stats for profile in variants.printed(game.ruleset).book.file.profiles.values()):
            raise Refused("This game's profiles have its own stats.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        stats, currencies = game.book.stat_labels.values(), (each.name for each in game.book.currencies)
        yield cls.offer(
            detail="Fighters keep any stat that keeps its name.",
            fields=(
                Field("stats", "Stats", "text", value=", ".join(stats), help="In the order of a card."),
                Field(
                    "currencies",
                    "Currencies",
                    "text",
                    value=", ".join(currencies),
                    help="Costs are in the first.",
                ),
            ),
        )

    def tidied(self, ruleset: Ruleset[Book]) -> Self:
        return replace(
            self, **{field: ", ".join(_listed(getattr(self, field), field)) + "," for field in LONGEST}
        )

    def amend(self, ruleset: Ruleset[Book], book: Book) -> Book:
        file, stats = book.file, _listed(self.stats, "stats")
        first = next(iter(file.currencies))
        purses = {
            f"{first}-{place}" if place > 1 else first: Money(name=name, unit=name)
            for place, name in enumerate(_listed(self.currencies, "currencies"), 1)
        }
        taken = {*BUILT_IN, *FUNCTIONS, *map(spelt, (*book.counters, *purses, *book.formulas))}
        named = {id: Stat(name=name) for id, name in zip(_stat_ids(stats, taken), stats, strict=True)}
        return replace(book, file=replace(file, stats=named, currencies=purses))

    def require_kept(self, game: Game, currencies: int) -> None:
        for currency in game.book.currencies[currencies:]:
            for gang in game.gangs():
                if gang.funds.get(currency.id) and gang.status != "retired":
                    raise Refused(f"{gang.name} still has {currency.name}.", field="currencies")

    def check(self, game: AnyGame, seat: int) -> None:
        self.require_kept(game, len(self.tried(game.ruleset).currencies))

    def require_unused(self, game: Game) -> None:
        self.require_kept(game, len(variants.printed(game.ruleset).currencies))

    @property
    def subject(self) -> str:
        return "the stats and currencies"

    def replaces(self, earlier: Edit) -> bool:
        return isinstance(earlier, NameMeasures)

    def note(self, ruleset: Ruleset[Book]) -> Note:
        return Note(f"The stats are {self.stats.rstrip(',')}", f"Money is in {self.currencies.rstrip(',')}.")
