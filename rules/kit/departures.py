"""Noting on a fighter all that its loss sets off, so that a correction can undo it."""

from typing import Any, TypeVar

from rules.core.records import Belonging, Departure, Fighter, Item, Party, Proceeds
from rules.core.values import plain, replace
from rules.engine.game import Game
from rules.kit import money

F = TypeVar("F", bound=Fighter)


def party(game: Game, seat: int) -> Party:
    return Party(seat, game.seat(seat).gang)


def still_plays(game: Game, gang: Party) -> bool:
    return party(game, gang.seat) == gang and game.gang(gang.seat).status != "retired"


def latest(game: Game, fighter: F) -> F:
    return game.get(type(fighter), fighter.key, fighter.seat) or fighter


def note(game: Game, fighter: F, **facts: Any) -> F:
    """`facts` are the fields of a `Departure`."""
    fighter = latest(game, fighter)
    return game.put(replace(fighter, departure=replace(fighter.departure or Departure(), **facts)))


def note_gear(game: Game, fighter: F, item: Item, *, lost: bool = False, taken_by: int = 0) -> F:
    """Gear that is neither `lost` nor taken by a rival has gone to the gang's own stores."""
    fighter, belonging = latest(game, fighter), Belonging(plain(item), lost)
    if taken_by:
        belonging = replace(belonging, taken_by=party(game, taken_by))
    return game.put(replace(fighter, belongings=(*fighter.belongings, belonging)))


def note_payment(game: Game, fighter: Fighter, seat: int, amount: int, on: str, currency: str = "") -> None:
    earlier = (latest(game, fighter).departure or Departure()).proceeds
    note(game, fighter, proceeds=(*earlier, Proceeds(party(game, seat), amount, on, currency)))


def come_home(game: Game, fighter: F) -> F:
    """Back with the gang, with nothing left to undo."""
    return game.put(replace(fighter, status="active", held_by=None, fate="", belongings=(), departure=None))


def repay(game: Game, proceeds: Proceeds) -> None:
    """As much as the gang has."""
    seat, currency, owed = proceeds.to.seat, proceeds.currency, proceeds.amount
    if still_plays(game, proceeds.to) and (paid := min(owed, money.balance(game, seat, currency))) > 0:
        why = f"{game.name(seat)} gives back {money.show(game, paid, currency)} for {proceeds.on}."
        money.pay(game, seat, paid, why, currency)
        owed -= paid
    if owed:
        game.say(f"Spent, and not taken back: {money.show(game, owed, currency)} for {proceeds.on}.", seat)
