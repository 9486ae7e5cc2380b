"""What an organizer can change in the chapter, or add to it. Models are typed in, and need no house rule."""

from typing import Any

from rules.charts import Chart
from rules.house import books
from rules.house.base import Hint, Hints, House, names
from rules.house.edits import Addition, WithdrawHouseRule
from rules.house.rows import SetHouseRow
from rules.house.sharing import LoadHouseRules
from rules.punkapocalyptic.book import Book, Scenario, check

__all__ = ["HOUSE", "LoadHouseRules", "SetHouseRow", "WithdrawHouseRule"]


class PunkapocalypticHouse(House):
    def check(self, book: Book) -> None:
        check(book)

    def row_hints(self, book: Book, chart: Chart[Any]) -> Hints:
        return {
            "scenario": Hint(
                "Scenario", names(book.scenarios), help="With none, a roll-off's winner chooses."
            )
        }


HOUSE = PunkapocalypticHouse()


class AddHouseScenario(Addition, frozen=True, kw_only=True):
    label = "Add a scenario"
    noun = "scenario"
    explanation = "It is scored by hand. A roll-off's winner can choose it, or put it on the scenario chart."

    text: str

    @classmethod
    def hints(cls, book: Book) -> Hints:
        return {"text": Hint("Set-up and scoring", longest=1000)}

    def add(self, book: Book, *, withdrawn: bool) -> Book:
        scenario = Scenario(self.id, self.title, self.text)
        return books.append(book, ("withdrawn" if withdrawn else "scenarios",), scenario)
