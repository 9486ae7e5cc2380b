"""What this ruleset adds to the common records."""

from typing import Literal

from rules import records
from rules.values import Value

BASES, ORDERS, MOVING, BATTLES = "bases", "orders", "moving", "battles"
TURN_QUEUE = "turn"

Harm = Literal["missile", "heavy", "melee", "magic"]
Size = Literal["smaller", "same", "larger"]


class Ref(Value, frozen=True):
    """A fighter of any gang. Forms write it as "2-5"."""

    seat: int
    key: int

    def __str__(self) -> str:
        return f"{self.seat}-{self.key}"


class State(records.State, frozen=True, kw_only=True):
    map_size: int = 0


class Order(Value, frozen=True):
    kind: Literal["explore", "attack", "pass"]
    block: str = ""
    assault: bool = False
    night: bool = False


class Seat(records.Seat, frozen=True, kw_only=True):
    secret_fields = ("order",)

    order: Order | None = None
    ordered: bool = False  # that an order was given is no secret
    entered: str = ""  # the unclaimed block that it holds this turn, and may build on
    engaged_turn: int = 0  # the last turn in which it had its one battle
    paid_turn: int = 0


class Gang(records.Gang, frozen=True, kw_only=True):
    captured: tuple[Ref, ...] = ()  # where to look for its prisoners; the fighters' own records decide


class Skill(Value, frozen=True):
    id: str
    level: int
    best: int = 3


class Fighter(records.Fighter, frozen=True, kw_only=True):
    advancement: str
    level: int = 0
    threshold: int = 6
    skills: tuple[Skill, ...] = ()
    stars: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    unnamed_spells: int = 0
    spells_paid: int | None = None  # set for a caster that was bought as one
    traits: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    armour: int = 0
    attacks: int = 1
    kills: int = 0
    battles: int = 0
    captured_turn: int = 0

    @property
    def ref(self) -> Ref:
        return Ref(self.seat, self.key)


class Block(records.Block, frozen=True, kw_only=True):
    """Only explored blocks have a record."""

    type: str
    income: int
    site: str = ""
    subway: bool = False
    infestation: str = ""  # the monster of an Apocalypse Site
    base: Literal["", "stronghold", "outpost"] = ""
    built_turn: int = 0
    fought_turn: int = 0


class Showing(Value, frozen=True, omit_defaults=True):
    """What one fighter did in a battle, and what became of it."""

    fate: Literal["standing", "absent", "routed"] | Harm = "standing"
    killer: str = ""
    size: Size = "same"  # of this fighter, beside its killer
    stabilised: bool = False
    abandoned: bool = False
    skills: tuple[str, ...] = ()
    spent: dict[str, int] = {}  # by item key
    monsters: dict[Harm, int] = {}
    monster_size: Size = "same"

    @property
    def fell(self) -> bool:
        return self.fate not in ("standing", "absent", "routed")


class Find(Value, frozen=True):
    gear: str = ""
    finder: str = ""
    count: int = 1


class Report(Value, frozen=True):
    fighters: dict[str, Showing]
    loot: dict[str, Find] = {}
    conditions: dict[str, int] = {}  # by seat: added to its advancement thresholds
    towel: int | None = None
    result: str = ""


class Battle(records.Battle, frozen=True, kw_only=True):
    """Its sides are the attacker, then the defender."""

    night: bool = False
    monsters: dict[str, int] = {}
    report: Report | None = None
    wounds_rolled: tuple[int, ...] = ()
    prisoners_taken: bool = False

    @property
    def attacker(self) -> int:
        return self.sides[0].seat

    @property
    def defender(self) -> int:
        return self.sides[1].seat

    def opponent(self, seat: int) -> int:
        return self.defender if seat == self.attacker else self.attacker
