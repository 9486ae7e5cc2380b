"""A player that fills its army with legal units, and makes up its results."""

from dataclasses import replace
from random import Random

from rules.engine.inputs import Command
from rules.games.apocalypse_z.army import Army
from rules.games.apocalypse_z.army_lists import army_of
from rules.games.apocalypse_z.book import Book
from rules.games.apocalypse_z.builds import Build
from rules.games.apocalypse_z.game import Game
from rules.games.apocalypse_z.records import Battle, Showing, Token
from rules.games.apocalypse_z.report import ReportBattle, human_units
from rules.games.apocalypse_z.schema import Profile
from rules.games.apocalypse_z.units import AddLine, AddUnit, TypedUnit
from rules.kit.bots import first_legal
from rules.kit.freeform.commands import RemoveLine
from rules.kit.league.lists import FoundGang, Muster

NAMES = {
    "enclave": ("Tenant Creek Watch", "Ladder Nine", "The Last Precinct", "Route 9 Rangers"),
    "zombie-hordes": ("The Morning Commute", "Silver Spring Staff", "Mall Walkers", "The Late Shift"),
}
MOST_UNITS = 20


def write_list(game: Game, seat: int, chance: Random) -> Command | None:
    gang = game.peek_gang(seat)
    if gang is None or gang.status == "retired":
        faction = list(NAMES)[seat % 2]
        name = NAMES[faction][(seat - 1) // 2 % len(NAMES[faction])]
        return first_legal(game, seat, [FoundGang(each, faction) for each in (name, f"{name} {seat}")])
    army = army_of(game, seat)
    if army.units and army.problems():
        culprits = (unit for unit in army.units if any(army.faults(unit)))
        return RemoveLine(next(culprits, army.units[-1]).key)
    if not army.units and not army.faction.units:
        return AddLine(TypedUnit(name="Squad", cost=min(100, army.limit), count=8))
    left = army.limit - army.cost
    profiles = [each for each in army.faction.units if each.cost <= left and not army.lock_on(each)]
    # Core units come twice as often, since they unlock the rest.
    profiles += [profile for profile in profiles if not (profile.rarity or profile.unique or profile.hero)]
    chance.shuffle(profiles)
    for profile in profiles if len(army.units) < MOST_UNITS else ():
        for command in (_outfitted(army.book, profile, chance), AddUnit(profile=profile.id)):
            if _fits(game, seat, army, command):
                return command
    return Muster() if army.units else first_legal(game, seat, [Muster()])


def _fits(game: Game, seat: int, army: Army, command: AddUnit) -> bool:
    unit = command.unit(game, seat)
    return army.cost + unit.cost <= army.limit and not replace(army, units=[*army.units, unit]).problems()


def _outfitted(book: Book, profile: Profile, chance: Random) -> AddUnit:
    models = chance.choice([profile.size[0], chance.randint(*profile.size)])
    options: dict[str, int] = {}
    for key in chance.choices(keys, k=3) if (keys := list(book.purchases[profile.id])) else ():
        more = {**options, key: options.get(key, 0) + 1}
        if not Build(book, profile, models, more).problems:
            options = more
    return AddUnit(profile=profile.id, models=models, options=options)


def made_up_report(game: Game, battle: Battle, chance: Random) -> ReportBattle:
    if endings := game.book.scenarios[battle.scenario].endings:
        return ReportBattle(battle.key, chance.choice(endings).id)
    units = human_units(game, battle)
    lost = {unit.key: chance.choice([0, unit.models, chance.randint(0, unit.models)]) for unit in units}
    survivors = [unit.key for unit in units if lost[unit.key] < unit.models]
    carriers = chance.sample(survivors, min(chance.randint(0, 2), len(survivors)))
    return ReportBattle(
        battle.key,
        units={str(key): Showing(count, chance.random() < 0.2) for key, count in lost.items()},
        tokens={
            str(number): Token(key, chance.randint(1, 6), chance.random() < 0.5)
            for number, key in enumerate(carriers, 1)
        },
    )
