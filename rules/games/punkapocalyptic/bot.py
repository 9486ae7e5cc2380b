"""A player that makes up its gang and its results. Its models are not the game's own."""

from random import Random

from rules.engine.inputs import Command
from rules.games.punkapocalyptic import gangs, reveals
from rules.games.punkapocalyptic.game import Game
from rules.games.punkapocalyptic.records import Battle, Model, Turn
from rules.games.punkapocalyptic.report import USUAL_TURNS, ReportBattle
from rules.kit import roster
from rules.kit.bots import first_legal
from rules.kit.freeform.commands import RemoveLine
from rules.kit.league.game import points_limit
from rules.kit.league.lists import FoundGang, Muster

GANGS = (
    "Rust Choir",
    "Tin Saints",
    "Ditch Kings",
    "Last Orders",
    "Salt Widows",
    "The Leftovers",
    "Bad Weather",
)
NAMES = ("Sprocket", "Magpie", "Old Tar", "Nettle", "Crowbar", "Vesper", "Moth", "Gristle", "Juno", "Latch")
GEAR = ("Pipe", "Cleaver", "Chain", "Tyre armour", "Gas mask")
BULLET_COST = 10
USUAL_COST = 60


def write_list(game: Game, seat: int, chance: Random) -> Command | None:
    gang = game.peek_gang(seat)
    if gang is None or gang.status == "retired":
        name = GANGS[(seat - 1) % len(GANGS)]
        return first_legal(game, seat, [FoundGang(each, "Made-up gang") for each in (name, f"{name} {seat}")])
    models = roster.everyone(game, seat, Model)
    left = points_limit(game) - gangs.total(models)
    if models and gangs.problems(game, seat):
        return RemoveLine(models[-1].key)
    if models and (left < USUAL_COST or len(models) == game.setting("model-limit") or len(models) >= 20):
        return Muster()
    bullets = chance.choice((0, 0, 1, 2)) if left >= USUAL_COST else 0
    return gangs.AddLine(
        gangs.TypedModel(
            name=NAMES[(seat * 3 + len(models)) % len(NAMES)],
            title="Scrapper" if models else "Boss",
            cost=min(chance.randrange(40, 100, 5), left - bullets * BULLET_COST),
            stats={
                stat: chance.randint(2, 3) if stat == "act" else chance.randint(3, 6) for stat in gangs.STATS
            },
            gear=(*["Pistol"] * bool(bullets), chance.choice(GEAR)),
            bullets=bullets,
            bullets_cost=bullets * BULLET_COST,
            deploys_late=bool(models) and chance.random() < 0.15,
        )
    )


def fight(game: Game, battle: Battle, seat: int, chance: Random) -> Command | None:
    if not battle.scenario:
        return None
    if (waiting := reveals.in_reserve(game, battle, seat)) and chance.random() < 0.5:
        return reveals.Deploy(battle.key, waiting[0].key)
    objectives, seats = (
        game.book.scenario(battle.scenario).objectives,
        [str(each) for each in battle.captains],
    )
    turns = {}
    for number in range(1, USUAL_TURNS + 1):
        holders = {objective.id: chance.choice([*seats, "", ""]) for objective in objectives}
        turns[str(number)] = (
            Turn(held={side: tuple(key for key in holders if holders[key] == side) for side in seats})
            if objectives
            else Turn(points={side: chance.randint(0, 3) for side in seats})
        )
    return ReportBattle(battle.key, turns, chance.choice(battle.captains) if chance.random() < 0.1 else None)
