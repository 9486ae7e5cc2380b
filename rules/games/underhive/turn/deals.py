"""Selling and trading territories: one gang offers, and the other accepts or not."""

from collections.abc import Iterator

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option, refusal
from rules.core.prompts import ChoosePrompt, Prompt, Reply
from rules.core.records import Queue
from rules.engine.inputs import Command, Step, Steps
from rules.games.underhive.book.currencies import CREDITS, Written
from rules.games.underhive.game import Game
from rules.games.underhive.records import Block, Gang
from rules.games.underhive.roster.holdings import playing, type_of
from rules.games.underhive.turn import territories, timing
from rules.kit import money


def deal_queue(seat: int) -> str:
    return f"deal:{seat}"


def _require_standing(game: Game, seat: int) -> None:
    """Or a player could hand each new gang's territory and credits to a friend, and disband again."""
    if not game.gang(seat).fought_round and len(game.of(Gang, seat)) > 1:
        raise Refused(f"{game.name(seat)} replaces a disbanded gang, and makes no deals until it has fought.")


class WeighDeal(Step, frozen=True):
    seller: int
    block: str
    buyer: int
    price: int
    swap: str

    def goods(self, game: Game) -> tuple[Block, Block | None]:
        """What each side gives up. Refuses a deal that cannot be made."""
        block = territories.find_own(game, self.seller, self.block)
        if self.buyer == self.seller or self.buyer not in (gang.seat for gang in playing(game)):
            raise Refused("Pick another gang that is in the campaign.", field="to")
        if type_of(game, self.buyer).outsider:
            raise Refused("Outsiders never gain or lose territory.", field="to")
        for party in (self.seller, self.buyer):
            _require_standing(game, party)
        return block, territories.find_own(game, self.buyer, self.swap, "swap") if self.swap else None

    def terms(self, game: Game) -> str:
        block, swap = self.goods(game)
        asked = [f"the {territories.name(game, swap)}"] if swap else []
        asked += [CREDITS.show(self.price)] if self.price else []
        return f"the {territories.name(game, block)} for {words.listing(asked or ['nothing'])}"

    def close(self, game: Game) -> None:
        """Mark both gangs, so that undo cannot reopen an offer that either has since made impossible."""
        for party in (self.seller, self.buyer):
            game.next_key(party)

    def moot(self, game: Game) -> bool:
        game.gang(self.buyer)  # so that the question is dropped if that gang leaves
        return bool(refusal(self.goods, game))

    def ask(self, game: Game) -> Prompt:
        short = refusal(money.afford, game, self.buyer, self.price, "It")
        return ChoosePrompt(
            seat=self.buyer,
            title=f"{game.name(self.seller)} offers you {self.terms(game)}",
            detail=game.book.territories[self.goods(game)[0].type].text,
            options=(Option("accept", "Accept", refusal=short), Option("decline", "Decline")),
            default="decline",
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        buyer, seller = game.name(self.buyer), game.name(self.seller)
        self.close(game)
        if reply.text != "accept":
            game.say(f"{buyer} declines the offer from {seller}.", self.buyer)
            return None
        block, swap = self.goods(game)
        if self.price:
            money.pay(game, self.buyer, self.price, f"{buyer} pays {seller} for territory.")
            money.earn(game, self.seller, self.price, f"{seller} is paid by {buyer}.")
        territories.transfer(game, block, self.buyer)
        if swap:
            territories.transfer(game, swap, self.seller)
        return None


class OfferTerritory(Command, frozen=True):
    """For a price in credits, one of the other gang's territories (`swap`), or both."""

    label = "Sell or trade"
    place = "block"

    block: str
    to: int
    price: Written = 0
    swap: str = ""

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_in_play(game, seat)
        if game.busy(deal_queue(seat)):
            raise Refused("Your last offer is still waiting for an answer.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        types = game.book.types
        buyers = [gang for gang in playing(game) if gang.seat != seat and not types[gang.faction].outsider]
        swaps = tuple(
            Option(block.key, territories.name(game, block), heading=gang.name)
            for gang in buyers
            for block in territories.alienable(game, gang.seat)
        )
        fields = (
            Field("to", "To", "choice", tuple(Option(str(gang.seat), gang.name) for gang in buyers)),
            Field("price", "Credits that they pay", "text", value="0", optional=True),
            Field(
                "swap", "Territory that they give", "choice", (Option("", "None"), *swaps), "", optional=True
            ),
        )
        for block in territories.alienable(game, seat) if buyers else ():
            yield cls.offer(fixed={"block": block.key}, detail="They have to agree.", fields=fields)

    def deal(self, seat: int) -> WeighDeal:
        if (price := CREDITS.read(str(self.price), "price")) < 0:
            raise Refused("A price cannot be less than 0.", field="price")
        return WeighDeal(seat, self.block, self.to, price, self.swap)

    def check(self, game: Game, seat: int) -> None:
        self.deal(seat).goods(game)

    def apply(self, game: Game, seat: int) -> None:
        deal = self.deal(seat)
        game.say(f"{game.name(seat)} offers {game.name(self.to)} {deal.terms(game)}.", seat)
        game.enqueue(deal_queue(seat), deal)


class WithdrawOffer(Command, frozen=True):
    label = "Withdraw your offer of territory"
    place = "now"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if not game.busy(deal_queue(seat)):
            raise Refused("You have no offer waiting.", code="stale")

    def apply(self, game: Game, seat: int) -> None:
        if queue := game.get(Queue, deal_queue(seat)):
            queue.steps[0].close(game)
            game.delete(queue)
        game.say(f"{game.name(seat)} withdraws its offer of territory.", seat)
