"""The words that change a gang. One about a fighter does nothing if there is none, or it has gone."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import cached_property
from typing import Literal

from rules.core import words
from rules.core.offers import refusal
from rules.core.prompts import Reply
from rules.core.values import replace
from rules.game_files.band import ITEM, Member, band_of, member_at
from rules.game_files.format import effects
from rules.game_files.format.catalogue import Ware
from rules.game_files.format.document import JOINS, named
from rules.game_files.format.language import LARGEST, Amount
from rules.game_files.procedures.amounts import Amounted
from rules.game_files.procedures.cursor import Frame, Handler, Handlers
from rules.game_files.roster import belongings, fighters, groups
from rules.kit import debrief, departures, money, seats


class Gain(Amounted[effects.Gain]):
    def applies(self) -> bool:
        return not self.frame.browsing and super().applies()

    @property
    def amount(self) -> Amount:
        return self.effect.gain

    @property
    def subject(self) -> str:
        return self.game.ruleset.currency(self.effect.currency).unit

    def worded(self, number: int) -> str:
        return money.show(self.game, number, self.effect.currency)

    def use(self, number: int) -> None:
        game, currency = self.game, self.effect.currency
        if (number := min(number, LARGEST - money.balance(game, self.seat, currency))) > 0:
            why = self.scope.text(self.effect.title) or self.frame.cause * bool(self.amount.throw)
            told = f"{f'{why}:' if why else f'{game.name(self.seat)} gains'} {self.worded(number)}."
            money.earn(game, self.seat, number, told, currency, tone="good")
            if self.member and not self.member.fighter.alive:  # so that restoring it takes the money back
                departures.note_payment(game, self.member.fighter, self.seat, number, self.who, currency)


class Pay(Amounted[effects.Pay]):
    @property
    def amount(self) -> Amount:
        return self.effect.pay

    @property
    def subject(self) -> str:
        return f"{self.game.ruleset.currency(self.effect.currency).unit} to pay"

    def use(self, number: int) -> None:
        game, currency, credit = self.game, self.effect.currency, self.effect.on_credit
        held = money.balance(game, self.seat, currency)
        if (number := min(number, held + LARGEST * credit)) > 0:
            why = self.scope.text(self.effect.title) or self.frame.cause or game.name(self.seat)
            told = f"{why}: {money.show(game, number, currency)} paid."
            money.pay(game, self.seat, number, told, currency, on_credit=credit)


class Count(Amounted[effects.Count]):
    @property
    def amount(self) -> Amount:
        return self.effect.by

    @property
    def subject(self) -> str:
        return named(self.effect.count, self.game.book.counters[self.effect.count]).lower()

    def use(self, number: int) -> None:
        id, to = self.effect.count, self.effect.to
        if (held := belongings.counters_of(self.scope, id)) is not None:
            belongings.set_counter(self.scope, id, self.scope.number(to) if to else held.get(id, 0) + number)


class Modify(Handler[effects.Modify]):
    def do(self, reply: Reply) -> None:
        if self.living and self.effect.modify:
            name = self.effect.name or self.frame.cause
            belongings.modify(self.game, self.living, name, self.effect.modify, self.effect.type)


class Give(Amounted[effects.Give]):
    @cached_property
    def ware(self) -> Ware | None:
        id, wares = self.scope.focus.values.get(self.effect.give, self.effect.give), self.game.book.wares
        if self.effect.of:
            return wares.get(f"{id}-{self.scope.value(self.effect.of)}")
        thing = self.scope.thing(id)
        return wares.get(thing.ware.id) if thing else None

    def applies(self) -> bool:
        ware = super().applies() and self.ware
        if not ware or (ware.shelf == "abilities" and not self.living):
            return False
        return belongings.can_have(self.scope, ware)

    @property
    def amount(self) -> Amount:
        return self.effect.times

    @property
    def subject(self) -> str:
        return f"× {self.ware and self.ware.name}"

    def use(self, number: int) -> None:
        game, ware, effect = self.game, self.ware, self.effect
        if not ware or number < 1:
            return
        if self.frame.browsing:
            stock = game.gang(self.seat).stock
            game.change_gang(self.seat, stock={**stock, ware.id: stock.get(ware.id, 0) + number})
            self.say(f"On sale to {game.name(self.seat)}: {words.times(ware.name, number)}.")
            return
        own = self.living if self.living and self.living.fighter.seat == self.seat else None
        taker = self.living if ware.shelf == "abilities" else own if effect.carried else None
        paid, note = max(self.scope.number(effect.paid), 0), self.scope.text(effect.note)[:100]
        belongings.give(game, self.seat, taker, ware, number, paid, note)


class Take(Handler[effects.Take]):
    def do(self, reply: Reply) -> None:
        effect, game = self.effect, self.game
        tag = str(self.scope.focus.values.get(effect.take, effect.take))
        most, to = (
            self.scope.number(effect.times) if effect.times else LARGEST,
            self.seat * (effect.to == "stores"),
        )
        if tag.startswith(ITEM):
            if (held := self.scope.thing(tag)) and held.item:
                holder = band_of(game, held.item.seat).members.get(held.item.holder or 0)
                belongings.take(game, held.item.seat, holder, held.item, most, to)
        elif effect.source == "gang" or self.living:
            belongings.take(
                game, self.seat, self.living if effect.source == "fighter" else None, tag, most, to
            )


class Recruit(Amounted[effects.Recruit]):
    @cached_property
    def profile(self) -> str:
        return str(self.scope.focus.values.get(self.effect.recruit, self.effect.recruit))

    def applies(self) -> bool:
        return super().applies() and self.profile in self.game.book.profiles

    @property
    def amount(self) -> Amount:
        return self.effect.times

    @property
    def subject(self) -> str:
        return f"× {self.game.book.names[self.profile]}"

    def use(self, number: int) -> Iterator[Frame]:
        game = self.game
        for _ in range(min(number, 100)):
            band = band_of(game, self.seat)
            recruit = self.likeness(fighters.recruit_of(band, self.profile))
            group = None if self.effect.do or self.effect.copies else fighters.group_to_join(band, recruit)
            grown = fighters.resized(group, group.fighter.models + 1) if group else recruit
            if why := refusal(fighters.require_available, game, band, grown):
                self.say(f"No {recruit.fighter.title} joins. {why}")
                return
            fighter = (
                fighters.resize(game, group, grown.fighter.models)
                if group
                else fighters.enlist(game, recruit)
            )
            self.say(
                f"{words.a(fighter.title).capitalize()} joins {game.name(self.seat)}: {fighter.name}.",
                tone="good",
            )
            ref = band_of(game, self.seat).members[fighter.key].ref
            if not group and JOINS in game.book.file.procedures:
                yield self.elsewhere(f"procedures/{JOINS}", fighter=ref)
            yield self.inner("do", fighter=ref)

    def likeness(self, recruit: Member) -> Member:
        copied, band = self.effect.copies and self.scope.value(self.effect.copies), self.scope.band
        model = (
            fighters.recruit_of(band, str(copied))
            if copied in band.book.profiles
            else member_at(self.game, copied)
        )
        if model is None:
            return recruit
        stats: dict[str, int | str] = {id: self.scope.stat(model, id) for id in band.book.file.stats}
        fighter = replace(
            recruit.fighter, stats=stats, title=f"{recruit.fighter.title} ({model.fighter.title})"
        )
        kit = (
            replace(fighters.item_of(held.ware, fighter, fixed=True), count=held.number)
            for held in model.gear
            if not held.ware.entry.changes
        )
        return recruit.changed(fighter, [*recruit.items, *kit])


class Reinforce(Handler[effects.Reinforce]):
    def do(self, reply: Reply) -> None:
        if self.living and self.living.fighter.seat == self.seat:
            price = max(self.scope.number(self.effect.reinforce), 0)
            if why := refusal(groups.quote, self.game, self.living, price):
                self.say(f"Nobody joins {self.who}. {why}")
            else:
                groups.reinforce(self.game, self.living, price)


class Promote(Handler[effects.Promote]):
    def do(self, reply: Reply) -> Iterable[Frame]:
        game, member, effect = self.game, self.living, self.effect
        if not member:
            return ()
        band, names = band_of(game, member.fighter.seat), game.book.names
        promoted = member.changed(replace(member.fighter, rank=effect.promote))
        name = fighters.suggested_name(band, promoted)
        was_a_group = game.book.group_size(member.profile, member.fighter.rank) > 1
        fighter = replace(fighters.split_off(game, member, name), rank=effect.promote, split_from=None)
        if effect.profile:  # it keeps the stats that it followed
            stats: dict[str, int | str] = {id: self.scope.start_of(member, id) for id in game.book.file.stats}
            fighter = replace(fighter, profile=effect.profile, title=names[effect.profile], stats=stats)
        fighter = game.put(replace(fighter, name=name) if was_a_group else fighter)
        who = f"{fighter.name}, of {member.fighter.name}," if was_a_group else fighter.name
        told = f"{who} is now {words.a(names[effect.profile or effect.promote].lower())}."
        game.say(told, fighter.seat, tone="good", event="fighter-advanced")
        return [self.inner("do", fighter=band_of(game, fighter.seat).members[fighter.key].ref)]


class Status(Handler[effects.Status]):
    def do(self, reply: Reply) -> None:
        game, member, make = self.game, self.living, self.effect.make
        if make == "disbanded":
            seats.retire_gang(game, self.seat, f"{game.name(self.seat)} breaks up.")
        elif member and make == "leader" and member.fighter.seat == self.seat:
            game.change_gang(self.seat, leader=member.fighter.key)
            self.say(f"{self.who} now leads {game.name(self.seat)}.")
        elif member and make == "free" and member.fighter.held_by:
            with debrief.following(game, member.fighter):
                departures.come_home(game, member.fighter)
            game.say(
                f"{self.who} is back with {game.name(member.fighter.seat)}.", member.fighter.seat, tone="good"
            )
        elif member and make == "captive" and not member.fighter.held_by:
            captor = self.scope.rival if member.fighter.seat == self.seat else self.seat
            if not captor or game.gang(captor).status != "active":
                self.say(f"{self.who} slips away, with nobody left to stand guard.")
                return
            fighters.capture(game, member, captor)


class Remove(Handler[effects.Remove]):
    def do(self, reply: Reply) -> None:
        if member := self.living:
            status: Literal["dead", "retired"] = "dead" if self.effect.dead else "retired"
            taker = self.seat if self.effect.gear == "stores" else 0
            with debrief.following(self.game, member.fighter) if member.fighter.held_by else nullcontext():
                fighters.remove(self.game, member, status, self.scope.text(self.effect.remove), taker)
            self.cursor.bereaved.add(member.fighter.seat)


WORDS: Handlers = {
    effects.Gain: Gain,
    effects.Pay: Pay,
    effects.Count: Count,
    effects.Modify: Modify,
    effects.Give: Give,
    effects.Take: Take,
    effects.Recruit: Recruit,
    effects.Reinforce: Reinforce,
    effects.Promote: Promote,
    effects.Status: Status,
    effects.Remove: Remove,
}
