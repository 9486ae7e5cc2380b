"""What a player enters by their own rulebook: a battle's aftermath, money, and dice that all can check."""

from collections.abc import Iterator, Mapping
from typing import Literal

from rules.core import words
from rules.core.dice import Throw
from rules.core.errors import BadData, Refused
from rules.core.offers import Field, Offer, Option
from rules.core.records import gang_scope
from rules.core.values import Value
from rules.engine.inputs import Command
from rules.game_files.band import Member, band_of
from rules.game_files.book import Game
from rules.game_files.format.document import MISSES
from rules.game_files.format.language import LARGEST
from rules.game_files.procedures import running
from rules.game_files.roster import belongings, fighters
from rules.game_files.roster.building import member_of, require_open
from rules.game_files.scope import Scope
from rules.game_files.typed.lines import mark, own_counters, typing_of
from rules.kit import money, roster, takeover
from rules.kit.debrief import Summarise

MOST_GAINED = 10_000
FATES = (Option("fit", "Fit"), Option("rests", "Misses one"), Option("dead", "Dead"))
WRITTEN_UP = "after-write-up"


def move_money(game: Game, seat: int, amounts: Mapping[str, int | str], field: str, why: str) -> None:
    currencies = {each.id: each for each in game.ruleset.currencies}
    for id, given in amounts.items():
        currency = takeover.picked(currencies, id, "currencies", field)
        amount, held = currency.read(str(given), f"{field}.{id}"), money.balance(game, seat, id)
        if not -max(held, 0) <= amount <= LARGEST - held:
            raise Refused(f"{game.name(seat)} has {currency.show(held)}.", field=f"{field}.{id}")
        if amount:
            money.earn(game, seat, amount, f"{why}: {currency.show(amount)}.", id)


class Befell(Value, frozen=True):
    """`gains` are by counter. A group that is `dead` loses one model."""

    gains: dict[str, int] = {}
    fate: Literal["fit", "rests", "dead"] = "fit"
    injury: str = ""


class WriteUp(Command, frozen=True):
    """`fighters` go by their keys, and `income` by currency."""

    label = "Save the aftermath"
    place = "done"

    battle: int
    fighters: dict[str, Befell] = {}
    income: dict[str, int | str] = {}

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        require_open(game, seat)
        if not game.gang(seat).unwritten:
            raise Refused("There is nothing to write up.", code="stale")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        fought = [each for each in band_of(game, seat).active if each.fighter.last.get("fought")]
        fallen = (field for each in fought if each.fighter.last["down"] for field in cls.of_the_fallen(each))
        gains = (
            Field(
                f"fighters.{each.fighter.key}.gains.{id}",
                f"{each.fighter.name}: {name}",
                "number",
                low=0,
                high=MOST_GAINED,
                optional=True,
                narrow=True,
            )
            for id, name in own_counters(game.book).items()
            for each in fought
        )
        income = (
            Field(f"income.{each.id}", f"{each.name} gained", "text", optional=True)
            for each in game.ruleset.currencies
        )
        yield cls.offer(fixed={"battle": game.gang(seat).unwritten}, fields=(*fallen, *gains, *income))

    @staticmethod
    def of_the_fallen(member: Member) -> Iterator[Field]:
        path, name = f"fighters.{member.fighter.key}", member.fighter.name
        yield Field(f"{path}.fate", f"{name} was {member.book.file.words.down}", "choice", FATES, "fit")
        yield Field(f"{path}.injury", f"{name}: any lasting injury", "text", optional=True)

    def apply(self, game: Game, seat: int) -> None:
        if self.battle != game.gang(seat).unwritten:
            raise Refused("That one has been written up already.", code="stale")
        summary = Summarise.from_now(game, seat, self.battle)
        game.change_gang(seat, unwritten=0)
        game.say(f"{game.name(seat)} writes up the {game.ruleset.words['battle']}.", seat)
        for key, befell in sorted(self.fighters.items()):
            if not (key.isascii() and key.isdecimal() and len(key) < 10):
                raise Refused("Fighters go by their keys.", field="fighters")
            self.befall(game, member_of(game, seat, int(key), "fighters"), befell, f"fighters.{key}")
        move_money(game, seat, dict(sorted(self.income.items())), "income", "Income")
        running.start(game, seat, WRITTEN_UP)
        game.enqueue(gang_scope(seat), summary)

    @staticmethod
    def befall(game: Game, member: Member, befell: Befell, path: str) -> None:
        seat, key, known = member.fighter.seat, member.fighter.key, own_counters(game.book)
        for id, gained in sorted(befell.gains.items()):
            takeover.within(
                gained, 0, MOST_GAINED, takeover.picked(known, id, "counters", path), f"{path}.gains.{id}"
            )
        for id, gained in [*sorted(befell.gains.items()), (MISSES, int(befell.fate == "rests"))]:
            member = member_of(game, seat, key)
            belongings.set_counter(
                Scope.of(game, seat).on(member), id, member.fighter.counters.get(id, 0) + gained
            )
        injury = befell.injury.strip() and words.typed(befell.injury, f"{path}.injury", "An injury", 80)
        if befell.fate == "dead":
            fighters.remove(game, member_of(game, seat, key), "dead", injury or "dead", taker=seat)
            running.mourn(game, seat)
        elif injury:
            fighter = member_of(game, seat, key).fighter
            roster.modify(game, fighter, mark(game.book, typing_of(game.book).injuries, injury))
            game.say(f"{fighter.name}: {injury}.", seat, tone="bad")


class MoveMoney(Command, frozen=True):
    """`amounts` are by currency, and negative for spending."""

    label = "Spend or gain"
    place = "shop"

    reason: str
    amounts: dict[str, int | str] = {}

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        require_open(game, seat)
        if typing_of(game.book).paid and game.gang(seat).status == "draft":
            raise Refused("A new roster is built from what the game gives.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        amounts = (
            Field(f"amounts.{each.id}", each.name, "text", optional=True) for each in game.ruleset.currencies
        )
        detail = "A minus sign spends it. Everyone sees this in the log."
        yield cls.offer(detail=detail, fields=(Field("reason", "What for?", "text"), *amounts))

    def apply(self, game: Game, seat: int) -> None:
        why = f"{game.name(seat)}, {words.typed(self.reason, 'reason', 'A reason', 120)}"
        move_money(game, seat, dict(sorted(self.amounts.items())), "amounts", why)
        if not game.lines:
            raise Refused("Enter an amount.", field=f"amounts.{game.ruleset.currency().id}")


class RollDice(Command, frozen=True):
    """`dice` such as d6, 2d6, d66, d6x10 or 10+3d6."""

    label = "Roll dice"
    place = "now"

    dice: str
    reason: str = ""

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        game.gang(seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        dice = Field("dice", "Which?", "text", value="d6", help="Such as d6, 2d6, d66, d20 or d6x10.")
        fields = dice, Field("reason", "What for?", "text", optional=True)
        yield cls.offer(
            detail="Everyone sees the roll in the log.", button="Roll", fields=fields, repeats=True
        )

    def apply(self, game: Game, seat: int) -> None:
        try:
            throw = Throw.read(self.dice[:30])
        except BadData:
            throw = None
        if throw is None:
            raise Refused("Enter up to 9 dice of up to 20 sides, such as 2d6, d66 or d6x10.", field="dice")
        why = self.reason.strip() and f" for {words.typed(self.reason, 'reason', 'A reason', 120)}"
        total = throw.amount(game.roll(throw.dice))
        game.say(f"{game.name(seat)} rolls {''.join(self.dice.split())}{why}: {total:,}.", seat)
