"""A game file, part by part. An entry with no `name` goes by its id."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field

from rules.core.data import Ruling, Setting
from rules.core.display import Tone
from rules.game_files.format import kinds
from rules.game_files.format.effects import ALWAYS, NO_TEXT, ZERO, Block, Say
from rules.game_files.format.kinds import Few, Figure, Id, Name, NewTag, Part, Tag
from rules.game_files.format.language import Amount, Expr, Text

FORMAT = 1
MISSES = "misses"  # the counter that every fighter has: battles to sit out
HOOKS = JOINS, BEFORE_BATTLE, AFTER_BATTLE, AFTER_LOSS = (
    "joins",
    "before-battle",
    "after-battle",
    "after-loss",
)
SCENARIO = "scenario"  # as a procedure: the rewards of the one that was played

Long = Meta(max_length=50_000)
Short = Meta(max_length=100)

Changes = dict[kinds.StatId, Figure]
Figures = dict[Annotated[str, Meta(pattern=kinds.ID, max_length=50, extra={"defines": "figure"})], Figure]


class Entry(Part, frozen=True, kw_only=True):
    name: Name = ""
    text: str = ""


class Words(Part, frozen=True, kw_only=True):
    """What the game calls things, in lower case."""

    gang: Name = "gang"
    fighter: Name = "fighter"
    battle: Name = "battle"
    turn: Name = "round"
    stores: Name = "stores"
    down: Name = "out of action"


# Measures


class Stat(Entry, frozen=True, kw_only=True):
    """Changes stop at `least` and `most`, unless the profile itself is past them."""

    signed: bool = False
    suffix: Annotated[str, Meta(max_length=3)] = ""
    better: Literal["higher", "lower"] = "higher"
    least: Figure = -1_000_000
    most: Figure = 1_000_000


class Money(Entry, frozen=True, kw_only=True):
    """The first is the one that prices are in."""

    unit: Annotated[str, Meta(max_length=12)] = ""
    singular: Annotated[str, Meta(max_length=12)] = ""
    start: Annotated[int, Meta(ge=0, le=1_000_000)] = 0


class Track(Part, frozen=True, kw_only=True):
    """The marks on a counter, for those who pass the test. It stops at the last."""

    test: Expr = field(name="for", default=ALWAYS)
    at: tuple[Figure, ...]


class Counter(Entry, frozen=True, kw_only=True):
    """It never falls below 0. The first of its `tracks` that suits is used, and each mark `earns` 1."""

    of: Literal["fighter", "gang"] = "fighter"
    shown: bool = True
    tracks: Annotated[tuple[Track, ...], Short] = ()
    earns: kinds.CounterId = ""


class Grid(Entry, frozen=True, kw_only=True):
    """Numbers for `table()`. A row or column is an id, or a range such as 3, 1-5 or 16+."""

    columns: tuple[Name, ...] = ()
    rows: dict[Name, Figure | tuple[Figure, ...]] = {}


# The catalogue


class Type(Entry, frozen=True, kw_only=True):
    """A heading for things, which all have its tags. `shows` is written beside each that a fighter has.

    While `chosen` holds for a fighter, its player picks abilities of this type, and pays their `price`.
    """

    tags: Annotated[tuple[NewTag, ...], Short] = ()
    tone: Tone = ""
    hidden: bool = False
    shows: Text = NO_TEXT
    chosen: Expr | None = None
    order: Expr = ZERO
    price: Expr = Expr("it.price")


class Thing(Entry, frozen=True, kw_only=True):
    """Gear, an ability or a holding. It cannot be given or picked unless its `needs` holds.

    With `of`, it stands for one thing for each that has that tag, whose name goes where its own has "…".
    A holding's `changes` are `for` the fighters who have a tag.
    """

    type: kinds.TypeId = ""
    cost: Amount | None = None
    tags: Annotated[tuple[NewTag, ...], Short] = ()
    figures: Figures = {}
    changes: Changes = {}
    lists: Annotated[tuple[Tag, ...], Short] = ()
    needs: Expr = ALWAYS
    repeats: bool = False
    benches: bool = False
    whom: Tag = field(name="for", default="")
    of: Tag = ""
    times_its_cost: Few | None = None
    counts_as_it: bool = False


class List(Entry, frozen=True, kw_only=True):
    """Things that some fighters may have, with any prices of the list's own."""

    has: Annotated[tuple[Tag, ...], Long] = ()
    prices: dict[kinds.ThingId, Figure] = {}


class Reinforcing(Part, frozen=True, kw_only=True):
    """What one more model for a group costs on top of its profile and gear, and what else that takes."""

    extra: Expr = ZERO
    needs: Expr = ALWAYS
    says: Text = NO_TEXT
    do: Block = ()


class Rank(Entry, frozen=True, kw_only=True):
    """A kind of fighter. With a `group` above 1, up to so many like models share one line."""

    group: Few = 1
    tags: Annotated[tuple[NewTag, ...], Short] = ()
    discount: Expr = ZERO
    reinforcing: Reinforcing = Reinforcing()


class Profile(Entry, frozen=True, kw_only=True):
    """What can be hired. With no `cost`, only an effect recruits it. `follows` works stats out."""

    rank: kinds.RankId = ""
    plural: Name = ""
    factions: Annotated[tuple[Tag, ...], Short] = ()
    cost: Expr | None = None
    most: Few | None = None
    group: Few | None = None
    leads: bool = False
    needs: Expr = ALWAYS
    says: Text = NO_TEXT
    stats: tuple[Figure | kinds.StatText, ...] = ()
    follows: dict[kinds.StatId, Expr] = {}
    counters: dict[kinds.CounterId, Figure] = {}
    figures: Figures = {}
    tags: Annotated[tuple[NewTag, ...], Short] = ()
    lists: Annotated[tuple[Tag, ...], Short] = ()
    has: Annotated[tuple[kinds.ThingId, ...], Short] = ()


class Adjustment(Part, frozen=True, kw_only=True):
    """How one faction's version of a profile differs."""

    changes: Changes = {}
    lists: Annotated[tuple[Tag, ...], Short] = ()


class Faction(Entry, frozen=True, kw_only=True):
    tags: Annotated[tuple[NewTag, ...], Short] = ()
    funds: dict[kinds.CurrencyId, Annotated[int, Meta(ge=0, le=1_000_000)]] = {}
    figures: Figures = {}
    adjusts: dict[kinds.ProfileId, Adjustment] = {}


class Limit(Part, frozen=True, kw_only=True):
    """What has to hold of the gang, of each fighter, or of each piece of gear that one carries.

    One that holds `always` refuses whatever would break it. The others have to hold for a `battle`, or only
    at `founding`, or are a `warning`.
    """

    of: Literal["gang", "fighter", "gear"] = "gang"
    test: Expr = field(name="for", default=ALWAYS)
    needs: Expr
    says: Text
    holds: Literal["always", "battle", "founding", "warning"] = "always"


class Shop(Entry, frozen=True, kw_only=True):
    """It sells the gear and holdings with these tags, while its `if` holds. The first to do so counts."""

    sells: tuple[Tag, ...] = ()
    to: Literal["both", "gang", "fighter"] = "both"
    when: Expr = field(name="if", default=ALWAYS)
    price: Expr = Expr("it.price")


class Resale(Part, frozen=True, kw_only=True):
    when: Expr = field(name="if", default=ALWAYS)
    price: Expr = Expr("it.price / 2")


# Play


class ChartRow(Entry, frozen=True, kw_only=True):
    """It is rolled again unless its `needs` holds."""

    needs: Expr = ALWAYS
    do: Block = ()


class ChartEntry(Entry, frozen=True, kw_only=True):
    """Its rows are under their totals, such as 7, 2-5 or "16, 21"."""

    dice: Name = "d6"
    ruling: kinds.RulingId = ""
    rows: dict[Name, ChartRow] = {}


class Question(Entry, frozen=True, kw_only=True):
    """A number from 0 to `most` for the report and the tracker. With a `most` of 1 it is a tick.

    What happens `once` in a battle can be answered for only one fighter, or one side.
    """

    test: Expr = field(name="for", default=ALWAYS)
    most: Annotated[int, Meta(ge=1, le=9_999)] = 1
    scenarios: tuple[kinds.ScenarioId, ...] = ()
    once: bool = False


class Report(Part, frozen=True, kw_only=True):
    """What is asked besides who fell. With a `score` from a side's answers, the highest wins.

    What is `noted` is worked out for every side as the result is settled, before any aftermath.
    """

    fighter: dict[Id, Question] = {}
    side: dict[Id, Question] = {}
    score: Expr | None = None
    noted: dict[Id, Expr] = {}
    asks_who: bool = True
    most_teams: Annotated[int, Meta(ge=2, le=12)] = 12


class Scenario(Entry, frozen=True, kw_only=True):
    """The first is the default. `roll` has its totals on the `scenario-dice`; any others are a free pick."""

    roll: Name = ""
    do: Block = ()


class Action(Entry, frozen=True, kw_only=True):
    """What a player may do between battles while its `if` holds, `with` a fighter, a captive or neither."""

    when: Expr = field(name="if", default=ALWAYS)
    using: Literal["gang", "fighter", "captive"] = field(name="with", default="gang")
    do: Block = ()


class Total(Part, frozen=True, kw_only=True):
    name: Name
    value: Expr
    plotted: bool = False


class Briefing(Part, frozen=True, kw_only=True):
    """`notes` are said of each side."""

    table: tuple[Few, ...] = (48, 48)
    set_up: str = ""
    notes: tuple[Say, ...] = ()


class Typing(Part, frozen=True, kw_only=True):
    """Players type in fighters, gear, skills and injuries of their own, which count as these entries.

    With `write-up`, each enters experience, injuries and income after a battle. With `paid`, hiring costs.
    """

    profile: kinds.ProfileId
    gear: kinds.ThingId
    skills: kinds.TypeId
    injuries: kinds.TypeId
    write_up: bool = True
    paid: bool = False


# Examples


class ExampleFighter(Part, frozen=True, kw_only=True):
    """`last` is what the latest report said of it, such as `down: 1`."""

    profile: kinds.ProfileId
    rank: kinds.RankId = ""
    models: Few = 1
    counters: dict[kinds.CounterId, Figure] = {}
    has: Annotated[tuple[kinds.ThingId, ...], Short] = ()
    last: dict[Id, Figure] = {}


class ExampleGang(Part, frozen=True, kw_only=True):
    """With no fighters it is still being built."""

    faction: kinds.FactionId
    funds: dict[kinds.CurrencyId, Figure] = {}
    counters: dict[kinds.CounterId, Figure] = {}
    has: Annotated[tuple[kinds.ThingId, ...], Short] = ()
    last: dict[Id, Figure | Name] = {}
    fighters: dict[Name, ExampleFighter] = {}


class ExampleStep(Part, frozen=True, kw_only=True):
    """One thing to do, to answer or to expect. In a `command`, fighters and gear go by name."""

    run: kinds.ProcedureId = ""
    command: dict[str, Any] = {}
    refused: str = ""
    dice: tuple[Figure, ...] = ()
    choose: str = ""
    enter: Figure | None = None
    share: dict[Name, Figure] = {}
    expect: tuple[Expr, ...] = ()
    subject: Name = field(name="for", default="")
    side: Literal["gang", "rival"] = field(name="by", default="gang")


class Example(Part, frozen=True, kw_only=True):
    name: Name
    gang: ExampleGang
    rival: ExampleGang | None = None
    settings: dict[Id, Setting] = {}
    steps: tuple[ExampleStep, ...]


class GameFile(Part, frozen=True, kw_only=True):
    """A campaign game for Aftermath."""

    format: int
    id: Annotated[str, Meta(pattern=r"^[a-z][a-z0-9]*(-[a-z0-9]+)*$", max_length=50)]
    name: Name
    summary: str = ""
    credit: str = ""
    notice: str = ""
    words: Words = Words()
    names: Annotated[tuple[Name, ...], Long] = ()
    gang_names: Annotated[tuple[Name, ...], Long] = ()

    stats: dict[Id, Stat] = {}
    maximums: dict[Tag, tuple[Figure, ...]] = {}
    currencies: dict[Id, Money] = {}
    counters: dict[Id, Counter] = {}
    tables: dict[Id, Grid] = {}
    formulas: dict[Name, Expr] = {}

    factions: dict[Id, Faction] = {}
    ranks: dict[Id, Rank] = {}
    profiles: dict[Id, Profile] = {}
    types: dict[Id, Type] = {}
    gear: dict[Id, Thing] = {}
    abilities: dict[Id, Thing] = {}
    holdings: dict[Id, Thing] = {}
    lists: dict[Id, List] = {}
    limits: tuple[Limit, ...] = ()
    shops: dict[Id, Shop] = {}
    resale: Resale = Resale()
    typed: Typing | None = None

    charts: dict[Id, ChartEntry] = {}
    report: Report = Report()
    briefing: Briefing = Briefing()
    scenario_dice: Name = ""
    scenarios: dict[Id, Scenario] = {}
    procedures: dict[Id, Block] = {}
    actions: dict[Id, Action] = {}

    worth: Text | None = None
    totals: tuple[Total, ...] = ()
    ranking: tuple[Total, ...] = (Total(name="Wins", value=Expr("wins"), plotted=True),)
    rulings: tuple[Ruling, ...] = ()
    examples: tuple[Example, ...] = ()


def named(id: str, entry: Entry) -> str:
    return entry.name or id.replace("-", " ").replace("_", " ").capitalize()
