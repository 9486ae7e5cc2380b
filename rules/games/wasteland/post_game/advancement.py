"""Rolling for a new level after a battle, with the handicap, and advancing the skills that were used."""

from math import ceil

from rules.core import words
from rules.core.charts import threshold_stakes
from rules.core.dice import D6, D10
from rules.core.offers import Option
from rules.core.prompts import AllocatePrompt, ChoosePrompt, Prompt, Reply, RollPrompt
from rules.core.values import Value, replace
from rules.engine.inputs import Step, Steps
from rules.games.wasteland.book.schema import ChartKind
from rules.games.wasteland.game import FighterStep, Game
from rules.games.wasteland.post_game.improvements import RollImprovement, set_skill
from rules.games.wasteland.records import Fighter, Harm, Size, Skill

FRESH_THRESHOLD = 6
HALVES_FOR_A_KILL: dict[Size, int] = {"smaller": 1, "same": 2, "larger": 3}
CHART_FOR_A_KILL: dict[Harm, ChartKind] = {
    "melee": "melee",
    "missile": "missile",
    "heavy": "missile",
    "magic": "supernatural",
}


class Kill(Value, frozen=True):
    by: Harm
    size: Size = "same"


class Deeds(Value, frozen=True, omit_defaults=True):
    """What counts toward one fighter's roll after one battle, and no other."""

    kills: tuple[Kill, ...] = ()
    led_the_winners: bool = False
    conditions: int = 0
    handicap: int = 0
    trained: bool = False


def adjustments(fighter: Fighter, deeds: Deeds) -> dict[str, int]:
    found = {
        words.count(len(deeds.kills), "kill"): -ceil(
            sum(HALVES_FOR_A_KILL[kill.size] for kill in deeds.kills) / 2
        ),
        "leading the winners": -deeds.led_the_winners,
        f"level {fighter.level}": fighter.level // 2,
        "the scenario": deeds.conditions,
        "handicap": -deeds.handicap,
        "training": -deeds.trained,
    }
    return {why: amount for why, amount in found.items() if amount}


def threshold(fighter: Fighter, deeds: Deeds) -> int:
    return fighter.threshold + sum(adjustments(fighter, deeds).values())


def roll_for_advancement(fighter: Fighter, deeds: Deeds, roll: int) -> Fighter:
    """A fighter who fails learns anyway: the next attempt is easier."""
    if roll > threshold(fighter, deeds):
        return replace(fighter, level=fighter.level + 1, threshold=FRESH_THRESHOLD)
    return replace(fighter, threshold=fighter.threshold - 1)


def handicap(own_levels: int, enemy_levels: int, *, won: bool) -> int:
    gap = max(enemy_levels - own_levels, 0)
    return gap if won else ceil(gap / 2)


def skill_roll_needed(skill: Skill) -> int:
    return 10 - skill.level + 1


class RollAdvancement(FighterStep, frozen=True):
    deeds: Deeds

    def ask(self, game: Game) -> Prompt:
        fighter = self.subject(game)
        adjusted = adjustments(fighter, self.deeds)
        needed = threshold(fighter, self.deeds) + 1
        sums = "".join([f", {amount:+} for {why}" for why, amount in adjusted.items()])
        return RollPrompt(
            seat=self.seat,
            title=f"{fighter.name}: advancement",
            detail=f"Roll over {needed - 1} (threshold {fighter.threshold}{sums.replace('-', '−')}).",
            ruling="advancement-threshold",
            dice=D6,
            stakes=threshold_stakes(
                D6, needed, f"Level {fighter.level + 1}", "No level, but the next try is easier"
            ),
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        before = self.subject(game)
        fighter = game.put(roll_for_advancement(before, self.deeds, reply.number))
        if fighter.level == before.level:
            needed = threshold(before, self.deeds)
            game.say(
                f"{fighter.name} does not beat {needed}; the threshold falls to {fighter.threshold}.",
                self.seat,
            )
            return None
        game.say(
            f"{fighter.name} reaches level {fighter.level}.", self.seat, tone="good", event="fighter-advanced"
        )
        return [ChooseChart(self.seat, self.fighter, self.deeds.kills)]


class ShareHandicap(Step, frozen=True):
    """Comes before any advancement roll, and queues them all."""

    seat: int
    points: int
    rolls: tuple[RollAdvancement, ...]

    def ask(self, game: Game) -> Prompt | None:
        rolls = [roll for roll in self.rolls if not roll.moot(game)]
        if not self.points or not rolls:
            return None
        needs = {str(roll.fighter): threshold(roll.subject(game), roll.deeds) for roll in rolls}
        return AllocatePrompt(
            seat=self.seat,
            title=f"Share out {words.count(self.points, 'handicap point')}",
            detail="The enemy had more levels. Each point makes one fighter's roll easier by 1, this once.",
            ruling="handicap",
            total=self.points,
            options=tuple(
                Option(key, roll.subject(game).name, f"Has to roll over {needs[key]}")
                for key, roll in zip(needs, rolls, strict=True)
            ),
            default=self.evenly(needs),
        )

    def evenly(self, needs: dict[str, int]) -> dict[str, int]:
        shares = dict.fromkeys(needs, 0)
        for _ in range(self.points):
            shares[min(shares, key=lambda key: (shares[key], needs[key] <= 0))] += 1
        return shares

    def resolve(self, game: Game, reply: Reply) -> Steps:
        rolls = [
            replace(roll, deeds=replace(roll.deeds, handicap=reply.shares.get(str(roll.fighter), 0)))
            for roll in self.rolls
        ]
        if helped := [
            f"{roll.subject(game).name} {roll.deeds.handicap}" for roll in rolls if roll.deeds.handicap
        ]:
            game.say(f"Handicap points: {words.listing(helped)}.", self.seat)
        return rolls


class ChooseChart(FighterStep, frozen=True):
    """Kills open the charts of their kind. Without any, a die picks."""

    kills: tuple[Kill, ...]

    def open_charts(self, game: Game) -> list[ChartKind]:
        fighter = self.subject(game)
        charts = game.book.advancement[fighter.advancement].charts
        kinds = {CHART_FOR_A_KILL[kill.by] for kill in self.kills}
        if kinds and "supernatural" in fighter.tags:
            kinds.add("supernatural")
        return sorted({kind if kind in charts else "melee" for kind in kinds})

    def ask(self, game: Game) -> Prompt | None:
        name, kinds, area = self.subject(game).name, self.open_charts(game), game.book.advance_area
        if not kinds:
            title = f"{name}: which chart?"
            return RollPrompt(
                seat=self.seat, title=title, ruling="advancement-chart", dice=area.dice, stakes=area.stakes
            )
        if len(kinds) == 1:
            return None
        options = tuple(Option(kind, f"{kind.capitalize()} chart") for kind in kinds)
        title = f"Choose a chart for {name}"
        return ChoosePrompt(
            seat=self.seat, title=title, ruling="advancement-chart", options=options, default=kinds[0]
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        book, fighter = game.book, self.subject(game)
        if reply.number:
            kind = game.look_up(book.advance_area, reply.number).chart
        else:
            kind = next(kind for kind in self.open_charts(game) if reply.text in ("", kind))
        if kind not in book.advancement[fighter.advancement].charts:
            game.say(f"{fighter.name} has no {kind} chart, and rolls again.", self.seat)
            return [self]
        game.say(f"{fighter.name} improves on the {kind} chart.", self.seat)
        return [RollImprovement(self.seat, self.fighter, fighter.advancement, kind)]


class AdvanceSkill(FighterStep, frozen=True):
    skill: str

    def known(self, game: Game) -> Skill | None:
        return next((skill for skill in self.subject(game).skills if skill.id == self.skill), None)

    def moot(self, game: Game) -> bool:
        return super().moot(game) or not (skill := self.known(game)) or skill.level <= skill.best

    def ask(self, game: Game) -> Prompt:
        skill, name = self.known(game), game.book.skills[self.skill].name
        assert skill
        return RollPrompt(
            seat=self.seat,
            title=f"{self.subject(game).name}: practice at {name}",
            ruling="skill-advancement",
            dice=D10,
            stakes=threshold_stakes(D10, skill_roll_needed(skill), f"{name} {skill.level - 1}+", "No change"),
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        fighter, skill, name = self.subject(game), self.known(game), game.book.skills[self.skill].name
        assert skill
        if reply.number >= skill_roll_needed(skill):
            set_skill(game, fighter, replace(skill, level=skill.level - 1))
            game.say(f"{fighter.name}'s {name} improves to {skill.level - 1}+.", self.seat, tone="good")
        else:
            game.say(f"{fighter.name}'s {name} stays at {skill.level}+.", self.seat)
        return None
