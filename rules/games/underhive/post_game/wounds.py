"""The wounded roll."""

from rules.core import words
from rules.core.prompts import Prompt, Reply, RollPrompt
from rules.core.records import Modifier
from rules.engine.inputs import Steps
from rules.games.underhive.book.currencies import EXPERIENCE, ONE
from rules.games.underhive.book.schema import LEADER
from rules.games.underhive.game import FighterStep, Game
from rules.games.underhive.records import Fighter
from rules.games.underhive.roster import ranks
from rules.kit import money, roster

SOURCE = "the wounded roll"
OLD_WOUND = Modifier(
    id="old-wound", name="Old wound", source=SOURCE, text="−1 hit for good.", tone="bad", changes={"hits": -1}
)
OUT_OF_IT = Modifier(
    id=ranks.RESTING,
    name="Out of it",
    source=SOURCE,
    text="Misses the next fight.",
    tone="bad",
    one_battle=True,
)


def _still_hurt(leader: Fighter, hits_left: int) -> Modifier:
    return Modifier(
        id="still-hurt",
        name="Still hurt",
        source=SOURCE,
        text=f"Starts the next fight on {words.count(hits_left, 'hit')}.",
        tone="bad",
        changes={"hits": hits_left - ranks.hits(leader)},
        one_battle=True,
    )


class RollWounded(FighterStep, frozen=True):
    hits_left: int

    def ask(self, game: Game) -> Prompt:
        member, chart = self.subject(game), game.book.wounded
        leads = "A Leader loses a hit for good on a 1, and gets no hits back on a 2."
        return RollPrompt(
            seat=self.seat,
            title=f"Wounded: {member.name} the {member.title}",
            detail=leads if member.profile == LEADER else "Dies on a 1, and misses the next fight on a 2.",
            ruling=chart.ruling,
            dice=chart.dice,
            stakes=chart.stakes,
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        member, row = self.subject(game), game.look_up(game.book.wounded, reply.number)
        leads, well = member.profile == LEADER, row.effect in ("recovers", "learns")
        game.say(f"Wounded: {member.name} rolls {row.name}.", self.seat, tone="good" if well else "bad")
        match row.effect:
            case "dies" if leads and ranks.hits(member, rested=True) > 1:
                roster.modify(game, member, OLD_WOUND)
            case "dies":
                roster.remove(game, member, "dead", "died of complications")
            case "rests" if not leads:
                roster.modify(game, member, OUT_OF_IT)
            case "rests" if self.hits_left < ranks.hits(member):
                roster.modify(game, member, _still_hurt(member, self.hits_left))
            case "learns":
                money.earn(game, self.seat, ONE, f"{game.name(self.seat)} learns from it.", EXPERIENCE.id)
        return None
