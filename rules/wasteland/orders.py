"""Each gang's one move a turn: given in secret, and carried out in initiative order."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.game import Game
from rules.engine.inputs import Command, Step, Steps
from rules.errors import Refused
from rules.forms import Field, Offer, Option, refusal
from rules.prompts import ChoosePrompt, Prompt, Reply
from rules.values import replace
from rules.wasteland import areas, scenarios, windows
from rules.wasteland.lookup import available, seat_of
from rules.wasteland.records import MOVING, ORDERS, Block, Order, Seat

PASS = Order("pass")


def within_reach(game: Game, seat: int) -> list[str]:
    held = {block.key for block in areas.holdings(game, seat)}
    return sorted({key for own in held for key in areas.neighbours(game, own)} - held, key=areas.position)


def order_for(game: Game, key: str) -> Order:
    block = game.peek(Block, key)
    return Order("attack" if block and block.owner else "explore", key)


def engaged(game: Game, seat: int) -> bool:
    return seat_of(game, seat).engaged_turn == game.turn


def require_possible(game: Game, seat: int, order: Order) -> None:
    """What can be known when an order is given."""
    if order.kind == "pass":
        return
    if not available(game, seat):
        raise Refused("The gang has no fighter to send.")
    if order.block not in within_reach(game, seat):
        raise Refused("A gang moves only into a block next to one of its bases.", field="block")
    owner = block.owner if (block := game.get(Block, order.block)) else None
    if order.kind == "explore" and owner:
        raise Refused(f"{game.name(owner)} holds {order.block}, so moving there is an attack.", field="block")
    if order.kind == "attack" and not owner:
        raise Refused(f"Nobody holds {order.block}, so there is nothing to attack.", field="block")
    if owner and (holder := game.peek(Seat, owner)) and holder.presence != "present":
        raise Refused(f"{game.name(owner)} is away, and cannot be attacked.", field="block")


def require_open(game: Game, seat: int, order: Order) -> None:
    """What is known only when a gang's place in the initiative order comes."""
    require_possible(game, seat, order)
    if (rival := occupant(game, order.block)) and engaged(game, rival):
        raise Refused(f"{game.name(rival)}, at {order.block}, already has its battle for this turn.")


def occupant(game: Game, key: str) -> int | None:
    if block := game.get(Block, key):
        return block.owner or next((seat.key for seat in game.scan(Seat) if seat.entered == key), None)
    return None


def wording(game: Game, order: Order) -> str:
    if order.kind == "attack" and (block := game.peek(Block, order.block)) and block.owner:
        return f"Attack {game.name(block.owner)} at {order.block}"
    return f"{order.kind.capitalize()} {order.block}".strip()


def record(game: Game, seat: int, order: Order) -> None:
    game.put(replace(seat_of(game, seat), order=order, ordered=True))


class GiveOrder(Command, frozen=True):
    """It may be given as soon as the last one has been carried out, and changed until this one is."""

    label = "Give the order"
    place = "order"

    order: Literal["explore", "attack", "pass"]
    block: str = ""
    assault: bool = False
    night: bool = False

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        windows.require_in_play(game, seat)
        if game.state.phase == MOVING:
            raise Refused("This turn's orders are being carried out.")
        if game.state.phase == ORDERS and engaged(game, seat):
            raise Refused("The gang has a postponed battle this turn, and so no move.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        when = "" if game.state.phase == ORDERS else " next turn"
        for key in within_reach(game, seat):
            order = order_for(game, key)
            yield cls.offer(
                label=wording(game, order) + when,
                fixed={"order": order.kind, "block": key},
                refusal=refusal(require_possible, game, seat, order),
                fields=cls.attack_fields(game) if order.kind == "attack" else (),
            )
        yield cls.offer(
            label=f"Pass{when}", detail="Stay home. Income is still paid.", fixed={"order": "pass"}
        )

    @staticmethod
    def attack_fields(game: Game) -> tuple[Field, ...]:
        night = Field("night", "By night, if it is an Assault or an Ambush", "flag")
        assault = Field("assault", "Choose Assault instead of rolling the scenario", "flag")
        return (night, assault) if game.setting("always-assault") else (night,)

    @property
    def given(self) -> Order:
        return PASS if self.order == "pass" else Order(self.order, self.block, self.assault, self.night)

    def check(self, game: Game, seat: int) -> None:
        if self.assault and not game.setting("always-assault"):
            raise Refused("In this campaign the scenario at an Outpost is rolled.", field="assault")
        require_possible(game, seat, self.given)

    def apply(self, game: Game, seat: int) -> None:
        record(game, seat, self.given)
        turn = game.turn if game.state.phase == ORDERS else game.turn + 1
        game.say(f"{game.name(seat)} gives its order for turn {turn}.", seat)
        game.say(f"The order: {wording(game, self.given)}.", seat, secret=True, public_from=turn + 1)


class CarryOut(Step, frozen=True):
    seat: int

    def moot(self, game: Game) -> bool:
        return game.gang(self.seat).status != "active"

    def order(self, game: Game) -> Order:
        seat = seat_of(game, self.seat)
        return seat.order if seat.order and seat.presence == "present" else PASS

    def ask(self, game: Game) -> Prompt | None:
        if engaged(game, self.seat) or not (why := refusal(require_open, game, self.seat, self.order(game))):
            return None
        others = [order_for(game, key) for key in within_reach(game, self.seat)]
        options = [
            Option(order.block, wording(game, order))
            for order in others
            if not refusal(require_open, game, self.seat, order)
        ]
        return ChoosePrompt(
            seat=self.seat,
            title="Your order cannot be carried out: give another",
            detail=why,
            options=(*options, Option("pass", "Pass")),
            default="pass",
            on_map=True,
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        order = (
            self.order(game)
            if not reply.text
            else PASS
            if reply.text == "pass"
            else order_for(game, reply.text)
        )
        game.put(replace(seat_of(game, self.seat), order=None, ordered=False))
        name = game.name(self.seat)
        if engaged(game, self.seat):
            game.say(f"{name} has a battle to fight, and loses its move.", self.seat)
        elif order.kind == "pass":
            game.say(f"{name} passes.", self.seat)
        elif order.kind == "attack":
            self.attack(game, order)
        else:
            self.enter(game, order.block)
        return None

    def attack(self, game: Game, order: Order) -> None:
        block = game.get(Block, order.block)
        assert block
        assert block.owner
        game.say(f"{game.name(self.seat)} attacks {game.name(block.owner)} at {block.key}.", self.seat)
        scenario = scenarios.roll_scenario(game, block, order)
        scenarios.engage(game, self.seat, block.owner, scenario, block.key, night=order.night)

    def enter(self, game: Game, key: str) -> None:
        rival = occupant(game, key)
        game.say(f"{game.name(self.seat)} moves into {key}.", self.seat)
        areas.explore(game, key, self.seat)
        if rival:
            scenarios.engage(game, self.seat, rival, "skirmish", key)
        else:
            game.put(replace(seat_of(game, self.seat), entered=key))
