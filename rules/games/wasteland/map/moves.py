"""Carrying out a gang's order, when its place in the initiative order comes."""

from rules.core.offers import Option, refusal
from rules.core.prompts import ChoosePrompt, Prompt, Reply
from rules.core.records import gang_scope
from rules.core.values import replace
from rules.engine.inputs import Step, Steps
from rules.games.wasteland.battle import hostages, scenarios
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas, sites, subways
from rules.games.wasteland.map.orders import (
    MOVES,
    PASS,
    engaged,
    occupant,
    on_foot,
    open_moves,
    order_for,
    require_force,
    require_open,
    wording,
)
from rules.games.wasteland.records import MOVING, ORDERS, Block, Order


def give_back(game: Game, seat: int) -> None:
    """A gang that gave up its move for a postponed battle gets it back if that is not fought after all."""
    place = game.seat(seat)
    if game.state.phase == ORDERS:
        game.put(replace(place, engaged_turn=0, waited_turn=0))
    elif place.waited_turn == game.turn:
        game.put(replace(place, waited_turn=0))
        game.enqueue(gang_scope(seat), MoveLate(seat))


class CarryOut(Step, frozen=True):
    secret = True  # why an order is impossible says what it was

    seat: int

    def moot(self, game: Game) -> bool:
        return game.gang(self.seat).status != "active"

    def order(self, game: Game) -> Order:
        seat = game.seat(self.seat)
        return seat.order if seat.order and seat.presence == "present" else PASS

    def ask(self, game: Game) -> Prompt | None:
        if engaged(game, self.seat) or not (why := refusal(require_open, game, self.seat, self.order(game))):
            return None
        options = [Option(order.block, wording(game, order)) for order in open_moves(game, self.seat)]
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
        game.put(replace(game.seat(self.seat), order=None, ordered=False))
        name = game.name(self.seat)
        if engaged(game, self.seat):
            game.say(f"{name} has a battle to fight, and loses its move.", self.seat)
        elif order.kind == "pass":
            game.say(f"{name} passes.", self.seat)
        elif order.kind == "ambush":
            subways.lie_in_wait(game, self.seat)
        elif order.kind not in (*MOVES, "clear"):
            self.undertake(game, order)
        elif self.arrives(game, order.block):
            (self.attack if order.kind == "attack" else self.enter)(game, order)
        return None

    def arrives(self, game: Game, key: str) -> bool:
        underground = key in subways.destinations(game, self.seat) - on_foot(game, self.seat)
        return not underground or subways.travel(game, self.seat)

    def attack(self, game: Game, order: Order) -> None:
        block = game.get(Block, order.block)
        assert block
        assert block.owner
        game.say(f"{game.name(self.seat)} attacks {game.name(block.owner)} at {block.key}.", self.seat)
        scenario = scenarios.roll_scenario(game, block, order)
        scenarios.engage(game, self.seat, block.owner, scenario, block.key, night=order.night)

    def enter(self, game: Game, order: Order) -> None:
        rival = occupant(game, order.block)
        game.say(f"{game.name(self.seat)} moves into {order.block}.", self.seat)
        areas.explore(game, order.block, self.seat)
        if rival and rival != self.seat:
            scenarios.engage(game, self.seat, rival, "skirmish", order.block)
            return
        if not rival:
            game.put(replace(game.seat(self.seat), entered=order.block))
        if order.kind == "clear":
            game.enqueue(gang_scope(self.seat), sites.ClearSite(self.seat, order.block))

    def undertake(self, game: Game, order: Order) -> None:
        rival = occupant(game, order.block)
        assert rival
        game.say(f"{game.name(self.seat)} sets out on a mission: {wording(game, order)}.", self.seat)
        if order.kind == "raid":
            scenarios.engage(game, self.seat, rival, "raid", "", for_income=True)
        elif order.kind == "free-hostage":
            hostage = game.gang(rival).hostage
            scenarios.engage(
                game, self.seat, rival, hostages.FREEING, "", reward=hostage.reward if hostage else 0
            )
        else:
            scenarios.engage(
                game, self.seat, rival, order.kind, order.block, night=order.night, prisoner=order.prisoner
            )


class MoveLate(Step, frozen=True):
    """The others have moved, and may have ended their turns, so it is on foot and starts no battle."""

    seat: int

    def waits_for(self, game: Game) -> str:
        return "The other gangs are still moving." if game.state.phase == MOVING else ""

    def ask(self, game: Game) -> Prompt | None:
        nearby = sorted(on_foot(game, self.seat), key=areas.position)
        free = [key for key in nearby if not occupant(game, key)]
        if not free or refusal(require_force, game, self.seat):
            return None
        return ChoosePrompt(
            seat=self.seat,
            title="Your battle is off for this turn: make your move",
            ruling="postponed-battles",
            options=(*(Option(key, f"Explore {key}") for key in free), Option("pass", "Pass")),
            default="pass",
            on_map=True,
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        if reply.text in ("", "pass"):
            game.say(f"{game.name(self.seat)} passes.", self.seat)
        else:
            CarryOut(self.seat).enter(game, Order("explore", reply.text))
        return None
