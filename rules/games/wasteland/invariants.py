"""What no sequence of commands or corrections may bring about."""

from collections import Counter
from collections.abc import Iterator

from rules.core.offers import refusal
from rules.core.records import gang_scope
from rules.games.wasteland.book.schema import STAT_NAMES
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas
from rules.games.wasteland.post_game import prisoners, wounds
from rules.games.wasteland.post_game.improvements import CROSS_TRAINED
from rules.games.wasteland.records import Block, Contract, Fighter, Gang, Room
from rules.games.wasteland.roster import stats
from rules.games.wasteland.roster.presence import living
from rules.games.wasteland.strongholds import plans
from rules.games.wasteland.trade import mercenaries
from rules.kit import seats

LEAST = {"hits": 1, "dmg": 0, "mp": 0, "speed": 0}


def violations(game: Game) -> Iterator[str]:
    playing = [seat.key for seat in seats.in_play(game)]
    for block in game.scan(Block):
        if bool(block.owner) != bool(block.base) or (block.owner and block.owner not in playing):
            yield f"{block.key} has a base without a gang in play, or an owner without a base"
    yield from _rooms(game)
    for gang in game.gangs():
        yield from _roster(game, game.gang(gang.seat)) if gang.status != "retired" else ()
    for seat in playing:
        for hired in mercenaries.on_staff(game, seat):
            if game.peek(Contract, hired.profile) != Contract(
                key=hired.profile, employer=seat, fighter=hired.key
            ):
                yield f"{hired.name} works for {game.name(seat)} without the one contract"
        has_home = any(block.base == "stronghold" for block in areas.holdings(game, seat))
        if not has_home and not game.busy(gang_scope(seat)):
            yield f"{game.name(seat)} has no Stronghold"
        for fighter in living(game, seat):
            if fighter.held_by and fighter not in prisoners.held_by(game, fighter.held_by):
                yield f"{fighter.name} is a prisoner in nobody's cell"


def _roster(game: Game, gang: Gang) -> Iterator[str]:
    fighters = living(game, gang.seat)
    if gang.leader and all(each.key != gang.leader or mercenaries.TAG in each.tags for each in fighters):
        yield f"{gang.name} is led by somebody who is gone, or by a mercenary"
    if gang.bodies:
        dead = Counter(each.name for each in game.everything(Fighter) if each.status == "dead")
        yield from (
            f"{gang.name} has the body of {name}, who is not dead" for name in Counter(gang.bodies) - dead
        )
    for fighter in fighters:
        if fighter.status == "active" and (fighter.belongings or fighter.departure):
            yield f"{fighter.name} is with the gang, and still has a loss on record"
        if fighter.modifiers:
            yield from _unfit(game, fighter)
            if not {CROSS_TRAINED, mercenaries.TAG} & set(fighter.tags):
                yield from _past_its_caps(game, fighter)


def _unfit(game: Game, fighter: Fighter) -> Iterator[str]:
    for stat, least in LEAST.items():
        if stats.value(fighter, stat, lasting_only=True) < min(least, stats.hired(fighter, stat)):
            yield f"{fighter.name}'s {STAT_NAMES[stat]} is below {least}"
    # Lowering the base move retires nobody.
    longest_stride = max(game.number("base-move"), int(game.ruleset.switches["base-move"].default))
    if longest_stride + stats.value(fighter, "move", lasting_only=True) <= 0:
        yield f"{fighter.name} cannot walk, and has not retired"
    once_only = game.book.conditions.keys() - {wounds.LEG_WOUND, wounds.PHOBIA}
    for name, times in Counter(each.name for each in fighter.modifiers if each.id in once_only).items():
        if times > 1:
            yield f"{fighter.name} has {name} twice"


def _rooms(game: Game) -> Iterator[str]:
    for room in game.everything(Room):
        if (block := game.peek(Block, room.block)) is None or block.owner != room.seat:
            yield f"A {room.type} at {room.block} belongs to a gang that does not hold the block"
        others = [other for other in game.of_with(Room, room.seat, "block", room.block) if other is not room]
        if why := refusal(plans.require_space, game, room, others):
            yield f"The {room.type} at {room.block} is out of place. {why}"


def _past_its_caps(game: Game, fighter: Fighter) -> Iterator[str]:
    """A fighter may be hired above a cap, but never raised past the most generous of its charts."""
    charts = game.book.advancement[fighter.advancement].charts.values()
    for stat in {stat for modifier in fighter.modifiers for stat in modifier.changes}:
        now = stats.value(fighter, stat, lasting_only=True)
        caps = [stats.level_of(chart.caps[stat]) for chart in charts if stat in chart.caps]
        limits = [
            stats.hired(fighter, stat),
            *(cap + stats.step(stat) * (stat in fighter.stars) for cap in caps),
        ]
        if caps and all(stats.better(stat, now, limit) for limit in limits):
            yield f"{fighter.name}'s {STAT_NAMES[stat]} has passed its cap"
