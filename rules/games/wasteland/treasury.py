"""What a gang can spend, which is its treasury less what its pit traps cost.

A trap's price never leaves the treasury that everyone sees. Whatever happens in public (a loss, a fee, a
question and its default) goes by that figure, through `kit.money`, and so cannot depend on a trap. Only a
command that the player gives unasked goes by this one, since nobody else sees it refused.
"""

from rules.core.display import Stat
from rules.core.errors import Refused
from rules.games.wasteland.game import Game
from rules.kit import money


def to_spend(game: Game, seat: int) -> int:
    return max(money.balance(game, seat) - game.gang(seat).spent_in_secret, 0)


def afford(game: Game, seat: int, amount: int, what: str) -> None:
    if amount > (held := to_spend(game, seat)):
        has = money.show(game, held) + " after its pit traps" * bool(game.gang(seat).spent_in_secret)
        raise Refused(f"{what} costs {money.show(game, amount)}, and the gang has {has}.")


def pay_in_secret(game: Game, seat: int, amount: int, why: str) -> None:
    game.change_gang(seat, spent_in_secret=game.gang(seat).spent_in_secret + amount)
    game.say(f"{why} That is {money.show(game, amount)} less to spend.", seat, secret=True)


def secret_figures(game: Game, seat: int) -> tuple[Stat, ...]:
    """None in a rival's view. Below nothing, it is a debt."""
    if not (spent := game.gang(seat).spent_in_secret):
        return ()
    left = money.balance(game, seat) - spent
    return (Stat("To spend (secret)", game.ruleset.currency().figure(left), "bad" if left < 0 else ""),)


def figures(game: Game, seat: int) -> tuple[Stat, ...]:
    held = game.ruleset.currency().figure(money.balance(game, seat))
    return Stat("Treasury", held), *secret_figures(game, seat)
