"""A player that expands, fights and recruits, and makes up its battles' results."""

from collections.abc import Iterator
from random import Random

from rules.core.records import MUSTER
from rules.engine.inputs import Command
from rules.games.wasteland import treasury
from rules.games.wasteland.battle.report import ReportBattle
from rules.games.wasteland.bots import build_step
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import orders
from rules.games.wasteland.map.bases import OUTPOST_COST, BuildOutpost
from rules.games.wasteland.post_game import wounds
from rules.games.wasteland.post_game.scavenging import Scavenge
from rules.games.wasteland.records import ORDERS, Battle, Fighter, Find, Seat, Showing
from rules.games.wasteland.roster.equipment import MoveGear
from rules.games.wasteland.roster.presence import available
from rules.games.wasteland.roster.recruiting import FoundGang, Muster, NameLeader, Recruit
from rules.games.wasteland.roster.retirement import RetireFighter
from rules.games.wasteland.strongholds.laboratory import TreatInLaboratory
from rules.games.wasteland.turn.sequence import EndTurn, StartCampaign
from rules.kit import battles, gear, turns
from rules.kit.battles import ConfirmReport
from rules.kit.bots import first_legal

RESERVE = 2 * OUTPOST_COST  # kept back from the starting points
COMFORTABLE_SIZE = 12
CRIPPLING_WOUNDS = 4
FATES = {"standing": 66, "missile": 13, "melee": 9, "heavy": 6, "magic": 1, "routed": 5}


def choose(game: Game, seat: int, chance: Random) -> Command | None:
    if not seat:
        mustered = game.state.phase == MUSTER and len(StartCampaign.mustered(game)) == len(game.scan(Seat))
        return StartCampaign() if mustered else None
    if (task := turns.task(game, seat)) is None:
        return None
    if task.battle:
        battle = battles.find(game, task.battle, Battle)
        return first_legal(game, seat, _fight(game, seat, battle, chance))
    gang = game.peek_gang(seat)
    if gang is None or gang.status == "retired":
        return _found(game, chance)
    if gang.status == "draft":
        return first_legal(
            game, seat, [*_hires(game, seat, chance, RESERVE), Muster(), *_hires(game, seat, chance, 0)]
        )
    return first_legal(
        game, seat, _orders(game, seat, chance) if game.state.phase == ORDERS else _chores(game, seat, chance)
    )


def _fight(game: Game, seat: int, battle: Battle, chance: Random) -> Iterator[Command]:
    if battle.status != "open":
        yield ConfirmReport(battle.key)
        return
    if chance.random() < 0.5 and (fighters := available(game, seat)):
        yield Scavenge(battle.key, chance.choice(fighters).key)
    yield made_up_report(game, battle, chance)


def _found(game: Game, chance: Random) -> Command:
    book, gangs = game.book, game.gangs()
    factions = [faction for faction in book.factions if all(gang.faction != faction for gang in gangs)]
    faction = chance.choice(factions or list(book.factions))
    name = chance.choice(book.gang_names[faction])
    return FoundGang(
        f"{name} {len(gangs) + 1}" if any(gang.name == name for gang in gangs) else name, faction
    )


def _hires(game: Game, seat: int, chance: Random, reserve: int) -> list[Recruit]:
    """Affordable profiles, in a random order that favours the cheap. A caster is hired only as the first."""
    funds, first = treasury.to_spend(game, seat) - reserve, not available(game, seat)
    profiles = game.book.factions[game.gang(seat).faction].profiles
    affordable = [profile for profile in profiles if profile.cost <= funds and (first or not profile.spells)]
    return [
        Recruit(profile.id)
        for profile in sorted(affordable, key=lambda each: chance.random() * each.cost**0.5)
    ]


def _orders(game: Game, seat: int, chance: Random) -> Iterator[Command]:
    moves = [orders.order_for(game, key) for key in orders.within_reach(game, seat)]
    can_build = treasury.to_spend(game, seat) >= OUTPOST_COST
    wanted = "attack" if chance.random() < (0.3 if can_build else 0.7) else "explore"
    for mission in orders.missions(game, seat):
        if chance.random() < (0.1 if mission.kind == "ambush" else 0.6):
            yield orders.GiveOrder(mission.kind, mission.block, prisoner=mission.prisoner)
    for move in sorted(moves, key=lambda move: (move.kind != wanted, chance.random())):
        yield orders.GiveOrder(move.kind, move.block)
    yield orders.GiveOrder("pass")


def _chores(game: Game, seat: int, chance: Random) -> Iterator[Command]:
    yield from build_step.free_gains(game, seat)
    fighters, statuses = available(game, seat), game.book.statuses
    members = [fighter for fighter in fighters if "mercenary" not in fighter.tags]
    if members and game.gang(seat).leader is None:
        yield NameLeader(max(members, key=lambda fighter: fighter.level).key)
    for fighter in [fighter for fighter in fighters if fighter.modifiers]:
        if fighter.has(wounds.GANGRENE):
            yield from (TreatInLaboratory(fighter.key), wounds.TreatGangrene(fighter.key))
        lasting = [each for each in fighter.modifiers if each.tone == "bad" and each.id not in statuses]
        if len(lasting) >= CRIPPLING_WOUNDS:
            yield RetireFighter(
                fighter.key, next((item.key for item in RetireFighter.weapons(game, fighter)), None)
            )
    if len(fighters) < COMFORTABLE_SIZE // 2:
        yield from _hires(game, seat, chance, 0)
    if entered := game.seat(seat).entered:
        yield BuildOutpost(entered)
    yield from build_step.send(game, seat, chance)
    yield from build_step.shop(game, seat, chance)
    if chance.random() < 0.25:
        yield from build_step.upgrades(game, seat, chance)
    if len(fighters) < COMFORTABLE_SIZE and chance.random() < 0.7:
        yield from _hires(game, seat, chance, OUTPOST_COST)
    if (stores := gear.stored(game, seat)) and fighters and chance.random() < 0.5:
        yield MoveGear(chance.choice(stores).key, chance.choice(fighters).key)
    yield EndTurn()


def made_up_report(game: Game, battle: Battle, chance: Random) -> ReportBattle:
    forces = {seat: available(game, seat) for seat in battle.seats}
    showings = {
        str(fighter.ref): _made_up_showing(game, fighter, forces[battle.opponent(seat)], chance)
        for seat, force in forces.items()
        for fighter in force
    }
    finds = [entry.id for entry in game.book.gear.values() if entry.kind in ("item", "grenade")]
    loot = (
        {"1": Find(chance.choice(finds), chance.choice(list(showings)))}
        if showings and chance.random() < 0.4
        else {}
    )
    result = (
        ""
        if battle.scenario == "skirmish"
        else chance.choices([*map(str, battle.seats), "draw"], [4, 5, 1])[0]
    )
    return ReportBattle(battle.key, showings, loot, result=result)


def _made_up_showing(game: Game, fighter: Fighter, enemies: list[Fighter], chance: Random) -> Showing:
    [fate] = chance.choices(list(FATES), list(FATES.values()))
    consumables = [
        item
        for item in gear.carried(game, fighter)
        if game.book.gear[item.gear].kind in ("ammo", "grenade", "drug")
    ]
    return Showing(
        fate,  # type: ignore[arg-type]
        killer=str(chance.choice(enemies).ref) if enemies else "",
        skills=tuple(skill.id for skill in fighter.skills if chance.random() < 0.5),
        spent={
            str(item.key): 1
            for item in consumables
            if not item.fixed and chance.random() < (0.8 if game.book.gear[item.gear].kind == "drug" else 0.1)
        },
    )


def aside(game: Game, seat: int, chance: Random) -> Command | None:
    return first_legal(game, seat, build_step.healing(game, seat, chance))
