"""What is on sale to a gang or a fighter, and what its gear would fetch."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from rules.core.errors import Refused
from rules.core.values import replace
from rules.game_files.band import Held, Member
from rules.game_files.format.catalogue import Ware
from rules.game_files.format.document import Shop
from rules.game_files.roster import belongings, fighters
from rules.game_files.scope import Focus, Scope

DEAREST = 10_000_000


class Priced(NamedTuple):
    ware: Ware
    price: int


def bounded(price: int) -> int:
    return max(0, min(price, DEAREST))


def _price_in(scope: Scope, shop: Shop, ware: Ware) -> int | None:
    about = scope.about(ware)
    return (
        bounded(about.number(shop.price))
        if about.holds(shop.when) and belongings.can_have(scope, ware)
        else None
    )


def _shops(scope: Scope) -> Iterator[tuple[Shop, Mapping[str, Ware]]]:
    customer = "fighter" if scope.focus.member else "gang"
    shops = scope.book.file.shops.items()
    return ((shop, scope.book.shelves[id]) for id, shop in shops if shop.to in ("both", customer))


def on_sale(scope: Scope) -> Iterator[Priced]:
    """To the fighter in hand, or else to the gang."""
    sold = set()
    for shop, shelf in _shops(scope):
        for id, ware in shelf.items():
            if id not in sold and (price := _price_in(scope, shop, ware)) is not None:
                sold.add(id)
                yield Priced(ware, price)


def price_of(scope: Scope, id: str, field: str = "") -> Priced:
    if (ware := scope.book.wares.get(id)) is None:
        raise Refused("Pick from what is listed.", field=field)
    for shop, shelf in _shops(scope):
        if id in shelf and (price := _price_in(scope, shop, ware)) is not None:
            return Priced(ware, price)
    whom = f" to {scope.focus.member.fighter.name}" if scope.focus.member else ""
    raise Refused(f"{ware.name} is not on sale{whom} now.", field=field)


def resale(scope: Scope, held: Held) -> int | None:
    """For one, or None if nobody buys it. While a gang is being built, it is what was paid."""
    if not held.item or held.item.fixed:
        return None
    if scope.band.gang.status == "draft":
        return held.item.paid
    about, rule = scope.about(held), scope.book.file.resale
    return bounded(about.number(rule.price)) if about.holds(rule.when) else None


def without_choices(member: Member) -> Member:
    fighter = member.fighter
    kept = tuple(each for each in fighter.modifiers if each.key not in fighter.chosen)
    return member.changed(replace(fighter, modifiers=kept, chosen=(), extras=0))


def choosable(scope: Scope) -> list[Ware]:
    """The abilities that the player picks for the fighter in hand."""
    types = {id for id, each in scope.book.file.types.items() if each.chosen and scope.holds(each.chosen)}
    wares = scope.book.wares_with(frozenset(types)) if types else ()
    return [ware for ware in wares if ware.entry.type in types and ware.shelf == "abilities"]


def with_choices(scope: Scope, member: Member, ids: Iterable[str], field: str = "abilities") -> Member:
    """Priced dearest first, since a file may charge more for each after the first."""
    member = without_choices(member)
    known = {ware.id: ware for ware in choosable(scope.on(member))}
    if unknown := [id for id in ids if id not in known]:
        name = scope.book.names.get(unknown[0], "That")
        raise Refused(f"{name} cannot be chosen for {member.fighter.name} now.", field=field)
    for ware in sorted((known[id] for id in ids), key=lambda ware: -ware.price):
        here, fighter = Scope(scope.game, Focus(scope.band.having(member), member)), member.fighter
        if not belongings.can_have(here, ware):
            raise Refused(
                f"{fighter.name} cannot have {ware.name}{' twice' * (ware.id in member.marks)}.", field=field
            )
        extras = fighter.extras + bounded(here.about(ware).number(ware.type.price))
        modifiers = (*fighter.modifiers, replace(fighters.modifier_of(ware), key=-1))
        member = member.changed(replace(fighter, modifiers=modifiers, extras=extras))
    return member
