"""Losing a fighter to a wound: its guarantees pay out, and its body may be worth something."""

from typing import Literal

from rules.common import gear, money, roster
from rules.engine.game import Game
from rules.wasteland.lookup import change_gang, gang_of
from rules.wasteland.records import Fighter, Item

GUARANTEE = 30


def lose(
    game: Game, fighter: Fighter, status: Literal["dead", "retired"], fate: str, *, gear_lost: bool = False
) -> None:
    for item in game.of(Item, fighter.seat):
        if item.holder == fighter.key and item.guarantee == str(fighter.ref):
            game.delete(item)
            refund = min(GUARANTEE, item.paid) * item.count
            money.earn(
                game, fighter.seat, refund, f"The Armory takes back {gear.label(item)} under guarantee."
            )
    roster.remove(game, fighter, status, fate, gear_lost=gear_lost)
    if status == "dead" and not gear_lost:
        keeper = fighter.held_by or fighter.seat
        change_gang(game, keeper, bodies=(*gang_of(game, keeper).bodies, fighter.name))
