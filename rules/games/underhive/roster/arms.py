"""Weapons, vehicles, fuel and cards: who may have them, and what they are worth."""

from collections.abc import Iterable
from typing import Any, get_args

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import refusal
from rules.core.values import replace
from rules.games.underhive.book.contents import Book
from rules.games.underhive.book.currencies import CREDITS
from rules.games.underhive.book.schema import GANGER, HEAVY, EquipmentCard, GangType, Gear, WeaponClass
from rules.games.underhive.game import Game
from rules.games.underhive.records import CARD, Fighter, Item, Stowed
from rules.games.underhive.roster.holdings import carried, items, type_of
from rules.kit import gear

FUEL = "fuel"
WEAPON_CLASSES = get_args(WeaponClass)
MOST_FOR_A_CARD = CREDITS.read("100")


def entry_of(game: Game, item: Item) -> Gear | None:
    """A card has no entry in the book."""
    return None if item.gear == CARD else game.book.gear[item.gear]


def kind_of(game: Game, item: Item) -> str:
    entry = entry_of(game, item)
    return entry.kind if entry else CARD


def give(game: Game, seat: int, gear_id: str, **fields: Any) -> None:
    serial = "" if gear_id == FUEL else f"{seat}-{game.next_key(seat)}"
    if entry := game.book.gear.get(gear_id):
        fields = {"name": entry.name, "value": entry.price, **fields}
    gear.give(game, seat, gear=gear_id, serial=serial, **fields)


def card_value(written: int | str, field: str) -> int:
    if not 0 <= (value := CREDITS.read(str(written), field)) <= MOST_FOR_A_CARD:
        raise Refused(f"A card sells for 0 to {CREDITS.show(MOST_FOR_A_CARD)}.", field=field)
    return value


def give_card(game: Game, seat: int, card: EquipmentCard) -> None:
    name, value = words.typed(card.name, "name"), card_value(card.value, "value")
    give(game, seat, CARD, name=name, value=value)
    game.say(
        f"{game.name(seat)} gets the equipment card {name}, worth {CREDITS.show(value)}.", seat, tone="good"
    )


def seize(game: Game, item: Item, seat: int) -> None:
    """Into a rival's stash, free of its last owner's bills."""
    gear.hand_over(game, replace(item, used=False, idle=False), seat)


def fuel(game: Game, seat: int) -> list[Item]:
    return [item for item in items(game, seat) if item.gear == FUEL]


def chits(game: Game, seat: int) -> int:
    return sum(stack.count for stack in fuel(game, seat))


def worth(item: Item) -> int:
    """What one sells for: its listed cost, less a credit for each point of damage. Fuel does not sell."""
    return max(item.value - item.damage * CREDITS.parts, 0)


def guns_value(game: Game, seat: int) -> int:
    return sum(worth(item) * item.count for item in items(game, seat) if item.gear != CARD)


def require_usable(book: Book, kind: GangType, entry: Gear) -> None:
    if entry.only and kind.id not in entry.only:
        owners = words.listing(book.types[owner].name for owner in entry.only)
        raise Refused(f"The {entry.name} is rare: only {owners} gangs have it.", field="gear")
    if kind.primitive and not entry.primitive and entry.kind not in ("melee", "pistol", "vehicle"):
        raise Refused(f"A Primitive gang cannot use the {entry.name}.", field="gear")
    if kind.no_heavies and entry.kind == HEAVY:
        raise Refused(f"A {kind.name} gang has no Heavies to carry the {entry.name}.", field="gear")


def require_carrier(game: Game, fighter: Fighter, entry: Gear, field: str = "fighter") -> None:
    book, kind = game.book, type_of(game, fighter.seat)
    require_usable(book, kind, entry)
    if entry.kind in ("vehicle", FUEL):
        raise Refused(f"{entry.name} belongs to the whole gang, and stays in its stash.", field=field)
    rank = book.ranks[GANGER if fighter.hired else fighter.profile]
    if entry.kind in WEAPON_CLASSES and entry.kind not in kind.weapons(rank):
        raise Refused(
            f"{fighter.name} is a {fighter.title}, and cannot use {entry.kind} weapons.", field=field
        )


def take_back(game: Game, fighter: Fighter, stowed: Iterable[Stowed]) -> None:
    """From the stash. What has been handed out or sold since stays where it is."""
    stash = {item.serial: item for item in items(game, fighter.seat) if item.holder is None}
    for each in stowed:
        name = each.name
        if (item := stash.get(each.serial)) is None:
            game.say(
                f"{fighter.name} goes without the {name}: it is not in the stash any more.", fighter.seat
            )
        elif (entry := entry_of(game, item)) and refusal(require_carrier, game, fighter, entry):
            game.say(f"The {name} stays in the stash: a {fighter.title} cannot carry it.", fighter.seat)
        else:
            gear.move(game, item, fighter.key)
            game.say(f"{fighter.name} gets back the {name}.", fighter.seat)


def stow_forbidden(game: Game, fighter: Fighter) -> None:
    """After a change of rank, what the member may no longer carry goes to the stash."""
    for item in carried(game, fighter):
        if (entry := entry_of(game, item)) and refusal(require_carrier, game, fighter, entry):
            gear.move(game, item, None)
            game.say(f"{fighter.name}'s {item.name} goes to the stash.", fighter.seat)
