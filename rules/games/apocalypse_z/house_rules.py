"""What an organizer can change in the army lists, or add to them."""

from collections.abc import Iterator
from typing import Self

from rules.core.charts import Chart, Row
from rules.core.errors import Refused
from rules.engine.ruleset import Ruleset
from rules.games.apocalypse_z import schema
from rules.games.apocalypse_z.book import Book, check
from rules.games.apocalypse_z.game import Game
from rules.games.apocalypse_z.records import Unit
from rules.kit import roster
from rules.kit.house_rules import books
from rules.kit.house_rules.additions import Addition, ScenarioAddition
from rules.kit.house_rules.base import Hint, Hints, House, Price, names, price_list

COST = Hint("Cost", low=1)
ENDINGS = (
    schema.Ending("humans", "The humans met their goal", "humans"),
    schema.Ending("humans-minor", "The humans came out ahead", "humans", "minor"),
    schema.Ending("draw", "Neither side came out ahead"),
    schema.Ending("zombies-minor", "The zombies came out ahead", "zombies", "minor"),
    schema.Ending("zombies", "The zombies met their goal", "zombies"),
)


class ApocalypseZHouse(House[Book]):
    def check(self, book: Book) -> None:
        check(book)

    def prices(self, book: Book) -> Iterator[Price]:
        for faction in book.factions.values():
            yield from price_list("units", faction.name, faction.units, ("factions", faction.id, "units"))
        for key, listed in book.upgrades.items():
            path = "upgrades", key, "upgrades"
            yield from price_list(
                key, listed.name, listed.upgrades, path, "house_price", lambda each: each.price
            )

    def row_hints(self, book: Book, chart: Chart[Row]) -> Hints:
        return {"number": Hint("Zombies" if chart.id == "outbreak" else "Multiplier", high=20)}


def _listed(book: Book) -> dict[str, str]:
    return names(faction for faction in book.factions.values() if faction.units)


class AddHouseProfile(Addition[Book], frozen=True, kw_only=True):
    label = "Add a unit"
    noun = "unit"
    explanation = "An army can take any number of it."

    faction: str
    cost: int
    fewest: int = 1
    most: int = 1
    extra: int = 0
    stats: str
    hits: int = 1
    weapons: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()

    @classmethod
    def hints(cls, book: Book) -> Hints:
        traits = sorted(
            [*book.glossary.core, *(name for name, text in book.glossary.texts.items() if " X" not in text)]
        )
        return {
            "faction": Hint("Army", _listed(book)),
            "cost": Hint("Cost at its smallest", low=1),
            "fewest": Hint("Fewest models", low=1, high=50),
            "most": Hint("Most models", low=1, high=50),
            "extra": Hint("Cost of each further model"),
            "stats": Hint(
                "Stat line", help="Size, Move, CC, Target, Armor and Kill, as in: 1 4 2xD6+1 4+ 5+/6+ 7+"
            ),
            "hits": Hint("Hits", low=1, high=20),
            "weapons": Hint("Weapon", names(book.weapons.values()), most=2),
            "traits": Hint("Trait", {name: name for name in traits}),
        }

    def tidied(self, ruleset: Ruleset[Book]) -> Self:
        if self.most < self.fewest:
            raise Refused("The most models cannot be fewer than the fewest.", field="most")
        return super().tidied(ruleset)

    def add(self, book: Book, *, withdrawn: bool) -> Book:
        stats = self.stats.replace(" - ", " – ").replace(" -/", " –/").replace("d", "D")
        model = schema.Model("model", self.name, stats, self.hits, self.weapons)
        size = self.fewest, self.most
        unit = schema.Profile(
            self.id, self.title, "House rules", self.cost, (model,), size, self.extra, traits=self.traits
        )
        return books.append(book, ("factions", self.faction, "withdrawn" if withdrawn else "units"), unit)


class Extra(Addition[Book], frozen=True, kw_only=True):
    """Something that a unit buys. A unit is worked out from the list, so it cannot keep one that has gone."""

    def require_unused(self, game: Game) -> None:
        for gang in game.gangs():
            for unit in roster.everyone(game, gang.seat, Unit):
                if any(key.endswith(self.id) for key in unit.options):
                    raise Refused(f"{gang.name} has {self.name} on its list. It has to come off first.")


class AddHouseGear(Extra, frozen=True, kw_only=True):
    label = "Add a weapon"
    noun = "weapon"
    explanation = "It becomes an option of one unit."

    unit: str
    cost: int
    most: int = 1
    range: int = 0
    damage: str
    text: str = ""

    @classmethod
    def hints(cls, book: Book) -> Hints:
        return {
            "unit": Hint("Unit", names(unit for faction in book.factions.values() for unit in faction.units)),
            "cost": COST,
            "most": Hint("Most in a unit", low=1, high=50),
            "range": Hint("Range in inches", high=200),
            "damage": Hint("Damage", longest=12),
        }

    def add(self, book: Book, *, withdrawn: bool) -> Book:
        weapon = schema.Weapon(self.id, self.title, self.range, self.damage, text=self.text)
        book = books.shelve(book, ("weapons",), weapon, withdrawn=withdrawn)
        option = schema.Option(self.id, self.title, self.cost, self.most, weapon=self.id)
        if withdrawn:
            return book
        faction = {unit.id: faction.id for faction in book.factions.values() for unit in faction.units}[
            self.unit
        ]
        return books.append(book, ("factions", faction, "units", self.unit, "options"), option)


class AddHouseSkill(Extra, frozen=True, kw_only=True):
    label = "Add an upgrade"
    noun = "upgrade"
    explanation = "It is paid for each model that has it, and played by hand."

    listed: str
    cost: int
    text: str

    @classmethod
    def hints(cls, book: Book) -> Hints:
        return {"listed": Hint("List", {key: each.name for key, each in book.upgrades.items()}), "cost": COST}

    def add(self, book: Book, *, withdrawn: bool) -> Book:
        upgrade = schema.Upgrade(self.id, self.title, self.cost, self.text)
        return book if withdrawn else books.append(book, ("upgrades", self.listed, "upgrades"), upgrade)


class AddHouseScenario(ScenarioAddition[Book], frozen=True, kw_only=True):
    explanation = "An organizer picks it for a round, and the players say how it ended."

    text: str
    set_up: str
    victory: str
    special: str = ""
    turns: int = 10
    no_vehicles: bool = False

    @classmethod
    def hints(cls, book: Book) -> Hints:
        return {
            "text": Hint("In short", longest=300),
            "set_up": Hint("Set-up", longest=1000),
            "victory": Hint("Victory", longest=1000),
            "special": Hint("Special rules", longest=1000),
            "turns": Hint("Turns", low=1, high=30),
            "no_vehicles": Hint("No vehicles"),
        }

    def add(self, book: Book, *, withdrawn: bool) -> Book:
        told = self.text, self.set_up, self.special or "None.", self.turns, self.victory
        scenario = schema.Scenario(
            self.id, self.title, *told, ENDINGS, no_vehicles=self.no_vehicles, rotates=False
        )
        return books.shelve(book, ("scenarios",), scenario, withdrawn=withdrawn)
