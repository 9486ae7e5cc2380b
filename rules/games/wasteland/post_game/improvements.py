"""What a new level brings: the faction's advancement charts, with their caps, stars and rerolls."""

from collections.abc import Iterator
from typing import assert_never

from rules.core.offers import Option
from rules.core.prompts import ChoosePrompt, EnterPrompt, Prompt, Reply, RollPrompt
from rules.core.records import Modifier
from rules.core.values import replace
from rules.engine.inputs import Steps
from rules.games.wasteland.book import schema
from rules.games.wasteland.book.contents import Book
from rules.games.wasteland.book.schema import CLASS_STATS, STAT_NAMES, ChartKind
from rules.games.wasteland.game import FighterStep, Game
from rules.games.wasteland.records import Fighter, Skill
from rules.games.wasteland.roster import stats
from rules.kit import roster

MASTERY = 3
CROSS_TRAINED = "cross-trained"  # its own charts' caps no longer say how far it can have come
UNDECIDED = "Decide later"
SkillEffect = schema.LearnSkill | schema.ImproveSkill | schema.MasterSkill


def printed_cap(book: Book, advancement: str, kind: ChartKind, stat: str) -> int | None:
    cap = book.advancement[advancement].charts[kind].caps.get(stat)
    return None if cap is None else stats.level_of(cap)


def can_raise(fighter: Fighter, stat: str, cap: int | None) -> bool:
    now = stats.value(fighter, stat, lasting_only=True)
    if stat in CLASS_STATS and now == stats.BEST_CLASS:
        return False
    return cap is None or stats.better(stat, cap + stats.step(stat) * (stat in fighter.stars), now)


def skill_choices(book: Book, fighter: Fighter, effect: SkillEffect) -> Iterator[Skill]:
    """Each skill that the effect could give, as it would then stand."""
    known = {skill.id: skill for skill in fighter.skills}
    for entry in book.skills.values():
        skill = known.get(entry.id)
        match effect:
            case schema.MasterSkill():
                if skill and skill.level > MASTERY:
                    yield Skill(entry.id, MASTERY, MASTERY)
            case schema.LearnSkill() if entry.category in effect.categories and not skill:
                yield Skill(entry.id, effect.start, effect.best)
            case _ if (
                skill and entry.category in _categories(effect) and skill.level > max(effect.best, skill.best)
            ):
                yield replace(skill, level=skill.level - 1)


def _categories(effect: schema.LearnSkill | schema.ImproveSkill) -> tuple[str, ...]:
    return effect.categories if isinstance(effect, schema.LearnSkill) else (effect.category,)


def set_skill(game: Game, fighter: Fighter, skill: Skill) -> None:
    skills = {known.id: known for known in fighter.skills} | {skill.id: skill}
    game.put(replace(fighter, skills=tuple(skills.values())))


class RollImprovement(FighterStep, frozen=True):
    """A roll on one of `advancement`'s charts or, with `within`, on one of that chart's second rolls."""

    advancement: str
    kind: ChartKind
    within: str = ""

    def top(self, game: Game) -> str:
        return game.book.advancement[self.advancement].charts[self.kind].chart

    def possible(self, game: Game, effect: schema.AdvanceEffect) -> bool:
        book, fighter = game.book, self.subject(game)
        match effect:
            case schema.Raise():
                return can_raise(
                    fighter, effect.stat, printed_cap(book, self.advancement, self.kind, effect.stat)
                )
            case schema.Star():
                cap = printed_cap(book, self.advancement, self.kind, effect.stat)
                at_the_top = effect.stat in CLASS_STATS and cap == stats.BEST_CLASS
                return effect.stat not in fighter.stars and not at_the_top
            case schema.LearnSpell():
                return bool(game.setting("magic"))
            case schema.RollAgain():
                return any(self.possible(game, row.effect) for row in book.advance_charts[effect.chart].rows)
            case _:
                return any(skill_choices(book, fighter, effect))

    def fruitful(self, game: Game) -> bool:
        return self.possible(game, schema.RollAgain(self.top(game)))

    def ask(self, game: Game) -> Prompt | None:
        if not self.fruitful(game):
            return None
        chart = game.book.advance_charts[self.within or self.top(game)]
        return RollPrompt(
            seat=self.seat,
            title=f"{self.subject(game).name}: {chart.name}",
            detail="A result that the fighter cannot take is rolled again.",
            ruling="advancement-chart",
            dice=chart.dice,
            stakes=chart.stakes,
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        if not reply.number:
            return [ChooseAnyChart(self.seat, self.fighter)]
        fighter = self.subject(game)
        row = game.look_up(game.book.advance_charts[self.within or self.top(game)], reply.number)
        if not self.possible(game, effect := row.effect):
            game.say(f"{fighter.name} cannot take {row.name}, and rolls again.", self.seat)
            return [replace(self, within="")]
        game.say(
            f"{fighter.name}: {row.name}.",
            self.seat,
            tone="" if isinstance(effect, schema.RollAgain) else "good",
        )
        match effect:
            case schema.RollAgain():
                return [replace(self, within=effect.chart)]
            case schema.Raise():
                changes = {effect.stat: stats.step(effect.stat)}
                source = f"level {fighter.level}"
                roster.modify(
                    game,
                    fighter,
                    Modifier(id="advance", name=row.name, source=source, tone="good", changes=changes),
                )
            case schema.Star():
                game.put(replace(fighter, stars=(*fighter.stars, effect.stat)))
                game.say(
                    f"{fighter.name}'s {STAT_NAMES[effect.stat]} may now pass its cap by one.", self.seat
                )
            case schema.LearnSpell():
                return [LearnSpell(self.seat, self.fighter)]
            case schema.LearnSkill() | schema.ImproveSkill() | schema.MasterSkill():
                return [ChooseSkill(self.seat, self.fighter, effect)]
            case _:
                assert_never(effect)
        return None


class ChooseAnyChart(FighterStep, frozen=True):
    """A fighter with nothing left to gain on its chart may use any other, of any faction."""

    def rolls(self, game: Game) -> dict[str, RollImprovement]:
        rolls = (
            RollImprovement(self.seat, self.fighter, advancement.id, kind)
            for advancement in game.book.advancement.values()
            for kind in advancement.charts
        )
        return {roll.top(game): roll for roll in rolls if roll.fruitful(game)}

    def ask(self, game: Game) -> Prompt:
        options = tuple(Option(chart, game.book.advance_charts[chart].name) for chart in self.rolls(game))
        return ChoosePrompt(
            seat=self.seat,
            title=f"{self.subject(game).name} has exhausted that chart: choose any other",
            ruling="advancement-chart",
            options=options,
            default=options[0].value,
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        fighter = self.subject(game)
        game.put(replace(fighter, tags=tuple(dict.fromkeys([*fighter.tags, CROSS_TRAINED]))))
        return [self.rolls(game)[reply.text]]


class ChooseSkill(FighterStep, frozen=True):
    effect: SkillEffect

    def choices(self, game: Game) -> dict[str, Skill]:
        return {skill.id: skill for skill in skill_choices(game.book, self.subject(game), self.effect)}

    def moot(self, game: Game) -> bool:
        return super().moot(game) or not self.choices(game)

    def ask(self, game: Game) -> Prompt | None:
        entries, choices = game.book.skills, self.choices(game)
        options = tuple(
            Option(skill.id, f"{entries[skill.id].name} {skill.level}+", entries[skill.id].text)
            for skill in choices.values()
        )
        title = f"Choose a skill for {self.subject(game).name}"
        return (
            ChoosePrompt(seat=self.seat, title=title, options=options, default=options[0].value)
            if options[1:]
            else None
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        fighter, choices = self.subject(game), self.choices(game)
        skill = choices[reply.text or next(iter(choices))]
        set_skill(game, fighter, skill)
        game.say(
            f"{fighter.name} now has {game.book.skills[skill.id].name} {skill.level}+.",
            self.seat,
            tone="good",
        )
        return None


class LearnSpell(FighterStep, frozen=True):
    def ask(self, game: Game) -> Prompt:
        title = f"Which spell does {self.subject(game).name} learn?"
        return EnterPrompt(seat=self.seat, title=title, ruling="spells", default=UNDECIDED)

    def resolve(self, game: Game, reply: Reply) -> Steps:
        fighter = self.subject(game)
        if reply.text == UNDECIDED:
            game.put(replace(fighter, unnamed_spells=fighter.unnamed_spells + 1))
            game.say(f"{fighter.name} has a spell to choose.", self.seat, tone="good")
        else:
            game.put(replace(fighter, spells=(*fighter.spells, reply.text)))
            game.say(f"{fighter.name} learns {reply.text}.", self.seat, tone="good")
        return None
