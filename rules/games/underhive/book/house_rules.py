"""What an organizer can change in the underhive's book, or add to it."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Literal, Self

from rules.core.charts import Chart, Row
from rules.core.errors import Refused
from rules.engine.ruleset import Ruleset
from rules.games.underhive.book import schema
from rules.games.underhive.book.contents import Book, check
from rules.games.underhive.book.currencies import CREDITS, FAME, Written, quarters
from rules.games.underhive.roster import arms
from rules.games.uprising import house_rules as uprising
from rules.kit.house_rules import books
from rules.kit.house_rules.additions import Addition, ScenarioAddition
from rules.kit.house_rules.base import Hint, Hints, House, Price, names, price_list

EFFECTS = {
    "dies": "Dies; a Leader loses a hit for good",
    "rests": "Misses the next fight",
    "recovers": "Recovers",
    "learns": "Recovers, and the gang gains 1 Experience",
}
OUTCOMES = {"dies": "Death, or a Leader's lasting wound", "rests": "Missing a fight", "learns": "Experience"}
CREDITS_HELP = "In credits, such as 2 or 1½."


class UnderhiveHouse(House[Book]):
    outcomes = tuple(OUTCOMES.values())

    def check(self, book: Book) -> None:
        check(book)

    def prices(self, book: Book) -> Iterator[Price]:
        gear = (each for each in book.gear.values() if not each.of_fuel)
        ranks, guns = book.ranks.values(), book.hired_guns.values()
        yield from price_list("gear", "Gear", gear, ("gear",), "cost", lambda each: each.price)
        yield from price_list("ranks", "Members", ranks, ("ranks",), "cost", lambda each: each.fame, FAME)
        yield from price_list(
            "hired-guns", "Hired guns", guns, ("hired_guns",), "hire", lambda each: quarters(each.hire)
        )

    def as_written(self, amount: int) -> Written:
        return CREDITS.figure(amount)

    def row_hints(self, book: Book, chart: Chart[Row]) -> Hints:
        return {"effect": Hint("Effect", EFFECTS)}

    def row_outcomes(self, book: Book, row: Row) -> Mapping[str, Fraction] | None:
        assert isinstance(row, schema.WoundedRow)
        return {OUTCOMES[row.effect]: Fraction(1)} if row.effect in OUTCOMES else {}


class Costed(Addition[Book], frozen=True, kw_only=True):
    def tidied(self, ruleset: Ruleset[Book]) -> Self:
        for field in ("cost", "hire", "upkeep"):
            if not 0 <= CREDITS.read(str(getattr(self, field, 0)), field) <= arms.MOST_FOR_A_CARD:
                raise Refused(f"Enter from 0 to {CREDITS.show(arms.MOST_FOR_A_CARD)}.", field=field)
        return super().tidied(ruleset)


class AddHouseProfile(Costed, frozen=True, kw_only=True):
    label = "Add a hired gun"
    noun = "hired gun"

    hire: Written
    upkeep: Written
    armor: int
    hits: int
    move: int
    weapons: str
    melee: str = ""
    text: str = ""

    @classmethod
    def hints(cls, book: Book) -> Hints:
        return {"hire": Hint("To hire", help=CREDITS_HELP), "upkeep": Hint("To keep on"), **uprising.MODEL}

    def add(self, book: Book, *, withdrawn: bool) -> Book:
        stats = {"armor": self.armor, "hits": self.hits, "move": self.move}
        fees = self.hire, self.upkeep
        gun = schema.HiredGun(self.id, self.title, *fees, stats, self.weapons, self.melee, text=self.text)
        return books.shelve(book, ("hired_guns",), gun, withdrawn=withdrawn)


class AddHouseGear(Costed, frozen=True, kw_only=True):
    label = "Add gear"
    noun = "gear"

    kind: Literal["melee", "pistol", "basic", "heavy", "extra", "grenade", "vehicle"]
    cost: Written
    dice: str = ""
    graze: str = ""
    fail: str = ""
    power: Literal["", "las", "plasma", "fuel"] = ""
    primitive: bool = False
    text: str = ""

    @classmethod
    def hints(cls, book: Book) -> Hints:
        return {
            "cost": Hint("Cost", help=CREDITS_HELP),
            "dice": Hint("Dice", longest=20, help="o for white, O for red, R for a reroll."),
            "graze": Hint("Graze", longest=20),
            "fail": Hint("Fail", longest=20),
            "power": Hint("Its upkeep is for"),
            "primitive": Hint("Primitive gangs may use it"),
        }

    def add(self, book: Book, *, withdrawn: bool) -> Book:
        figures = {
            name: getattr(self, name) for name in ("dice", "graze", "fail", "power", "primitive", "text")
        }
        gear = schema.Gear(self.id, self.title, self.kind, self.cost, (self.name,), **figures)
        return books.shelve(book, ("gear",), gear, withdrawn=withdrawn)


class AddHouseSkill(Addition[Book], frozen=True, kw_only=True):
    label = "Add a skill card"
    noun = "skill card"
    explanation = (
        "While a class has cards that a gang lacks, the app draws one instead of asking for its name."
    )

    kind: str

    @classmethod
    def hints(cls, book: Book) -> Hints:
        return {"kind": Hint("Class", names(book.skill_classes.values()))}

    def add(self, book: Book, *, withdrawn: bool) -> Book:
        return book if withdrawn else books.append(book, ("skill_classes", self.kind, "deck"), self.title)


class AddHouseCard(Costed, frozen=True, kw_only=True):
    label = "Add an equipment card"
    noun = "equipment card"
    explanation = "Once the deck has cards, the app draws from it instead of asking."

    cost: Written
    copies: int = 1

    @classmethod
    def hints(cls, book: Book) -> Hints:
        return {"cost": Hint("Sells for", help=CREDITS_HELP), "copies": Hint("Copies", low=1, high=20)}

    def add(self, book: Book, *, withdrawn: bool) -> Book:
        cards = [schema.EquipmentCard(self.title, self.cost)] * self.copies
        return book if withdrawn else books.append(book, ("equipment_deck",), *cards)


class AddHouseScenario(ScenarioAddition[Book], frozen=True, kw_only=True):
    explanation = "It is listed with the difficulties when a fight is set up, and the players say who won."

    out_points: int = 0
    text: str = ""

    @classmethod
    def hints(cls, book: Book) -> Hints:
        return {
            "out_points": Hint("Out Points for surviving", high=20, help="With any, it lets a gang bid out."),
            **super().hints(book),
        }

    def add(self, book: Book, *, withdrawn: bool) -> Book:
        scenario = schema.Difficulty(self.id, self.title, self.out_points, self.text)
        return books.shelve(book, ("difficulties",), scenario, withdrawn=withdrawn)


class AddHouseMutant(uprising.AddHouseMutant[Book], frozen=True):
    arc = ("arc",)
