"""Buying, selling and moving gear, and picking abilities."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Group, Offer, Option, refusal
from rules.core.records import Item
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.engine.trial import copy_of
from rules.game_files.band import Band, Held, Member, band_of
from rules.game_files.book import Game
from rules.game_files.display import cards
from rules.game_files.records import Fighter
from rules.game_files.roster import belongings, fighters, limits, prices
from rules.game_files.roster.building import FighterCommand, member_of, require_open
from rules.game_files.roster.prices import Priced
from rules.game_files.scope import Scope
from rules.kit import gear, money, moving

MOST_A_PURCHASE = 99
MOST_ON_SHOW = 600


def _unstock(game: Game, seat: int, bought: Priced, count: int) -> None:
    if (left := game.gang(seat).stock.get(bought.ware.id)) is not None:
        if count > left:
            raise Refused(f"There is only {words.times(bought.ware.name, left)} on sale.")
        stock = {**game.gang(seat).stock, bought.ware.id: left - count}
        game.change_gang(seat, stock={id: number for id, number in stock.items() if number})


def _shelved(fields: Iterable[tuple[str, Field]]) -> tuple[Group, ...]:
    shelves: dict[str, list[Field]] = {}
    for heading, field in fields:
        shelves.setdefault(heading, []).append(field)
    return tuple(Group(heading, more=tuple(fields)) for heading, fields in shelves.items())


def _wanted(basket: dict[str, int], field: str) -> list[tuple[str, int]]:
    for key, count in basket.items():
        if not 0 <= count <= MOST_A_PURCHASE:
            raise Refused(f"Enter from 0 to {MOST_A_PURCHASE}.", field=f"{field}.{key}")
    if not any(basket.values()):
        raise Refused("The basket is empty.")
    return [(key, count) for key, count in sorted(basket.items()) if count]


def _totalled(game: Game, seat: int, basket: Command) -> str:
    basket.apply(trial := copy_of(game), seat)
    change, left = money.balance(trial, seat) - money.balance(game, seat), money.balance(trial, seat)
    return f"{'+' * (change > 0)}{money.show(game, abs(change))}, which leaves {money.show(game, left)}."


class Buy(Command, frozen=True):
    """`basket` has how many of each thing, for the stores. All of it is bought, or none."""

    label = "Buy"
    place = "market"

    basket: dict[str, int] = {}

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        require_open(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        scope = Scope.of(game, seat)
        lines = islice(cls.lines(scope), MOST_ON_SHOW)
        if shelves := scope.band.kept(game, cls, partial(_shelved, lines), by_expressions=True):
            yield cls.offer(detail=f"Gear goes to the {game.ruleset.words['stores']}.", groups=shelves)

    @staticmethod
    def lines(scope: Scope) -> Iterator[tuple[str, Field]]:
        for ware, price in prices.on_sale(scope):
            single = ware.shelf == "holdings" and not ware.entry.repeats
            most = 1 if single else scope.band.gang.stock.get(ware.id, MOST_A_PURCHASE)
            shown = money.show(scope.game, price)
            field = Field(
                f"basket.{ware.id}",
                ware.name,
                "number",
                (),
                None,
                0,
                most,
                ware.entry.text,
                True,
                price=shown,
            )
            yield ware.heading, field

    def preview(self, game: Game, seat: int) -> str:
        return _totalled(game, seat, self)

    def apply(self, game: Game, seat: int) -> None:
        before, scope = band_of(game, seat), Scope.of(game, seat)
        bought = [
            (prices.price_of(scope, id, f"basket.{id}"), count)
            for id, count in _wanted(self.basket, "basket")
        ]
        money.afford(game, seat, total := sum(each.price * count for each, count in bought), "The basket")
        for each, count in bought:
            _unstock(game, seat, each, count)
            if each.ware.shelf == "gear":
                belongings.store(game, seat, each.ware, count, each.price)
            elif count > 1 and not each.ware.entry.repeats:
                raise Refused(
                    f"One {each.ware.name} is all that it can have.", field=f"basket.{each.ware.id}"
                )
            else:
                game.change_gang(seat, holdings=(*game.gang(seat).holdings, *[each.ware.id] * count))
        limits.require_allowed(game, before, band_of(game, seat))
        names = words.listing(words.times(each.ware.name, count) for each, count in bought)
        money.pay(game, seat, total, f"{game.name(seat)} buys {names}.")


class Sell(Command, frozen=True):
    """`basket` has how many of each stack in the stores, by its key."""

    label = "Sell"
    place = "market"

    basket: dict[str, int] = {}

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        require_open(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        scope, heading = Scope.of(game, seat), game.ruleset.words["stores"].capitalize()
        fields = [
            Field(
                f"basket.{item.key}",
                gear.label(item),
                "number",
                (),
                None,
                0,
                item.count,
                "",
                True,
                price=shown,
            )
            for held in scope.band.held
            if (item := held.item) and (price := prices.resale(scope, held)) is not None
            for shown in [f"+{money.show(game, price)}"]
        ]
        if fields:
            yield cls.offer(groups=(Group(heading, more=tuple(fields)),))

    def preview(self, game: Game, seat: int) -> str:
        return _totalled(game, seat, self)

    def apply(self, game: Game, seat: int) -> None:
        scope, total, names = Scope.of(game, seat), 0, []
        stores = {str(held.item.key): held for held in scope.band.held if held.item}
        for key, count in _wanted(self.basket, "basket"):
            held, field = stores.get(key), f"basket.{key}"
            if not (held and held.item) or count > held.item.count:
                raise Refused(f"There are not so many in the {game.ruleset.words['stores']}.", field=field)
            if (price := prices.resale(scope, held)) is None:
                raise Refused(f"{held.ware.name} cannot be sold.", field=field)
            gear.use_up(game, held.item, count)
            total += price * count
            names.append(words.times(held.ware.name, count))
        money.earn(game, seat, total, f"{game.name(seat)} sells {words.listing(names)}.")


class Equip(FighterCommand, frozen=True):
    """Buys one of each for every model. Name a thing twice for two."""

    label = "Buy gear"

    gear: tuple[str, ...] = ()

    @classmethod
    def details(cls, scope: Scope, member: Member) -> dict[str, object] | None:
        models = member.fighter.models
        options = tuple(
            Option(
                ware.id,
                ware.name,
                ware.entry.text,
                money.show(scope.game, price * models),
                heading=ware.heading,
            )
            for ware, price in islice(prices.on_sale(scope), MOST_ON_SHOW)
            if ware.shelf == "gear" and not any(limits.of_gear(scope, Held(ware)))
        )
        detail = f"One for each of the {models} models." * (models > 1)
        return (
            {"detail": detail, "button": "Buy", "fields": (Field("gear", "Gear", "many", options),)}
            if options
            else None
        )

    def apply(self, game: Game, seat: int) -> None:
        member = member_of(game, seat, self.fighter)
        if not 0 < len(self.gear) <= MOST_A_PURCHASE:
            raise Refused("Tick what to buy.", field="gear")
        scope = Scope.of(game, seat).on(member)
        bought = [prices.price_of(scope, id, "gear") for id in self.gear]
        if other := next((each.ware for each in bought if each.ware.shelf != "gear"), None):
            raise Refused(f"{other.name} cannot be carried.", field="gear")
        items = [fighters.item_of(ware, member.fighter, paid=price) for ware, price in bought]
        belongings.require_carriable(game, member, *items)
        money.afford(game, seat, total := sum(item.paid * item.count for item in items), "That")
        for each, item in zip(bought, items, strict=True):
            _unstock(game, seat, each, item.count)
            gear.place(game, item)
        names = words.listing(
            words.times(name, n) for name, n in Counter(item.name for item in items).items()
        )
        money.pay(game, seat, total, f"{game.name(seat)} buys {names} for {member.fighter.name}.")


class ChooseAbilities(FighterCommand, frozen=True):
    """All that the fighter is to have picked, in place of any picked before. "ID#2" is a second of one."""

    label = "Choose"

    abilities: tuple[str, ...] = ()

    @classmethod
    def details(cls, scope: Scope, member: Member) -> dict[str, object] | None:
        bare = scope.on(prices.without_choices(member))
        wares = [ware for ware in prices.choosable(bare) if belongings.can_have(bare, ware)]
        wares.sort(key=lambda ware: bare.about(ware).number(ware.type.order))
        had = Counter(each.id for each in member.fighter.modifiers if each.key in member.fighter.chosen)
        options, ticked = [], []
        for ware in wares:
            price = money.show(scope.game, ware.price) * bool(ware.price)
            for copy in range(1, (had[ware.id] + 1 if ware.entry.repeats and ware.price else 1) + 1):
                value, name = (
                    (ware.id, ware.name) if copy == 1 else (f"{ware.id}#{copy}", f"{ware.name}, again")
                )
                options.append(
                    Option(value, name, cards.described(bare, Held(ware)), price, heading=ware.heading)
                )
                ticked += [value] * (copy <= had[ware.id])
        if not wares:
            return None
        headings = dict.fromkeys(ware.heading for ware in wares)
        label = f"Choose: {next(iter(headings))}" if len(headings) == 1 else "Choose abilities"
        texts = " ".join(dict.fromkeys(filter(None, (ware.type.text for ware in wares))))
        field = Field("abilities", "Tick each", "many", tuple(options), tuple(ticked), optional=True)
        return {"label": label, "detail": texts, "button": "Save", "fields": (field,)}

    def apply(self, game: Game, seat: int) -> None:
        before, scope = member_of(game, seat, self.fighter), Scope.of(game, seat)
        if len(self.abilities) > MOST_A_PURCHASE or not prices.choosable(
            scope.on(prices.without_choices(before))
        ):
            raise Refused(f"That cannot be chosen for {before.fighter.name} now.", field="abilities")
        after = prices.with_choices(scope, before, [id.partition("#")[0] for id in self.abilities])
        limits.require_allowed(game, scope.band, scope.band.having(after), after)
        kept = tuple(each for each in after.fighter.modifiers if each.key >= 0)
        chosen = tuple(
            replace(each, key=game.next_key(seat)) for each in after.fighter.modifiers if each.key < 0
        )
        fighter = replace(after.fighter, modifiers=kept + chosen, chosen=tuple(each.key for each in chosen))
        money.afford(game, seat, cost := (fighter.extras - before.fighter.extras) * fighter.models, "That")
        game.put(fighter)
        names = words.listing(each.name for each in chosen) if chosen else "nothing"
        money.pay(game, seat, cost, f"{fighter.name} has chosen {names}.")


def _movable(game: Game, band: Band) -> Iterator[tuple[Held, Member | None]]:
    for holder in (None, *band.active):
        if holder is None or game.about_fighter in (None, holder.fighter.key):
            yield from ((held, holder) for held in (holder or band).held if held.item and not held.item.fixed)


class MoveGear(moving.MoveGear, frozen=True):
    """One for each model of whoever takes it or, to the stores, of whoever has it."""

    label = "Move"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        require_open(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        band = band_of(game, seat)
        for held, _ in _movable(game, band):
            assert held.item
            takers = [
                each.fighter for each in band.active if not refusal(cls.require_suits, game, held, each)
            ]
            if fields := cls.places(game, held.item, takers):
                stays = refusal(cls.require_suits, game, held, None)
                if options := tuple(each for each in fields[0].options if each.value or not stays):
                    to = replace(fields[0], options=options, value=options[0].value)
                    yield cls.offer(fixed={"item": held.item.key}, fields=(to,))

    @staticmethod
    def require_suits(game: Game, held: Held, taker: Member | None) -> None:
        """While a gang is being built, gear goes only where it could have been bought for the same."""
        assert held.item
        scope = Scope.of(game, held.item.seat).on(taker)
        for why in limits.of_gear(scope, held) if taker else ():
            raise Refused(why, field="to")
        if scope.band.gang.status == "draft" and prices.price_of(scope, held.ware.id).price != held.item.paid:
            raise Refused(
                f"{held.ware.name} has another price there. Return it, and buy it again.", field="to"
            )
        giver = scope.band.members.get(held.item.holder or 0)
        if taker and giver and giver.fighter.models > taker.fighter.models:
            MoveGear.require_suits(game, held, None)  # where the rest would go

    def apply(self, game: Game, seat: int) -> None:
        item, before = gear.find(game, seat, self.item), band_of(game, seat)
        giver = member_of(game, seat, item.holder) if item.holder else None
        if item.fixed:
            raise Refused(f"{item.name} stays with whoever came with it.", field="item")
        self.require_suits(game, Held(game.book.wares[item.gear], 1, item), before.members.get(self.to or 0))
        if giver:
            item = gear.move(game, item, None, min(giver.fighter.models, item.count))
        if self.to is not None:
            self.hand_out(game, item, member_of(game, seat, self.to, "to").fighter)
        after = band_of(game, seat)
        limits.require_allowed(game, before, after, after.members.get(self.to or 0))
        game.say(f"{item.name} goes to {self.destination(game, seat)}.", seat)

    @staticmethod
    def hand_out(game: Game, first: Item, taker: Fighter) -> None:
        """Stacks that differ only in what was paid make up the number."""
        others = (each for each in gear.stored(game, taker.seat) if each.gear == first.gear and each != first)
        stacks, wanted = [first, *others], taker.models
        if (there := sum(each.count for each in stacks)) < wanted:
            raise Refused(
                f"Each of {taker.name} needs one, so it takes {wanted}. There is {there}.", field="to"
            )
        for stack in stacks:
            if taken := min(wanted, stack.count):
                gear.use_up(game, stack, taken)
                gear.place(game, replace(stack, holder=taker.key, count=taken, paid=first.paid))
                wanted -= taken


class SellItem(Command, frozen=True):
    """One, or one for each model of a group. While the gang is being built, it is refunded in full."""

    label = "Sell"
    place = "item"

    item: int

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        require_open(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        scope = Scope.of(game, seat)
        label = "Return it" if scope.band.gang.status == "draft" else cls.label
        for held, holder in _movable(game, scope.band):
            if held.item and (price := prices.resale(scope, held)) is not None:
                price *= min(holder.fighter.models, held.item.count) if holder else 1
                yield cls.offer(
                    label=label, fixed={"item": held.item.key}, price=f"+{money.show(game, price)}"
                )

    def apply(self, game: Game, seat: int) -> None:
        item = gear.find(game, seat, self.item)
        count = min(member_of(game, seat, item.holder).fighter.models, item.count) if item.holder else 1
        if (price := prices.resale(Scope.of(game, seat), Held(game.book.wares[item.gear], 1, item))) is None:
            raise Refused(f"{item.name} cannot be sold.", field="item")
        gear.use_up(game, item, count)
        verb = "returns" if game.gang(seat).status == "draft" else "sells"
        money.earn(game, seat, price * count, f"{game.name(seat)} {verb} {words.times(item.name, count)}.")
