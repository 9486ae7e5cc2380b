"""What an organizer can change in the arc, or add to it. Rosters are typed in, so they need no house rule."""

from collections.abc import Iterator
from typing import ClassVar

from rules.core.display import Note
from rules.games.uprising.book import Arc, HostT, Mutant, check
from rules.kit.house_rules import books
from rules.kit.house_rules.additions import Addition
from rules.kit.house_rules.base import Hint, Hints, House, Price, names, price_list
from rules.kit.house_rules.books import Path

MODEL = {
    "move": Hint("Move", high=30),
    "armor": Hint("Armor", high=30),
    "hits": Hint("Hits", low=1, high=30),
    "melee": Hint("Melee dice", longest=20),
}


class UprisingHouse(House[Arc]):
    def check(self, book: Arc) -> None:
        check(book)

    def prices(self, book: Arc) -> Iterator[Price]:
        return price_list("mutants", "What a mutant is worth", book.mutants.values(), ("mutants",), "points")


class ArcAddition(Addition[HostT], frozen=True, kw_only=True):
    arc: ClassVar[Path] = ()  # where the book has it

    game: str

    @classmethod
    def hints(cls, book: HostT) -> Hints:
        return {
            "game": Hint("Game", names(book.arc.games.values())),
            "points": Hint("Worth in points", low=1, high=1000),
            **MODEL,
        }


class AddHouseMutant(ArcAddition[HostT], frozen=True, kw_only=True):
    label = "Add a mutant"
    noun = "mutant"
    explanation = "It joins one game's briefing. Report its kills as those of mutants or of Bigguns."

    points: int
    move: int
    armor: int
    hits: int
    weapon: str
    melee: str
    text: str = ""

    def add(self, book: HostT, *, withdrawn: bool) -> HostT:
        stats = {"m": self.move, "a": self.armor, "h": self.hits}
        mutant = Mutant(self.id, self.title, self.points, stats, self.weapon, self.melee, self.text)
        book = books.shelve(book, (*self.arc, "mutants"), mutant, withdrawn=withdrawn)
        return book if withdrawn else books.append(book, (*self.arc, "games", self.game, "mutants"), self.id)


class AddHouseTwist(ArcAddition[HostT], frozen=True, kw_only=True):
    label = "Add a special rule"
    noun = "special rule"
    explanation = "It joins one game's briefing, and is played by hand."

    text: str

    def add(self, book: HostT, *, withdrawn: bool) -> HostT:
        path = *self.arc, "games", self.game, "rules"
        return book if withdrawn else books.append(book, path, Note(self.title, self.text))
