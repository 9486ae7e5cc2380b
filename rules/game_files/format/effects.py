"""The closed vocabulary of effects. Each is a mapping that has one word as a key, beside its options."""

from typing import Literal

from msgspec import field

from rules.game_files.format import kinds
from rules.game_files.format.kinds import Figure, Name, Part, Variable
from rules.game_files.format.language import Amount, Expr, Text

ALWAYS, ZERO, ONE, NO_TEXT = Expr("1"), Expr("0"), Amount("1"), Text("")


class Effect:
    """Any of the words. msgspec has no union of untagged structs, so a field names this in their place."""

    __slots__ = ()


Block = tuple[Effect, ...]
Source = Literal["fighters", "roster", "models", "captives", "gear", "things", "profiles", "all-profiles"]


class Word(Part, Effect, frozen=True, kw_only=True):
    when: Expr = field(name="if", default=ALWAYS)


class Asking(Word, frozen=True, kw_only=True):
    """`title` and `text` are for its prompt, which links to the `ruling`."""

    title: Text = NO_TEXT
    text: Text = NO_TEXT
    ruling: kinds.RulingId = ""


# What comes next


class Then(Word, frozen=True, kw_only=True):
    """Does one list of effects if its `if` holds, and another if not."""

    then: Block
    otherwise: Block = field(name="else", default=())


class Each(Word, frozen=True, kw_only=True):
    """Does its effects for each fighter, model, captive or piece of gear that passes the test."""

    each: Expr
    source: Source = field(name="from", default="fighters")
    do: Block


class Repeat(Asking, frozen=True, kw_only=True):
    """Does its effects so many times."""

    repeat: Amount
    do: Block


class While(Word, frozen=True, kw_only=True):
    """Does its effects for as long as the test holds."""

    test: Expr = field(name="while")
    do: Block


class Call(Word, frozen=True, kw_only=True):
    """Runs a procedure, `with` some variables of its own, and `for` another fighter if one is given."""

    run: kinds.ProcedureId
    given: dict[Variable, Expr] = field(name="with", default={})
    subject: Expr | None = field(name="for", default=None)


class Let(Word, frozen=True, kw_only=True):
    """Sets variables, which last until the procedure that began it all has ended."""

    let: dict[Variable, Expr]


class Say(Word, frozen=True, kw_only=True):
    """Writes a line in the log."""

    say: Text


class Browse(Word, frozen=True, kw_only=True):
    """Replaces the gang's own stock with the gear that these effects would give. They gain no money."""

    browse: Block


# Dice


class Roll(Asking, frozen=True, kw_only=True):
    """Rolls on a chart and does its row, or rolls dice: for a variable, or against what it `needs`."""

    roll: kinds.ChartOrDice
    plus: Expr = ZERO
    into: Variable = field(name="as", default="")
    needs: Expr | None = None
    at_most: Expr | None = None
    shows: kinds.ChartId = ""
    passed: Block = field(name="pass", default=())
    failed: Block = field(name="fail", default=())


class LookUp(Word, frozen=True, kw_only=True):
    """Does a chart's row for a total that is known already."""

    look_up: kinds.ChartId
    total: Expr


class Price(Asking, frozen=True, kw_only=True):
    """Puts a thing's price in a variable, rolling it if it has dice."""

    price: kinds.AnyThing
    into: Variable = field(name="as")


class Pool(Asking, frozen=True, kw_only=True):
    """Rolls so many dice for the player to drop, reroll, nudge and keep, in that order.

    Of those that are rolled `twice`, one of each pair is dropped. It sets `sum_of_dice`, and `set_size` and
    `set_face` for the largest set of like faces. `shows` words what they would bring.
    """

    pool: Expr
    sides: kinds.Sides = 6
    twice: Expr = ZERO
    drop: Expr = ZERO
    reroll: Expr = ZERO
    nudge: Expr = ZERO
    keep: Expr | None = None
    shows: Text = NO_TEXT


# Choices


class Choice(Part, frozen=True, kw_only=True):
    """It is listed if its `if` holds, and can be taken if the gang can pay its `cost`."""

    name: Text
    text: Text = NO_TEXT
    when: Expr = field(name="if", default=ALWAYS)
    cost: Expr = ZERO
    on_credit: bool = False
    do: Block = ()


class Choose(Asking, frozen=True, kw_only=True):
    """Has the player take one option. The first is the default, and a lone one is taken without asking."""

    choose: tuple[Choice, ...]
    otherwise: Block = field(name="else", default=())


class Pick(Asking, frozen=True, kw_only=True):
    """Has the player, or a die, pick one of whatever passes the test. `skip` words the way out."""

    pick: Expr
    source: Source = field(name="from", default="fighters")
    into: Variable = field(name="as", default="")
    shows: Text = NO_TEXT
    random: bool = False
    skip: Name = ""
    do: Block = ()
    otherwise: Block = field(name="else", default=())


class Enter(Asking, frozen=True, kw_only=True):
    """Asks for a number. With `shows`, a short range is listed with what each number would bring."""

    enter: Variable
    least: Expr = ZERO
    most: Expr = Expr("10000")
    default: Expr | None = None
    shows: Text = NO_TEXT


class Share(Asking, frozen=True, kw_only=True):
    """Has the player share an amount out, then does its effects for each fighter who has a `share`."""

    share: Expr
    among: Expr = ALWAYS
    do: Block


class Offer(Asking, frozen=True, kw_only=True):
    """Asks the rival, who on accepting pays the `cost` and has the effects that are `theirs` done for it."""

    offer: Text
    cost: Expr = ZERO
    theirs: Block = ()
    do: Block = ()
    otherwise: Block = field(name="else", default=())


class ByHand(Word, frozen=True, kw_only=True):
    """Tells the player what to apply, opens the edits for it, and logs each."""

    by_hand: Text


# Changes


class Gain(Asking, frozen=True, kw_only=True):
    """Adds to the first currency, or to the one that it is `in`."""

    gain: Amount
    currency: kinds.CurrencyId = field(name="in", default="")


class Pay(Asking, frozen=True, kw_only=True):
    """Takes money. It stops at nothing left, unless it is `on-credit`."""

    pay: Amount
    currency: kinds.CurrencyId = field(name="in", default="")
    on_credit: bool = False


class Count(Asking, frozen=True, kw_only=True):
    """Moves a counter of the fighter or the gang `by` an amount, or sets it `to` one."""

    count: kinds.CounterId
    by: Amount = ONE
    to: Expr | None = None


class Modify(Word, frozen=True, kw_only=True):
    """Changes the fighter's stats, under the name of the chart's row unless it has its own."""

    modify: dict[kinds.StatId, Figure]
    name: Name = ""
    type: kinds.TypeId = ""


class Give(Asking, frozen=True, kw_only=True):
    """Gives the fighter an ability, or the gang a holding or gear. The fighter takes `carried` gear."""

    give: kinds.AnyThing
    of: Expr | None = None
    times: Amount = ONE
    carried: bool = False
    paid: Expr = ZERO
    note: Text = NO_TEXT


class Take(Word, frozen=True, kw_only=True):
    """Takes all that has a tag, or so many. Gear is lost, unless it goes `to` the stores."""

    take: kinds.AnyTag
    source: Literal["fighter", "gang"] = field(name="from", default="fighter")
    times: Expr | None = None
    to: Literal["nowhere", "stores"] = "nowhere"


class Recruit(Asking, frozen=True, kw_only=True):
    """Adds free fighters, as far as the limits leave room, and does its effects for each."""

    recruit: kinds.AnyProfile
    times: Amount = ONE
    copies: Expr | None = None  # a fighter or a profile, whose stats and gear it has
    do: Block = ()


class Reinforce(Word, frozen=True, kw_only=True):
    """Adds one model to the fighter's group for this price, and for gear to match."""

    reinforce: Expr


class Promote(Word, frozen=True, kw_only=True):
    """Gives the fighter, or one model of its group, another rank, and does its effects for it."""

    promote: kinds.RankId
    profile: kinds.ProfileId = ""
    do: Block = ()


class Status(Word, frozen=True, kw_only=True):
    """Makes the fighter the leader, the rival's captive or free again, or breaks the gang up."""

    make: Literal["leader", "captive", "free", "disbanded"]


class Remove(Word, frozen=True, kw_only=True):
    """Takes the fighter, or one model of its group, off the roster, with these words for its fate."""

    remove: Text
    dead: bool = True
    gear: Literal["lost", "stores"] = "lost"


WORDS: dict[str, type[Word]] = {
    "then": Then,
    "each": Each,
    "repeat": Repeat,
    "while": While,
    "run": Call,
    "let": Let,
    "say": Say,
    "browse": Browse,
    "roll": Roll,
    "look-up": LookUp,
    "price": Price,
    "pool": Pool,
    "choose": Choose,
    "pick": Pick,
    "enter": Enter,
    "share": Share,
    "offer": Offer,
    "by-hand": ByHand,
    "gain": Gain,
    "pay": Pay,
    "count": Count,
    "modify": Modify,
    "give": Give,
    "take": Take,
    "recruit": Recruit,
    "reinforce": Reinforce,
    "promote": Promote,
    "make": Status,
    "remove": Remove,
}
