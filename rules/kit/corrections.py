"""An organizer's corrections that are the same in every ruleset. Each is logged with its reason."""

from collections.abc import Iterator
from typing import Any, ClassVar, Literal

import msgspec

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.records import Fighter
from rules.core.values import replace
from rules.engine.game import AnyGame, Game
from rules.engine.inputs import Command
from rules.engine.trial import Rehearsal, rehearse
from rules.kit import gear, money, roster
from rules.kit.mending import mender_of

REASON = Field("reason", "Reason", "text", help="Everyone sees this in the log.")


class Correction(Command, frozen=True):
    """It is held to the game's own limits. Its `explanation` says what it does, and what it leaves."""

    place = "gang-corrections"
    who = "corrector"
    explanation: ClassVar[str] = ""

    reason: str

    @classmethod
    def ready(cls, game: AnyGame, seat: int) -> None:
        game.gang(seat)

    @classmethod
    def offer(cls, **details: Any) -> Offer:
        details.setdefault("detail", cls.explanation)
        if not details.get("refusal"):
            details["fields"] = (*details.get("fields", ()), REASON)
        return super().offer(**details)

    def apply(self, game: Game, seat: int) -> None:
        game.say(f"Correction: {words.typed(self.reason, 'reason', 'A reason', longest=300)}", seat)
        with game.glancing():
            broken_already = set(game.ruleset.violations(game))
        self.correct(game, seat)
        with game.glancing():
            broken = [each for each in game.ruleset.violations(game) if each not in broken_already]
        if broken:
            raise Refused(f"The rules do not allow what that would leave: {broken[0]}.")

    def correct(self, game: AnyGame, seat: int) -> None:
        raise NotImplementedError


class FighterCorrection(Correction, frozen=True):
    """Offered on each fighter that `fields_for` gives fields for."""

    place = "fighter-corrections"

    fighter: int

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for fighter in roster.everyone(game, seat, Fighter):
            if (fields := cls.fields_for(game, fighter)) is not None:
                yield replace(cls.offer_on(game, fighter, fields), fixed={"fighter": fighter.key})

    @classmethod
    def offer_on(cls, game: Game, fighter: Fighter, fields: tuple[Field, ...]) -> Offer:
        return cls.offer(fields=fields)

    @classmethod
    def fields_for(cls, game: AnyGame, fighter: Fighter) -> tuple[Field, ...] | None:
        raise NotImplementedError

    def check(self, game: Game, seat: int) -> None:
        fighter = roster.find(game, seat, self.fighter, Fighter)
        if self.fields_for(game, fighter) is None:
            raise Refused(f"“{self.label}” does not apply to {fighter.name} now.", field="fighter")


class CorrectMoney(Correction, frozen=True):
    label = "Add or take money"
    explanation = "Only the balance changes."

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
        amount, held = currency.read(str(self.amount)), max(money.balance(game, seat, currency.id), 0)
        if not amount or amount < -held:
            raise Refused(f"Enter an amount to add, or up to {currency.show(held)} to take.", field="amount")
        money.earn(game, seat, amount, f"{game.name(seat)}: {currency.name} corrected.", currency.id)


class RemoveItem(Correction, frozen=True):
    label = "Remove gear"
    explanation = "Nothing is refunded."

    item: int
    count: int = 1

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        holders = {fighter.key: fighter.name for fighter in roster.living(game, seat, Fighter)}
        options = tuple(
            Option(str(item.key), gear.label(item), heading=holders.get(item.holder or 0, "Stores"))
            for item in sorted(gear.items(game, seat), key=lambda item: item.holder or 0)
            if not item.fixed
        )
        if options:
            count = Field("count", "How many?", "number", value=1, low=1)
            yield cls.offer(fields=(Field("item", "Gear", "choice", options), count))

    def correct(self, game: Game, seat: int) -> None:
        item = gear.find(game, seat, self.item)
        if item.fixed:
            raise Refused(f"{item.name} is part of the fighter.", field="item")
        if not 1 <= self.count <= item.count:
            raise Refused(f"There is {gear.label(item)} to remove.", field="count")
        gear.use_up(game, item, self.count)
        loser = roster.find(game, seat, item.holder, Fighter).name if item.holder else game.name(seat)
        game.say(f"{loser} loses {words.times(item.name, self.count)}.", seat, secret=item.hidden)


class Rehearsed(FighterCorrection, frozen=True):
    """Its offer has, in the log's own words, what it would do: for each option, if it has a field."""

    @classmethod
    def offer_on(cls, game: Game, fighter: Fighter, fields: tuple[Field, ...]) -> Offer:
        def tried(**arguments: str) -> Rehearsal:
            command = msgspec.convert({"reason": "", "fighter": fighter.key, **arguments}, cls, strict=False)
            return rehearse(game, command.correct, fighter.seat)

        if not fields:
            said, refused = tried()
            return cls.offer(detail=said and f"What it does: {said}", refusal=refused)
        [field], options = fields, []
        for option in field.options:
            said, refused = tried(**{field.name: option.value})
            detail = " ".join(filter(None, [option.detail, said]))
            options.append(replace(option, detail=detail, refusal=refused))
        return cls.offer(fields=(replace(field, options=tuple(options)),))


class RemoveModifier(Rehearsed, frozen=True):
    """`modifier` is any part of it."""

    label = "Remove a wound or advance"

    modifier: int

    @classmethod
    def fields_for(cls, game: Game, fighter: Fighter) -> tuple[Field, ...] | None:
        firsts = (parts[0] for parts in mender_of(game).wounds_and_advances(game, fighter))
        options = tuple(Option(str(first.key), first.name, f"{first.source}.") for first in firsts)
        return (Field("modifier", "Which?", "choice", options),) if options and fighter.alive else None

    def correct(self, game: Game, seat: int) -> None:
        fighter, mender = roster.find(game, seat, self.fighter, Fighter), mender_of(game)
        for parts in mender.wounds_and_advances(game, fighter):
            if any(part.key == self.modifier for part in parts):
                return mender.take_off(game, fighter, parts)
        raise Refused(f"{fighter.name} no longer has that.", field="modifier")


class RemoveFighter(Rehearsed, frozen=True):
    label = "Remove from the roster"
    explanation = "Nothing is refunded. Whatever gear the gang keeps is put away."

    status: Literal["dead", "retired"] = "retired"

    @classmethod
    def fields_for(cls, game: Game, fighter: Fighter) -> tuple[Field, ...] | None:
        options = (Option("retired", "Left"), Option("dead", "Dead"))
        return (Field("status", "As", "choice", options, "retired"),) if fighter.alive else None

    def correct(self, game: Game, seat: int) -> None:
        mender_of(game).remove(game, roster.find(game, seat, self.fighter, Fighter), self.status)


class RestoreFighter(Rehearsed, frozen=True):
    label = "Restore to the roster"

    @classmethod
    def fields_for(cls, game: Game, fighter: Fighter) -> tuple[Field, ...] | None:
        return None if fighter.status == "active" else ()

    def correct(self, game: Game, seat: int) -> None:
        mender_of(game).restore(game, roster.find(game, seat, self.fighter, Fighter))
