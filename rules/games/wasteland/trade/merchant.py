"""Getting gear without going to town: from the Traveling Merchant, or from the Machines' own plant."""

from collections.abc import Iterator
from typing import ClassVar

from rules.core.dice import D6, TWO_D6
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option, refusal
from rules.core.records import Modifier
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.games.wasteland import treasury
from rules.games.wasteland.game import Game
from rules.games.wasteland.post_game.wounds import suffered
from rules.games.wasteland.records import Fighter
from rules.games.wasteland.trade import prices, shopping, visits
from rules.games.wasteland.trade.prices import A_QUARTER, Counter
from rules.games.wasteland.turn import timing
from rules.kit import money, roster
from rules.kit.features.town import Ware

COMES_ON = 10
LISTS = (visits.BAZAAR, visits.BLACK_MARKET, visits.ARMORY)  # two faces of a d6 each
REPAIR = "repair"


def look_out(game: Game, seat: int) -> None:
    if game.gang(seat).faction == visits.MACHINES:
        return
    if game.roll(TWO_D6) < COMES_ON:
        game.say(f"No merchant calls on {game.name(seat)}.", seat)
        return
    shop = game.book.shops[LISTS[(game.roll(D6) - 1) // 2]]
    game.change_gang(seat, merchant=shop.id)
    game.say(f"A merchant calls on {game.name(seat)}, with the goods of {shop.name}.", seat, tone="good")


def _require_machines(game: Game, seat: int) -> None:
    if game.gang(seat).faction != visits.MACHINES:
        raise Refused("Only the Machines have a plant of their own.")
    timing.require_build_step(game, seat)


def _plant(game: Game) -> Counter:
    book = game.book
    listed = {key: price for key in book.gear if (price := book.list_price(key))}
    return Counter(listed, markup=-A_QUARTER)


class BasketAtHome(Command, frozen=True):
    place = "town"
    where: ClassVar[str]
    deed: ClassVar[str]

    basket: dict[str, int] = {}

    @classmethod
    def counter(cls, game: Game, seat: int) -> Counter:
        raise NotImplementedError

    @classmethod
    def wares(cls, game: Game, seat: int) -> tuple[Ware, ...]:
        return cls.counter(game, seat).wares(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(detail=cls.where, fields=prices.fields(cls.wares(game, seat)))

    def preview(self, game: Game, seat: int) -> str:
        self.ready(game, seat)
        return self.counter(game, seat).preview(game, seat, self.basket)

    def check(self, game: Game, seat: int) -> None:
        self.counter(game, seat).total(game, seat, self.basket)

    def apply(self, game: Game, seat: int) -> None:
        shopping.deliver(game, seat, self.counter(game, seat), self.basket, f"{game.name(seat)} {self.deed}")


class BuyFromMerchant(BasketAtHome, frozen=True):
    label = "Buy"
    where = "The Traveling Merchant"
    deed = "buys from the merchant"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_build_step(game, seat)
        if not game.gang(seat).merchant:
            raise Refused("No merchant has called this turn.")

    @classmethod
    def counter(cls, game: Game, seat: int) -> Counter:
        shop = game.book.shops[game.gang(seat).merchant]
        return Counter(shop.prices, shop.id, markup=A_QUARTER)


class Manufacture(BasketAtHome, frozen=True):
    label = "Manufacture"
    where = "The manufacturing plant"
    deed = "manufactures"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        _require_machines(game, seat)

    @classmethod
    def counter(cls, game: Game, seat: int) -> Counter:
        plant = _plant(game)
        return replace(plant, prices={key: price for key, price in plant.prices.items() if key != REPAIR})


class Repair(Command, frozen=True):
    """Clears one wound, with every stat that it lowered."""

    label = "Repair"
    place = "town"

    fighter: int
    wound: int

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        _require_machines(game, seat)

    @staticmethod
    def wounds(game: Game, fighter: Fighter) -> list[Modifier]:
        return [part for wound in suffered(game, fighter) for part in wound]

    @staticmethod
    def cost(game: Game) -> int:
        return _plant(game).cost(game.book, REPAIR)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for fighter in roster.active(game, seat, Fighter):
            if options := tuple(
                Option(str(each.key), each.name, each.source) for each in cls.wounds(game, fighter)
            ):
                yield cls.offer(
                    label=f"Repair {fighter.name}",
                    price=money.show(game, cls.cost(game)),
                    refusal=refusal(treasury.afford, game, seat, cls.cost(game), "A repair"),
                    fixed={"fighter": fighter.key},
                    fields=(Field("wound", "Damage", "choice", options, options[0].value),),
                )

    def check(self, game: Game, seat: int) -> None:
        fighter = roster.find_active(game, seat, self.fighter, Fighter)
        if all(each.key != self.wound for each in self.wounds(game, fighter)):
            raise Refused(f"{fighter.name} has no such damage.", field="wound")
        treasury.afford(game, seat, self.cost(game), "A repair")

    def apply(self, game: Game, seat: int) -> None:
        fighter = roster.find(game, seat, self.fighter, Fighter)
        parts = next(each for each in suffered(game, fighter) if any(part.key == self.wound for part in each))
        roster.unmodify(game, fighter, parts.__contains__)
        money.pay(game, seat, self.cost(game), f"{fighter.name} is repaired: {parts[0].name}.")
