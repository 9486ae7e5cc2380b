"""What an organizer can change in the wasteland's book, or add to it."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Literal

from rules.core.charts import Chart, Row
from rules.core.values import replace
from rules.games.wasteland.book import house_charts, loading, schema
from rules.games.wasteland.book.contents import Book
from rules.games.wasteland.book.schema import CLASSES, Category
from rules.kit.house_rules import books, odds
from rules.kit.house_rules.additions import Addition, ScenarioAddition
from rules.kit.house_rules.base import Hint, Hints, House, Price, names, price_list

Class = Literal["A", "B", "C", "D", "E"]

DEATH, OUT, CAPTURE, LASTING = "Death", "Out of the campaign", "Capture", "A lasting wound"
OUTCOMES: dict[type, str] = {
    schema.Dies: DEATH,
    schema.Removed: OUT,
    schema.Captured: CAPTURE,
    schema.LoseEye: LASTING,
    schema.LowerStat: LASTING,
    schema.LegWound: LASTING,
    schema.GainCondition: LASTING,
    schema.Phobia: LASTING,
    schema.Gangrene: LASTING,
}
COST = Hint("Cost", low=1, high=100_000)


class WastelandHouse(House[Book]):
    outcomes = (DEATH, OUT, CAPTURE, LASTING)
    outcomes_note = "For a fighter with no skills or old wounds, counting every further roll."

    def check(self, book: Book) -> None:
        loading.check(book)
        house_charts.check(book)

    def prices(self, book: Book) -> Iterator[Price]:
        for shop in book.shops.values():
            for key, price in shop.prices.items():
                path = "shops", shop.id, "prices", key
                yield Price(f"{shop.id}/{key}", book.gear[key].name, shop.name, price, path)
        for faction in book.factions.values():
            place = "factions", faction.id, "profiles"
            yield from price_list(f"faction:{faction.id}", faction.name, faction.profiles, place)
        rooms = (room for room in book.upgrades.values() if room.cost and room.fits in ("ground", "floor"))
        yield from price_list("rooms", "Rooms", rooms, ("upgrades",))
        guns = book.mercenaries.values()
        yield from price_list("mercenaries", "Signing fees", guns, ("mercenaries",), "signing")

    def row_hints(self, book: Book, chart: Chart[Row]) -> Hints:
        return house_charts.hints(book, chart)

    def row_outcomes(self, book: Book, row: Row) -> Mapping[str, Fraction] | None:
        if not isinstance(row, schema.WoundRow):
            return None
        shares: dict[str, Fraction] = {}
        for further in house_charts.further_rolls(row):
            shares = odds.outcomes(self, book, book.wound_charts[further])
        return shares | {OUTCOMES[type(each)]: Fraction(1) for each in row.effects if type(each) in OUTCOMES}


class AddHouseProfile(Addition[Book], frozen=True, kw_only=True):
    """Gear that is named twice comes twice."""

    label = "Add a profile"
    noun = "profile"
    explanation = "It joins one faction's list, and advances on that faction's charts."

    faction: str
    cost: int
    rac: Class
    mac: Class
    dc: Class
    dmg: int
    hits: int
    mp: int
    speed: int
    armour: int = 0
    gear: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    skill_level: int = 8
    text: str = ""

    @classmethod
    def hints(cls, book: Book) -> Hints:
        classes = {each: each for each in reversed(CLASSES)}
        return {
            "faction": Hint("Faction", names(book.factions.values())),
            "cost": COST,
            **{stat: Hint(schema.STAT_NAMES[stat], classes) for stat in schema.CLASS_STATS},
            **{stat: Hint(schema.STAT_NAMES[stat], low=1, high=30) for stat in schema.NUMBER_STATS},
            "armour": Hint("AP on its DC", high=9),
            "gear": Hint("Gear", names(sorted(book.gear.values(), key=lambda each: each.name)), most=6),
            "skills": Hint("Skill", names(sorted(book.skills.values(), key=lambda each: each.name)), most=2),
            "skill_level": Hint("Skill roll", low=3, high=10),
        }

    def add(self, book: Book, *, withdrawn: bool) -> Book:
        if withdrawn:
            return book  # a fighter has its own copy of its profile
        profile = schema.Profile(
            self.id,
            self.title,
            self.cost,
            {stat: getattr(self, stat) for stat in schema.CLASS_STATS + schema.NUMBER_STATS},
            advancement=book.factions[self.faction].profiles[0].advancement,
            gear={each: self.gear.count(each) for each in self.gear},
            skills=dict.fromkeys(self.skills, self.skill_level),
            traits=(self.text,) if self.text else (),
            armour=self.armour,
        )
        return books.append(book, ("factions", self.faction, "profiles"), profile)


class AddHouseGear(Addition[Book], frozen=True, kw_only=True):
    label = "Add gear"
    noun = "gear"
    explanation = "For a gun with ammunition of its own, add the ammunition first."

    kind: Literal["gun", "melee", "grenade", "ammo", "item"]
    shop: str
    cost: int
    damage: str = ""
    rof: int | None = None
    range: int | None = None
    ammo: str = ""
    heavy: bool = False
    text: str = ""

    @classmethod
    def hints(cls, book: Book) -> Hints:
        kinds = {
            "gun": "Gun",
            "melee": "Melee weapon",
            "grenade": "Grenade",
            "ammo": "Ammunition",
            "item": "Item",
        }
        return {
            "kind": Hint("Kind", kinds),
            "shop": Hint("Sold at", names(shop for shop in book.shops.values() if shop.prices)),
            "cost": COST,
            "damage": Hint("Damage", longest=12),
            "rof": Hint("Rate of fire", low=1, high=20),
            "range": Hint("Range in inches", high=200),
            "ammo": Hint("Ammunition", names(each for each in book.gear.values() if each.kind == "ammo")),
            "heavy": Hint("It uses a template or a radius"),
        }

    def add(self, book: Book, *, withdrawn: bool) -> Book:
        figures = {name: getattr(self, name) for name in ("damage", "rof", "range", "ammo", "heavy")}
        gear = schema.Gear(self.id, self.title, self.kind, (self.name,), special=self.text, **figures)
        if withdrawn:  # no shop lists it, but gangs can still sell and produce it
            gear = replace(gear, fetches=-(-self.cost // 2))
        book = books.shelve(book, ("gear",), gear, withdrawn=withdrawn)
        return book if withdrawn else books.put(book, ("shops", self.shop, "prices", self.id), self.cost)


class AddHouseSkill(Addition[Book], frozen=True, kw_only=True):
    label = "Add a skill"
    noun = "skill"
    explanation = "Fighters can learn it whenever they roll a skill of its kind."

    category: Category
    text: str

    @classmethod
    def hints(cls, book: Book) -> Hints:
        return {"category": Hint("Kind")}

    def add(self, book: Book, *, withdrawn: bool) -> Book:
        skill = schema.Skill(self.id, self.title, self.text, self.category)
        return books.shelve(book, ("skills",), skill, withdrawn=withdrawn)


class AddHouseScenario(ScenarioAddition[Book], frozen=True, kw_only=True):
    explanation = "The players say who won. Set it up with “Add a battle”, or put it on the scenario chart."

    text: str

    def add(self, book: Book, *, withdrawn: bool) -> Book:
        scenario = schema.Scenario(self.id, self.title, self.text)
        return books.shelve(book, ("scenarios",), scenario, withdrawn=withdrawn)
