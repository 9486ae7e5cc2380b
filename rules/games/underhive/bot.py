"""A player that builds, fights and saves up to bid out, and an organizer whose fights grow harder."""

from collections.abc import Iterator
from random import Random

from rules.core.records import MUSTER, Queue
from rules.engine.inputs import Command
from rules.games.underhive.battle import report_form
from rules.games.underhive.battle.fights import DrawFights, RollOff, SetUpUprising, free_to_fight
from rules.games.underhive.battle.report import ReportFight
from rules.games.underhive.book.currencies import ONE, POINTS, quarters
from rules.games.underhive.book.schema import GANGER, HEAVY, JUVE, LEADER, EquipmentCard
from rules.games.underhive.game import Game
from rules.games.underhive.records import CARD, Battle, Conduct, Fate, Fighter, Seat, Showing
from rules.games.underhive.roster import arms, ranks
from rules.games.underhive.roster.building import Disband, FoundGang, Muster, Recruit
from rules.games.underhive.roster.hired_guns import HireGun
from rules.games.underhive.roster.holdings import carried, items, members, playing
from rules.games.underhive.roster.shop import BuyGear, MoveGear, SellGear
from rules.games.underhive.turn import territories
from rules.games.underhive.turn.bidding import BidOut
from rules.games.underhive.turn.deals import OfferTerritory
from rules.games.underhive.turn.rounds import EndRound, StartCampaign
from rules.games.uprising import games
from rules.games.uprising.book import arc_of
from rules.kit import battles, matches, money, open_play, schedule, turns
from rules.kit.battles import ConfirmReport
from rules.kit.bots import first_legal
from rules.kit.matches import MOST_SIDES

ROUNDS_A_DIFFICULTY = 3
UPRISING_EVERY = 3
FOR_WEAPONS = 0.3  # of the starting points
FATES: dict[Fate, int] = {"standing": 64, "wounded": 14, "knocked-out": 15, "killed": 7}
FIGHT_NAMES = ("Sump Ambush", "Water Rights", "Bridge Toll", "Vent Crawl", "Scrap Run", "Dome Collapse")
FINDS = ("Medkit", "Grapnel", "Filter plugs", "Lamp pack", "Lock picks", "Stimm shot")


def choose(game: Game, seat: int, chance: Random) -> Command | None:
    if not seat:
        return first_legal(game, 0, _organize(game, chance))
    if (task := turns.task(game, seat)) is None:
        return None
    if task.battle:
        return first_legal(game, seat, _fight(game, seat, battles.find(game, task.battle, Battle), chance))
    gang = game.peek_gang(seat)
    if gang is None or gang.status == "retired":
        return first_legal(game, seat, [_found(game, chance)])
    if gang.status == "draft":
        return first_legal(game, seat, _build(game, seat, chance))
    if not members(game, seat):
        return first_legal(game, seat, [Disband(), EndRound()])
    if task.optional:
        return first_legal(game, seat, _trade(game, seat, chance)) or matches.bot(game, seat, chance)
    return first_legal(game, seat, _trade(game, seat, chance)) if task.holds_turn else None


def _organize(game: Game, chance: Random) -> Iterator[Command]:
    if game.state.phase == MUSTER:
        if len(StartCampaign.mustered(game)) == len(game.scan(Seat)):
            yield StartCampaign()
        return
    if schedule.is_open(game):
        yield from filter(None, [open_play.organizers_bot(game, chance)])
        return
    if game.state.fights_set == game.turn or game.scan(Queue):
        return
    levels = list(game.book.difficulties)
    level = min((game.turn - 1) // ROUNDS_A_DIFFICULTY, len(levels) - 1)
    if game.turn % UPRISING_EVERY:
        yield DrawFights(
            name=chance.choice(FIGHT_NAMES),
            difficulty=levels[level],
            bail=2,
            blips=chance.random() < 0.6,
            prizes={"credits": 2 + 2 * level},
            territory=chance.random() < 0.4,
        )
    yield SetUpUprising(gangs=tuple(free_to_fight(game)[:MOST_SIDES]), difficulty=levels[level])


def _found(game: Game, chance: Random) -> Command:
    book, others = game.book, game.gangs()
    types = [kind for kind in book.types if all(gang.faction != kind for gang in others)]
    taken = {gang.name for gang in others}
    names = [name for name in book.names.gangs if name not in taken]
    names = names or [
        f"Sublevel {number}" for number in range(len(taken) + 1) if f"Sublevel {number}" not in taken
    ]
    return FoundGang(
        chance.choice(names), chance.choice(types or list(book.types)), chance.choice(territories.free(game))
    )


def _build(game: Game, seat: int, chance: Random) -> Iterator[Command]:
    yield Recruit(LEADER)
    strength, spare = ranks.strength(game, seat), money.balance(game, seat, POINTS.id)
    if not items(game, seat) and spare > FOR_WEAPONS * quarters(game.book.starting_points) + ONE:
        if not strength[HEAVY] and chance.random() < 0.3:
            yield Recruit(HEAVY)
        yield Recruit(JUVE if strength[JUVE] < strength[GANGER] and chance.random() < 0.5 else GANGER)
    yield from _arm(game, seat, chance, spare)
    yield Muster()


def _arm(game: Game, seat: int, chance: Random, funds: int) -> Iterator[Command]:
    """One weapon for each member who has none, with enough kept back for the rest."""
    unarmed = [
        member for member in sorted(members(game, seat), key=ranks.precedence) if not carried(game, member)
    ]
    for member in unarmed:
        yield from (MoveGear(item.key, member.key) for item in items(game, seat) if item.holder is None)
        most = funds - (len(unarmed) - 1) * ONE // 2
        most = most if member.profile == HEAVY else min(most, member.cost // 2)
        wares = [
            entry
            for entry in game.book.gear.values()
            if entry.kind in arms.WEAPON_CLASSES and entry.price <= most
        ]
        for entry in sorted(wares, key=lambda entry: (entry.kind != HEAVY, chance.random())):
            yield BuyGear(entry.id, member.key)


def _trade(game: Game, seat: int, chance: Random) -> Iterator[Command]:
    funds, held = money.balance(game, seat), territories.alienable(game, seat)
    yield BidOut()
    yield from _arm(game, seat, chance, funds)
    yield from (SellGear(item.key) for item in items(game, seat) if item.holder is None)
    if game.gang(seat).survived:
        short = quarters(game.book.figures.bid_cash) - funds
        if 0 < short <= len(held) * quarters(game.book.figures.stripping):
            yield territories.StripTerritory(held[0].key)
    elif chance.random() < 0.15:
        yield BuyGear(chance.choice(list(game.book.gear)), chance.choice(members(game, seat)).key)
    if len(held) > territories.collectors(game, seat) and held and chance.random() < 0.2:
        yield OfferTerritory(held[-1].key, chance.choice(playing(game)).seat, 4)
    yield EndRound()


def _fight(game: Game, seat: int, fight: Battle, chance: Random) -> Iterator[Command]:
    if fight.status != "open":
        yield ConfirmReport(fight.key)
        return
    yield RollOff(fight.key)
    if chance.random() < 0.15:
        yield HireGun(chance.choice(list(game.book.hired_guns)))
    yield made_up_report(game, fight, chance)


def made_up_report(game: Game, fight: Battle, chance: Random) -> ReportFight:
    scenario = arc_of(game).games.get(fight.scenario)
    return ReportFight(
        fight.key,
        {
            each.ref: _made_up_showing(game, fight, each, chance)
            for seat in fight.seats
            for each in ranks.fit(game, seat)
        },
        {str(seat): _made_up_conduct(game, fight, seat, chance) for seat in fight.seats},
        games.made_up_deeds(scenario, fight.seats, chance) if scenario else {},
        () if scenario or chance.random() < 0.4 else (chance.choice(fight.seats),),
    )


def _made_up_showing(game: Game, fight: Battle, fighter: Fighter, chance: Random) -> Showing:
    [fate] = chance.choices(list(FATES), list(FATES.values()))
    if ranks.hits(fighter, rested=True) > 1 and (fate == "wounded" or chance.random() < 0.6):
        return Showing(hits=chance.randint(1, ranks.hits(fighter)))
    enemies = [each for seat in report_form.rivals(fight, fighter.seat) for each in ranks.fit(game, seat)]
    if not enemies or not Showing(fate).down:
        return Showing(fate)
    enemy = chance.choice(enemies)
    return Showing(
        fate,
        by=enemy.ref,
        carried_off=enemy.seat if not fighter.hired and chance.random() < 0.25 else None,
        looted={
            str(item.key): enemy.seat for item in report_form.lootable(game, fighter) if chance.random() < 0.2
        },
    )


def _made_up_conduct(game: Game, fight: Battle, seat: int, chance: Random) -> Conduct:
    driven = report_form.at_hand(game, seat, "vehicle")[: arms.chits(game, seat)]
    found = fight.blips and chance.random() < 0.6
    return Conduct(
        used=tuple(item.key for item in (*report_form.at_hand(game, seat, HEAVY), *driven)),
        spent=tuple(
            item.key for item in report_form.at_hand(game, seat, "grenade", CARD) if chance.random() < 0.3
        ),
        damage={str(item.key): chance.randint(0, 2) for item in driven},
        cards={"1": EquipmentCard(chance.choice(FINDS), chance.randint(1, 4))} if found else {},
    )
