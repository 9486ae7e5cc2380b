"""A wasteland campaign that was begun on paper: its gangs, their stores and the map."""

from collections.abc import Iterator
from typing import Literal

from rules.core import records, words
from rules.core.errors import Refused
from rules.core.offers import Field, Group, Offer, Option
from rules.core.values import replace
from rules.games.wasteland.book.schema import Faction
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas
from rules.games.wasteland.post_game import prisoners
from rules.games.wasteland.records import ORDERS, Block, Room
from rules.games.wasteland.roster import recruiting
from rules.games.wasteland.roster.presence import living
from rules.games.wasteland.strongholds import plans
from rules.games.wasteland.takeover.fighters import GearLine, gear_fields, give_gear
from rules.kit import seats, takeover
from rules.kit.takeover import count_field, within

NOBODY = 0


class StartFromPaper(takeover.StartFromPaper, frozen=True):
    """`map_size` is the number of blocks along each side."""

    map_size: int = areas.SMALLEST_SIDE

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        help_text = "Columns are lettered from A, and rows numbered from 1."
        side = areas.SMALLEST_SIDE
        yield cls.offer(
            fields=(
                Field(
                    "map_size",
                    "Blocks along the map's longer side",
                    "number",
                    (),
                    side,
                    2,
                    areas.LARGEST_SIDE,
                    help_text,
                ),
            )
        )

    def apply(self, game: Game, seat: int) -> None:
        super().apply(game, seat)
        game.put(
            replace(game.state, map_size=within(self.map_size, 2, areas.LARGEST_SIDE, "A side", "map_size"))
        )


class EnterGang(takeover.EnterFactionGang, frozen=True):
    @classmethod
    def factions(cls, game: Game) -> dict[str, Faction]:
        return game.book.factions


class EnterStores(takeover.GangCommand, frozen=True):
    label = "Enter gear in the stores"

    gear: dict[str, GearLine] = {}

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(fields=gear_fields(game))

    def apply(self, game: Game, seat: int) -> None:
        if not (given := give_gear(game, seat, self.gear)):
            raise Refused("Pick some gear.", field="gear.0.gear")
        game.say(f"{game.name(seat)} has in its stores: {words.listing(given)}.", seat)


class EnterBlock(takeover.PaperCommand, frozen=True):
    """An explored block. Entering it again replaces it. With no `owner`, nobody has a base there."""

    label = "Enter a block"

    block: str
    type: str
    income: int
    site: str = ""
    subway: bool = False
    owner: int = NOBODY
    base: Literal["outpost", "stronghold"] = "outpost"
    rooms: tuple[str, ...] = ()
    infestation: str = ""

    @staticmethod
    def lists(game: Game) -> dict[str, dict[str, str]]:
        book = game.book
        races = (monster for row in book.apocalypse_race.rows for monster in row.monsters)
        return {
            "block": {key: key for key in areas.squares(game)},
            "type": {key: each.name for key, each in book.block_types.items()},
            "site": {"": "None", **{key: each.name for key, each in book.sites.items()}},
            "owner": {
                str(NOBODY): "Nobody",
                **{str(each.key): game.name(each.key) for each in seats.in_play(game)},
            },
            "rooms": {
                key: each.name for key, each in book.upgrades.items() if each.cost and each.fits == "ground"
            },
            "infestation": {"": "Nothing", **{key: book.monsters[key].name for key in races}},
        }

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        options = {name: tuple(map(Option, found, found.values())) for name, found in cls.lists(game).items()}
        bases = (Option("outpost", "Outpost"), Option("stronghold", "Stronghold"))
        more = (
            Field(
                "rooms", "Rooms that were bought", "many", options["rooms"], help="Each is put where it fits."
            ),
            Field(
                "infestation",
                "An Apocalypse Site that breeds",
                "choice",
                options["infestation"],
                optional=True,
            ),
        )
        yield cls.offer(
            fields=(
                Field("block", "Block", "choice", options["block"]),
                Field("type", "Kind", "choice", options["type"]),
                replace(count_field("income", "Gross income", 10_000, None), optional=False),
                Field("site", "Site", "choice", options["site"], optional=True),
                Field("owner", "Held by", "choice", options["owner"], str(NOBODY)),
                Field("base", "With a", "choice", bases, "outpost"),
                Field("subway", "It has a subway", "flag"),
            ),
            groups=(Group("Rooms and monsters", more=more),),
        )

    def check(self, game: Game, seat: int) -> None:
        for name, listed in self.lists(game).items():
            if any(
                str(each) not in listed for each in (self.rooms if name == "rooms" else [getattr(self, name)])
            ):
                raise Refused("Pick one of those that are listed.", field=name)
        within(self.income, 0, 10_000, "Income", "income")
        if self.rooms and self.owner == NOBODY:
            raise Refused("Only a base has rooms, so say who holds it.", field="rooms")
        home = areas.stronghold(game, self.owner) if self.owner and self.base == "stronghold" else None
        if home and home.key != self.block:
            has = f"{game.name(self.owner)} has its Stronghold at {home.key}"
            raise Refused(f"{has}. To move it, enter {home.key} again first.", field="base")
        if self.infestation and self.site != "apocalypse":
            raise Refused("Only an Apocalypse Site breeds monsters.", field="infestation")

    def apply(self, game: Game, seat: int) -> None:
        if earlier := game.get(Block, self.block):
            plans.hand_over(game, earlier, None)
        block = Block(
            key=self.block,
            type=self.type,
            income=self.income,
            site=self.site,
            subway=self.subway,
            infestation=self.infestation,
            salvage=game.book.sites[self.site].salvage if self.site else 0,
            owner=self.owner or None,
            base=self.base if self.owner else "",
        )
        game.put(block)
        for room in dict.fromkeys(self.rooms):
            self.build(game, block, room)
        held = f" It has the {self.base.capitalize()} of {game.gang(self.owner).name}." if self.owner else ""
        game.say(
            f"{block.key} is entered: {areas.describe(game, block)}, worth {block.income:,}.{held}",
            self.owner,
        )

    def build(self, game: Game, block: Block, kind: str) -> None:
        upgrade, standing = game.book.upgrades[kind], plans.drawn_up(game, block)
        room = Room(
            seat=self.owner,
            key=game.next_key(self.owner),
            block=block.key,
            type=kind,
            x=0,
            y=0,
            paid=upgrade.cost,
        )
        room = plans.free_spot(game, room, list(standing.values()))
        plans.require_space(game, room, list(standing.values()))
        if replaced := standing.get(upgrade.replaces):
            game.delete(replaced)
        game.put(room)


class TakeUpPlay(takeover.TakeUpPlay, frozen=True):
    """`turn` is the next to be played. In it, the gangs move in the order of their seats."""

    @classmethod
    def problems(cls, game: Game, gang: records.Gang) -> Iterator[str]:
        if gang.status == "active" and not living(game, gang.seat):
            yield "needs a fighter"
        if gang.status == "active" and not areas.stronghold(game, gang.seat):
            yield "needs a Stronghold on the map"
        if sum(block.base == "stronghold" for block in areas.holdings(game, gang.seat)) > 1:
            yield "can have only one Stronghold"

    def open_next(self, game: Game) -> None:
        playing = tuple(place.key for place in seats.in_play(game))
        for seat in playing:
            if chief := recruiting.leader(game, seat):
                game.change_gang(seat, leader=chief.key)
            for prisoner in prisoners.held_by(game, seat):
                game.put(replace(prisoner, captured_turn=self.turn - 1))
        game.put(replace(game.state, turn=self.turn, phase=ORDERS, initiative=playing))
        game.say(f"Turn {game.turn} opens.", event="turn-opened")
