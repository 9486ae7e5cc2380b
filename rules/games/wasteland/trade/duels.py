"""Duels, and the bounty hunter."""

from rules.core.dice import D3, D6
from rules.core.offers import Option, refusal
from rules.core.prompts import ChoosePrompt, Prompt, Reply, RollPrompt
from rules.engine.inputs import Step, Steps
from rules.games.wasteland.game import Game
from rules.games.wasteland.post_game import wounds
from rules.games.wasteland.records import Fighter, Ref
from rules.games.wasteland.roster import stats, statuses
from rules.games.wasteland.trade import visits
from rules.games.wasteland.trade.visits import VisitStep, WoundInTown
from rules.kit import battles, money

HUNTER_TURNS_UP, BRIBE = 6, 250
HUNTERS_CLASS = stats.level_of("C")


def edge(fighter: Fighter, rival: Fighter | None) -> int:
    """Each adds its RAC and takes off the other's DC. With no rival, it is the hunter."""
    rac, dc = (stats.value(rival, stat) if rival else HUNTERS_CLASS for stat in ("rac", "dc"))
    return stats.value(fighter, "rac") - dc - (rac - stats.value(fighter, "dc"))


def chance_to_win(advantage: int) -> float:
    margins = [ours + advantage - theirs for ours in range(1, 7) for theirs in range(1, 7)]
    return sum(margin > 0 for margin in margins) / sum(margin != 0 for margin in margins)


class Duel(VisitStep, frozen=True):
    rival: Ref | None = None

    def opponent(self, game: Game) -> Fighter | None:
        return game.get(Fighter, self.rival.key, self.rival.seat) if self.rival else None

    def ask(self, game: Game) -> Prompt:
        fighter, rival = self.subject(game), self.opponent(game)
        advantage = edge(fighter, rival)
        signed = f"{advantage:+}".replace("-", "−")
        return RollPrompt(
            seat=self.seat,
            title=f"{fighter.name} duels {rival.name if rival else 'the bounty hunter'}",
            detail=f"Your d6 counts {signed} against theirs: {chance_to_win(advantage):.0%} to win.",
            ruling="bounties",
            dice=D6,
        )

    def act(self, game: Game, reply: Reply) -> Steps:
        fighter, rival = self.subject(game), self.opponent(game)
        margin = reply.number + edge(fighter, rival) - game.roll(D6)
        if not margin:
            game.say("Both miss, and draw again.", self.seat)
            return [self]
        if margin < 0:
            game.say(f"{fighter.name} loses the duel.", self.seat, tone="bad")
            visits.change(game, self.seat, self.visit, over=True)
            if not rival:
                statuses.give(game, fighter, statuses.JAILED, "a bounty hunter", turns=game.roll(D3))
            return [WoundInTown(self.seat, self.fighter, "wounds-missile", visit=self.visit)]
        game.say(f"{fighter.name} wins the duel.", self.seat, tone="good")
        if rival:
            statuses.give(game, fighter, statuses.BOUNTY, "a duel")
            wound = wounds.RollWound(rival.seat, rival.key, "wounds-missile")
            game.enqueue(f"duel:{rival.ref}", AwaitBattle(rival.seat), wound)
        return None


class AwaitBattle(Step, frozen=True):
    """Town comes after the turn's battles, so a rival who has yet to fight takes its wound afterwards."""

    seat: int

    def waits_for(self, game: Game) -> str:
        fighting = battles.current(game, self.seat)
        return f"{game.name(self.seat)} rolls for its duellist after its battle." if fighting else ""

    def resolve(self, game: Game, reply: Reply) -> Steps:
        return None


class WatchForHunter(visits.Arrival, frozen=True):
    def ask(self, game: Game) -> Prompt:
        title = f"Is a bounty hunter waiting for {self.subject(game).name}?"
        return RollPrompt(seat=self.seat, title=title, detail="He is, on a 6.", ruling="bounties", dice=D6)

    def act(self, game: Game, reply: Reply) -> Steps:
        if reply.number < HUNTER_TURNS_UP:
            game.say(f"Nobody comes to collect on {self.subject(game).name}.", self.seat)
            return None
        game.say(f"A bounty hunter calls {self.subject(game).name} out.", self.seat, tone="bad")
        return [FaceHunter(self.seat, self.fighter, self.visit)]


class FaceHunter(VisitStep, frozen=True):
    def ask(self, game: Game) -> Prompt:
        too_dear = refusal(money.afford, game, self.seat, BRIBE, "The bribe")
        odds = f"{chance_to_win(edge(self.subject(game), None)):.0%} to win, or else a wound and jail."
        return ChoosePrompt(
            seat=self.seat,
            title=f"A bounty hunter has found {self.subject(game).name}",
            ruling="bounties",
            options=(
                Option("bribe", "Bribe him", price=money.show(game, BRIBE), refusal=too_dear),
                Option("duel", "Duel", odds),
            ),
            default="duel" if too_dear else "bribe",
        )

    def act(self, game: Game, reply: Reply) -> Steps:
        if reply.text == "duel":
            return [Duel(self.seat, self.fighter, self.visit)]
        money.pay(game, self.seat, BRIBE, f"{self.subject(game).name} bribes the bounty hunter.")
        return None
