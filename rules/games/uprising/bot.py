"""A player that types in a small squad, and makes up its games' results."""

from random import Random

from rules.core.records import Seat
from rules.engine.inputs import Command
from rules.games.uprising import games
from rules.games.uprising.book import arc_of
from rules.games.uprising.campaign import EndTurn, ReportGame, StartCampaign
from rules.games.uprising.forces import FoundGang, Muster
from rules.games.uprising.game import Game
from rules.games.uprising.records import Battle
from rules.kit import battles, roster, turns
from rules.kit.battles import ConfirmReport
from rules.kit.bots import first_legal
from rules.kit.freeform.commands import AddLine
from rules.kit.freeform.lines import Entry, Typed

# Made up for the bots: the book has no force list.
NAMES = ("Factory Watch", "Gate Wardens", "Night Shift", "Foundry Militia", "Pump Guard", "Tunnel Patrol")
SQUAD = (
    Typed(name="Sergeant", cost=12, stats={"m": 6, "a": 1, "h": 3}, gear="Bolt pistol, Chain sword"),
    Typed(name="Gunner", cost=8, stats={"m": 4, "a": 1, "h": 1}, gear="Heavy stub"),
    Typed(name="Trooper", cost=4, count=4, stats={"m": 6, "a": 1, "h": 1}, gear="Lasgun"),
)


def choose(game: Game, seat: int, chance: Random) -> Command | None:
    if not seat:
        everyone = len(StartCampaign.mustered(game)) == len(game.scan(Seat))
        return first_legal(game, 0, [StartCampaign()]) if everyone else None
    if (task := turns.task(game, seat)) is None:
        return None
    if task.battle:
        battle = battles.find(game, task.battle, Battle)
        if battle.status != "open":
            return ConfirmReport(battle.key)
        return ReportGame(
            battle.key, games.made_up_deeds(arc_of(game).games[battle.scenario], battle.seats, chance)
        )
    gang = game.peek_gang(seat)
    if gang is None or gang.status == "retired":
        name = NAMES[(seat - 1) % len(NAMES)]
        return first_legal(game, seat, [FoundGang(name), FoundGang(f"{name} {seat}")])
    if gang.status == "draft":
        typed = len(roster.living(game, seat, Entry))
        return AddLine(SQUAD[typed]) if typed < len(SQUAD) else Muster()
    return first_legal(game, seat, [EndTurn()])
