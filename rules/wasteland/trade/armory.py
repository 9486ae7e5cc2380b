"""What can happen on the road to the Armory."""

from rules.common import money, seats
from rules.dice import D6, TWO_D6, Dice
from rules.engine.game import Game
from rules.engine.inputs import Steps
from rules.prompts import Prompt, Reply, RollPrompt
from rules.wasteland import stats
from rules.wasteland.lookup import gang_of, present
from rules.wasteland.trade.duels import Duel
from rules.wasteland.trade.visits import MACHINES, VisitStep, WoundInTown

ROBBERS = Dice.numbered(6, 3)
ROBBED_A_PIP = 100


class Jumped(VisitStep, frozen=True):
    def ask(self, game: Game) -> Prompt:
        fighter = self.subject(game)
        return RollPrompt(
            seat=self.seat,
            title=f"{fighter.name} fights the robbers",
            detail=f"2d6 +{stats.value(fighter, 'mac')} for MAC has to match their 3d6.",
            ruling="classes-as-numbers",
            dice=TWO_D6,
        )

    def act(self, game: Game, reply: Reply) -> Steps:
        fighter = self.subject(game)
        ours, theirs = reply.number + stats.value(fighter, "mac"), game.roll(ROBBERS)
        if ours >= theirs:
            game.say(
                f"{fighter.name} fights them off, {ours} to {theirs}, and goes home.", self.seat, tone="good"
            )
            return None
        game.say(f"{fighter.name} goes down, {ours} to {theirs}.", self.seat, tone="bad")
        money.lose(game, self.seat, game.roll(D6) * ROBBED_A_PIP, f"{fighter.name} is robbed.")
        return [WoundInTown(self.seat, self.fighter, "wounds-melee", visit=self.visit)]


class Challenged(VisitStep, frozen=True):
    """The challenger comes from the rival that the gang has fought most."""

    def act(self, game: Game, reply: Reply) -> Steps:
        fought = gang_of(game, self.seat).fought
        rivals = {
            place.key: fought.get(str(place.key), 0)
            for place in seats.in_play(game)
            if place.key != self.seat and (gang := game.peek_gang(place.key)) and gang.faction != MACHINES
        }
        enemies = [rival for rival, battles in rivals.items() if battles == max(rivals.values())]
        if not enemies or not (duellists := present(game, game.pick(enemies))):
            game.say("Nobody turns up.", self.seat)
            return None
        rival = game.pick(duellists)
        game.say(f"It is {rival.name} of {game.name(rival.seat)}.", self.seat)
        return [Duel(self.seat, self.fighter, self.visit, rival.ref)]
