"""What can happen on the road to the Armory."""

from rules.core import words
from rules.core.dice import D6, TWO_D6, Dice
from rules.core.prompts import Prompt, Reply, RollPrompt
from rules.core.values import replace
from rules.engine.inputs import Steps
from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Fighter, Visit
from rules.games.wasteland.roster import stats
from rules.games.wasteland.roster.presence import present
from rules.games.wasteland.trade.duels import Duel
from rules.games.wasteland.trade.visits import MACHINES, VisitStep, WoundInTown, is_open, visitor
from rules.kit import money, seats

ROBBERS = Dice.numbered(6, 3)
ROBBED_A_PIP = 100


class Jumped(VisitStep, frozen=True):
    """The robbers set on everyone who is in town."""

    def outings(self, game: Game) -> list[Visit]:
        return [each for each in game.of(Visit, self.seat) if each.key == self.visit or is_open(game, each)]

    def party(self, game: Game) -> dict[int, Fighter]:
        """By visit. Somebody who rented a room has two, and counts once."""
        visit_of = {each.fighter: each for each in self.outings(game)} | {self.fighter: self.outing(game)}
        return {each.key: visitor(game, each) for each in visit_of.values()}

    def muscle(self, game: Game) -> int:
        return sum(stats.value(fighter, "mac") for fighter in self.party(game).values())

    def names(self, game: Game) -> str:
        return words.listing(fighter.name for fighter in self.party(game).values())

    def ask(self, game: Game) -> Prompt:
        return RollPrompt(
            seat=self.seat,
            title=f"Robbers set on {self.names(game)}",
            detail=f"2d6 +{self.muscle(game)} for MAC has to match their 3d6.",
            ruling="jumped",
            dice=TWO_D6,
        )

    def act(self, game: Game, reply: Reply) -> Steps:
        party, names = self.party(game), self.names(game)
        ours, theirs = reply.number + self.muscle(game), game.roll(ROBBERS)
        held = ours >= theirs
        result = "are fought off" if held else "win"
        score = f"{max(ours, theirs)} to {min(ours, theirs)}"
        game.say(
            f"The robbers {result}, {score}. The trip is over for {names}.",
            self.seat,
            tone="good" if held else "bad",
        )
        for visit in self.outings(game):
            told = visit.story if visit.key == self.visit else (*visit.story, game.lines[-1])
            game.put(replace(visit, over=True, story=told))
        if held:
            return None
        money.lose(game, self.seat, game.roll(D6) * ROBBED_A_PIP, f"{game.name(self.seat)} is robbed.")
        return [WoundInTown(self.seat, each.key, "wounds-melee", visit=key) for key, each in party.items()]


class Challenged(VisitStep, frozen=True):
    """The challenger comes from the rival that the gang has fought most."""

    def act(self, game: Game, reply: Reply) -> Steps:
        fought = game.gang(self.seat).fought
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
