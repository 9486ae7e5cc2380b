"""Strongholds and Outposts: choosing, buying, capturing and losing them."""

from collections.abc import Iterator

from rules.core.errors import Refused
from rules.core.offers import Offer, Option, refusal
from rules.core.prompts import ChoosePrompt, Prompt, Reply
from rules.core.values import replace
from rules.engine.inputs import Command, Step, Steps
from rules.games.wasteland import treasury
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas
from rules.games.wasteland.post_game import prisoners
from rules.games.wasteland.records import BATTLES, MOVING, Block, Seat
from rules.games.wasteland.strongholds import plans
from rules.games.wasteland.turn import timing
from rules.kit import money, seats

OUTPOST_COST = 600
ELBOW_ROOM = 3  # how far from its neighbours a base is put when nobody chooses


def free_squares(game: Game) -> list[str]:
    # A prompt that lists them has to be asked again when any of them is claimed.
    game.watched.update(Block.scope_of(0, key) for key in areas.squares(game))
    taken = {block.key for block in game.scan(Block) if block.owner} | {
        seat.entered for seat in game.scan(Seat)
    }
    return [key for key in areas.squares(game) if key not in taken]


def _site_prompt(game: Game, seat: int, title: str, free: list[str]) -> Prompt:
    crowded = areas.distances_from([block.key for block in game.scan(Block) if block.owner], ELBOW_ROOM - 1)
    middle = areas.reference(*[(game.state.map_size - 1) // 2] * 2)

    def appeal(key: str) -> tuple[int, int]:
        return crowded.get(areas.position(key), ELBOW_ROOM), -areas.distance(key, middle)

    return ChoosePrompt(
        seat=seat,
        title=title,
        detail="Any free block will do. Each turn you can move into a block next to one that you hold.",
        ruling="choosing-bases",
        options=tuple(Option(key, key) for key in free),
        default=max(free, key=appeal),
        on_map=True,
    )


def raise_stronghold(game: Game, seat: int, key: str) -> Block:
    block = areas.explore(game, key, seat)
    game.say(f"{game.name(seat)} makes its Stronghold at {key}.", seat)
    return game.put(replace(block, owner=seat, base="stronghold", subway=False, infestation=""))


def abandon(game: Game, block: Block) -> None:
    plans.hand_over(game, block, None)
    game.put(replace(block, owner=None, base="", slaves=False, captives=0, workers=0))


def capture(game: Game, block: Block, captor: int) -> list[Step]:
    """Hand a base to the gang that stormed it. Gives the steps that its loser has to take."""
    loser = block.owner
    assert loser
    plans.hand_over(game, block, captor)
    game.put(replace(block, owner=captor, lost_turn=0))
    game.say(
        f"{game.name(captor)} captures the {block.base.capitalize()} at {block.key}.", captor, tone="good"
    )
    if block.base != "stronghold" or any(held.base == "stronghold" for held in areas.holdings(game, loser)):
        return []
    prisoners.hand_over_cells(game, loser, captor)
    return [ReplaceStronghold(loser)]


class ChooseBase(Step, frozen=True):
    seat: int

    def moot(self, game: Game) -> bool:
        return game.gang(self.seat).status != "ready"

    def ask(self, game: Game) -> Prompt | None:
        free = free_squares(game)
        return _site_prompt(game, self.seat, "Choose a block for your Stronghold", free) if free else None

    def resolve(self, game: Game, reply: Reply) -> Steps:
        if not reply.text:
            return self.make_room(game)
        raise_stronghold(game, self.seat, reply.text)
        game.change_gang(self.seat, status="active")
        if game.state.phase in (MOVING, BATTLES):
            game.put(replace(game.seat(self.seat), done_turn=game.turn, paid_turn=game.turn))
        return None

    def make_room(self, game: Game) -> Steps:
        state = game.state
        if state.map_size == areas.LARGEST_SIDE:
            seats.retire_gang(game, self.seat, f"The map has no room for {game.name(self.seat)}.")
            return None
        game.put(replace(state, map_size=state.map_size + 1))
        game.say("The map grows by a row and a column, to make room.")
        return [self]


class ReplaceStronghold(Step, frozen=True):
    """A gang with no Stronghold promotes an Outpost, or else starts again on a free block, or else is out."""

    seat: int

    def moot(self, game: Game) -> bool:
        return any(block.base == "stronghold" for block in areas.holdings(game, self.seat))

    def ask(self, game: Game) -> Prompt | None:
        if outposts := areas.holdings(game, self.seat):
            return ChoosePrompt(
                seat=self.seat,
                title="Choose an Outpost to become your Stronghold",
                ruling="losing-a-stronghold",
                options=tuple(
                    Option(block.key, block.key, areas.describe(game, block)) for block in outposts
                ),
                default=max(outposts, key=lambda block: block.income).key,
                on_map=True,
            )
        free = free_squares(game)
        return _site_prompt(game, self.seat, "Choose a block for a new Stronghold", free) if free else None

    def resolve(self, game: Game, reply: Reply) -> Steps:
        if reply.text:
            promoted = bool(areas.holdings(game, self.seat))
            block = raise_stronghold(game, self.seat, reply.text)
            game.put(block if promoted else replace(block, built_turn=game.turn))
        else:
            seats.retire_gang(game, self.seat, f"{game.name(self.seat)} has nowhere left to go, and is out.")
        return None


class BuildOutpost(Command, frozen=True):
    label = "Build an Outpost"
    place = "build"

    block: str

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_build_step(game, seat)
        if not game.seat(seat).entered:
            raise Refused("An Outpost goes on the unclaimed block that the gang entered and held this turn.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        block = game.get(Block, game.seat(seat).entered)
        assert block
        yield cls.offer(
            label=f"Build an Outpost at {block.key}",
            detail=f"{areas.describe(game, block)}. It adds {block.income:,} to gross income from next turn.",
            price=money.show(game, OUTPOST_COST),
            refusal=refusal(cls(block.key).check, game, seat),
            fixed={"block": block.key},
        )

    def check(self, game: Game, seat: int) -> None:
        entered = game.seat(seat).entered
        if self.block != entered:
            raise Refused(f"This turn the gang can build only at {entered}, which it entered.", field="block")
        if (block := game.get(Block, entered)) and block.owner:
            raise Refused(f"{entered} has been claimed by {game.name(block.owner)}.", field="block")
        treasury.afford(game, seat, OUTPOST_COST, "An Outpost")

    def apply(self, game: Game, seat: int) -> None:
        game.put(
            replace(areas.explore(game, self.block, seat), owner=seat, base="outpost", built_turn=game.turn)
        )
        game.put(replace(game.seat(seat), entered=""))
        money.pay(game, seat, OUTPOST_COST, f"{game.name(seat)} builds an Outpost at {self.block}.")
