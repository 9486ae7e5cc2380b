"""What this ruleset adds to the common records. Amounts are in quarters."""

from typing import Literal

from msgspec import UNSET, UnsetType

from rules.core import records
from rules.core.values import Value
from rules.games.underhive.book.schema import EquipmentCard
from rules.games.uprising.games import Deeds

FIGHTS = "fights"
GANG_FIGHT = "gang-fight"  # the scenario of every fight that is not a game of the uprising
FREE_TERRITORY = "free"
CARD = "card"  # the `gear` of an equipment card

Fate = Literal["standing", "wounded", "knocked-out", "killed", "absent"]


class State(records.State, frozen=True, kw_only=True):
    counts = (*records.State.counts, "fights_set", "uprising_games")

    fights_set: int = 0  # the last round for which a fight was set up
    uprising_games: int = 0  # how far into the arc the campaign has played
    hired_guns: dict[str, int] = {}  # how many models there are, of the kinds that are short


class Seat(records.Seat, frozen=True, kw_only=True):
    starting_points: int | None = None  # carried over from the last campaign
    pick: int = 0  # its place in the order of choosing, until it has chosen


class Skill(Value, frozen=True):
    kind: str
    name: str


class Score(Value, frozen=True):
    """One line of a gang's Out Points."""

    name: str
    basis: str
    points: int


class Gang(records.Gang, frozen=True, kw_only=True):
    skills: tuple[Skill, ...] = ()
    survived: tuple[str, ...] = ()  # the difficulty of each hard scenario
    fought_round: int = 0
    collected_round: int = 0
    sold: int = 0  # weapons, since its last fight
    outbid: bool = False  # it could not pay a bid since its last fight
    last_hired: dict[str, int] = {}  # by kind of hired gun: the last fight with one
    out: int = 0  # 1 for the first gang to bid out, and so on
    scores: tuple[Score, ...] = ()


class Stowed(Value, frozen=True):
    serial: str
    name: str


class Succession(Value, frozen=True):
    """How a member came to lead. One who was recruited to do so has no `rank`."""

    price: int
    currency: str
    rank: str = ""
    promoted: bool = False
    stowed: tuple[Stowed, ...] | UnsetType = UNSET  # if there was any that a Leader cannot carry


class Fighter(records.Fighter, frozen=True, kw_only=True):
    """A member, whose `profile` is a rank and whose `cost` is Fame, or a hired gun."""

    hired: bool = False
    notes: str = ""
    promoted: bool = False
    fights: int = 0
    kills: int = 0
    succession: Succession | None = None

    @property
    def ref(self) -> str:
        return f"{self.seat}-{self.key}"


class Item(records.Item, frozen=True, kw_only=True):
    serial: str = ""  # keeps all but fuel from stacking, since each weapon has its own history
    value: int = 0  # its listed cost when it was acquired
    damage: int = 0
    used: bool = False  # fired or driven, and not yet paid for
    idle: bool = False  # sits out the next fight


class Block(records.Block, frozen=True, kw_only=True):
    """A territory. Only those that are held have a record."""

    type: str


class Showing(Value, frozen=True, omit_defaults=True):
    """What became of one member or hired gun. Items go by their keys, and rivals by "seat-key"."""

    fate: Fate = "standing"
    hits: int | None = None  # left at the end
    by: str = ""
    carried_off: int | None = None  # by this seat
    looted: dict[str, int] = {}  # item: the seat that took it

    @property
    def down(self) -> bool:
        return self.fate in ("knocked-out", "killed")


class Conduct(Value, frozen=True, omit_defaults=True):
    """What one gang did. Items go by their keys."""

    left_early: bool = False
    used: tuple[int, ...] = ()  # heavy weapons fired and vehicles driven
    spent: tuple[int, ...] = ()  # grenades and cards
    damage: dict[str, int] = {}
    cards: dict[str, EquipmentCard] = {}  # found, by row of the form


class Report(Value, frozen=True):
    members: dict[str, Showing] = {}
    gangs: dict[str, Conduct] = {}
    deeds: dict[str, Deeds] = {}
    winners: tuple[int, ...] = ()
    draw: bool = False


class Battle(records.Battle, frozen=True, kw_only=True):
    difficulty: str
    bail: int
    blips: bool = False
    prizes: dict[str, int] = {}  # for each winner, by currency
    stake: str = ""  # a territory's key, or FREE_TERRITORY
    rolled_off: bool = False
    report: Report | None = None

    @property
    def has_had_effects(self) -> bool:
        return self.declinable and self.rolled_off  # or losing the roll-off would be a reason to start again
