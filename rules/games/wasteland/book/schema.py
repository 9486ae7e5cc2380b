"""The types of the wasteland data in `fixtures/wasteland/`."""

from bisect import bisect_left
from typing import Literal

from rules.core.charts import Row
from rules.core.errors import BadData
from rules.core.values import Value

Category = Literal["dexterity", "marksmanship", "melee", "strength", "aptitude", "post-apocalyptic"]
ChartKind = Literal["melee", "missile", "supernatural"]

CLASSES = ("E", "D", "C", "B", "A")  # worst first
CLASS_STATS = ("rac", "mac", "dc")
NUMBER_STATS = ("dmg", "hits", "mp", "speed")
STAT_NAMES = {
    "rac": "RAC",
    "mac": "MAC",
    "dc": "DC",
    "dmg": "DMG",
    "hits": "Hits",
    "mp": "MP",
    "speed": "Speed",
    "move": "Move",
    "range": "Range",
    "charge": "Charge die",
    "gun-dmg": "Gun damage die",
}


class Entry(Value, frozen=True):
    id: str
    name: str


class Described(Entry, frozen=True):
    text: str


class Profile(Entry, frozen=True):
    """A fighter as hired, or a monster."""

    cost: int
    stats: dict[str, int | str]
    advancement: str = ""  # a key of Book.advancement; empty for monsters
    gear: dict[str, int] = {}
    skills: dict[str, int] = {}
    spells: tuple[str, ...] = ()
    free_spells: int = 0  # named by the player, at no cost
    traits: tuple[str, ...] = ()
    armour: int = 0  # the AP on its DC
    attacks: int = 1
    tags: tuple[str, ...] = ()
    swaps: dict[str, str] = {}  # starting gear, and what may be taken instead


class Faction(Described, frozen=True):
    profiles: tuple[Profile, ...]


class Gear(Entry, frozen=True):
    """A weapon, an item, or one unit of ammunition. Figures that the book does not give are empty."""

    kind: Literal["gun", "melee", "grenade", "ammo", "item", "drug"]
    aliases: tuple[str, ...] = ()
    damage: str = ""
    rof: int | None = None
    range: int | None = None  # inches
    rac: str = ""
    special: str = ""
    heavy: bool = False  # uses a template or a radius
    ammo: str = ""
    special_ammo: str = ""
    melee_damage: int | None = None  # replaces the fighter's DMG
    natural: bool = False  # cannot be moved, lost or given away
    fetches: int = 0  # what the Bazaar pays for something that no shop lists


class Skill(Described, frozen=True):
    category: Category


class Shop(Described, frozen=True):
    threshold: int | None = None
    prices: dict[str, int] = {}
    house_prices: tuple[str, ...] = ()  # the prices that come from a ruling, not from the book


class Scenario(Described, frozen=True):
    pass


class Site(Described, frozen=True):
    grants: str = ""  # the upgrade that a base here has for nothing
    salvage: int = 0
    work: Literal["", "recruit", "search", "watch"] = ""


class Condition(Described, frozen=True):
    pass


class BlockType(Entry, frozen=True):
    monster_threshold: int


class TableRow(Row, frozen=True):
    """Of a chart that the briefing or the tracker rolls on."""

    then: str = ""
    drifts: bool = False
    passing: bool = False  # it leaves no mark
    destroys: bool = False


class ScenarioRow(Row, frozen=True, kw_only=True):
    scenario: str


class AreaRow(Row, frozen=True, kw_only=True):
    type: str
    income: int
    site: str = ""
    special: bool = False  # the site comes from the special chart
    subway: bool = False


class SiteRow(Row, frozen=True, kw_only=True):
    site: str


class MonsterRow(Row, frozen=True, kw_only=True):
    monsters: dict[str, int]


class ClearingRow(Row, frozen=True):
    cleared: bool = False
    wound: str = ""
    salvage: int = 0


class ScavengeRow(Row, frozen=True):
    gear: tuple[str, ...] = ()
    monsters: dict[str, int] = {}
    then: str = ""  # a further chart
    unless_helped: str = ""  # what happens in place of that roll, if nobody comes
    venom: bool = False


class Cache(Described, frozen=True):
    certain: bool = False  # it needs no roll, and either side can take it
    gear: dict[str, int] = {}
    ammo_each: int = 0
    windfall: int = 0
    salvage: int = 0
    drugs: int = 0
    site: str = ""
    income: int = 0


class CacheRow(Row, frozen=True):
    maps: tuple[str, ...] = ()
    instead: str = ""
    next_door: bool = False
    times: int = 1


class Effect(Value, frozen=True, tag_field="do"):
    """What a chart's row does."""


class RollAgain(Effect, frozen=True, tag="roll-again"):
    chart: str


class Dies(Effect, frozen=True, tag="dies"):
    gear_lost: bool = False


class Removed(Effect, frozen=True, tag="removed"):
    """Out of the campaign, but not dead."""


class Captured(Effect, frozen=True, tag="captured"):
    pass


class LoseEye(Effect, frozen=True, tag="lose-eye"):
    pass


class LoseGear(Effect, frozen=True, tag="lose-gear"):
    pass


class LowerStat(Effect, frozen=True, tag="lower-stat"):
    stat: str


class LegWound(Effect, frozen=True, tag="leg-wound"):
    pass


class GainCondition(Effect, frozen=True, tag="gain-condition"):
    condition: str


class Phobia(Effect, frozen=True, tag="phobia"):
    pass


class Gangrene(Effect, frozen=True, tag="gangrene"):
    pass


class LoseSkill(Effect, frozen=True, tag="lose-skill"):
    otherwise: str  # the chart for a fighter with no skills


WoundEffect = (
    Dies
    | Removed
    | Captured
    | LoseEye
    | LoseGear
    | LowerStat
    | LegWound
    | GainCondition
    | Phobia
    | Gangrene
    | LoseSkill
    | RollAgain
)


class WoundRow(Row, frozen=True):
    effects: tuple[WoundEffect, ...] = ()


class Raise(Effect, frozen=True, tag="raise"):
    """One step better: MP goes down by 1, and range up by 3 inches."""

    stat: str


class Star(Effect, frozen=True, tag="star"):
    """The stat may later pass its cap by one."""

    stat: str


class LearnSkill(Effect, frozen=True, tag="learn-skill"):
    """A new skill of these categories, or an advance of a known one."""

    categories: tuple[Category, ...]
    start: int = 10
    best: int = 3


class ImproveSkill(Effect, frozen=True, tag="improve-skill"):
    category: Category
    best: int = 3


class MasterSkill(Effect, frozen=True, tag="master-skill"):
    """One known skill goes straight to 3+."""


class LearnSpell(Effect, frozen=True, tag="learn-spell"):
    pass


AdvanceEffect = Raise | Star | LearnSkill | ImproveSkill | MasterSkill | LearnSpell | RollAgain


class AdvanceRow(Row, frozen=True, kw_only=True):
    effect: AdvanceEffect


class ChartKindRow(Row, frozen=True, kw_only=True):
    chart: ChartKind


class AdvancementChart(Value, frozen=True):
    chart: str  # a key of Book.advance_charts
    caps: dict[str, int | str]  # the cap on MP is a floor


class Advancement(Entry, frozen=True):
    charts: dict[ChartKind, AdvancementChart]  # Elder Things have no missile chart


class Income(Value, frozen=True):
    """Net income by gross income (rows) and head count (columns). The bands are upper bounds."""

    gross_bands: tuple[int, ...]
    size_bands: tuple[int, ...]
    net: tuple[tuple[int, ...], ...]

    def __post_init__(self) -> None:
        rows, columns = len(self.gross_bands), len(self.size_bands)
        if [len(row) for row in self.net] != [columns] * rows:
            raise BadData(f"Net income needs {rows} rows of {columns} figures, one for each pair of bands.")

    def look_up(self, gross: int, size: int) -> int:
        """Figures past the end of the table use its last row or column."""
        return self.net[bisect_left(self.gross_bands[:-1], gross)][bisect_left(self.size_bands[:-1], size)]
