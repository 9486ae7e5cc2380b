"""Territories: the list, who holds what, collecting and stripping."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Offer, Option, refusal
from rules.core.prompts import ChoosePrompt, Prompt, Reply
from rules.core.values import replace
from rules.engine.inputs import Command, Step, Steps
from rules.games.underhive.book.currencies import CREDITS, quarters
from rules.games.underhive.book.schema import LEADER
from rules.games.underhive.game import Game
from rules.games.underhive.records import Battle, Block
from rules.games.underhive.roster import arms
from rules.games.underhive.roster.holdings import members
from rules.games.underhive.turn import timing
from rules.kit import battles, money

ADEPTUS, BUNKER, GARAGE, GENERATOR, HABS = "adeptus", "bunker", "garage", "generator", "habs"
REFINERY, STORES, TOWER, TUNNELS, OUTSIDER = "refinery", "stores", "tower", "tunnels", "outsider"


def name(game: Game, block: Block) -> str:
    return game.book.territories[block.type].name


def held(game: Game, seat: int) -> list[Block]:
    blocks = [*game.index(Block, "owner").get(seat, ())]
    game.reads.update([block.scope for block in blocks])
    return blocks


def alienable(game: Game, seat: int) -> list[Block]:
    return [block for block in held(game, seat) if block.type != OUTSIDER]


def holds(game: Game, seat: int, territory: str) -> bool:
    return any(block.type == territory for block in held(game, seat))


def free(game: Game) -> list[str]:
    """The types on the list: one comes round again only when all the others have been taken as often."""
    taken = Counter(block.type for block in game.scan(Block))
    types = [territory for territory in game.book.territories if territory != OUTSIDER]
    fewest = min(taken[territory] for territory in types)
    return [territory for territory in types if taken[territory] == fewest]


def free_options(game: Game) -> tuple[Option, ...]:
    entries = (game.book.territories[territory] for territory in free(game))
    return tuple(Option(entry.id, entry.name, entry.text) for entry in entries)


def require_free(game: Game, territory: str) -> None:
    entry = game.book.territories.get(territory)
    if entry is None or territory == OUTSIDER:
        raise Refused("Pick one of the territories that are listed.", field="territory")
    if territory not in free(game):
        raise Refused(f"{entry.name} is taken until all nine have been chosen.", field="territory")


def next_key(game: Game, territory: str) -> str:
    return next(key for copy in count(1) if not game.peek(Block, key := f"{territory}-{copy}"))


def take(game: Game, seat: int, territory: str) -> None:
    block = game.put(Block(key=next_key(game, territory), owner=seat, type=territory))
    game.say(f"{game.name(seat)} takes the {name(game, block)}.", seat, tone="good")


def transfer(game: Game, block: Block, seat: int) -> None:
    game.put(replace(block, owner=seat))
    loser = game.name(block.owner or 0)
    game.say(f"The {name(game, block)} passes from {loser} to {game.name(seat)}.", seat)


def find_own(game: Game, seat: int, key: str, field: str = "block") -> Block:
    """A territory that the gang is free to part with."""
    block = game.get(Block, key)
    if block is None or block.owner != seat:
        raise Refused(f"{game.name(seat)} does not hold that territory.", field=field)
    if block.type == OUTSIDER:
        raise Refused("Outsiders never gain or lose territory.", field=field)
    if any(isinstance(fight, Battle) and fight.stake == key for fight in battles.unsettled(game, seat)):
        raise Refused(f"The {name(game, block)} is at stake in a fight.", field=field)
    return block


def collectors(game: Game, seat: int) -> int:
    own = members(game, seat)
    leaders = sum(member.profile == LEADER for member in own)
    return leaders + (len(own) - leaders) // game.book.figures.members_a_territory


def collect(game: Game, seat: int) -> None:
    game.change_gang(seat, collected_round=game.turn)
    if not (owned := len(held(game, seat))):
        return
    worked = min(owned, collectors(game, seat))
    short = f"; it has too few members for the other {owned - worked}" if worked < owned else ""
    places = words.count(worked, "territory", "territories")
    why = f"Territory: {game.name(seat)} collects from {places}{short}."
    money.earn(game, seat, worked * quarters(game.book.figures.territory_income), why)
    if holds(game, seat, REFINERY):
        arms.give(game, seat, arms.FUEL)
        game.say(f"The Refinery gives {game.name(seat)} a fuel chit.", seat, tone="good")


def strip(game: Game, seat: int, block: Block) -> None:
    game.delete(block)
    why = f"{game.name(seat)} strips the {name(game, block)}, which goes back on the list."
    money.earn(game, seat, quarters(game.book.figures.stripping), why)


class StripTerritory(Command, frozen=True):
    label = "Strip and abandon"
    place = "block"

    block: str

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_in_play(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        gain = CREDITS.show(quarters(game.book.figures.stripping))
        for block in alienable(game, seat):
            yield cls.offer(
                fixed={"block": block.key},
                price=f"+{gain}",
                warning=f"Give up the {name(game, block)} for {gain}?",
                refusal=refusal(find_own, game, seat, block.key),
            )

    def check(self, game: Game, seat: int) -> None:
        find_own(game, seat, self.block)

    def apply(self, game: Game, seat: int) -> None:
        strip(game, seat, find_own(game, seat, self.block))


class ClaimTerritory(Step, frozen=True):
    """A fight's winner picks from the list."""

    seat: int

    def ask(self, game: Game) -> Prompt:
        options = free_options(game)
        game.watched.update(block.scope for block in game.scan(Block))
        game.watched.update(Block.scope_of(0, next_key(game, option.value)) for option in options)
        return ChoosePrompt(
            seat=self.seat,
            title="Which territory have you won?",
            ruling="territory-list",
            options=options,
            default=options[0].value,
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        take(game, self.seat, reply.text)
        return None


class CollectTerritory(Step, frozen=True):
    seat: int

    def moot(self, game: Game) -> bool:
        return game.gang(self.seat).collected_round == game.turn and not game.setting("collect-per-fight")

    def resolve(self, game: Game, reply: Reply) -> Steps:
        collect(game, self.seat)
        return None
