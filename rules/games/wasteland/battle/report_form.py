"""The form for a battle report, filled in with the last one if there is one."""

from collections.abc import Iterator

from rules.core.offers import Field, Group, Option
from rules.games.wasteland.battle import objectives
from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Battle, Fighter, Find, Harm, Item, Report, Showing
from rules.games.wasteland.roster import equipment
from rules.games.wasteland.roster.presence import available

# Each fate's button, and how the report words it.
FATES = {
    "standing": ("Standing", "left standing"),
    "missile": ("Shot", "shot down"),
    "heavy": ("Heavy", "brought down with a heavy weapon"),
    "melee": ("Melee", "cut down in melee"),
    "magic": ("Magic", "struck down with magic"),
    "routed": ("Routed", "routed"),
    "absent": ("Absent", "did not take part"),
}
HARMS: tuple[Harm, ...] = ("missile", "heavy", "melee", "magic")
SIZES = (Option("same", "The same size"), Option("smaller", "Smaller"), Option("larger", "Larger"))
LOOT_ROWS = 6


def build(game: Game, battle: Battle) -> tuple[tuple[Field, ...], tuple[Group, ...]]:
    report = battle.report or Report({})
    sides = tuple(Option(str(seat), game.name(seat)) for seat in battle.seats)
    results = (
        Option("", "By the scenario's rule"),
        *(Option(side.value, f"{side.label} wins") for side in sides),
        Option("draw", "A draw"),
    )
    groups = [
        _fighter_group(game, battle, fighter, report.fighters.get(str(fighter.ref)) or Showing())
        for seat in battle.seats
        for fighter in available(game, seat)
    ]
    towel = Field(
        "towel",
        "Threw in the towel",
        "choice",
        (Option("", "Neither"), *sides),
        str(report.towel or ""),
        optional=True,
    )
    conditions = (
        Field(
            f"conditions.{side.value}",
            f"Scenario modifier for {side.label}",
            "number",
            value=report.conditions.get(side.value, 0),
            low=-6,
            high=6,
            help="Added to its advancement thresholds.",
            optional=True,
        )
        for side in sides
    )
    groups.append(Group("Loot", "Found during the battle.", more=tuple(_loot_fields(game, battle, report))))
    seldom = objectives.seldom_needed(game, battle, report.objective)
    groups.append(Group("The towel, and other conditions", more=(towel, *seldom, *conditions)))
    result = Field("result", "Result", "choice", results, report.result, optional=True)
    return (*objectives.fields(game, battle, report.objective), result), tuple(groups)


def _fighter_group(game: Game, battle: Battle, fighter: Fighter, showing: Showing) -> Group:
    path, book = f"fighters.{fighter.ref}", game.book
    harms = tuple(harm for harm in HARMS if harm != "magic" or game.setting("magic"))
    fates = tuple(Option(fate, FATES[fate][0]) for fate in FATES if fate in harms or fate not in HARMS)
    enemies = (Option(str(enemy.ref), enemy.name) for enemy in available(game, battle.opponent(fighter.seat)))
    then = [
        Field(
            f"{path}.killer",
            "Killed by",
            "choice",
            (Option("", "No enemy fighter"), *enemies),
            showing.killer,
            optional=True,
        )
    ]
    comrades = (other for other in available(game, fighter.seat) if other is not fighter)
    if any(skill.id == "medic" for other in comrades for skill in other.skills):
        then.append(Field(f"{path}.stabilised", "Stabilised by a Medic", "flag", value=showing.stabilised))

    more = []
    if fighter.skills:
        skills = tuple(Option(skill.id, book.skills[skill.id].name) for skill in fighter.skills)
        more.append(Field(f"{path}.skills", "Skills used with success", "many", skills, showing.skills))
    for item in (item for item in game.of(Item, fighter.seat) if item.holder == fighter.key):
        weapon = book.gear[item.gear].kind in ("gun", "melee")
        if (item.shoddy or not weapon) and not item.fixed:
            spent = showing.spent.get(str(item.key), 0)
            more.append(
                Field(
                    f"{path}.spent.{item.key}",
                    f"{item.name} {'blown up' if weapon else 'used'}",
                    "number",
                    (),
                    spent,
                    0,
                    item.count,
                    optional=True,
                )
            )
    if battle.monsters or battle.additional:
        for harm in harms:
            label, kills = (
                f"Monsters killed: {FATES[harm][0].lower()}",
                showing.monsters.get(harm, 0),
            )
            more.append(Field(f"{path}.monsters.{harm}", label, "number", value=kills, low=0, optional=True))
        more.append(Field(f"{path}.monster_size", "The monsters were", "choice", SIZES, showing.monster_size))
    more.append(Field(f"{path}.size", "Beside its killer it is", "choice", SIZES, showing.size))
    more.append(Field(f"{path}.abandoned", "Left behind, or surrendered", "flag", value=showing.abandoned))
    fate = Field(f"{path}.fate", "Fate", "choice", fates, showing.fate)
    return Group(fighter.name, fighter.title, fighter.seat, (fate,), tuple(then), harms, tuple(more))


def _loot_fields(game: Game, battle: Battle, report: Report) -> Iterator[Field]:
    finds = (Option("", "Nothing"), *equipment.gear_options(game))
    finders = tuple(
        Option(str(fighter.ref), fighter.name, heading=game.name(seat))
        for seat in battle.seats
        for fighter in available(game, seat)
    )
    earlier = [find for _, find in sorted(report.loot.items())]
    for row, find in enumerate(earlier + [Find()] * max(LOOT_ROWS - len(earlier), 1), 1):
        yield Field(f"loot.{row}.gear", f"Find {row}", "choice", finds, find.gear, optional=True)
        yield Field(
            f"loot.{row}.finder",
            "Found by",
            "choice",
            (Option("", "–"), *finders),
            find.finder,
            optional=True,
        )
        yield Field(f"loot.{row}.count", "How many?", "number", value=find.count, low=1, optional=True)
