"""An organizer's corrections to fighters, wounds, gear and the map."""

from collections.abc import Iterator
from typing import Literal

from rules import records, words
from rules.common import roster
from rules.common.corrections import Correction, FighterCorrection
from rules.engine.game import Game
from rules.errors import Refused
from rules.forms import Field, Offer, Option
from rules.records import Modifier, gang_scope
from rules.values import replace
from rules.wasteland import areas, bases, equipment, recruiting, stats, statuses, windows, wounds
from rules.wasteland.improvements import set_skill
from rules.wasteland.lookup import book_of, living
from rules.wasteland.records import Block, Fighter, Skill
from rules.wasteland.shapes import STAT_NAMES
from rules.wasteland.strongholds import plans


def _within(value: int, low: int, high: int, what: str, field: str) -> None:
    if not low <= value <= high:
        raise Refused(f"{what} runs from {low} to {high}.", field=field)


class AddFighter(Correction, frozen=True):
    label = "Add a fighter, free"

    profile: str
    name: str = ""

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        profiles = book_of(game).factions[game.gang(seat).faction].profiles
        options = tuple(Option(profile.id, profile.name) for profile in profiles)
        yield cls.offer(
            fields=(
                Field("profile", "Profile", "choice", options),
                Field("name", "Name", "text", optional=True),
            )
        )

    def correct(self, game: Game, seat: int) -> None:
        fighter = recruiting.enlist(game, seat, recruiting.profile_of(game, seat, self.profile), self.name)
        game.say(f"{fighter.name} ({fighter.title}) joins {game.name(seat)}.", seat)


class AddGear(Correction, frozen=True):
    label = "Add gear to the stores"

    gear: str
    count: int = 1

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        count = Field("count", "How many?", "number", value=1, low=1, high=99)
        yield cls.offer(fields=(Field("gear", "Gear", "choice", equipment.gear_options(game)), count))

    def correct(self, game: Game, seat: int) -> None:
        if (entry := book_of(game).gear.get(self.gear)) is None or entry.natural:
            raise Refused("Pick the gear from the list.", field="gear")
        _within(self.count, 1, 99, "The count", "count")
        equipment.give(game, seat, entry.id, self.count)
        game.say(f"{game.name(seat)} gains {words.times(entry.name, self.count)}.", seat)


class CorrectBlock(Correction, frozen=True):
    label = "Give or take a block"

    block: str
    base: Literal["outpost", "stronghold", "none"] = "outpost"
    income: int | None = None

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        windows.require_in_play(game, seat)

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
    def fields(cls, game: Game, fighter: Fighter) -> tuple[Field, ...]:
        raise NotImplementedError

    def subject(self, game: Game, seat: int) -> Fighter:
        return roster.find(game, seat, self.fighter, Fighter)


class AddWound(LivingCorrection, frozen=True):
    label = "Add a wound"

    wound: str

    @classmethod
    def fields(cls, game: Game, fighter: Fighter) -> tuple[Field, ...]:
        options = tuple(Option(entry.id, entry.name) for entry in book_of(game).conditions.values())
        return (Field("wound", "Wound", "choice", options),)

    def correct(self, game: Game, seat: int) -> None:
        if self.wound not in book_of(game).conditions:
            raise Refused("Pick the wound from the list.", field="wound")
        fighter, wound = (
            self.subject(game, seat),
            wounds.condition(game, self.wound, "an organizer's correction"),
        )
        if wound.id == wounds.GANGRENE:
            game.enqueue(gang_scope(seat), wounds.RollGangrene(seat, fighter.key))
        else:
            roster.modify(
                game, fighter, replace(wound, changes={"move": -1} if wound.id == wounds.LEG_WOUND else {})
            )
        for stat in wounds.SEVERED_ARM_LOWERS if wound.id == wounds.SEVERED_ARM else ():
            wounds.lower(game, self.subject(game, seat), stat, wound.name)
        game.say(f"{fighter.name} now has: {wound.name}.", seat, tone="bad")


class AddStatus(LivingCorrection, frozen=True):
    label = "Add jail, a ban, a bounty or the like"

    status: str
    turns: int | None = None

    @classmethod
    def fields(cls, game: Game, fighter: Fighter) -> tuple[Field, ...]:
        options = tuple(Option(entry.id, entry.name) for entry in book_of(game).statuses.values())
        turns = Field(
            "turns", "Turns after this one", "number", low=0, help="Leave it empty for no end.", optional=True
        )
        return Field("status", "What?", "choice", options), turns

    def correct(self, game: Game, seat: int) -> None:
        if self.status not in book_of(game).statuses:
            raise Refused("Pick one from the list.", field="status")
        _within(self.turns or 0, 0, 100, "The number of turns", "turns")
        statuses.give(game, self.subject(game, seat), self.status, "an organizer's correction", self.turns)


class ReportSlaves(Correction, frozen=True):
    """The book puts a bounty on slave owners who are reported, and does not say who reports them."""

    label = "Report the gang for keeping slaves"

    def correct(self, game: Game, seat: int) -> None:
        if not any(block.slaves or block.captives for block in areas.holdings(game, seat)):
            raise Refused(f"{game.name(seat)} keeps no slaves.")
        for fighter in living(game, seat):
            statuses.give(game, fighter, statuses.BOUNTY, "keeping slaves")


class ChangeStat(LivingCorrection, frozen=True):
    label = "Change a stat"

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
        way = "better" if self.steps > 0 else "worse"
        name = f"{STAT_NAMES[self.stat]} {words.count(abs(self.steps), 'step')} {way}"
        change = Modifier(
            id="advance" if self.steps > 0 else "wound",
            name=name,
            source="an organizer's correction",
            tone="good" if self.steps > 0 else "bad",
            changes={self.stat: self.steps * stats.step(self.stat)},
        )
        game.say(f"{roster.modify(game, self.subject(game, seat), change).name}: {name}.", seat)


class ChangeExperience(LivingCorrection, frozen=True):
    label = "Change level or threshold"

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

    skill: str
    level: int | None = None

    @classmethod
    def fields(cls, game: Game, fighter: Fighter) -> tuple[Field, ...]:
        skills = book_of(game).skills.values()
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
        if (entry := book_of(game).skills.get(self.skill)) is None:
            raise Refused("Pick the skill from the list.", field="skill")
        fighter = self.subject(game, seat)
        if self.level is None:
            game.put(
                replace(fighter, skills=tuple(skill for skill in fighter.skills if skill.id != entry.id))
            )
            game.say(f"{fighter.name} does not have {entry.name}.", seat)
        else:
            _within(self.level, 3, 10, "A skill", "level")
            set_skill(game, fighter, Skill(entry.id, self.level))
            game.say(f"{fighter.name} has {entry.name} {self.level}+.", seat)
