"""Losing a fighter to a wound: its guarantees pay out, and its body may be worth something."""

from typing import Literal

from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Fighter, Item
from rules.kit import departures, gear, money, roster

GUARANTEE = 30


def lose(
    game: Game, fighter: Fighter, status: Literal["dead", "retired"], fate: str, *, gear_lost: bool = False
) -> None:
    for item in game.of(Item, fighter.seat):
        if item.holder == fighter.key and item.guarantee == str(fighter.ref):
            game.delete(item)
            departures.note_gear(game, fighter, item, lost=True)
            refund = min(GUARANTEE, item.paid) * item.count
            departures.note_payment(game, fighter, fighter.seat, refund, f"the guarantee on {item.name}")
            money.earn(
                game, fighter.seat, refund, f"The Armory takes back {gear.label(item)} under guarantee."
            )
    roster.remove(game, fighter, status, fate, gear_lost=gear_lost)
    if status == "dead" and not gear_lost:
        keeper = fighter.held_by or fighter.seat
        game.change_gang(keeper, bodies=(*game.gang(keeper).bodies, fighter.name))


def died_this_turn(game: Game, fighter: Fighter) -> bool:
    return fighter.status == "dead" and fighter.fate.startswith(f"{roster.this_turn(game)}:")


def body_keeper(fighter: Fighter) -> int:
    return fighter.departure.captor.seat if fighter.departure and fighter.departure.captor else fighter.seat


def note_sale(game: Game, seat: int, price: int) -> None:
    """Of all the bodies that a gang has."""
    unsold = list(game.gang(seat).bodies)
    for fighter in game.everything(Fighter):
        if fighter.name in unsold and died_this_turn(game, fighter) and body_keeper(fighter) == seat:
            unsold.remove(fighter.name)
            if fighter.departure:
                departures.note_payment(game, fighter, seat, price, f"the body of {fighter.name}")
