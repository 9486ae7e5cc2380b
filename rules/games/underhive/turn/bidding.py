"""Bidding out of the underhive, and the Out Points that a gang leaves with."""

from collections.abc import Iterator

from rules.core import words
from rules.core.dice import Dice, average, odds
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.prompts import Prompt, Reply, RollPrompt, stakes
from rules.core.records import gang_scope
from rules.engine.inputs import Command, Step, Steps
from rules.games.underhive.book.currencies import CREDITS, FAME, ONE, quarters
from rules.games.underhive.game import Game
from rules.games.underhive.records import CARD, Score
from rules.games.underhive.roster import arms, shop
from rules.games.underhive.roster.holdings import fame_value, items
from rules.games.underhive.turn import territories, timing
from rules.games.uprising import dice
from rules.kit import money, seats


def bid_dice(game: Game) -> Dice:
    return dice.red(game, game.book.figures.bid_dice)


def price(game: Game, roll: int) -> int:
    return quarters(game.book.figures.bid_base) + roll * ONE


def average_price(game: Game) -> int:
    return price(game, round(average(bid_dice(game))))


def scores(game: Game, seat: int, paid: int) -> tuple[Score, ...]:
    """The gang's Out Points after a bid of `paid`, with its territories stripped and its cards sold."""
    book, gang = game.book, game.gang(seat)
    figures, survived = book.figures, [book.difficulties[level] for level in gang.survived]
    cash = max(money.balance(game, seat) - paid, 0)
    cash += len(territories.alienable(game, seat)) * quarters(figures.stripping)
    cash += sum(item.value for item in items(game, seat) if item.gear == CARD)
    fame, guns = fame_value(game, seat), arms.guns_value(game, seat)
    lines = [
        Score(
            "Hard scenarios",
            ", ".join(level.name for level in survived) or "None survived",
            sum(level.out_points for level in survived),
        ),
        Score("Members", FAME.show(fame), fame // quarters(figures.fame_an_out_point)),
        Score(
            "Skills", words.count(len(gang.skills), "skill"), len(gang.skills) // figures.skills_an_out_point
        ),
        Score(
            "Cash",
            f"{CREDITS.show(cash)} after a bid of {CREDITS.figure(paid)}, with territories and cards sold",
            cash // quarters(figures.credits_an_out_point),
        ),
        Score("Guns", CREDITS.show(guns), guns // quarters(figures.guns_an_out_point)),
    ]
    if total(tuple(lines)) < figures.consolation_under:
        lines.append(Score("Consolation", f"Under {figures.consolation_under}", figures.consolation))
    return tuple(lines)


def total(lines: tuple[Score, ...]) -> int:
    return sum(line.points for line in lines)


def require_qualified(game: Game, seat: int) -> None:
    gang, needed = game.gang(seat), quarters(game.book.figures.bid_cash)
    if not gang.survived:
        raise Refused("To bid out, a gang has to survive a hard scenario.")
    if gang.outbid:
        raise Refused("The gang could not pay its last bid, and can try again after its next fight.")
    if (held := money.balance(game, seat)) < needed:
        raise Refused(
            f"To bid out takes {CREDITS.show(needed)} in cash, and the gang has {CREDITS.show(held)}."
        )


class BidOut(Command, frozen=True):
    label = "Bid out"
    place = "build"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_between_fights(game, seat)
        require_qualified(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        points = total(scores(game, seat, average_price(game)))
        yield cls.offer(
            detail=f"Leave the underhive with about {points} Out Points for the next campaign.",
            price=f"{CREDITS.show(price(game, 0))} + {bid_dice(game).name}",
            warning="If the gang can pay, its campaign is over. Bid out?",
        )

    def apply(self, game: Game, seat: int) -> None:
        game.say(f"{game.name(seat)} bids to get out.", seat)
        game.enqueue(gang_scope(seat), RollBid(seat))


class RollBid(Step, frozen=True):
    seat: int

    def outcome(self, game: Game, roll: int) -> str:
        if (cost := price(game, roll)) > money.balance(game, self.seat):
            return f"{CREDITS.show(cost)}: too dear"
        return f"{CREDITS.show(cost)}: {total(scores(game, self.seat, cost))} Out Points"

    def ask(self, game: Game) -> Prompt:
        rolled = bid_dice(game)
        return RollPrompt(
            seat=self.seat,
            title="What does it cost to get out?",
            detail=f"{CREDITS.show(price(game, 0))} and {rolled.name}.",
            ruling="bidding-out",
            dice=rolled,
            stakes=stakes(
                (str(roll), self.outcome(game, roll), chance) for roll, chance in odds(rolled).items()
            ),
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        seat, name, cost = self.seat, game.name(self.seat), price(game, reply.number)
        if cost > money.balance(game, seat):
            game.change_gang(seat, outbid=True)
            game.say(f"{name} cannot pay {CREDITS.show(cost)}, and stays in.", seat, tone="bad")
            return None
        lines = scores(game, seat, cost)
        money.pay(game, seat, cost, f"{name} pays its way out.")
        for block in territories.alienable(game, seat):
            territories.strip(game, seat, block)
        for item in items(game, seat):
            if item.gear == CARD:
                shop.sell(game, item)
        for line in lines:
            game.say(f"{line.name} ({line.basis}): {words.count(line.points, 'Out Point')}.", seat)
        earlier = [game.gang(gang.seat).out for gang in game.gangs() if gang.out]
        game.change_gang(seat, out=max(earlier, default=0) + 1, scores=lines)
        seats.retire_gang(game, seat, f"{name} is out, with {words.count(total(lines), 'Out Point')}.")
        return None
