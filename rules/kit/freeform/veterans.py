"""A line of the last season's roster comes back as it was written."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.core.records import Fighter, Item
from rules.core.values import replace
from rules.engine.game import AnyGame, Game
from rules.kit import veterans
from rules.kit.freeform import commands
from rules.kit.freeform.lines import Entry, form_of


def rehiring(
    redrafted: Callable[[AnyGame, Any], Fighter] = lambda game, line: line,
    cost: Callable[[Any], int] = lambda line: line.cost,
    *,
    any_faction: bool = False,
) -> veterans.Rehiring:
    """`redrafted` is what the game does to a line that starts a new list, and `cost` what that adds to it."""

    def price(game: Game, seat: int, old: Entry) -> str:
        form_of(game).require_open(game, seat)
        commands.require_room(game, seat)
        return game.ruleset.currency().show(cost(old))

    def rehire(game: Game, seat: int, old: Entry, items: Sequence[Item]) -> Fighter:
        line = commands.enter(game, replace(old, seat=seat, gang=game.seat(seat).gang))
        back = game.put(redrafted(game, line))
        game.say(veterans.in_words(game, seat, back), seat, secret=back.hidden)
        return back

    return veterans.Rehiring(price, rehire, any_faction=any_faction)
