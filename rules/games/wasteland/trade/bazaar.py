"""The Bazaar: selling spare gear, and Lennie's shell game."""

from collections.abc import Iterator
from typing import cast

from rules.core import words
from rules.core.charts import threshold_stakes
from rules.core.dice import D6
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.prompts import Prompt, Reply, RollPrompt
from rules.engine.inputs import Steps
from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Item, Visit
from rules.games.wasteland.trade import prices, visits
from rules.games.wasteland.trade.visits import VisitCommand, VisitStep
from rules.kit import gear, money
from rules.kit.features.town import Ware

BET_A_PIP, BEATS_LENNIE = 10, 5


def receipt(game: Game, item: Item, count: int) -> int:
    """Half its lowest list price when it was got, so that nothing sells for more than it cost."""
    return item.worth * count // 2 or game.book.gear[item.gear].fetches * count


def saleable(game: Game, seat: int) -> dict[str, Item]:
    stores = cast(list[Item], gear.stored(game, seat))
    return {str(item.key): item for item in stores if receipt(game, item, 1)}


class Sell(VisitCommand, frozen=True):
    """`basket` counts stored items by their keys."""

    label = "Sell"
    sites = (visits.BAZAAR,)

    basket: dict[str, int] = {}

    @staticmethod
    def wares(game: Game, visit: Visit) -> tuple[Ware, ...]:
        return tuple(
            Ware(
                field=f"basket.{key}",
                name=gear.label(item),
                price=money.show(game, receipt(game, item, 1)),
                heading="Sell from the stores",
                most=item.count,
            )
            for key, item in saleable(game, visit.seat).items()
            if "bought" not in visit.done
        )

    @classmethod
    def offers_at(cls, game: Game, visit: Visit) -> Iterator[Offer]:
        if wares := cls.wares(game, visit):
            yield cls.offer(fields=prices.fields(wares))

    def lines(self, game: Game, seat: int) -> list[tuple[Item, int]]:
        stock, counts = saleable(game, seat), prices.counts(self.basket, most=10_000)
        for key, count in counts.items():
            if key not in stock:
                raise Refused("The Bazaar buys only priced gear, from the stores.", field=f"basket.{key}")
            if count > stock[key].count:
                raise Refused(f"The stores hold only {gear.label(stock[key])}.", field=f"basket.{key}")
        return [(stock[key], count) for key, count in counts.items()]

    def total(self, game: Game, seat: int) -> int:
        return sum(receipt(game, item, count) for item, count in self.lines(game, seat))

    def preview(self, game: Game, seat: int) -> str:
        return f"Fetches {money.show(game, self.total(game, seat))}."

    def check_at(self, game: Game, visit: Visit) -> None:
        if "bought" in visit.done:
            raise Refused("Selling takes a fighter's whole visit, and this one has been buying.")
        self.lines(game, visit.seat)

    def apply_at(self, game: Game, visit: Visit) -> None:
        total, lines = self.total(game, visit.seat), self.lines(game, visit.seat)
        for item, count in lines:
            gear.use_up(game, item, count)
        visits.mark(game, visit.seat, visit.key, "sold")
        sold = words.listing(words.times(item.name, count) for item, count in lines)
        money.earn(game, visit.seat, total, f"{visits.visitor(game, visit).name} sells {sold}.")


class ShellGame(VisitStep, frozen=True):
    bet: int = 0

    def ask(self, game: Game) -> Prompt:
        name = self.subject(game).name
        if not self.bet:
            return RollPrompt(seat=self.seat, title=f"{name}: the stake, in tens", dice=D6)
        stakes = threshold_stakes(D6, BEATS_LENNIE, f"Win {self.bet}", f"Lose {self.bet}")
        return RollPrompt(seat=self.seat, title=f"{name} picks a shell", dice=D6, stakes=stakes)

    def act(self, game: Game, reply: Reply) -> Steps:
        name = self.subject(game).name
        if not self.bet:
            game.say(f"{name} is in for {reply.number * BET_A_PIP}.", self.seat)
            return [ShellGame(self.seat, self.fighter, self.visit, reply.number * BET_A_PIP)]
        if reply.number >= BEATS_LENNIE:
            money.earn(game, self.seat, self.bet, f"{name} finds the pea.")
        else:
            money.lose(game, self.seat, self.bet, f"{name} picks an empty shell.")
        return None
