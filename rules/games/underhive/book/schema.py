"""The types of the data in `fixtures/underhive/`."""

from typing import Literal

from rules.core.charts import Row
from rules.core.display import Note
from rules.core.values import Value
from rules.games.underhive.book.currencies import Written, quarters

JUVE, GANGER, HEAVY, LEADER = "juve", "ganger", "heavy", "leader"
RESPECT = "respect"

WeaponClass = Literal["melee", "pistol", "basic", "heavy"]
Kind = WeaponClass | Literal["extra", "grenade", "fuel", "vehicle"]


class Rank(Value, frozen=True):
    id: str
    name: str
    plural: str
    cost: Written
    stats: dict[str, int]
    weapons: tuple[WeaponClass, ...]
    promotion: Written = 0
    most: int | None = None
    bails_at: int = 0
    laden_move: int | None = None

    @property
    def fame(self) -> int:
        return quarters(self.cost)


class GangType(Value, frozen=True):
    id: str
    name: str
    primary: str
    secondary: tuple[str, ...]
    outsider: bool = False
    primitive: bool = False
    no_heavies: bool = False
    experience: Written = 0
    credits: Written = 0
    starting_skill: str = ""
    extra_hits: dict[str, int] = {}
    extra_weapons: dict[str, tuple[WeaponClass, ...]] = {}
    table_rule: Note | None = None  # a trait that matters only on the table

    def stats(self, rank: Rank) -> dict[str, int]:
        return {**rank.stats, "hits": rank.stats["hits"] + self.extra_hits.get(rank.id, 0)}

    def weapons(self, rank: Rank) -> tuple[WeaponClass, ...]:
        return self.extra_weapons.get(rank.id, ()) + rank.weapons

    def fields(self, rank: Rank) -> bool:
        return not (self.no_heavies and rank.id == HEAVY)


class HiredGun(Value, frozen=True):
    id: str
    name: str
    hire: Written
    keep: Written
    stats: dict[str, int]
    weapons: str
    melee: str = ""
    together: int = 1
    psyker_cards: int = 0
    text: str = ""


class Gear(Value, frozen=True):
    id: str
    name: str
    kind: Kind
    cost: Written = 0
    aliases: tuple[str, ...] = ()
    dice: str = ""
    graze: str = ""
    fail: str = ""
    move: str = ""
    ram: str = ""
    text: str = ""
    power: Literal["", "las", "plasma", "fuel"] = ""
    primitive: bool = False
    only: tuple[str, ...] = ()  # the gang types that can have a rare weapon
    of_fuel: bool = False  # costs what a fuel chit costs, and cannot be sold

    @property
    def price(self) -> int:
        return quarters(self.cost)


class Territory(Value, frozen=True):
    id: str
    name: str
    text: str


class Difficulty(Value, frozen=True):
    id: str
    name: str
    out_points: int = 0
    text: str = ""  # of a house scenario


class SkillClass(Value, frozen=True):
    id: str
    name: str
    deck: tuple[str, ...] = ()


class EquipmentCard(Value, frozen=True):
    name: str = ""
    value: Written = 0


class WoundedRow(Row, frozen=True, kw_only=True):
    effect: Literal["dies", "rests", "recovers", "learns"]


class Figures(Value, frozen=True):
    territory_income: Written
    members_a_territory: int
    stripping: Written
    garage_saving: Written
    adeptus_fee: Written
    skill: Written
    respect: Written
    light_upkeep: Written
    heavy_upkeep: Written
    bid_cash: Written
    bid_base: Written
    bid_dice: int
    fame_an_out_point: Written
    skills_an_out_point: int
    credits_an_out_point: Written
    guns_an_out_point: Written
    consolation_under: int
    consolation: int
