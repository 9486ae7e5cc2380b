"""What this ruleset adds to the common records."""

from typing import Literal

from rules.core import records
from rules.core.log import Line
from rules.core.values import Value
from rules.games.wasteland.book.trade_schema import Terms
from rules.kit.features.strongholds import Side

BASES, ORDERS, MOVING, BATTLES = "bases", "orders", "moving", "battles"
TURN_QUEUE = "turn"

Harm = Literal["missile", "heavy", "melee", "magic"]
Size = Literal["smaller", "same", "larger"]
Prize = Literal["held", "out", "killed"]
OrderKind = Literal[
    "explore", "attack", "pass", "clear", "ambush", "rescue", "free-hostage", "assault", "raid"
]


class Ref(Value, frozen=True):
    """A fighter of any gang. Forms write it as "2-5"."""

    seat: int
    key: int

    def __str__(self) -> str:
        return f"{self.seat}-{self.key}"


class State(records.State, frozen=True, kw_only=True):
    map_size: int = 0


class Order(Value, frozen=True):
    kind: OrderKind
    block: str = ""
    assault: bool = False
    night: bool = False
    prisoner: int = 0  # the fighter that a rescue is for


class Seat(records.Seat, frozen=True, kw_only=True):
    secret_fields = ("order",)

    order: Order | None = None
    ordered: bool = False  # that an order was given is no secret
    entered: str = ""  # the unclaimed block that it holds this turn, and may build on
    engaged_turn: int = 0  # the last turn in which it had its one battle
    extra_turn: int = 0  # the last turn in which it fought an extra one that players had started
    waited_turn: int = 0  # the last turn in which a postponed battle took the place of its move
    paid_turn: int = 0
    subway_roll: int = 0  # what it rolled on going underground this turn
    lurking: bool = False  # it has laid an ambush in the subway this turn


class Lead(Value, frozen=True, omit_defaults=True):
    """An attack at any distance, for `turn` alone. With no `turn` it waits for a rival's next Outpost."""

    scenario: Literal["assault", "raid"]
    source: str
    turn: int = 0
    rival: int = 0
    block: str = ""
    too_early: tuple[str, ...] = ()  # Outposts that were built before the gang heard


class Hostage(Value, frozen=True):
    turn: int
    reward: int


class Gang(records.Gang, frozen=True, kw_only=True):
    secret_fields = ("spent_in_secret",)

    spent_in_secret: int = 0  # on pit traps. It stays in `funds`, which everyone sees, but cannot be spent.
    captured: tuple[Ref, ...] = ()  # where to look for its prisoners; the fighters' own records decide
    fought: dict[str, int] = {}  # battles, by the rival's seat
    leads: tuple[Lead, ...] = ()
    caches: tuple[str, ...] = ()  # to look for in its next battle
    hostage: Hostage | None = None
    projects: dict[str, int] = {}  # turns of research, by gear
    designs: tuple[str, ...] = ()  # the gear that it can produce
    protection: Literal["", "paying", "refusing"] = ""
    defaulted_turn: int = 0
    windfalls: dict[str, int] = {}  # extra income, by turn
    robbed_by: int = 0  # the gang that gets its next income
    # These three last until the end of the turn.
    merchant: str = ""  # the shop whose list he carries
    bodies: tuple[str, ...] = ()
    scavengers: tuple[int, ...] = ()  # winners who have yet to search the field


class Item(records.Item, frozen=True, kw_only=True):
    worth: int = 0  # its list price when the gang got it
    shoddy: bool = False
    guarantee: str = ""  # the buyer whose death it is insured against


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
    tortured: bool = False  # since it was last captured
    activity: str = "stay"  # its latest
    dry_battles: dict[str, int] = {}  # since the last dose, by the drug that it is addicted to
    served: int = 0  # a mercenary's battles with this employer
    sat_out: bool = False  # a mercenary that was not used in the last of them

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
    lost_turn: int = 0  # the last in which its owner lost a battle here
    salvage: int = 0
    drugs: int = 0  # doses of each that it makes a turn
    slaves: bool = False  # a bought lot
    captives: int = 0  # prisoners put to work
    workers: int = 0


class Room(records.Owned, frozen=True, kw_only=True):
    """A room or a pit trap. A base has no records until its ready-made plan is first changed."""

    kind = "room"

    block: str
    type: str
    x: int
    y: int
    turned: bool = False
    door: Side = "south"
    gate: bool = False
    fortified: dict[Side, int] = {}  # inches of each wall
    paid: int = 0

    @property
    def hidden(self) -> bool:
        return self.type == "pit-trap"


class Visit(records.Owned, frozen=True, kw_only=True):
    """One fighter's activity this turn. `site` is its shop, if it is in town."""

    kind = "visit"

    fighter: int
    activity: str
    name: str
    site: str = ""
    over: bool = False
    story: tuple[Line, ...] = ()
    terms: tuple[Terms, ...] = ()
    done: tuple[Literal["event", "bought", "sold", "gambled", "lodged"], ...] = ()
    patient: bool = False
    forced: bool = False  # by a wound or a habit


class Contract(records.Record, frozen=True, kw_only=True):
    """Who last hired a mercenary, whose id is the key. Its career is on that gang's fighter."""

    kind = "contract"

    key: str
    employer: int
    fighter: int
    released: bool = False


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


class Objective(Value, frozen=True, omit_defaults=True):
    """What decides a scenario, besides the casualties. None is a figure that has not been given."""

    exited: int | None = None  # of the standing fighters of the side that has an exit
    markers: int | None = None
    prize: Prize | None = None  # the item, prisoner or hostage
    reserves: int = 0  # defenders who never left the barracks


class Report(Value, frozen=True):
    fighters: dict[str, Showing]
    loot: dict[str, Find] = {}
    conditions: dict[str, int] = {}  # by seat: added to its advancement thresholds
    towel: int | None = None
    result: str = ""
    objective: Objective = Objective()


class Battle(records.Battle, frozen=True, kw_only=True):
    """Its sides are the attacker, then the defender."""

    night: bool = False
    monsters: dict[str, int] = {}
    report: Report | None = None
    wounds_rolled: tuple[int, ...] = ()
    prisoners_taken: bool = False
    prisoner: int = 0  # the attacker's fighter that a Rescue Mission is for
    guards: int = 0  # on the table as a Rescue Mission starts
    reward: int = 0  # for a hostage
    for_income: bool = False  # a Raid on the defender's takings
    searches: int = 0

    @property
    def attacker(self) -> int:
        return self.sides[0].seat

    @property
    def defender(self) -> int:
        return self.sides[1].seat

    @property
    def has_had_effects(self) -> bool:
        return bool(self.searches)

    def opponent(self, seat: int) -> int:
        return self.defender if seat == self.attacker else self.attacker
