"""The Black Market: bodies, slaves and protection."""

from collections.abc import Iterator

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option, refusal
from rules.core.prompts import Reply
from rules.core.values import replace
from rules.engine.inputs import Command, Step, Steps
from rules.games.wasteland import treasury
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas
from rules.games.wasteland.post_game import deaths, wounds
from rules.games.wasteland.records import Block, Visit
from rules.games.wasteland.roster.presence import present
from rules.games.wasteland.strongholds import slaves
from rules.games.wasteland.trade import shopping, visits
from rules.games.wasteland.trade.events import RollEvent
from rules.games.wasteland.trade.visits import VisitCommand
from rules.kit import money

A_BODY, PROTECTION_FEE = 300, 100


class SellBodies(visits.Arrival, frozen=True):
    """In place of the event roll."""

    def act(self, game: Game, reply: Reply) -> Steps:
        bodies = game.gang(self.seat).bodies
        deaths.note_sale(game, self.seat, A_BODY)
        game.change_gang(self.seat, bodies=())
        why = f"{self.subject(game).name} sells what is left of {words.listing(bodies)}."
        money.earn(game, self.seat, A_BODY * len(bodies), why)
        return [RollEvent(self.seat, self.fighter, self.visit, "body-selling")]


class BuySlaves(VisitCommand, frozen=True):
    label = "Buy slaves"
    sites = (visits.BLACK_MARKET,)

    block: str

    @staticmethod
    def empty_pens(game: Game, seat: int) -> dict[str, Block]:
        return {block.key: block for block in slaves.pens(game, seat) if not block.slaves}

    @classmethod
    def offers_at(cls, game: Game, visit: Visit) -> Iterator[Offer]:
        pens = tuple(Option(key, key) for key in cls.empty_pens(game, visit.seat))
        yield cls.offer(
            detail=f"They add {slaves.LOT_INCOME} to each turn's net income.",
            price=money.show(game, slaves.LOT_PRICE),
            refusal=refusal(cls(visit.key, pens[0].value if pens else "").check_at, game, visit),
            fields=(Field("block", "For the pen at", "choice", pens, pens[0].value),) if pens else (),
        )

    def check_at(self, game: Game, visit: Visit) -> None:
        shopping.require_custom(game, visit)
        if self.block not in self.empty_pens(game, visit.seat):
            raise Refused("Slaves need a base with a Slave Pen, and are bought once for each.", field="block")
        treasury.afford(game, visit.seat, slaves.LOT_PRICE, "A lot of slaves")

    def apply_at(self, game: Game, visit: Visit) -> None:
        game.put(replace(self.empty_pens(game, visit.seat)[self.block], slaves=True))
        money.pay(
            game, visit.seat, slaves.LOT_PRICE, f"{game.name(visit.seat)} buys slaves for {self.block}."
        )


class SellCaptive(VisitCommand, frozen=True):
    label = "Sell a captive"
    sites = (visits.BLACK_MARKET,)

    @staticmethod
    def pen(game: Game, seat: int) -> Block | None:
        return next((block for block in areas.holdings(game, seat) if block.captives), None)

    @classmethod
    def offers_at(cls, game: Game, visit: Visit) -> Iterator[Offer]:
        if pen := cls.pen(game, visit.seat):
            yield cls.offer(
                detail=f"From the pen at {pen.key}.", price=f"+{money.show(game, slaves.CAPTIVE_PRICE)}"
            )

    def check_at(self, game: Game, visit: Visit) -> None:
        if not self.pen(game, visit.seat):
            raise Refused("The gang has no enslaved captive to sell.")

    def apply_at(self, game: Game, visit: Visit) -> None:
        pen = self.pen(game, visit.seat)
        assert pen
        game.put(replace(pen, captives=pen.captives - 1))
        money.earn(
            game, visit.seat, slaves.CAPTIVE_PRICE, f"{visits.visitor(game, visit).name} sells a captive."
        )


class PayProtection(Step, frozen=True):
    seat: int

    def resolve(self, game: Game, reply: Reply) -> Steps:
        gang = game.gang(self.seat)
        if gang.protection == "paying" and money.balance(game, self.seat) >= PROTECTION_FEE:
            money.pay(game, self.seat, PROTECTION_FEE, f"{gang.name} pays for its protection.")
            return None
        game.change_gang(self.seat, defaulted_turn=game.turn)
        if not (fighters := present(game, self.seat)):
            return None
        victim = game.pick(fighters)
        game.say(f"{gang.name} has not paid, so Fat Mario calls on {victim.name}.", self.seat, tone="bad")
        return [wounds.RollWound(self.seat, victim.key, "wounds-melee")]


class AnswerTheRacket(Command, frozen=True):
    label = "Protection money"
    place = "gang"

    pay: bool

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if not game.gang(seat).protection:
            raise Refused("Nobody is asking this gang for protection money.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        paying = game.gang(seat).protection == "paying"
        label = f"Pay {PROTECTION_FEE} after each battle, or have somebody beaten"
        yield cls.offer(fields=(Field("pay", label, "flag", value=paying),))

    def apply(self, game: Game, seat: int) -> None:
        game.change_gang(seat, protection="paying" if self.pay else "refusing")
        game.say(f"{game.name(seat)} {'will' if self.pay else 'will not'} pay for protection.", seat)
