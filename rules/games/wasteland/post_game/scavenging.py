"""Scavenging: during a battle, with its hazards, and afterwards for the winner."""

from collections import Counter
from collections.abc import Iterator

from rules.core import words
from rules.core.charts import threshold_stakes
from rules.core.dice import D6
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.prompts import ChoosePrompt, Prompt, Reply, RollPrompt
from rules.core.records import gang_scope
from rules.core.values import replace
from rules.engine.inputs import Command, Steps
from rules.games.wasteland.book.schema import ScavengeRow
from rules.games.wasteland.game import FighterStep, Game
from rules.games.wasteland.post_game import deaths
from rules.games.wasteland.records import Battle
from rules.games.wasteland.roster import equipment, statuses
from rules.games.wasteland.roster.presence import available, present
from rules.games.wasteland.turn import timing
from rules.kit import battles, gear
from rules.kit.steps import roll_on

FINDS_SOMETHING = 5
MOST_TERRAIN = 12  # each player places 1d6 pieces, and each piece can be searched once
SNAKE_BITE = "snake-bite"
ANTIDOTES = ("healing-herbs", "medkit")


class Scavenge(battles.BattleCommand, frozen=True):
    label = "Scavenge a piece of terrain"
    at_the_table = True

    fighter: int

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_calm(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        fighters = tuple(Option(str(fighter.key), fighter.name) for fighter in available(game, seat))
        for offer in super().offers(game, seat) if fighters else ():
            detail = "It takes a turn within 1″ of it. What is found needs no line in the report."
            yield replace(
                offer, detail=detail, fields=(Field("fighter", "Who searches?", "choice", fighters),)
            )

    def check(self, game: Game, seat: int) -> None:
        super().check(game, seat)
        if all(fighter.key != self.fighter for fighter in available(game, seat)):
            raise Refused("Only a fighter who is in the battle can scavenge.", field="fighter")
        if battles.find(game, self.battle, Battle).searches >= MOST_TERRAIN:
            raise Refused(
                f"A table has {MOST_TERRAIN} pieces of terrain at most, and each has been searched."
            )

    def apply(self, game: Game, seat: int) -> None:
        battle = battles.find(game, self.battle, Battle)
        game.put(replace(battle, searches=battle.searches + 1))
        game.say(f"{game.name(seat)} searches a piece of terrain.", seat)
        game.enqueue(gang_scope(seat), Search(seat, self.fighter, self.battle))


class ScavengeTheField(Command, frozen=True):
    label = "Scavenge the battlefield"
    place = "build"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_build_step(game, seat)
        if not game.gang(seat).scavengers:
            raise Refused("Only a winner scavenges the field, once, in the turn of its battle.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        attempts = words.count(len(game.gang(seat).scavengers), "free attempt")
        yield cls.offer(detail=f"You won: {attempts}, one for each fighter left standing.")

    def apply(self, game: Game, seat: int) -> None:
        game.enqueue(gang_scope(seat), *(Search(seat, key) for key in game.gang(seat).scavengers))
        game.change_gang(seat, scavengers=())
        game.say(f"{game.name(seat)} picks over the battlefield.", seat)


class ScavengeStep(FighterStep, frozen=True):
    """`battle` is 0 once it is over, when hazards do no harm."""

    battle: int = 0
    rerolled: bool = False

    def in_battle(self, game: Game) -> bool:
        """It can be called off while a search is still being rolled."""
        return bool(self.battle) and not battles.find(game, self.battle, Battle).over

    def may_reroll(self, game: Game) -> bool:
        return not self.rerolled and any(skill.id == "scavenger" for skill in self.subject(game).skills)

    def choice(self, title: str, *options: Option) -> Prompt:
        return ChoosePrompt(
            seat=self.seat, title=title, ruling="scavenging", options=options, default=options[0].value
        )


class Search(ScavengeStep, frozen=True):
    def ask(self, game: Game) -> Prompt:
        stakes = threshold_stakes(D6, FINDS_SOMETHING, "Something turns up", "Nothing")
        title = f"{self.subject(game).name} scavenges"
        return RollPrompt(seat=self.seat, title=title, ruling="scavenging", dice=D6, stakes=stakes)

    def resolve(self, game: Game, reply: Reply) -> Steps:
        name = self.subject(game).name
        if reply.number >= FINDS_SOMETHING:
            game.say(f"{name} turns something up.", self.seat)
            return [RollFind(self.seat, self.fighter, self.battle, self.rerolled)]
        if self.may_reroll(game):
            game.say(f"{name} finds nothing and, being a Scavenger, looks again.", self.seat)
            return [replace(self, rerolled=True)]
        game.say(f"{name} finds nothing.", self.seat)
        return None


class RollFind(ScavengeStep, frozen=True):
    chart: str = "scavenge"

    def ask(self, game: Game) -> Prompt:
        return roll_on(game.book.scavenge_charts[self.chart], self.seat, self.subject(game).name)

    def resolve(self, game: Game, reply: Reply) -> Steps:
        row = game.look_up(game.book.scavenge_charts[self.chart], reply.number)
        game.say(f"{self.subject(game).name}: {row.name}.", self.seat)
        return [KeepFind(self.seat, self.fighter, self.battle, self.rerolled, row=row)]


class KeepFind(ScavengeStep, frozen=True, kw_only=True):
    row: ScavengeRow

    def ask(self, game: Game) -> Prompt | None:
        if not self.may_reroll(game):
            return None
        title = f"{self.subject(game).name} is a Scavenger. Keep this result: {self.row.name}?"
        return self.choice(
            title, Option("keep", "Keep it"), Option("reroll", "Roll again", "The second roll stands.")
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        if reply.text == "reroll":
            return [RollFind(self.seat, self.fighter, self.battle, rerolled=True)]
        if self.row.gear:
            return [TakeFind(self.seat, self.fighter, row=self.row)]
        return [MeetHazard(self.seat, self.fighter, self.battle, row=self.row)]


class TakeFind(ScavengeStep, frozen=True, kw_only=True):
    row: ScavengeRow

    def ask(self, game: Game) -> Prompt | None:
        options = [Option(each, game.book.gear[each].name) for each in self.row.gear]
        return self.choice(f"Which does {self.subject(game).name} find?", *options) if options[1:] else None

    def resolve(self, game: Game, reply: Reply) -> Steps:
        item = equipment.give(game, self.seat, reply.text or self.row.gear[0], holder=self.fighter)
        game.say(f"{self.subject(game).name} now carries: {item.name}.", self.seat, tone="good")
        return None


class MeetHazard(ScavengeStep, frozen=True, kw_only=True):
    """What it does on the table joins the battle's briefing."""

    row: ScavengeRow

    def ask(self, game: Game) -> Prompt | None:
        if not (self.row.unless_helped and self.in_battle(game)):
            return None
        title = f"Does anyone reach {self.subject(game).name} before it moves?"
        return self.choice(title, Option("helped", "Yes, a comrade helps"), Option("alone", "No"))

    def resolve(self, game: Game, reply: Reply) -> Steps:
        if not self.in_battle(game):
            game.say(f"With the battle over, {self.subject(game).name} backs away unharmed.", self.seat)
            return None
        if self.row.then and reply.text != "alone":
            return [RollFind(self.seat, self.fighter, self.battle, rerolled=True, chart=self.row.then)]
        fighter, battle = self.subject(game), battles.find(game, self.battle, Battle)
        text = self.row.unless_helped or self.row.text
        if self.row.venom:
            text = f"Help has to come within {words.count(game.roll(D6), 'turn')} on the table."
            statuses.give(game, fighter, SNAKE_BITE, "scavenging")
        if text:
            game.say(text, self.seat, tone="bad")
            monsters = dict(Counter(battle.monsters) + Counter(self.row.monsters))
            note = Note(f"{fighter.name}: {self.row.name}", text, "bad")
            game.put(replace(battle, monsters=monsters, briefing=(*battle.briefing, note)))
        return None


class SurviveVenom(ScavengeStep, frozen=True):
    """`reported` names the antidotes that the report has used up already."""

    reported: tuple[str, ...] = ()

    def ask(self, game: Game) -> Prompt | None:
        comrades = [other for other in present(game, self.seat) if other.key != self.fighter]
        medic = any(skill.id == "medic" for other in comrades for skill in other.skills)
        items = {
            item.gear: item for item in gear.items(game, self.seat) if item.holder and item.gear in ANTIDOTES
        }
        cures = [Option("medic", "A Medic")] * medic
        if self.reported:
            cures.append(Option("reported", f"What the report used up: {words.listing(self.reported)}"))
        cures += [Option(str(item.key), item.name, "One is used up.") for _, item in sorted(items.items())]
        title = f"What saved {self.subject(game).name} from the snake bite?"
        return self.choice(title, *cures, Option("nothing", "Nothing came in time")) if cures else None

    def resolve(self, game: Game, reply: Reply) -> Steps:
        fighter = statuses.end(game, self.subject(game), SNAKE_BITE)
        if reply.text in ("", "nothing"):
            deaths.lose(game, fighter, "dead", "dead (snake bite)")
            return None
        if reply.text not in ("medic", "reported"):
            gear.use_up(game, gear.find(game, self.seat, int(reply.text)))
        game.say(f"{fighter.name} survives the snake bite.", self.seat, tone="good")
        return None
