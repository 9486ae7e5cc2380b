"""Buying upgrades, and arranging the starting rooms before they stand for good."""

from collections.abc import Iterator
from typing import get_args

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option, refusal
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.games.wasteland import treasury
from rules.games.wasteland.book.stronghold_schema import Upgrade
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas
from rules.games.wasteland.records import BASES, ORDERS, Block, Room
from rules.games.wasteland.strongholds import plans
from rules.games.wasteland.turn import timing
from rules.kit import money
from rules.kit.features.strongholds import Side

SIDES = tuple(Option(side, side.capitalize()) for side in get_args(Side))
POSITION = (
    Field("x", "Inches from the left", "number", low=0, high=plans.TABLE.width - 1),
    Field("y", "Inches from the top", "number", low=0, high=plans.TABLE.height - 1),
    Field("turned", "Turned sideways", "flag"),
    Field("door", "Door", "choice", SIDES, "south"),
)


def for_sale(game: Game) -> dict[str, Upgrade]:
    upgrades = game.book.upgrades.values()
    return {each.id: each for each in upgrades if each.cost and each.fits in ("ground", "floor")}


class BaseCommand(Command, frozen=True):
    """Offered once for each of the gang's bases."""

    place = "stronghold"

    block: str

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        """Leftover starting points can be spent before the first move."""
        timing.require_in_play(game, seat)
        if game.turn > 1 or game.state.phase not in (BASES, ORDERS):
            timing.require_build_step(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for block in areas.holdings(game, seat):
            yield cls.offer_at(game, block)

    @classmethod
    def offer_at(cls, game: Game, block: Block) -> Offer:
        raise NotImplementedError

    @staticmethod
    def room_field(game: Game, rooms: list[Room]) -> Field:
        options = tuple(
            Option(room.type, game.book.upgrades[room.type].name) for room in rooms if not room.hidden
        )
        return Field("room", "Room", "choice", options)

    def base(self, game: Game, seat: int) -> Block:
        block = game.get(Block, self.block)
        if block is None or block.owner != seat:
            raise Refused("A gang builds only at its own bases.", field="block")
        return block

    def standing(self, game: Game, seat: int, room_type: str) -> Room:
        for room in plans.rooms(game, self.base(game, seat)):
            if room.type == room_type and not room.hidden:
                return room
        raise Refused("The base has no such room.", field="room")


class BuildRoom(BaseCommand, frozen=True):
    label = "Build"

    upgrade: str
    x: int
    y: int
    turned: bool = False
    door: Side = "south"

    @classmethod
    def offer_at(cls, game: Game, block: Block) -> Offer:
        options = tuple(
            Option(
                each.id,
                each.name,
                each.text,
                money.show(game, each.cost),
                refusal(cls.require_means, game, block, each),
            )
            for each in for_sale(game).values()
        )
        return cls.offer(
            fixed={"block": block.key}, fields=(Field("upgrade", "Upgrade", "choice", options), *POSITION)
        )

    @staticmethod
    def require_means(game: Game, block: Block, upgrade: Upgrade) -> None:
        assert block.owner
        if upgrade.fits == "ground" and upgrade.id in plans.facilities(game, block):
            raise Refused(f"This base has its {upgrade.name} already.", field="upgrade")
        treasury.afford(game, block.owner, upgrade.cost, f"The {upgrade.name}")

    def planned(self, seat: int) -> Room:
        return Room(
            seat=seat,
            key=0,
            block=self.block,
            type=self.upgrade,
            x=self.x,
            y=self.y,
            turned=self.turned,
            door=self.door,
        )

    def check(self, game: Game, seat: int) -> None:
        block = self.base(game, seat)
        if (upgrade := for_sale(game).get(self.upgrade)) is None:
            raise Refused("Pick one of the upgrades that are listed.", field="upgrade")
        self.require_means(game, block, upgrade)
        plans.require_space(game, self.planned(seat), plans.rooms(game, block))

    def apply(self, game: Game, seat: int) -> None:
        upgrade = for_sale(game)[self.upgrade]
        room = replace(self.planned(seat), paid=upgrade.cost)
        why = f"{game.name(seat)} builds a {upgrade.name} at {self.block}."
        if room.hidden:
            plans.add(game, room)
            treasury.pay_in_secret(game, seat, upgrade.cost, why)
            return
        if replaced := plans.drawn_up(game, self.base(game, seat)).get(upgrade.replaces):
            game.delete(replaced)
            room = replace(room, gate=replaced.gate, fortified=replaced.fortified)
        plans.add(game, room)
        money.pay(game, seat, upgrade.cost, why)


class MoveRoom(BaseCommand, frozen=True):
    label = "Move a starting room"

    room: str
    x: int
    y: int
    turned: bool = False
    door: Side = "south"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_in_play(game, seat)

    @classmethod
    def offer_at(cls, game: Game, block: Block) -> Offer:
        fields = (cls.room_field(game, plans.rooms(game, block)), *POSITION)
        return cls.offer(
            fixed={"block": block.key}, fields=fields, refusal=refusal(cls.require_loose, game, block)
        )

    @staticmethod
    def require_loose(game: Game, block: Block) -> None:
        if plans.settled(game, block):
            raise Refused("Rooms never move once anything has been built, or a battle set, at their base.")

    def moved(self, room: Room) -> Room:
        return replace(room, x=self.x, y=self.y, turned=self.turned, door=self.door)

    def check(self, game: Game, seat: int) -> None:
        block, room = self.base(game, seat), self.standing(game, seat, self.room)
        self.require_loose(game, block)
        plans.require_space(
            game, self.moved(room), [other for other in plans.rooms(game, block) if other != room]
        )

    def apply(self, game: Game, seat: int) -> None:
        game.put(self.moved(plans.drawn_up(game, self.base(game, seat))[self.room]))
        name = game.book.upgrades[self.room].name
        game.say(f"{game.name(seat)} moves the {name} on its plan of {self.block}.", seat)


class BuildGate(BaseCommand, frozen=True):
    label = "Replace a door with a gate"

    room: str

    @classmethod
    def offer_at(cls, game: Game, block: Block) -> Offer:
        gate, field = (
            game.book.upgrades["gate"],
            cls.room_field(game, [room for room in plans.rooms(game, block) if not room.gate]),
        )
        return cls.offer(
            detail=gate.text,
            price=money.show(game, gate.cost),
            refusal="" if field.options else "Every door is a gate already.",
            fixed={"block": block.key},
            fields=(field,),
        )

    def check(self, game: Game, seat: int) -> None:
        if self.standing(game, seat, self.room).gate:
            raise Refused("That door is a gate already.", field="room")
        treasury.afford(game, seat, game.book.upgrades["gate"].cost, "A Gate")

    def apply(self, game: Game, seat: int) -> None:
        upgrades, room = game.book.upgrades, plans.drawn_up(game, self.base(game, seat))[self.room]
        game.put(replace(room, gate=True, paid=room.paid + upgrades["gate"].cost))
        why = f"{game.name(seat)} hangs a Gate on the {upgrades[self.room].name} at {self.block}."
        money.pay(game, seat, upgrades["gate"].cost, why)


class Fortify(BaseCommand, frozen=True):
    label = "Fortify a wall"

    room: str
    side: Side
    inches: int

    @classmethod
    def offer_at(cls, game: Game, block: Block) -> Offer:
        entry = game.book.upgrades["fortification"]
        return cls.offer(
            detail=entry.text,
            price=f"{money.show(game, entry.cost)} an inch",
            fixed={"block": block.key},
            fields=(
                cls.room_field(game, plans.rooms(game, block)),
                Field("side", "Wall", "choice", SIDES, "north"),
                Field("inches", "Inches", "number", value=1, low=1),
            ),
        )

    def cost(self, game: Game) -> int:
        return game.book.upgrades["fortification"].cost * self.inches

    def check(self, game: Game, seat: int) -> None:
        room = self.standing(game, seat, self.room)
        wall = plans.wall(game, room, self.side)
        bare = wall.across + wall.down - room.fortified.get(self.side, 0)
        if not 1 <= self.inches <= bare:
            raise Refused(
                f"That wall has {words.count(bare, 'inch', 'inches')} left to fortify.", field="inches"
            )
        treasury.afford(game, seat, self.cost(game), "That much wall")

    def apply(self, game: Game, seat: int) -> None:
        room = plans.drawn_up(game, self.base(game, seat))[self.room]
        fortified = {**room.fortified, self.side: room.fortified.get(self.side, 0) + self.inches}
        game.put(replace(room, fortified=fortified, paid=room.paid + self.cost(game)))
        wall = f"{self.inches}″ of the {game.book.upgrades[self.room].name}'s {self.side} wall"
        money.pay(game, seat, self.cost(game), f"{game.name(seat)} fortifies {wall} at {self.block}.")
