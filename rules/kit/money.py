"""The only way that a balance changes, so that each change has its line in the log."""

from typing import Any

from rules.core.errors import Refused
from rules.core.log import Payment
from rules.core.values import replace
from rules.engine.game import Game


def balance(game: Game, seat: int, currency: str = "") -> int:
    return game.gang(seat).funds.get(game.ruleset.currency(currency).id, 0)


def show(game: Game, amount: int, currency: str = "") -> str:
    return game.ruleset.currency(currency).show(amount)


def afford(game: Game, seat: int, amount: int, what: str, currency: str = "") -> None:
    if amount > max(held := balance(game, seat, currency), 0):
        raise Refused(
            f"{what} costs {show(game, amount, currency)}, and the gang has {show(game, held, currency)}."
        )


def earn(
    game: Game, seat: int, amount: int, why: str, currency: str = "", on_credit: bool = False, **details: Any
) -> None:
    """`details` are those of its line in the log."""
    gang, currency = game.gang(seat), game.ruleset.currency(currency).id
    if not on_credit:
        afford(game, seat, -amount, "That", currency)
    game.put(replace(gang, funds={**gang.funds, currency: gang.funds.get(currency, 0) + amount}))
    game.say(why, seat, payment=Payment(currency, amount, on_credit) if amount else None, **details)


def pay(game: Game, seat: int, amount: int, why: str, currency: str = "", **details: Any) -> None:
    earn(game, seat, -amount, why, currency, **details)


def lose(game: Game, seat: int, amount: int, why: str, currency: str = "") -> int:
    """A forced loss, which stops at nothing left. Gives what was taken."""
    taken = min(amount, max(balance(game, seat, currency), 0))
    pay(game, seat, taken, why, currency)
    return taken
