"""Researching an item, producing it, and curing gangrene."""

from collections.abc import Iterator

from rules.core import words
from rules.core.charts import threshold_stakes
from rules.core.dice import D6, TWO_D6
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.prompts import EnterPrompt, Prompt, Reply, RollPrompt
from rules.engine.inputs import Command, Steps
from rules.games.wasteland.game import Game
from rules.games.wasteland.post_game import wounds
from rules.games.wasteland.records import Fighter, Skill
from rules.games.wasteland.roster import equipment
from rules.games.wasteland.roster.presence import present
from rules.games.wasteland.strongholds import plans
from rules.games.wasteland.trade.visits import VisitStep
from rules.games.wasteland.turn import timing
from rules.kit import money, roster

FIRST_THRESHOLD = 6


def production_cost(game: Game, gear: str, count: int) -> int:
    book = game.book
    price = book.makeable.get(gear) or 2 * book.gear[gear].fetches  # withdrawn house gear is on no list
    return -(-price * count // 2)


def research_skill(fighter: Fighter) -> Skill | None:
    return next((skill for skill in fighter.skills if skill.id == "research"), None)


def threshold(game: Game, seat: int, gear: str) -> int:
    return max(FIRST_THRESHOLD - game.gang(seat).projects.get(gear, 0), 1)


class CheckResearchSkill(VisitStep, frozen=True):
    gear: str

    def needed(self, game: Game) -> int:
        skill = research_skill(self.subject(game))
        return skill.level if skill else 13

    def ask(self, game: Game) -> Prompt:
        stakes = threshold_stakes(TWO_D6, self.needed(game), "This turn's research is 1 easier", "No help")
        title = f"{self.subject(game).name}: Research check"
        return RollPrompt(seat=self.seat, title=title, ruling="research", dice=TWO_D6, stakes=stakes)

    def act(self, game: Game, reply: Reply) -> Steps:
        passed = reply.number >= self.needed(game)
        game.say(
            f"{self.subject(game).name} {'passes' if passed else 'fails'} the Research check.", self.seat
        )
        return [RollResearch(self.seat, self.fighter, self.visit, self.gear, passed)]


class RollResearch(VisitStep, frozen=True):
    gear: str
    insight: bool

    def moot(self, game: Game) -> bool:
        return super().moot(game) or self.gear in game.gang(self.seat).designs

    def needed(self, game: Game) -> int:
        return threshold(game, self.seat, self.gear) - self.insight

    def ask(self, game: Game) -> Prompt:
        return RollPrompt(
            seat=self.seat,
            title=f"{self.subject(game).name}: researching the {game.book.gear[self.gear].name}",
            ruling="research",
            dice=D6,
            stakes=threshold_stakes(D6, self.needed(game), "The gang can make it", "Next turn is easier"),
        )

    def act(self, game: Game, reply: Reply) -> Steps:
        gang, name = game.gang(self.seat), game.book.gear[self.gear].name
        if reply.number >= self.needed(game):
            projects = {gear: turns for gear, turns in gang.projects.items() if gear != self.gear}
            game.change_gang(self.seat, projects=projects, designs=(*gang.designs, self.gear))
            game.say(f"{gang.name} works out how to make the {name}.", self.seat, tone="good")
        else:
            game.change_gang(
                self.seat, projects={**gang.projects, self.gear: gang.projects.get(self.gear, 0) + 1}
            )
            needed = threshold(game, self.seat, self.gear)
            game.say(f"The {name} keeps its secret. The next try needs {needed} or more.", self.seat)
        return None


class RollProduction(VisitStep, frozen=True):
    gear: str

    def ask(self, game: Game) -> Prompt:
        title = f"{self.subject(game).name}: producing the {game.book.gear[self.gear].name}"
        return RollPrompt(seat=self.seat, title=title, ruling="research", dice=D6)

    def act(self, game: Game, reply: Reply) -> Steps:
        game.say(f"{self.subject(game).name} has time to make {reply.number}.", self.seat)
        return [Produce(self.seat, self.fighter, self.visit, self.gear, reply.number)]


class Produce(VisitStep, frozen=True):
    gear: str
    most: int

    def ask(self, game: Game) -> Prompt | None:
        funds = money.balance(game, self.seat)
        most = max(
            count for count in range(self.most + 1) if production_cost(game, self.gear, count) <= funds
        )
        if not most:
            return None
        return EnterPrompt(
            seat=self.seat,
            title=f"{game.book.gear[self.gear].name}: how many does {self.subject(game).name} make?",
            detail=f"Up to {most}, for {money.show(game, production_cost(game, self.gear, most))} in all.",
            default=most,
            high=most,
        )

    def act(self, game: Game, reply: Reply) -> Steps:
        maker, cost = self.subject(game).name, production_cost(game, self.gear, reply.number)
        if reply.number:
            item = equipment.give(game, self.seat, self.gear, reply.number, paid=cost // reply.number)
            money.pay(game, self.seat, cost, f"{maker} makes {words.times(item.name, reply.number)}.")
        else:
            game.say(f"{maker} makes nothing.", self.seat)
        return None


class TreatInLaboratory(Command, frozen=True):
    label = "Treat the gangrene in the Laboratory"
    place = "fighter"

    fighter: int

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_calm(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for fighter in present(game, seat):
            if fighter.has(wounds.GANGRENE) and plans.bases_with(game, seat, "laboratory"):
                yield cls.offer(fixed={"fighter": fighter.key})

    def check(self, game: Game, seat: int) -> None:
        fighter = roster.find_active(game, seat, self.fighter, Fighter)
        if not fighter.has(wounds.GANGRENE):
            raise Refused(f"{fighter.name} does not have gangrene.", field="fighter")
        if not plans.bases_with(game, seat, "laboratory"):
            raise Refused("The gang has no Laboratory.")

    def apply(self, game: Game, seat: int) -> None:
        fighter = wounds.cure_gangrene(game, roster.find(game, seat, self.fighter, Fighter))
        game.say(f"The Laboratory cures {fighter.name}'s gangrene.", seat, tone="good")
