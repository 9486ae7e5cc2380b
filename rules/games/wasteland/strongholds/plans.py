"""A base's floor plan: which rooms it has, and where another would fit."""

from itertools import product
from math import dist

from rules.core.errors import Refused
from rules.core.offers import refusal
from rules.core.values import replace
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas
from rules.games.wasteland.records import Block, Room
from rules.kit import battles
from rules.kit.features.strongholds import Box, Side, Stretch

TABLE = Box(0, 0, 48, 72)
TRAP_KEYS = 500_000_000
MIDDLE = 27, 38  # of the open ground beside the ready-made plans


def _stored(game: Game, block: Block) -> list[Room]:
    return game.of_with(Room, block.owner, "block", block.key) if block.owner else []


def rooms(game: Game, block: Block) -> list[Room]:
    """The ready-made plan, whose rooms have the key 0, until it is first changed."""
    stored = _stored(game, block)
    ready_made = game.book.layouts.get(block.base, ()) if all(room.hidden for room in stored) else ()
    return [
        Room(seat=block.owner or 0, key=0, block=block.key, type=at.type, x=at.x, y=at.y, door=at.door)
        for at in ready_made
    ] + stored


def add(game: Game, room: Room) -> Room:
    """Traps are counted apart, since a gap in the seat's own keys would give them away."""
    if not room.hidden:
        return game.put(replace(room, key=game.next_key(room.seat)))
    return game.put(replace(room, key=max([TRAP_KEYS, *(each.key for each in game.of(Room, room.seat))]) + 1))


def drawn_up(game: Game, block: Block) -> dict[str, Room]:
    """The rooms by type, as records that can be changed."""
    return {room.type: room if room.key else add(game, room) for room in rooms(game, block)}


def facilities(game: Game, block: Block) -> set[str]:
    """Its rooms, and what its site gives for nothing."""
    free = game.book.sites[block.site].grants if block.site else ""
    return {room.type for room in _stored(game, block)} | ({free} if free else set())


def bases_with(game: Game, seat: int, facility: str) -> list[Block]:
    return [block for block in areas.holdings(game, seat) if facility in facilities(game, block)]


def settled(game: Game, block: Block) -> bool:
    """The starting rooms stand for good once anything is built beside them, or a battle is set there."""
    assert block.owner
    return (
        bool(block.fought_turn)
        or any(room.paid for room in _stored(game, block))
        or any(battle.block == block.key for battle in battles.unsettled(game, block.owner))
    )


def hand_over(game: Game, block: Block, owner: int | None) -> None:
    """The rooms go with the base. With no new owner they fall to ruin."""
    for room in _stored(game, block) if owner != block.owner else ():
        game.delete(room)
        if owner:
            add(game, replace(room, seat=owner))


def boxes(game: Game, room: Room) -> tuple[Box, ...]:
    return game.book.upgrades[room.type].boxes(room.x, room.y, room.turned)


def wall(game: Game, room: Room, side: Side) -> Stretch:
    """The outermost wall on one side: of a cross, the end of that arm."""
    upright, *_, flat = boxes(game, room) * 2
    if side in ("north", "south"):
        return Stretch(upright.x, upright.y + upright.height * (side == "south"), upright.width, 0)
    return Stretch(flat.x + flat.width * (side == "east"), flat.y, 0, flat.height)


def require_space(game: Game, room: Room, others: list[Room]) -> None:
    """Pit traps may lie in a room or outside it, but not on each other."""
    upgrades, shape = game.book.upgrades, boxes(game, room)
    if not all(map(TABLE.holds, shape)):
        raise Refused(
            f"A plan has to fit on the table, which is {TABLE.width}″ by {TABLE.height}″.", field="x"
        )
    for other in others:
        name, theirs = upgrades[other.type].name, boxes(game, other)
        if other.type == upgrades[room.type].replaces:
            if not shape[0].holds(theirs[0]):
                raise Refused(f"It takes the place of the {name}, so it has to cover that room.", field="x")
        elif other.hidden == room.hidden and any(one.overlaps(two) for one in shape for two in theirs):
            raise Refused(f"Nothing on a plan may overlap, and the {name} is in the way.", field="x")


def free_spot(game: Game, room: Room, others: list[Room]) -> Room:
    """The room where it fits, as near as can be to the room that it replaces, or else to the middle."""
    replaced = game.book.upgrades[room.type].replaces
    x, y = next(((other.x, other.y) for other in others if other.type == replaced), MIDDLE)
    spots = sorted(product(range(TABLE.width), range(TABLE.height)), key=lambda spot: dist(spot, (x, y)))
    placed = (replace(room, x=left, y=top) for left, top in spots)
    return next((each for each in placed if not refusal(require_space, game, each, others)), room)
