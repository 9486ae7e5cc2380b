"""What a bot does next in any league."""

from random import Random

from rules.core.records import MUSTER, Seat
from rules.engine.inputs import Command
from rules.kit import battles, matches, open_play, schedule, turns
from rules.kit.bots import first_legal
from rules.kit.league import rounds
from rules.kit.league.game import Game, league_of
from rules.kit.league.records import PAIRING, Battle


def choose(game: Game, seat: int, chance: Random) -> Command | None:
    if not seat:
        ready = sum(gang.status == "ready" for gang in game.gangs())
        if game.state.phase == MUSTER and ready == len(game.scan(Seat)):
            return first_legal(game, 0, [rounds.StartCampaign()])
        if schedule.is_open(game) and game.turn:
            return open_play.organizers_bot(game, chance)
        return first_legal(game, 0, [rounds.PairTheRest()]) if game.state.phase == PAIRING else None
    if (task := turns.task(game, seat)) is None:
        return None
    if task.optional:
        return matches.bot(game, seat, chance)
    if not task.battle:
        return league_of(game).bot_list(game, seat, chance)
    battle = battles.find(game, task.battle, Battle)
    if battle.status == "open":
        return league_of(game).bot_battle(game, battle, seat, chance)
    return battles.ConfirmReport(battle.key)
