"""What an organizer can change in a file's book, or add to it. The loader's own checks pass each change."""

from collections.abc import Iterator, Mapping

from rules.core.charts import Chart, Row
from rules.core.errors import BadData, Refused
from rules.core.values import replace
from rules.engine.game import AnyGame
from rules.game_files.book import Book
from rules.game_files.evaluator import require_time
from rules.game_files.format import checking
from rules.game_files.format.catalogue import SHELVES, Shelf
from rules.game_files.format.document import Profile, Scenario, Thing, named
from rules.game_files.format.language import Amount, Expr
from rules.game_files.stats import moved
from rules.kit.house_rules import books
from rules.kit.house_rules.additions import Addition, ScenarioAddition
from rules.kit.house_rules.base import Hint, Hints, House, Price


def _wares(book: Book, shelf: Shelf) -> dict[str, str]:
    typed = book.file.typed and book.file.typed.gear
    listed = getattr(book.file, shelf).items()
    return {id: named(id, each) for id, each in listed if id in book.wares and id != typed}


def _changes(raises: Mapping[str, int], lowers: Mapping[str, int]) -> dict[str, int]:
    return {id: raises.get(id, 0) - lowers.get(id, 0) for id in sorted({*raises, *lowers})}


def _stat_hints(book: Book) -> Hints:
    return {name: Hint(name.capitalize(), book.stat_labels, high=99) for name in ("raises", "lowers")}


class FileHouse(House[Book]):
    def check(self, book: Book) -> None:
        require_time()  # an example can load many house rules at once
        for _, problem in checking.problems(book.file):
            raise BadData(problem)
        for chart in book.charts.values():
            known = {
                "like": {"", *book.file.charts[chart.id].rows},
                "gives": book.wares,
                "counts": book.counters,
            }
            known |= {"raises": book.file.stats, "lowers": book.file.stats}
            for row, (field, ids) in ((row, pair) for row in chart.rows for pair in known.items()):
                for id in [row.like] if field == "like" else getattr(row, field):
                    if id not in ids:
                        raise BadData(f"The game has no “{id}”.")

    def prices(self, book: Book) -> Iterator[Price]:
        for id, profile in book.file.profiles.items():
            if profile.cost and profile.cost.constant is not None:
                path = "file", "profiles", id, "cost"
                yield Price(f"profiles/{id}", book.names[id], "Profiles", profile.cost.constant, path)
        for shelf in SHELVES:
            for id, thing in getattr(book.file, shelf).items():
                if thing.cost and not thing.cost.throw:
                    heading = book.names.get(thing.type, shelf.capitalize())
                    yield Price(
                        f"{shelf}/{id}",
                        named(id, thing),
                        heading,
                        thing.cost.constant,
                        ("file", shelf, id, "cost"),
                    )

    def as_written(self, amount: int) -> Amount:
        return Amount(str(amount))

    def row_hints(self, book: Book, chart: Chart[Row]) -> Hints:
        printed = {key: f"{key}: {row.name}" for key, row in book.file.charts[chart.id].rows.items()}
        return {
            "like": Hint("Does what the book has for", printed, help="With none, it does only what follows."),
            "gain": Hint(f"{book.currencies[0].name} gained"),
            **_stat_hints(book),
            "counts": Hint(
                "Adds to", {id: named(id, each) for id, each in book.counters.items()}, high=1_000
            ),
            "gives": Hint(
                "Gives", {id: ware.name for id, ware in book.wares.items() if ware.on_offer}, high=99
            ),
        }


class _Like(Addition[Book], frozen=True, kw_only=True):
    """It is on the lists of, and follows the rules for, the printed entry that it is `like`."""

    like: str
    cost: int = 0
    raises: dict[str, int] = {}
    lowers: dict[str, int] = {}
    text: str = ""

    @classmethod
    def ready(cls, game: AnyGame, seat: int) -> None:
        if not cls.hints(game.book)["like"].options:
            raise Refused(f"The game lists no {cls.noun} that a new one could be like.")

    def shelved(self, book: Book, part: str, entry: object, withdrawn: bool) -> Book:
        shelf = books.Shelf(getattr(book.file, part))
        (shelf.withdrawn if withdrawn else shelf)[self.id] = entry
        return books.put(book, ("file", part), shelf)

    def thing(self, book: Book, shelf: Shelf) -> Thing:
        model: Thing = getattr(book.file, shelf)[self.like]
        cost = Amount(str(self.cost)) if self.cost or model.cost else None
        changes, tags = _changes(self.raises, self.lowers), (*model.tags, self.like)
        return replace(model, name=self.title, text=self.text, cost=cost, changes=changes, tags=tags)


class AddHouseGear(_Like, frozen=True, kw_only=True):
    label = "Add gear"
    noun = "gear"

    @classmethod
    def hints(cls, book: Book) -> Hints:
        return {"like": Hint("Sold and carried like", _wares(book, "gear")), **_stat_hints(book)}

    def add(self, book: Book, *, withdrawn: bool) -> Book:
        return self.shelved(book, "gear", self.thing(book, "gear"), withdrawn)


class AddHouseAbility(_Like, frozen=True, kw_only=True):
    label = "Add a skill, spell or other ability"
    noun = "ability"

    @classmethod
    def hints(cls, book: Book) -> Hints:
        return {"like": Hint("Learned like", _wares(book, "abilities")), **_stat_hints(book)}

    def add(self, book: Book, *, withdrawn: bool) -> Book:
        return self.shelved(book, "abilities", self.thing(book, "abilities"), withdrawn)


class AddHouseProfile(_Like, frozen=True, kw_only=True):
    label = "Add a profile"
    noun = "profile"

    @classmethod
    def hints(cls, book: Book) -> Hints:
        typed = book.file.typed and book.file.typed.profile
        models = {
            id: book.names[id] for id, each in book.file.profiles.items() if not each.leads and id != typed
        }
        return {"like": Hint("Hired and equipped like", models), **_stat_hints(book)}

    def add(self, book: Book, *, withdrawn: bool) -> Book:
        model: Profile = book.file.profiles[self.like]
        changes = _changes(self.raises, self.lowers)
        stats = tuple(
            moved(stat, changes.get(id, 0)) for id, stat in zip(book.file.stats, model.stats, strict=False)
        )
        own = {"name": self.title, "plural": "", "text": self.text, "tags": (*model.tags, self.like)}
        return self.shelved(
            book, "profiles", replace(model, cost=Expr(str(self.cost)), stats=stats, **own), withdrawn
        )


class AddHouseScenario(ScenarioAddition[Book], frozen=True, kw_only=True):
    explanation = "It can be picked for any battle, and has the game's usual rewards."

    text: str = ""

    def add(self, book: Book, *, withdrawn: bool) -> Book:
        scenario = Scenario(name=self.title, text=self.text)
        return book if withdrawn else books.put(book, ("file", "scenarios", self.id), scenario)
