"""An organizer's corrections that are the same in every ruleset. Each is logged with its reason."""

from collections.abc import Iterator
from typing import Any, Literal

from rules import words
from rules.common import gear, money, roster
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.errors import Refused
from rules.forms import Field, Offer, Option
from rules.records import Fighter

REASON = Field("reason", "Reason", "text", help="Everyone sees this in the log.")


class Correction(Command, frozen=True):
    place = "gang-corrections"
    who = "corrector"

    reason: str

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        game.gang(seat)

    @classmethod
    def offer(cls, **details: Any) -> Offer:
        if "refusal" not in details:
            details["fields"] = (*details.get("fields", ()), REASON)
        return super().offer(**details)

    def apply(self, game: Game, seat: int) -> None:
        game.say(f"Correction: {words.typed(self.reason, 'reason', 'A reason', longest=300)}", seat)
        self.correct(game, seat)

    def correct(self, game: Game, seat: int) -> None:
        raise NotImplementedError


class FighterCorrection(Correction, frozen=True):
    """Offered on each fighter that `fields_for` gives fields for."""

    place = "fighter-corrections"

    fighter: int

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for fighter in roster.everyone(game, seat, Fighter):
            if (fields := cls.fields_for(game, fighter)) is not None:
                yield cls.offer(fixed={"fighter": fighter.key}, fields=fields)

    @classmethod
    def fields_for(cls, game: Game, fighter: Fighter) -> tuple[Field, ...] | None:
        raise NotImplementedError

    def check(self, game: Game, seat: int) -> None:
        fighter = roster.find(game, seat, self.fighter, Fighter)
        if self.fields_for(game, fighter) is None:
            raise Refused(f"“{self.label}” does not apply to {fighter.name} now.", field="fighter")


class CorrectMoney(Correction, frozen=True):
    label = "Add or take money"

    amount: int | str
    currency: str = ""

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        currencies = tuple(Option(currency.id, currency.name) for currency in game.ruleset.currencies)
        which = (Field("currency", "Of what?", "choice", currencies, currencies[0].value),) * (
            len(currencies) > 1
        )
        yield cls.offer(
            fields=(*which, Field("amount", "Amount", "text", help="A minus sign takes it away."))
        )

    def correct(self, game: Game, seat: int) -> None:
        if self.currency not in ("", *(currency.id for currency in game.ruleset.currencies)):
            raise Refused(f"{game.ruleset.name} has no such currency.", field="currency")
        currency = game.ruleset.currency(self.currency)
        amount, held = currency.read(str(self.amount)), money.balance(game, seat, currency.id)
        if not amount or amount < -held:
            raise Refused(f"Enter an amount to add, or up to {currency.show(held)} to take.", field="amount")
        money.earn(game, seat, amount, f"{game.name(seat)}: {currency.name} corrected.", currency.id)


class RemoveItem(Correction, frozen=True):
    label = "Remove gear"

    item: int
    count: int = 1

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        holders = {fighter.key: fighter.name for fighter in roster.living(game, seat, Fighter)}
        options = tuple(
            Option(str(item.key), gear.label(item), heading=holders.get(item.holder or 0, "Stores"))
            for item in sorted(gear.items(game, seat), key=lambda item: item.holder or 0)
        )
        if options:
            count = Field("count", "How many?", "number", value=1, low=1)
            yield cls.offer(fields=(Field("item", "Gear", "choice", options), count))

    def correct(self, game: Game, seat: int) -> None:
        item = gear.find(game, seat, self.item)
        if not 1 <= self.count <= item.count:
            raise Refused(f"There is {gear.label(item)} to remove.", field="count")
        gear.use_up(game, item, self.count)
        game.say(f"{game.name(seat)} loses {words.times(item.name, self.count)}.", seat, secret=item.hidden)


class RemoveModifier(FighterCorrection, frozen=True):
    label = "Remove a wound or advance"

    modifier: int

    @classmethod
    def fields_for(cls, game: Game, fighter: Fighter) -> tuple[Field, ...] | None:
        options = tuple(
            Option(str(modifier.key), modifier.name, modifier.source) for modifier in fighter.modifiers
        )
        return (Field("modifier", "Which?", "choice", options),) if options and fighter.alive else None

    def correct(self, game: Game, seat: int) -> None:
        fighter = roster.find(game, seat, self.fighter, Fighter)
        removed = next((modifier for modifier in fighter.modifiers if modifier.key == self.modifier), None)
        if removed is None:
            raise Refused(f"{fighter.name} no longer has that.", field="modifier")
        roster.unmodify(game, fighter, lambda modifier: modifier is removed)
        game.say(f"{fighter.name} no longer has {removed.name}.", seat)


class RemoveFighter(FighterCorrection, frozen=True):
    label = "Remove from the roster"

    status: Literal["dead", "retired"] = "retired"

    @classmethod
    def fields_for(cls, game: Game, fighter: Fighter) -> tuple[Field, ...] | None:
        options = (Option("retired", "Left"), Option("dead", "Dead"))
        return (Field("status", "As", "choice", options, "retired"),) if fighter.alive else None

    def correct(self, game: Game, seat: int) -> None:
        roster.remove(
            game, roster.find(game, seat, self.fighter, Fighter), self.status, "removed by an organizer"
        )


class RestoreFighter(FighterCorrection, frozen=True):
    label = "Restore to the roster"

    @classmethod
    def fields_for(cls, game: Game, fighter: Fighter) -> tuple[Field, ...] | None:
        return None if fighter.status == "active" else ()

    def correct(self, game: Game, seat: int) -> None:
        fighter = roster.find(game, seat, self.fighter, Fighter)
        missing = roster.restore(game, fighter)
        without = f", without {words.listing(missing)}, which the stores no longer hold" if missing else ""
        game.say(f"{fighter.name} is back on the roster{without}.", seat, tone="good")
