"""Floor plans, as pages show them."""

from collections.abc import Iterator

from rules.core.display import Note
from rules.core.offers import refusal
from rules.core.values import replace
from rules.engine import run
from rules.games.wasteland import treasury
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas, sites
from rules.games.wasteland.records import Block, Room
from rules.games.wasteland.strongholds import plans
from rules.games.wasteland.strongholds.building import BuildGate, BuildRoom, Fortify, MoveRoom, for_sale
from rules.kit import money
from rules.kit.features.strongholds import Base, Blueprint, Piece, Plan, Stretch
from rules.kit.house_rules import marks


def _name(block: Block) -> str:
    return f"{block.base.capitalize()} at {block.key}"


def bases(game: Game, seat: int) -> tuple[Base, ...]:
    held = sorted(areas.holdings(game, seat), key=lambda block: block.base != "stronghold")
    return tuple(Base(block.key, _name(block)) for block in held)


def _piece(game: Game, room: Room) -> Piece:
    entry = game.book.upgrades[room.type]
    width, height = reversed(entry.size) if room.turned else entry.size
    where = f"{width}″ × {height}″, {room.x}″ from the left and {room.y}″ from the top."
    piece = Piece(id=entry.id, name=entry.name, text=entry.text, boxes=plans.boxes(game, room), where=where)
    if room.hidden:
        return replace(piece, secret=True)
    wall = plans.wall(game, room, room.door)
    door = Stretch(wall.x + wall.across // 2, wall.y + wall.down // 2, min(wall.across, 1), min(wall.down, 1))
    fortified = tuple(
        replace(
            whole := plans.wall(game, room, side),
            across=min(whole.across, inches),
            down=min(whole.down, inches),
        )
        for side, inches in sorted(room.fortified.items())
    )
    kind = "gate" if room.gate else f"{entry.door} door"
    where += f" {kind.capitalize()} to the {room.door}."
    where += "".join(
        f" {inches}″ of the {side} wall fortified." for side, inches in sorted(room.fortified.items())
    )
    return replace(piece, where=where, door=door, door_kind=kind, fortified=fortified)


def _blueprint(game: Game, room: Room, command: str, argument: str) -> Blueprint:
    upgrade = game.book.upgrades[room.type]
    return Blueprint(
        id=upgrade.id,
        name=upgrade.name,
        text=upgrade.text,
        boxes=upgrade.boxes(),
        has_walls=not room.hidden,
        command=command,
        fixed={"block": room.block, argument: room.type},
        x=room.x,
        y=room.y,
        turned=room.turned,
        door=room.door,
        replaces=upgrade.replaces,
    )


def _for_sale(game: Game, block: Block, rooms: list[Room]) -> Iterator[Blueprint]:
    for upgrade in for_sale(game).values():
        room = plans.free_spot(game, replace(rooms[0], type=upgrade.id, turned=False, door="south"), rooms)
        yield replace(
            _blueprint(game, room, BuildRoom.tag(), "upgrade"),
            price=money.show(game, upgrade.cost) + marks.on_price(game.ruleset, f"rooms/{upgrade.id}"),
            refusal=refusal(BuildRoom.require_means, game, block, upgrade),
        )


def _notes(game: Game, block: Block) -> Iterator[Note]:
    book = game.book
    if block.site and (free := book.sites[block.site].grants):
        yield Note(f"{book.upgrades[free].name}, free with the site", book.upgrades[free].text, "good")
    yield from sites.notes(block)


def plan(game: Game, key: str, seat: int) -> Plan | None:
    block = game.peek(Block, key)
    if block is None or not block.owner:
        return None
    rooms = plans.rooms(game, block)
    shown = Plan(
        block=key,
        name=_name(block),
        owner=block.owner,
        width=plans.TABLE.width,
        height=plans.TABLE.height,
        pieces=tuple(_piece(game, room) for room in rooms),
        notes=tuple(_notes(game, block)),
    )
    if seat != block.owner:
        return shown
    closed = refusal(run.ready, game, BuildRoom, seat)
    loose = not refusal(run.ready, game, MoveRoom, seat) and not plans.settled(game, block)
    return replace(
        shown,
        figures=treasury.figures(game, seat),
        closed=closed,
        blueprints=tuple(_for_sale(game, block, rooms)),
        movable=tuple(_blueprint(game, room, MoveRoom.tag(), "room") for room in rooms if loose),
        offers=() if closed else (BuildGate.offer_at(game, block), Fortify.offer_at(game, block)),
    )
