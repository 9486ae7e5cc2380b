"""The types of the data in fixtures/apocalypse_z."""

from typing import Literal, NamedTuple

from rules.core.charts import Chart, Row
from rules.core.values import Value
from rules.games.apocalypse_z.stats import StatLine

Camp = Literal["humans", "zombies"]
Kind = Literal["infantry", "vehicle", "aircraft"]


class Rarity(Value, frozen=True):
    per: int
    of: str


class Weapon(Value, frozen=True, omit_defaults=True):
    id: str
    name: str
    range: int = 0
    damage: str = ""
    traits: tuple[str, ...] = ()
    text: str = ""


class Upgrade(Value, frozen=True, omit_defaults=True):
    id: str
    name: str
    cost: int
    text: str = ""
    twice: bool = False
    needs: str = ""
    changes: dict[str, int] = {}
    traits: tuple[str, ...] = ()
    weapon: str = ""
    leaps: bool = False
    house_price: int = 0  # paid in place of `cost`, which still counts toward an allowance's limits

    @property
    def price(self) -> int:
        return self.house_price or self.cost


class Upgrades(Value, frozen=True):
    name: str
    upgrades: tuple[Upgrade, ...]
    text: str = ""


class Allowance(Value, frozen=True, omit_defaults=True):
    """One upgrade costing up to `dearest`, unless there is a `budget` or `any_number` may be taken."""

    model: str
    lists: tuple[str, ...]
    dearest: int | None = None
    budget: int | None = None
    any_number: bool = False

    @property
    def just_one(self) -> bool:
        return self.budget is None and not self.any_number


class Model(Value, frozen=True, omit_defaults=True):
    id: str
    name: str
    stats: str = ""
    hits: int = 1
    weapons: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    count: int = 0
    cost: int = 0
    most: int = 0
    vehicle: bool = False


class Option(Value, frozen=True, omit_defaults=True):
    id: str
    name: str
    cost: int
    most: int = 1
    weapon: str = ""
    replaces: str = ""
    loads: str = ""
    traits: tuple[str, ...] = ()
    extra_only: bool = False  # for models beyond the smallest size
    smallest_only: bool = False
    rarity: Rarity | None = None


class Profile(Value, frozen=True, omit_defaults=True):
    id: str
    name: str
    heading: str
    cost: int
    models: tuple[Model, ...]
    size: tuple[int, int] = (1, 1)
    extra: int = 0
    kinds: tuple[str, ...] = ()
    rarity: Rarity | None = None
    hero: bool = False
    unique: bool = False
    needs: str = ""
    traits: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()
    allowances: tuple[Allowance, ...] = ()

    def stat_line(self, model: Model) -> StatLine:
        return StatLine.read(model.stats or self.models[0].stats, model.hits)

    def model(self, model_id: str) -> Model:
        return next(model for model in self.models if model.id == model_id)


class Purchase(NamedTuple):
    """Anything that a unit can have some number of. An upgrade for the rank and file is paid for each."""

    id: str
    name: str
    thing: Model | Option | Upgrade
    allowance: Allowance | None = None

    @property
    def cost(self) -> int:
        return self.thing.price if isinstance(self.thing, Upgrade) else self.thing.cost


class Faction(Value, frozen=True):
    """`options` are open to every unit. With `allies`, it can have typed-in units of other modern armies."""

    id: str
    name: str
    camp: Camp
    text: str
    units: tuple[Profile, ...] = ()
    traits: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()
    required: str = ""
    allies: bool = False
    withdrawn: tuple[Profile, ...] = ()  # house units that are no longer offered, but may still be on lists


class Armies(Value, frozen=True):
    kinds: dict[str, tuple[str, str]]
    hero_rarity: Rarity
    surcharges: dict[Kind, int]
    other_army: Faction


class Glossary(Value, frozen=True):
    core: tuple[str, ...]
    texts: dict[str, str]


class Ending(Value, frozen=True, omit_defaults=True):
    id: str
    text: str
    winner: Camp | None = None
    grade: Literal["", "total", "minor"] = ""


class Scenario(Value, frozen=True):
    id: str
    name: str
    text: str
    set_up: str
    special: str
    turns: int = 10
    victory: str = ""
    endings: tuple[Ending, ...] = ()
    fixed: dict[Camp, str] = {}
    chart: Literal["", "outbreak", "resources"] = ""
    no_vehicles: bool = False
    zombie_reserves: int = 50
    human_reserves: int = 0
    rotates: bool = True  # it comes up without being picked


class NumberRow(Row, frozen=True):
    number: int = 0


class Charts(Value, frozen=True):
    outbreak: Chart[NumberRow]
    resources: Chart[NumberRow]
