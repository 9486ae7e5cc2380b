"""Each gang's one move a turn: where it can go, and giving the order in secret."""

from collections.abc import Iterator

from rules.core.errors import Refused
from rules.core.offers import Field, Offer, refusal
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.games.wasteland.battle import hostages
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas, leads, subways
from rules.games.wasteland.records import MOVING, ORDERS, Block, Fighter, Order, OrderKind, Seat
from rules.games.wasteland.roster.presence import available, living
from rules.games.wasteland.turn import timing
from rules.kit import roster

PASS = Order("pass")
MOVES = ("explore", "attack")
NO_SUCH_MISSION: dict[OrderKind, str] = {
    "clear": "A gang clears an Apocalypse Site that it holds, or an unclaimed one that it can move into.",
    "ambush": "An ambush in the subway takes a base with a station.",
    "rescue": "A Rescue Mission goes to the Stronghold of the gang that holds the prisoner.",
    "free-hostage": "A hostage can be freed only in the turn after it is taken.",
    "assault": "An Assault can be chosen only where an event has given a lead, in the turn after.",
    "raid": "A rival's income can be raided only after a tip, in the turn that follows.",
}


def on_foot(game: Game, seat: int) -> set[str]:
    held = {block.key for block in areas.holdings(game, seat)}
    return set(areas.neighbours(game, *held)) - held


def within_reach(game: Game, seat: int) -> list[str]:
    return sorted(on_foot(game, seat) | subways.destinations(game, seat), key=areas.position)


def missions(game: Game, seat: int) -> list[Order]:
    """What a gang can do in place of an ordinary move, in the turn that its next order is for."""
    turn, reach = game.turn + (game.state.phase not in (ORDERS, MOVING)), within_reach(game, seat)
    found = [
        Order("clear", block.key)
        for block in game.scan(Block)
        if block.infestation and (block.owner == seat or (not block.owner and block.key in reach))
    ]
    if subways.has_station(game, seat):
        found.append(Order("ambush"))
    for fighter in living(game, seat):
        if fighter.held_by and (cell := areas.stronghold(game, fighter.held_by)):
            found.append(Order("rescue", cell.key, prisoner=fighter.key))
    return list(dict.fromkeys([*found, *leads.orders(game, seat, turn), *hostages.orders(game, seat, turn)]))


def order_for(game: Game, key: str) -> Order:
    block = game.peek(Block, key)
    return Order("attack" if block and block.owner else "explore", key)


def engaged(game: Game, seat: int) -> bool:
    return game.seat(seat).engaged_turn == game.turn


def require_possible(game: Game, seat: int, order: Order) -> None:
    """What can be known when an order is given."""
    if order.kind == "pass":
        return
    require_force(game, seat)
    if order.kind not in MOVES:
        if replace(order, assault=False, night=False) not in missions(game, seat):
            raise Refused(NO_SUCH_MISSION[order.kind], field="block")
    elif order.block not in on_foot(game, seat) and order.block not in subways.destinations(game, seat):
        raise Refused("A gang moves only into a block next to one of its bases, or by subway.", field="block")
    require_target(game, order)


def require_force(game: Game, seat: int) -> None:
    if not available(game, seat):
        raise Refused("The gang has no fighter to send.")


def require_target(game: Game, order: Order) -> None:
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
    _require_unengaged(game, order)


def open_moves(game: Game, seat: int) -> list[Order]:
    """The ordinary moves that `require_open` allows."""
    moves = [order_for(game, key) for key in within_reach(game, seat)]
    if refusal(require_force, game, seat):
        return []
    return [
        move
        for move in moves
        if not (refusal(require_target, game, move) or refusal(_require_unengaged, game, move))
    ]


def _require_unengaged(game: Game, order: Order) -> None:
    if (rival := occupant(game, order.block)) and engaged(game, rival):
        raise Refused(f"{game.name(rival)}, at {order.block}, already has its battle for this turn.")


def occupant(game: Game, key: str) -> int | None:
    if block := game.get(Block, key):
        return block.owner or next((seat.key for seat in game.index(Seat, "entered").get(key, ())), None)
    return None


def wording(game: Game, order: Order) -> str:
    owner = (block.owner if (block := game.peek(Block, order.block)) else 0) or 0
    match order.kind:
        case "attack" | "assault" if owner:
            return f"{order.kind.capitalize()} {game.name(owner)} at {order.block}"
        case "clear":
            return f"Clear the Apocalypse Site at {order.block}"
        case "ambush":
            return "Lay an ambush in the subway"
        case "rescue":
            return f"Rescue a prisoner from {order.block}"
        case "free-hostage":
            return f"Free the hostage at {order.block}"
        case "raid" if owner:
            return f"Raid the income of {game.name(owner)}"
    return f"{order.kind.capitalize()} {order.block}".strip()


def _explanation(game: Game, seat: int, order: Order, nearby: set[str]) -> str:
    match order.kind:
        case "clear":
            return (
                "The whole gang goes. It works on 3 or more, and everyone's advancement threshold falls by 1."
            )
        case "ambush":
            return "Catches a gang that takes the subway after you in this turn's order, on a 5 or 6."
        case "rescue":
            return f"A Rescue Mission for {roster.find(game, seat, order.prisoner, Fighter).name}."
        case "assault" | "raid":
            return "On your lead: at any distance, with no scenario roll."
        case "explore" | "attack" if order.block not in nearby:
            return "By subway, where you may meet another gang."
    return ""


def record(game: Game, seat: int, order: Order) -> None:
    game.put(replace(game.seat(seat), order=order, ordered=True))


class GiveOrder(Command, frozen=True):
    """It may be given as soon as the last one has been carried out, and changed until this one is."""

    label = "Give the order"
    place = "order"

    order: OrderKind
    block: str = ""
    assault: bool = False
    night: bool = False
    prisoner: int = 0

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_in_play(game, seat)
        if game.state.phase == MOVING:
            raise Refused("This turn's orders are being carried out.")
        if game.state.phase == ORDERS and engaged(game, seat):
            raise Refused("The gang has a postponed battle this turn, and so no move.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        when = "" if game.state.phase == ORDERS else " next turn"
        nearby, unable = on_foot(game, seat), refusal(require_force, game, seat)
        for order in (*(order_for(game, key) for key in within_reach(game, seat)), *missions(game, seat)):
            arguments: dict[str, str | int] = {
                "order": order.kind,
                "block": order.block,
                "prisoner": order.prisoner,
            }
            yield cls.offer(
                label=wording(game, order) + when,
                detail=_explanation(game, seat, order, nearby),
                fixed={name: value for name, value in arguments.items() if value},
                refusal=unable or refusal(require_target, game, order),
                fields=cls.attack_fields(game, order) if order.kind in ("attack", "assault") else (),
            )
        yield cls.offer(
            label=f"Pass{when}", detail="Stay home. Income is still paid.", fixed={"order": "pass"}
        )

    @staticmethod
    def attack_fields(game: Game, order: Order) -> tuple[Field, ...]:
        night = Field("night", "By night, if it is an Assault or an Ambush", "flag")
        assault = Field("assault", "Choose Assault instead of rolling the scenario", "flag")
        return (night, assault) if order.kind == "attack" and game.setting("always-assault") else (night,)

    @property
    def given(self) -> Order:
        return (
            PASS
            if self.order == "pass"
            else Order(self.order, self.block, self.assault, self.night, self.prisoner)
        )

    def check(self, game: Game, seat: int) -> None:
        if self.assault and not game.setting("always-assault"):
            raise Refused("In this campaign the scenario at an Outpost is rolled.", field="assault")
        require_possible(game, seat, self.given)

    def apply(self, game: Game, seat: int) -> None:
        # It is checked again when carried out. To rest on its target would cost that gang its undo: a tell.
        game.reads.clear()
        record(game, seat, self.given)
        turn = game.turn if game.state.phase == ORDERS else game.turn + 1
        game.say(f"{game.name(seat)} gives its order for turn {turn}.", seat)
        game.say(f"The order: {wording(game, self.given)}.", seat, secret=True, public_from=turn + 1)
