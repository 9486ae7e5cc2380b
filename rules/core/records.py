"""The game state, as immutable records. Each is one database row.

A ruleset subclasses a record to add fields of its own, which are stored in the row's JSON column.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, ClassVar, Literal, NamedTuple, Self

from msgspec import UNSET, UnsetType

from rules.core.data import Setting
from rules.core.display import Note, Stat, Tone
from rules.core.prompts import Prompt
from rules.core.values import Value, replace

FORMAT = 1  # of stored records, their ledger images and queued steps

Key = int | str
Identity = tuple[str, int, Key]
Teams = tuple[tuple[int, ...], ...]  # of seats

MUSTER, PAPER, ENDED = "muster", "paper", "ended"
GANG_SCOPES = "gang:"


@lru_cache(maxsize=256)
def gang_scope(seat: int) -> str:
    return f"{GANG_SCOPES}{seat}"


class Record(Value, frozen=True, kw_only=True):
    """Records of one kind and `group` are loaded together. Undo tracks them by `scope`."""

    kind: ClassVar[str]
    loads_whole: ClassVar[bool] = False
    secret_fields: ClassVar[tuple[str, ...]] = ()

    key: Key

    @property
    def group(self) -> int:
        return 0

    @property
    def identity(self) -> Identity:
        return self.kind, self.group, self.key

    @classmethod
    def scope_of(cls, group: int, key: Key) -> str:
        return f"{cls.kind}:{key}"

    @property
    def scope(self) -> str:
        return self.scope_of(self.group, self.key)

    def scopes_changed(self, before: Self) -> tuple[str, ...]:
        """Those that an entry has written by making this of `before`."""
        return (self.scope,)

    @property
    def keeper(self) -> int | None:
        """The seat that knows this record's secrets."""
        return None

    @property
    def hidden(self) -> bool:
        """Whether the very existence of this record is a secret."""
        return False

    @property
    def witnesses(self) -> tuple[int, ...]:
        """The seats that see it though it is hidden, but not its `secret_fields`."""
        return ()

    @property
    def outward(self) -> object:
        """As much of it as bears on other gangs' own pages, which a change to the rest leaves alone."""
        return self


class HouseRule(Value, frozen=True):
    """The command that made it. What a withdrawn one added is no longer offered, but gangs keep it."""

    key: int
    edit: dict[str, Any]
    withdrawn: bool = False


class State(Record, frozen=True, kw_only=True):
    kind = "state"
    counts: ClassVar[tuple[str, ...]] = ("last_battle", "held")  # on which no gang's own play rests

    key: int = 0
    turn: int = 0
    phase: str = MUSTER
    initiative: tuple[int, ...] = ()
    last_battle: int = 0  # of those that no seat's `last_battle` counts
    table_dice: bool = True
    held: bool = False  # after an undo, until an organizer says to go on
    settings: dict[str, Setting] = {}
    house_rules: tuple[HouseRule, ...] = ()
    most_veterans: int = 0  # that each gang may bring back from the last season
    sequel: str = ""  # the name of the next season, once it has been started

    def scopes_changed(self, before: Self) -> tuple[str, ...]:
        """Every input reads the state, so undoing a change to its `counts` alone must not undo them all."""
        only_counts = replace(self, **{name: getattr(before, name) for name in self.counts}) == before
        return ("state:counts",) if only_counts else ("state:counts", self.scope)


class Heraldry(NamedTuple):
    colours: int
    emblem: int


class Forebear(Value, frozen=True):
    """The gang that a seat's player had in the last season."""

    name: str
    faction: str
    heraldry: Heraldry


class Seat(Record, frozen=True, kw_only=True):
    """A place in the campaign, which outlasts its gangs and its players."""

    kind = "seat"

    key: int
    presence: Literal["present", "away", "left"] = "present"
    gang: int = 0
    last_key: int = 0
    battles: tuple[int, ...] = ()  # those not yet settled
    last_battle: int = 0  # kept here, so that undoing the start of one battle leaves other tables alone
    done_turn: int = 0
    opened_turn: int | None = None  # when an organizer who plays last opened its secrets
    forebear: Forebear | UnsetType = UNSET

    @classmethod
    def scope_of(cls, group: int, key: Key) -> str:
        return gang_scope(int(key))

    @property
    def keeper(self) -> int:
        return self.key

    @property
    def outward(self) -> object:
        return replace(self, last_key=0)


class Owned(Record, frozen=True, kw_only=True):
    """A record that belongs to one seat, and has its key counted there."""

    seat: int
    key: int

    @property
    def group(self) -> int:
        return self.seat

    @classmethod
    def scope_of(cls, group: int, key: Key) -> str:
        return gang_scope(group)

    @property
    def keeper(self) -> int:
        return self.seat


class Gang(Owned, frozen=True, kw_only=True):
    """One roster. A seat gets a new one when its gang retires, or for each round of a league."""

    kind = "gang"
    loads_whole = True

    name: str
    faction: str
    colours: int = 0
    other_emblem: int | UnsetType = UNSET  # if it is not the one with the number of its colours
    status: Literal["draft", "ready", "active", "retired"] = "draft"
    funds: dict[str, int] = {}  # in each currency's smallest unit
    leader: int | None = None
    founded_after: int = 0  # the last battle of the seat's earlier gangs
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def emblem(self) -> int:
        return self.colours if self.other_emblem is UNSET else self.other_emblem

    @property
    def heraldry(self) -> Heraldry:
        return Heraldry(self.colours, self.emblem)

    @property
    def outward(self) -> object:
        return self.name, self.faction, self.heraldry, self.status


class Modifier(Value, frozen=True, kw_only=True, omit_defaults=True):
    """One wound, advance or passing effect, which can be removed without touching the others."""

    key: int = 0
    id: str
    name: str
    source: str = ""
    text: str = ""
    tone: Tone = ""
    changes: dict[str, int] = {}
    last_turn: int | None = None
    one_battle: bool = False

    @property
    def lasting(self) -> bool:
        return self.last_turn is None and not self.one_battle


class Item(Owned, frozen=True, kw_only=True):
    """A stack of one kind of gear, carried by `holder` or else in the stores. `paid` is for each."""

    kind = "item"

    gang: int
    gear: str
    name: str
    count: int = 1
    holder: int | None = None
    paid: int = 0
    issued_to: int | None = None  # the fighter whose profile came with it
    fixed: bool = False  # claws and the like

    @property
    def outward(self) -> object:
        return None


class Party(Value, frozen=True):
    """One gang, and not whichever its seat founds next."""

    seat: int
    gang: int


class Belonging(Value, frozen=True, omit_defaults=True):
    """Gear as it was when a fighter left the gang, so that an organizer can restore both."""

    item: dict[str, Any]
    lost: bool
    taken_by: Party | None = None


class Proceeds(Value, frozen=True):
    """What a gang was paid `on` account of a fighter's loss."""

    to: Party
    amount: int
    on: str
    currency: str = ""


class Departure(Value, frozen=True, omit_defaults=True):
    """What else went with a fighter's death, capture or retirement."""

    led: bool = False
    captor: Party | None = None
    searched: bool = False  # what its captor took is among its belongings
    pen: str = ""  # the block where it was put to work
    proceeds: tuple[Proceeds, ...] = ()


class Service(Value, frozen=True):
    """What a veteran did in earlier seasons. `debut` names it through all of them."""

    debut: str
    seasons: int
    battles: int
    victims: int


class Fighter(Owned, frozen=True, kw_only=True):
    """A line of a roster: one model, or a unit of several. `stats` stay as they were when hired."""

    kind = "fighter"

    gang: int
    name: str
    profile: str
    title: str
    cost: int
    models: int = 1
    stats: dict[str, int | str] = {}
    modifiers: tuple[Modifier, ...] = ()
    status: Literal["active", "captive", "dead", "retired"] = "active"
    held_by: int | None = None
    fate: str = ""
    belongings: tuple[Belonging, ...] = ()
    departure: Departure | None = None  # which an older record of a lost fighter may lack
    service: Service | UnsetType = UNSET

    @property
    def first_key(self) -> int:
        """What it is known by for good, where the rules give it a new key from time to time."""
        return self.key

    @property
    def alive(self) -> bool:
        return self.status in ("active", "captive")

    @property
    def outward(self) -> object:
        return None if self.status == "active" else self

    @property
    def came_from(self) -> int | None:
        """The key of the group that it was one model of."""
        return None

    def has(self, modifier_id: str) -> bool:
        return modifier_id in [modifier.id for modifier in self.modifiers]


class Veteran(Owned, frozen=True, kw_only=True):
    """A survivor of the last season, whom its player may bring back. `key` is the first that it had there."""

    kind = "veteran"

    former_seat: int
    faction: str
    faction_name: str
    fighter: dict[str, Any]
    items: tuple[dict[str, Any], ...] = ()  # those that are part of it
    stats: tuple[Stat, ...] = ()  # as its card showed them
    known_for: str = ""
    back_as: int = 0  # its first key in this season

    @property
    def hidden(self) -> bool:
        """A list can be a secret, and then so is who might be on it."""
        return True


class Block(Record, frozen=True, kw_only=True):
    """A square of the map, or a territory."""

    kind = "block"

    key: str
    owner: int | None = None

    @property
    def keeper(self) -> int | None:
        return self.owner


class Side(Value, frozen=True):
    seat: int
    role: str = ""
    agreed: bool = False  # to the report as it stands
    stand_in: bool = False
    objection: str = ""  # until this side takes it back
    objected_to: int = 0  # the report that it was made against
    claim: str = ""  # the outcome that this side had agreed to, before another changed the report


class Battle(Record, frozen=True, kw_only=True):
    kind = "battle"

    key: int
    turn: int
    scenario: str
    name: str
    sides: tuple[Side, ...]
    block: str = ""
    status: Literal["open", "reported", "disputed", "settled", "called-off"] = "open"
    additional: bool = False  # outside the turn's orders
    declinable: bool = False  # no schedule binds its sides to it
    invited: tuple[int, ...] = ()  # the sides that a player has put in it, until each accepts
    committed: bool = False  # something was shown or rolled once all had accepted
    calling_off: tuple[int, ...] = ()  # the sides that have asked to call it off, since none can alone
    table: int = 0  # its number in the hall, if it was given one
    teams: Teams = ()  # in the order of `sides`, if any has more than one
    allied: bool = False  # the sides fight together, and win or lose together
    briefing: tuple[Note, ...] = ()
    winners: tuple[int, ...] = ()
    outcome: str = ""
    account: tuple[Note, ...] = ()  # the report, in words
    reported_at: int = 0  # the ledger entry of the latest report
    objection: str = ""
    forfeited: bool = False
    rewarded: tuple[int, ...] | UnsetType = UNSET  # who got the spoils, once the result has been corrected

    @property
    def group(self) -> int:
        return self.key

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple([side.seat for side in self.sides])

    @property
    def parties(self) -> Teams:
        """Its teams, where a gang that fights for itself is a team of one."""
        return self.teams or tuple([(side.seat,) for side in self.sides])

    @property
    def captains(self) -> tuple[int, ...]:
        """The first of each team, who stands for it in a score."""
        return tuple([team[0] for team in self.parties])

    def with_teams(self, seats: Iterable[int]) -> tuple[int, ...]:
        given = set(seats)
        return tuple([seat for team in self.parties if not given.isdisjoint(team) for seat in team])

    def team_of(self, seat: int) -> tuple[int, ...]:
        return self.with_teams([seat]) if self.teams else (seat,)

    def rivals(self, seat: int) -> tuple[int, ...]:
        return tuple([other for team in self.parties if seat not in team for other in team])

    @property
    def has_had_effects(self) -> bool:
        """Whether something has been done in it that calling it off would not take back."""
        return False

    @property
    def over(self) -> bool:
        return self.status in ("settled", "called-off")

    @property
    def dispute(self) -> str:
        """The objection while it stands. A stored battle can have one though it is over."""
        return "" if self.over else self.objection


class Difference(Value, frozen=True):
    label: str
    before: str
    after: str
    tone: Tone = ""


class Story(Value, frozen=True):
    """What one battle did to one fighter."""

    name: str
    differences: tuple[Difference, ...]
    notes: tuple[Note, ...]


class Debrief(Owned, frozen=True, kw_only=True):
    """A gang before and after its latest aftermath."""

    kind = "debrief"

    key: int = 0
    battle: int
    turn: int
    title: str
    outcome: str
    figures: tuple[Difference, ...]
    stories: tuple[Story, ...]

    @property
    def outward(self) -> object:
        return None


class Queue(Record, frozen=True, kw_only=True):
    """The steps left of one procedure, and what the first is waiting for. Its key is a scope."""

    kind = "queue"

    key: str
    steps: tuple[Any, ...] = ()  # each ruleset narrows this to its own steps
    seat: int | None = None
    prompt_id: str = ""
    prompt: Prompt | None = None
    waiting: str = ""
    watching: tuple[str, ...] = ()

    @classmethod
    def scope_of(cls, group: int, key: Key) -> str:
        return str(key)

    def scopes_changed(self, before: Self) -> tuple[str, ...]:
        """Asking the same step again in other words decides nothing."""
        return () if self.steps == before.steps else (self.scope,)

    @property
    def outward(self) -> object:
        """Of a gang's own business, only that it is busy."""
        return True if self.seat and self.key == gang_scope(self.seat) else self


COMMON: tuple[type[Record], ...] = (State, Seat, Gang, Fighter, Item, Veteran, Block, Battle, Debrief, Queue)
