"""What an organizer can change in the chapter, or add to it. Models are typed in, and need no house rule."""

from rules.core.charts import Chart, Row
from rules.games.punkapocalyptic.book import Book, Scenario, check
from rules.kit.house_rules import books
from rules.kit.house_rules.additions import ScenarioAddition
from rules.kit.house_rules.base import Hint, Hints, House, names


class PunkapocalypticHouse(House[Book]):
    def check(self, book: Book) -> None:
        check(book)

    def row_hints(self, book: Book, chart: Chart[Row]) -> Hints:
        return {
            "scenario": Hint(
                "Scenario", names(book.scenarios), help="With none, a roll-off's winner chooses."
            )
        }


class AddHouseScenario(ScenarioAddition[Book], frozen=True, kw_only=True):
    explanation = "It is scored by hand. A roll-off's winner can choose it, or put it on the scenario chart."
    text_label = "Set-up and scoring"

    text: str

    def add(self, book: Book, *, withdrawn: bool) -> Book:
        scenario = Scenario(self.id, self.title, self.text)
        return books.append(book, ("withdrawn" if withdrawn else "scenarios",), scenario)
