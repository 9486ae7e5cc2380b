"""The wound charts, and the wounds that last."""

from collections.abc import Iterator
from typing import assert_never

from rules.core.charts import threshold_stakes
from rules.core.dice import D6
from rules.core.errors import Refused
from rules.core.offers import Offer, refusal
from rules.core.prompts import EnterPrompt, Prompt, Reply, RollPrompt
from rules.core.records import Item, Modifier
from rules.core.values import replace
from rules.engine.inputs import Command, Step, Steps
from rules.games.wasteland.book import schema
from rules.games.wasteland.game import FighterStep, Game
from rules.games.wasteland.post_game import deaths, prisoners
from rules.games.wasteland.records import Battle, Fighter, Harm
from rules.games.wasteland.roster import stats
from rules.games.wasteland.roster.presence import living
from rules.games.wasteland.turn import timing
from rules.kit import gear, roster
from rules.kit.steps import roll_on

CHARTS: dict[Harm, str] = {
    "missile": "wounds-missile",
    "heavy": "wounds-heavy",
    "magic": "wounds-heavy",
    "melee": "wounds-melee",
}
GANGRENE, ONE_EYE, LEG_WOUND, PHOBIA = "gangrene", "one-eye", "leg-wound", "phobia"
SEVERED_ARM, SEVERED_ARM_LOWERS = "severed-arm", ("dc", "rac")
FOOT_WORKS = 5
CORRECTION = "an organizer's correction"  # as the source of a modifier


def condition(game: Game, condition_id: str, source: str) -> Modifier:
    entry = game.book.conditions[condition_id]
    return Modifier(id=entry.id, name=entry.name, text=entry.text, source=source, tone="bad")


def spoil_clothes(game: Game, fighter: Fighter) -> None:
    if clothes := next((item for item in gear.carried(game, fighter) if item.gear == "fine-clothes"), None):
        gear.use_up(game, clothes)
        game.say(f"{fighter.name}'s Fine Clothes are ruined.", fighter.seat, tone="bad")


class RollWound(FighterStep, frozen=True):
    """`battle` is 0 for a wound that no rival gang had a hand in."""

    chart: str
    battle: int = 0
    treatable: bool = False  # Leanore's Lab can take its place
    foot_tried: bool = False
    bloodied: bool = False  # its clothes have been seen to, as those of a battle's casualties always have

    def lucky(self, game: Game) -> bool:
        carried = gear.carried(game, self.subject(game))
        return not self.foot_tried and any(item.gear == "rabbits-foot" for item in carried)

    def ask(self, game: Game) -> Prompt:
        name = self.subject(game).name
        if not self.lucky(game):
            return roll_on(game.book.wound_charts[self.chart], self.seat, name)
        stakes = threshold_stakes(D6, FOOT_WORKS, "No wound", "Roll for the wound")
        title = f"{name} rubs the Rabbit's Foot"
        return RollPrompt(seat=self.seat, title=title, ruling="rabbits-foot", dice=D6, stakes=stakes)

    def resolve(self, game: Game, reply: Reply) -> Steps:
        if not self.lucky(game):
            row = game.look_up(game.book.wound_charts[self.chart], reply.number)
            return replace(self, treatable=False, foot_tried=True).suffer(game, row)
        if reply.number >= FOOT_WORKS:
            game.say(f"The Rabbit's Foot works: {self.subject(game).name} is unhurt.", self.seat, tone="good")
            return None
        game.say(f"The Rabbit's Foot does nothing for {self.subject(game).name}.", self.seat)
        return [replace(self, foot_tried=True)]

    def suffer(self, game: Game, row: schema.WoundRow) -> list[Step]:
        name = self.subject(game).name
        game.say(f"{name}: {row.name}. {row.text}".strip(), self.seat, tone="bad" if row.effects else "good")
        if not (self.battle or self.bloodied):
            spoil_clothes(game, self.subject(game))
        further = replace(self, bloodied=True)
        return [step for effect in row.effects for step in further.inflict(game, effect, row.name)]

    def inflict(self, game: Game, effect: schema.WoundEffect, source: str) -> Iterator[Step]:
        fighter = self.subject(game)
        match effect:
            case schema.Dies():
                fate = "dead, and the gear lost with the body" if effect.gear_lost else "dead"
                deaths.lose(game, fighter, "dead", f"{fate} ({source})", gear_lost=effect.gear_lost)
            case schema.Removed():
                deaths.lose(game, fighter, "retired", f"out of the campaign ({source})")
            case schema.Captured():
                prisoners.capture(
                    game, fighter, game.get(Battle, self.battle, self.battle) if self.battle else None
                )
            case schema.LoseEye() if fighter.has(ONE_EYE):
                deaths.lose(game, fighter, "retired", "out of the campaign (blind)")
            case schema.LoseEye():
                roster.modify(game, fighter, condition(game, ONE_EYE, source))
            case schema.LoseGear():
                _lose_gear(game, fighter)
            case schema.LowerStat():
                lower(game, fighter, effect.stat, source)
            case schema.LegWound():
                _lame(game, fighter, source)
            case schema.GainCondition():
                if not fighter.has(effect.condition):
                    roster.modify(game, fighter, condition(game, effect.condition, source))
            case schema.Phobia():
                yield NamePhobia(self.seat, self.fighter)
            case schema.Gangrene():
                yield RollGangrene(self.seat, self.fighter)
            case schema.LoseSkill() if fighter.skills:
                _forget_skill(game, fighter)
            case schema.LoseSkill():
                yield replace(self, chart=effect.otherwise)
            case schema.RollAgain():
                yield replace(self, chart=effect.chart)
            case _:
                assert_never(effect)


def _lose_gear(game: Game, fighter: Fighter) -> None:
    """Something other than a gun if there is any, and otherwise a gun."""
    carried = [item for item in gear.carried(game, fighter) if not item.fixed]
    others = [item for item in carried if game.book.gear[item.gear].kind != "gun"]
    if others or carried:
        item = game.pick(others or carried)
        gear.use_up(game, item)
        game.say(f"{fighter.name} loses one {item.name}.", fighter.seat, tone="bad")


def lower(game: Game, fighter: Fighter, stat: str, source: str) -> None:
    name = schema.STAT_NAMES[stat]
    if stats.value(fighter, stat, lasting_only=True) == 1:
        game.say(f"{fighter.name}'s {name} is E already, and can fall no further.", fighter.seat)
    else:
        roster.modify(
            game,
            fighter,
            Modifier(id="wound", name=f"−1 {name}", source=source, tone="bad", changes={stat: -1}),
        )


def _lame(game: Game, fighter: Fighter, source: str) -> None:
    fighter = roster.modify(game, fighter, replace(condition(game, LEG_WOUND, source), changes={"move": -1}))
    if not stats.move(game, fighter, lasting_only=True):
        deaths.lose(game, fighter, "retired", "out of the campaign (can no longer walk)")


def _forget_skill(game: Game, fighter: Fighter) -> None:
    lost = game.pick(fighter.skills)
    game.put(replace(fighter, skills=tuple(skill for skill in fighter.skills if skill != lost)))
    game.say(f"{fighter.name} forgets {game.book.skills[lost.id].name}.", fighter.seat, tone="bad")


def _cause(modifier: Modifier) -> str:
    """What the parts of one wound have in common. Those that were entered by hand have nothing."""
    turn, _, source = modifier.source.partition(": ")
    source = modifier.name if modifier.id == SEVERED_ARM else source
    return f"{turn}: {source}".casefold() if source not in ("", CORRECTION) else ""


def suffered(game: Game, fighter: Fighter) -> list[tuple[Modifier, ...]]:
    """Each wound in all its parts, which were given one after another for one cause."""
    found: list[tuple[Modifier, ...]] = []
    for each in fighter.modifiers:
        if each.id != "wound" and each.id not in game.book.conditions:
            continue
        last = found[-1] if found else ()
        follows = last and last[-1].key + 1 == each.key and _cause(last[-1]) == _cause(each) != ""
        if follows and all(part.name != each.name for part in last):
            found[-1] = (*last, each)
        else:
            found.append((each,))
    return found


class NamePhobia(FighterStep, frozen=True):
    def ask(self, game: Game) -> Prompt:
        title = f"Which weapon or spell wounded {self.subject(game).name}?"
        return EnterPrompt(seat=self.seat, title=title, ruling="phobia", default="heavy weapons")

    def resolve(self, game: Game, reply: Reply) -> Steps:
        fighter = self.subject(game)
        phobia = replace(condition(game, PHOBIA, "Phobia"), name=f"Phobia of {reply.text}")
        if all(modifier.name.casefold() != phobia.name.casefold() for modifier in fighter.modifiers):
            roster.modify(game, fighter, phobia)
        game.say(f"{fighter.name} now dreads {reply.text}.", self.seat, tone="bad")
        return None


class RollGangrene(FighterStep, frozen=True):
    def ask(self, game: Game) -> Prompt:
        return RollPrompt(
            seat=self.seat,
            title=f"{self.subject(game).name}: turns left to treat the gangrene",
            detail="A Medkit, a Laboratory or Leanore can cure it.",
            ruling="gangrene",
            dice=D6,
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        fighter = self.subject(game)
        clocks = [
            modifier.last_turn
            for modifier in fighter.modifiers
            if modifier.id == GANGRENE and modifier.last_turn
        ]
        last_turn = min([game.turn + reply.number, *clocks])
        roster.modify(
            game,
            cure_gangrene(game, fighter),
            replace(condition(game, GANGRENE, "Gangrene"), last_turn=last_turn),
        )
        game.say(
            f"{fighter.name} will die at the end of turn {last_turn} unless treated.", self.seat, tone="bad"
        )
        return None


def cure_gangrene(game: Game, fighter: Fighter) -> Fighter:
    return roster.unmodify(game, fighter, lambda modifier: modifier.id == GANGRENE)


def run_clocks(game: Game, seat: int) -> None:
    """At the end of a turn, passing effects end, and gangrene kills."""

    def runs_out(modifier: Modifier) -> bool:
        return modifier.last_turn is not None and modifier.last_turn <= game.turn

    for fighter in living(game, seat):
        fatal = any(modifier.id == GANGRENE and runs_out(modifier) for modifier in fighter.modifiers)
        fighter = roster.unmodify(game, fighter, runs_out)
        if fatal:
            deaths.lose(game, fighter, "dead", "dead (gangrene)")


class TreatGangrene(Command, frozen=True):
    label = "Treat the gangrene with a Medkit"
    place = "fighter"

    fighter: int

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_calm(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for fighter in roster.active(game, seat, Fighter):
            if fighter.has(GANGRENE):
                yield cls.offer(
                    fixed={"fighter": fighter.key}, refusal=refusal(cls(fighter.key).medkit, game, seat)
                )

    def medkit(self, game: Game, seat: int) -> Item:
        """From the stores if there is one, then the patient's own, then anybody's."""
        kits = [item for item in gear.items(game, seat) if item.gear == "medkit"]
        if not kits:
            raise Refused("The gang has no Medkit.")
        return min(kits, key=lambda kit: (kit.holder is not None, kit.holder != self.fighter))

    def check(self, game: Game, seat: int) -> None:
        fighter = roster.find_active(game, seat, self.fighter, Fighter)
        if not fighter.has(GANGRENE):
            raise Refused(f"{fighter.name} does not have gangrene.", field="fighter")
        self.medkit(game, seat)

    def apply(self, game: Game, seat: int) -> None:
        fighter = roster.find(game, seat, self.fighter, Fighter)
        gear.use_up(game, self.medkit(game, seat))
        cure_gangrene(game, fighter)
        game.say(f"A Medkit cures {fighter.name}'s gangrene.", seat, tone="good")
