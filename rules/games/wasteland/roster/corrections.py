"""An organizer's corrections to fighters, wounds, gear and the map."""

from collections.abc import Iterator
from typing import Literal

from rules.core import records, words
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.records import Modifier, gang_scope
from rules.core.values import replace
from rules.games.wasteland.book import schema
from rules.games.wasteland.book.schema import STAT_NAMES
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas, bases
from rules.games.wasteland.post_game import wounds
from rules.games.wasteland.post_game.improvements import set_skill
from rules.games.wasteland.records import Block, Fighter, Skill
from rules.games.wasteland.roster import equipment, recruiting, spells, stats, statuses
from rules.games.wasteland.roster.presence import living
from rules.games.wasteland.strongholds import plans
from rules.games.wasteland.turn import timing
from rules.kit import battles, roster
from rules.kit.corrections import Correction, FighterCorrection

ROLLED_AS: dict[str, schema.WoundEffect] = {
    wounds.ONE_EYE: schema.LoseEye(),
    wounds.LEG_WOUND: schema.LegWound(),
    wounds.PHOBIA: schema.Phobia(),
    wounds.GANGRENE: schema.Gangrene(),
}


def _within(value: int, low: int, high: int, what: str, field: str) -> None:
    if not low <= value <= high:
        raise Refused(f"{what} runs from {low} to {high}.", field=field)


class AddFighter(Correction, frozen=True):
    label = "Add a fighter, free"
    explanation = "It comes with its profile's gear, and counts toward the force maximum."

    profile: str
    name: str = ""

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        profiles = game.book.factions[game.gang(seat).faction].profiles
        options = tuple(Option(profile.id, profile.name) for profile in profiles)
        yield cls.offer(
            fields=(
                Field("profile", "Profile", "choice", options),
                Field("name", "Name", "text", optional=True),
            )
        )

    def correct(self, game: Game, seat: int) -> None:
        profile = recruiting.profile_of(game, seat, self.profile)
        equipment.require_room(game, seat, profile.cost)
        for broken in spells.problems(game, seat, casters=1, fighters=1) if profile.spells else ():
            raise Refused(broken, field="profile")
        fighter = recruiting.enlist(game, seat, profile, self.name)
        game.say(f"{fighter.name} ({fighter.title}) joins {game.name(seat)}.", seat)


class AddGear(Correction, frozen=True):
    label = "Add gear to the stores"
    explanation = "Nothing is paid."

    gear: str
    count: int = 1

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        count = Field("count", "How many?", "number", value=1, low=1, high=99)
        yield cls.offer(fields=(Field("gear", "Gear", "choice", equipment.gear_options(game)), count))

    def correct(self, game: Game, seat: int) -> None:
        if (entry := game.book.gear.get(self.gear)) is None or entry.natural:
            raise Refused("Pick the gear from the list.", field="gear")
        _within(self.count, 1, 99, "The count", "count")
        equipment.give(game, seat, entry.id, self.count)
        game.say(f"{game.name(seat)} gains {words.times(entry.name, self.count)}.", seat)


class CorrectBlock(Correction, frozen=True):
    label = "Give or take a block"
    explanation = "A base's rooms and labourers go to its new owner, or are lost if it has none."

    block: str
    base: Literal["outpost", "stronghold", "none"] = "outpost"
    income: int | None = None

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_in_play(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        blocks = tuple(Option(key, key) for key in areas.squares(game))
        kinds = (
            Option("outpost", "Its Outpost"),
            Option("stronghold", "Its Stronghold"),
            Option("none", "Unclaimed"),
        )
        income = Field(
            "income", "Gross income", "number", low=0, help="Leave it empty for no change.", optional=True
        )
        yield cls.offer(
            fields=(
                Field("block", "Block", "choice", blocks),
                Field("base", "Becomes", "choice", kinds, "outpost"),
                income,
            )
        )

    def correct(self, game: Game, seat: int) -> None:
        if self.block not in areas.squares(game):
            raise Refused("That block is not on the map.", field="block")
        block: Block = areas.explore(game, self.block, seat)
        if self.income is not None:
            _within(self.income, 0, 10_000, "Income", "income")
            block = replace(block, income=self.income)
        changes_hands = block.owner != (None if self.base == "none" else seat)
        if changes_hands and any(battle.block == block.key for battle in battles.unsettled(game)):
            raise Refused(f"The battle at {block.key} has to be settled or called off first.", field="block")
        if changes_hands and block.owner:
            after = "are lost" if self.base == "none" else "go with it"
            lost = f"{game.name(block.owner)} loses the {block.base.capitalize()} at {block.key}"
            game.say(f"{lost}. Any rooms and labourers there {after}.", block.owner, tone="bad")
        if self.base == "stronghold" and (block.subway or block.infestation):
            block = replace(block, subway=False, infestation="")
            game.say("A Stronghold's block has no subway, and breeds no monsters.", seat)
        if self.base == "none":
            bases.abandon(game, block)
            game.say(f"{block.key} is unclaimed, and worth {block.income:,}.", seat)
        else:
            plans.hand_over(game, block, seat)
            game.put(replace(block, owner=seat, base=self.base))
            game.say(
                f"{block.key}, worth {block.income:,}, is now a base of {game.name(seat)}: {self.base}.", seat
            )
        if block.owner:
            game.enqueue(gang_scope(block.owner), bases.ReplaceStronghold(block.owner))


class LivingCorrection(FighterCorrection, frozen=True):
    @classmethod
    def fields_for(cls, game: Game, fighter: records.Fighter) -> tuple[Field, ...] | None:
        return cls.fields(game, fighter) if isinstance(fighter, Fighter) and fighter.alive else None

    @classmethod
    def fields(cls, game: Game, fighter: Fighter) -> tuple[Field, ...] | None:
        raise NotImplementedError

    def subject(self, game: Game, seat: int) -> Fighter:
        return roster.find(game, seat, self.fighter, Fighter)


class AddWound(LivingCorrection, frozen=True):
    label = "Add a wound"
    explanation = "As if rolled, so a second lost eye or a last leg wound retires the fighter."

    wound: str

    @classmethod
    def fields(cls, game: Game, fighter: Fighter) -> tuple[Field, ...] | None:
        options = tuple(Option(entry.id, entry.name) for entry in game.book.conditions.values())
        return (Field("wound", "Wound", "choice", options),) if fighter.status == "active" else None

    def correct(self, game: Game, seat: int) -> None:
        if self.wound not in game.book.conditions:
            raise Refused("Pick the wound from the list.", field="wound")
        fighter = roster.find_active(game, seat, self.fighter, Fighter)
        name = game.book.conditions[self.wound].name
        effects: list[schema.WoundEffect] = [
            ROLLED_AS.get(self.wound) or schema.GainCondition(self.wound),
            *(
                schema.LowerStat(stat)
                for stat in wounds.SEVERED_ARM_LOWERS
                if self.wound == wounds.SEVERED_ARM
            ),
        ]
        if effects == [schema.GainCondition(self.wound)] and fighter.has(self.wound):
            raise Refused(f"{fighter.name} has that already.", field="wound")
        game.say(f"{fighter.name} suffers a wound: {name}.", seat, tone="bad")
        roll = wounds.RollWound(seat, fighter.key, "")
        if steps := [step for effect in effects for step in roll.inflict(game, effect, name)]:
            game.enqueue(gang_scope(seat), *steps)


class AddStatus(LivingCorrection, frozen=True):
    label = "Add jail, a ban, a bounty or the like"
    explanation = "A second of the same kind replaces the first."

    status: str
    turns: int | None = None

    @classmethod
    def fields(cls, game: Game, fighter: Fighter) -> tuple[Field, ...]:
        options = tuple(Option(entry.id, entry.name) for entry in game.book.statuses.values())
        turns = Field(
            "turns", "Turns after this one", "number", low=0, help="Leave it empty for no end.", optional=True
        )
        return Field("status", "What?", "choice", options), turns

    def correct(self, game: Game, seat: int) -> None:
        if self.status not in game.book.statuses:
            raise Refused("Pick one from the list.", field="status")
        _within(self.turns or 0, 0, 100, "The number of turns", "turns")
        statuses.give(game, self.subject(game, seat), self.status, wounds.CORRECTION, self.turns)


class ReportSlaves(Correction, frozen=True):
    """The book puts a bounty on slave owners who are reported, and does not say who reports them."""

    label = "Report the gang for keeping slaves"
    explanation = "Every fighter of the gang gets a bounty."

    def correct(self, game: Game, seat: int) -> None:
        if not any(block.slaves or block.captives for block in areas.holdings(game, seat)):
            raise Refused(f"{game.name(seat)} keeps no slaves.")
        for fighter in living(game, seat):
            statuses.give(game, fighter, statuses.BOUNTY, "keeping slaves")


class ChangeStat(LivingCorrection, frozen=True):
    label = "Change a stat"
    explanation = "It is added as a wound or an advance, within the fighter's caps. The level stays."

    stat: str
    steps: int

    @classmethod
    def fields(cls, game: Game, fighter: Fighter) -> tuple[Field, ...]:
        options = tuple(Option(stat, name) for stat, name in STAT_NAMES.items())
        steps = Field(
            "steps", "Steps better", "number", value=1, low=-4, high=4, help="A minus sign makes it worse."
        )
        return Field("stat", "Stat", "choice", options), steps

    def correct(self, game: Game, seat: int) -> None:
        if self.stat not in STAT_NAMES:
            raise Refused("Pick the stat from the list.", field="stat")
        _within(abs(self.steps), 1, 4, "The number of steps, either way,", "steps")
        fighter, way = self.subject(game, seat), "better" if self.steps > 0 else "worse"
        now = stats.value(fighter, self.stat, lasting_only=True)
        if not (change := stats.changed(self.stat, now, self.steps * stats.step(self.stat)) - now):
            raise Refused(f"{fighter.name}'s {STAT_NAMES[self.stat]} can get no {way}.", field="steps")
        name = f"{STAT_NAMES[self.stat]} {words.count(abs(change // stats.step(self.stat)), 'step')} {way}"
        modifier = Modifier(
            id="advance" if self.steps > 0 else "wound",
            name=name,
            source=wounds.CORRECTION,
            tone="good" if self.steps > 0 else "bad",
            changes={self.stat: change},
        )
        game.say(f"{roster.modify(game, fighter, modifier).name}: {name}.", seat)


class ChangeExperience(LivingCorrection, frozen=True):
    label = "Change level or threshold"
    explanation = "Advances and skills stay as they are."

    level: int
    threshold: int

    @classmethod
    def fields(cls, game: Game, fighter: Fighter) -> tuple[Field, ...]:
        return (
            Field("level", "Level", "number", value=fighter.level, low=0, high=100),
            Field("threshold", "Advancement threshold", "number", value=fighter.threshold, low=-20, high=20),
        )

    def correct(self, game: Game, seat: int) -> None:
        _within(self.level, 0, 100, "A level", "level")
        _within(self.threshold, -20, 20, "A threshold", "threshold")
        fighter = game.put(replace(self.subject(game, seat), level=self.level, threshold=self.threshold))
        game.say(f"{fighter.name} is level {self.level}, with a threshold of {self.threshold}.", seat)


class ChangeSkill(LivingCorrection, frozen=True):
    label = "Add, change or remove a skill"
    explanation = "The level stays as it is."

    skill: str
    level: int | None = None

    @classmethod
    def fields(cls, game: Game, fighter: Fighter) -> tuple[Field, ...]:
        skills = game.book.skills.values()
        options = tuple(Option(entry.id, entry.name, heading=entry.category.capitalize()) for entry in skills)
        level = Field(
            "level",
            "Roll needed",
            "number",
            low=3,
            high=10,
            help="Leave it empty to remove the skill.",
            optional=True,
        )
        return Field("skill", "Skill", "choice", options), level

    def correct(self, game: Game, seat: int) -> None:
        if (entry := game.book.skills.get(self.skill)) is None:
            raise Refused("Pick the skill from the list.", field="skill")
        fighter = self.subject(game, seat)
        known = next((skill for skill in fighter.skills if skill.id == entry.id), None)
        if self.level is None and known is None:
            raise Refused(f"{fighter.name} does not have {entry.name}.", field="skill")
        if self.level is None:
            game.put(
                replace(fighter, skills=tuple(skill for skill in fighter.skills if skill.id != entry.id))
            )
            game.say(f"{fighter.name} no longer has {entry.name}.", seat)
        else:
            _within(self.level, 3, 10, "A skill", "level")
            set_skill(game, fighter, replace(known or Skill(entry.id, 0), level=self.level))
            game.say(f"{fighter.name} has {entry.name} {self.level}+.", seat)
