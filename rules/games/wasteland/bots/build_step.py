"""How a bot spends its build step: rooms, activities, shopping and hired guns."""

from collections.abc import Iterator
from random import Random

from rules.engine.inputs import Command
from rules.games.wasteland import treasury
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas
from rules.games.wasteland.post_game import prisoners
from rules.games.wasteland.post_game.scavenging import ScavengeTheField
from rules.games.wasteland.records import Visit
from rules.games.wasteland.roster.presence import present
from rules.games.wasteland.strongholds import laboratory, plans
from rules.games.wasteland.strongholds.building import BuildGate, BuildRoom, Fortify, for_sale
from rules.games.wasteland.strongholds.torture import Torture
from rules.games.wasteland.trade import (
    addiction,
    bazaar,
    black_market,
    grub_pub,
    leanores_lab,
    mercenaries,
    visits,
)
from rules.games.wasteland.trade.merchant import BuyFromMerchant, Manufacture, Repair
from rules.games.wasteland.trade.prices import Counter
from rules.games.wasteland.trade.shopping import Buy
from rules.games.wasteland.turn import activities
from rules.games.wasteland.turn.activities import STAY, SendFighters
from rules.kit import gear

MOST_SENT = 3
GOES_SHOPPING = 0.5


def free_gains(game: Game, seat: int) -> Iterator[Command]:
    if game.gang(seat).scavengers:
        yield ScavengeTheField()
    for prisoner in prisoners.held_by(game, seat):
        yield Torture(str(prisoner.ref))


def healing(game: Game, seat: int, chance: Random) -> Iterator[Command]:
    """A veteran is worth the doctor's fee."""
    for key, roll in leanores_lab.SendToLab.casualties(game, seat).items():
        if roll.subject(game).level and chance.random() < 0.3:
            yield leanores_lab.SendToLab(key)


def upgrades(game: Game, seat: int, chance: Random) -> Iterator[Command]:
    if not (home := areas.stronghold(game, seat)):
        return
    wanted = [chance.choice([*for_sale(game), "gate", "wall"])]
    if any(map(laboratory.research_skill, present(game, seat))):
        wanted.insert(0, "laboratory")
    if prisoners.held_by(game, seat):
        wanted.insert(0, chance.choice(["torture-chamber", "slave-pen"]))
    rooms = {room.type: room for room in plans.rooms(game, home)}
    for upgrade in wanted:
        if upgrade == "gate":
            yield BuildGate(home.key, chance.choice(list(rooms)))
        elif upgrade == "wall":
            yield Fortify(home.key, chance.choice(list(rooms)), "north", 1)
        elif upgrade == "vault" and "stores" in rooms:
            yield BuildRoom(home.key, upgrade, rooms["stores"].x, rooms["stores"].y)
        else:
            for _ in range(4):
                yield BuildRoom(home.key, upgrade, chance.randrange(10, 34), chance.randrange(22, 46))


def send(game: Game, seat: int, chance: Random) -> Iterator[Command]:
    """Researchers research, and a few others each take something at random."""
    if not all(visit.forced for visit in game.of(Visit, seat)):
        return
    free, choices, picked = activities.idle(game, seat), activities.Choices(game, seat), {}
    chance.shuffle(free)
    free.sort(key=lambda fighter: not laboratory.research_skill(fighter))
    for fighter in free[: min(MOST_SENT, len(free) - 1)]:
        options = [key for key, option in choices.of(fighter).items() if key != STAY and not option.refusal]
        urgent = [
            key
            for key in options
            if key == activities.BODIES or key.removeprefix("research:") in choices.gang.projects
        ]
        if options and (key := chance.choice(urgent or options)) not in picked:
            picked[key] = str(fighter.key)
    if picked:
        yield SendFighters({fighter: activity for activity, fighter in picked.items()})


def _basket(game: Game, seat: int, counter: Counter, chance: Random) -> dict[str, int]:
    reloads = sorted(
        {game.book.gear[item.gear].ammo for item in gear.items(game, seat)} & counter.prices.keys()
    )
    return {chance.choice(list(counter.prices)): 1} | ({chance.choice(reloads): 2} if reloads else {})


def shop(game: Game, seat: int, chance: Random) -> Iterator[Command]:
    gang = game.gang(seat)
    for command in (
        (Manufacture,) if gang.faction == visits.MACHINES else (BuyFromMerchant,) if gang.merchant else ()
    ):
        if chance.random() < GOES_SHOPPING / 2:
            yield command(_basket(game, seat, command.counter(game, seat), chance))
    for fighter in present(game, seat):
        if gang.faction == visits.MACHINES:
            yield from (Repair(fighter.key, wound.key) for wound in Repair.wounds(game, fighter))
        if addiction.cravings(fighter):
            yield chance.choice([addiction.TakeDose, addiction.GoColdTurkey])(fighter.key)
    for visit in game.of(Visit, seat):
        if visits.is_open(game, visit) and not {"bought", "sold"} & set(visit.done):
            yield from _at(game, visit, chance)


def _at(game: Game, visit: Visit, chance: Random) -> Iterator[Command]:
    seat = visit.seat
    match visit.site:
        case visits.GRUB_PUB:
            yield mercenaries.HireMercenary(visit.key, chance.choice(list(game.book.mercenaries)))
            if chance.random() < 0.1:
                yield grub_pub.RentRoom(visit.key, chance.choice(visits.SITES))
            if chance.random() < 0.3:
                yield grub_pub.Gamble(visit.key, min(treasury.to_spend(game, seat), 50))
        case visits.BAZAAR if (spare := bazaar.saleable(game, seat)) and chance.random() < 0.7:
            yield bazaar.Sell(visit.key, {key: item.count for key, item in spare.items()})
        case visits.BLACK_MARKET:
            yield black_market.SellCaptive(visit.key)
            yield from (
                black_market.BuySlaves(visit.key, key)
                for key in black_market.BuySlaves.empty_pens(game, seat)
            )
        case visits.LAB:
            yield leanores_lab.TreatAddiction(visit.key)
            yield leanores_lab.CureGangrene(visit.key)
    if visit.site in Buy.sites and chance.random() < GOES_SHOPPING:
        yield Buy(visit.key, _basket(game, seat, Buy.counter(game, visit), chance))
