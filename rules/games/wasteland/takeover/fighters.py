"""Entering a fighter from a paper roster, as it stands now."""

from collections.abc import Iterator

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Group, Offer, Option
from rules.core.records import Modifier
from rules.core.values import Value, replace
from rules.games.wasteland.book.schema import CLASS_STATS, CLASSES, NUMBER_STATS, STAT_NAMES, Profile
from rules.games.wasteland.game import Game
from rules.games.wasteland.post_game import wounds
from rules.games.wasteland.post_game.improvements import CROSS_TRAINED
from rules.games.wasteland.records import Fighter, Skill
from rules.games.wasteland.roster import equipment, recruiting, stats
from rules.kit import gear, takeover
from rules.kit.takeover import count_field, within

GEAR_LINES, SKILL_LINES, MOST_OF_ONE, MOST_LEGS = 8, 4, 99, 3
NOT_TICKED = (wounds.GANGRENE, wounds.LEG_WOUND, wounds.PHOBIA)


class GearLine(Value, frozen=True):
    gear: str = ""
    count: int = 1


class SkillLine(Value, frozen=True):
    skill: str = ""
    level: int = 10


def gear_fields(game: Game) -> tuple[Field, ...]:
    options = equipment.gear_options(game)
    return tuple(
        field
        for line in range(GEAR_LINES)
        for field in (
            Field(f"gear.{line}.gear", f"Gear {line + 1}", "choice", options, optional=True),
            count_field(f"gear.{line}.count", "How many?", MOST_OF_ONE, 1, low=1),
        )
    )


def give_gear(
    game: Game,
    seat: int,
    lines: dict[str, GearLine],
    holder: Fighter | None = None,
    profile: Profile | None = None,
) -> list[str]:
    """Whatever the holder's profile comes with counts as that, and adds nothing to its value."""
    within(len(lines), 0, 5 * GEAR_LINES, "The number of lines", "gear")
    kit = dict(profile.gear) if profile else {}
    given = []
    for key, line in sorted(lines.items()):
        if not line.gear:
            continue
        if (entry := game.book.gear.get(line.gear)) is None or entry.natural:
            raise Refused("Pick the gear from the list.", field=f"gear.{key}.gear")
        issued = min(within(line.count, 1, MOST_OF_ONE, "A count", f"gear.{key}.count"), kit.get(entry.id, 0))
        kit[entry.id] = kit.get(entry.id, 0) - issued
        owner = holder.key if holder else None
        for count, issued_to in ((issued, owner), (line.count - issued, None)):
            if count:
                equipment.give(game, seat, entry.id, count, holder=owner, issued_to=issued_to)
        given.append(words.times(entry.name, line.count))
    return given


class EnterFighter(takeover.GangCommand, frozen=True):
    """With no `gear` it carries what its profile comes with, and otherwise only what is listed.

    `stats` are as they stand after advances and wounds; any left out are the profile's.
    """

    label = "Enter a fighter"

    profile: str
    name: str = ""
    leader: bool = False
    level: int = 0
    threshold: int = 6
    battles: int = 0
    kills: int = 0
    stats: dict[str, int | str] = {}
    wounds: tuple[str, ...] = ()
    leg_wounds: int = 0
    phobia: str = ""
    skills: dict[str, SkillLine] = {}
    spells: str = ""
    gear: dict[str, GearLine] = {}

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        book = game.book
        profiles = takeover.options(book.factions[game.gang(seat).faction].profiles)
        classes = (Option("", "As hired"), *(Option(each, each) for each in reversed(CLASSES)))
        ticked = tuple(
            Option(key, each.name) for key, each in book.conditions.items() if key not in NOT_TICKED
        )
        known = tuple(
            Option(each.id, each.name, heading=each.category.capitalize()) for each in book.skills.values()
        )
        figures = (
            *(
                Field(f"stats.{stat}", STAT_NAMES[stat], "choice", classes, optional=True)
                for stat in CLASS_STATS
            ),
            *(count_field(f"stats.{stat}", STAT_NAMES[stat], 30, None, low=1) for stat in NUMBER_STATS),
        )
        hurts = (
            Field("wounds", "Lasting wounds", "many", ticked, help="Enter what they did to its stats above."),
            count_field("leg_wounds", "Leg wounds", MOST_LEGS),
            Field("phobia", "Phobia of", "text", optional=True),
        )
        skills = tuple(
            field
            for line in range(SKILL_LINES)
            for field in (
                Field(f"skills.{line}.skill", f"Skill {line + 1}", "choice", known, optional=True),
                count_field(f"skills.{line}.level", "Roll needed", 10, 10, low=3),
            )
        )
        spells = Field("spells", "Spells learned", "text", help="With commas between.", optional=True)
        carried = gear_fields(game)
        yield cls.offer(
            fields=(
                Field("profile", "Profile", "choice", profiles),
                Field("name", "Name", "text", optional=True),
                count_field("level", "Level", 100),
                count_field("threshold", "Threshold", 20, 6, low=-20),
                Field("leader", "Leads the gang", "flag", value=game.gang(seat).leader is None),
            ),
            groups=(
                Group("Stats that have changed", more=figures),
                Group("Wounds", more=hurts),
                Group("Skills and spells", more=(*skills, spells)),
                Group(
                    "Gear, if it has changed",
                    more=(replace(carried[0], help="List all that it carries."), *carried[1:]),
                ),
                Group("Its record", more=takeover.record_fields("battles", "kills")),
            ),
        )

    def hired_as(self, game: Game, seat: int) -> tuple[Profile, str]:
        return recruiting.profile_of(game, seat, self.profile), self.name

    def apply(self, game: Game, seat: int) -> None:
        profile, name = self.hired_as(game, seat)
        fighter = recruiting.enlist(game, seat, profile, name)
        spells = (
            words.typed(each, "spells", "A spell") for each in self.spells[:600].split(",") if each.strip()
        )
        fighter = replace(
            fighter,
            level=within(self.level, 0, 100, "A level", "level"),
            threshold=within(self.threshold, -20, 20, "A threshold", "threshold"),
            **takeover.record(self, "battles", "kills"),
            skills=tuple({each.id: each for each in (*fighter.skills, *self.learned(game))}.values()),
            spells=tuple(dict.fromkeys([*fighter.spells, *spells])),
            # On paper it may have passed a cap by a star, or on another faction's chart.
            tags=fighter.tags + (CROSS_TRAINED,) * bool(self.stats),
        )
        game.put(fighter)
        for modifier in (*self.changes(fighter), *self.hurts(game)):
            fighter = takeover.modify(game, fighter, modifier)
        if self.leader:
            game.change_gang(seat, leader=fighter.key)
        if any(line.gear for line in self.gear.values()):
            for item in gear.carried(game, fighter):
                if not item.fixed:
                    game.delete(item)
            give_gear(game, seat, self.gear, fighter, profile)
        game.say(
            f"{fighter.name} ({fighter.title}, level {fighter.level}) is entered for {game.name(seat)}.", seat
        )

    def learned(self, game: Game) -> Iterator[Skill]:
        for key, line in sorted(self.skills.items()):
            if line.skill and line.skill not in game.book.skills:
                raise Refused("Pick the skill from the list.", field=f"skills.{key}.skill")
            if line.skill:
                yield Skill(line.skill, within(line.level, 3, 10, "A skill", f"skills.{key}.level"))

    def changes(self, fighter: Fighter) -> Iterator[Modifier]:
        """One for each step, as play would have left them, so that a cure takes one away."""
        for stat, given in sorted(self.stats.items()):
            text, field = str(given).strip().upper(), f"stats.{stat}"
            if stat in CLASS_STATS and text in CLASSES:
                now = stats.level_of(text)
            elif stat in NUMBER_STATS and text.isdecimal() and len(text) < 10:
                now = within(int(text), 1, 30, STAT_NAMES[stat], field)
            else:
                raise Refused(
                    "RAC, MAC and DC are classes from A to E, and the rest are numbers.", field=field
                )
            difference = now - stats.hired(fighter, stat)
            step, better = (1 if difference > 0 else -1), difference * stats.step(stat) > 0
            yield from [
                Modifier(
                    id="advance" if better else "wound",
                    name=f"{'+' if step > 0 else '−'}1 {STAT_NAMES[stat]}",
                    tone="good" if better else "bad",
                    changes={stat: step},
                )
            ] * abs(difference)

    def hurts(self, game: Game) -> Iterator[Modifier]:
        for key in dict.fromkeys(self.wounds):
            if key in NOT_TICKED or key not in game.book.conditions:
                raise Refused("Pick the wounds from the list.", field="wounds")
            yield wounds.condition(game, key, "")
        leg = replace(wounds.condition(game, wounds.LEG_WOUND, ""), changes={"move": -1})
        yield from [leg] * within(self.leg_wounds, 0, MOST_LEGS, "The number of leg wounds", "leg_wounds")
        if self.phobia.strip():
            dread = words.typed(self.phobia, "phobia", "A phobia")
            yield replace(wounds.condition(game, wounds.PHOBIA, ""), name=f"Phobia of {dread}")
