from rules.games.apocalypse_z.book import book
from rules.games.apocalypse_z.builds import Build
from rules.games.apocalypse_z.units import AddUnit
from tests.rules.kit.league.scenes import entered, sheet


def build(profile, models=None, **options):
    found = book().profiles[profile]
    return Build(
        book(),
        found,
        models or found.size[0],
        {key.replace("_", "-"): count for key, count in options.items()},
    )


def army(*units, faction=None, **switches):
    """A table whose first seat has these units: profile ids, or builds."""
    builds = [build(unit) if isinstance(unit, str) else unit for unit in units]
    faction = faction or next(each.id for each in book().factions.values() if builds[0].profile in each.units)
    table = entered("apocalypse-z", faction, **{"points_limit": 9_000, **switches})
    for each in builds:
        table.play(AddUnit(profile=each.profile.id, models=each.models, options=dict(each.options)), 1)
    return table


def problems(*units, **switches):
    return sheet(army(*units, **switches)).problems
