"""The book's lists, for the reference pages and the ruleset's JSON."""

from typing import Any

from rules.core import words
from rules.core.display import Chapter, Table
from rules.core.values import plain
from rules.games.underhive.book.contents import Book
from rules.games.underhive.book.currencies import CREDITS, ONE, Written, quarters
from rules.games.underhive.book.schema import Gear
from rules.games.underhive.display import profiles
from rules.games.uprising import reference as uprising
from rules.kit import reference


def _number(amount: int) -> int | float:
    """For JSON, where a quarter is still exact."""
    return amount / ONE if amount % ONE else amount // ONE


def _shown(written: Written) -> str:
    return CREDITS.figure(quarters(written))


def _list_price(book: Book, entry: Gear) -> int:
    [fuel] = book.rulings["fuel"].switches
    return int(fuel.default) * ONE if entry.of_fuel else entry.price


def catalogue(book: Book) -> dict[str, Any]:
    factions = [
        {
            **plain(kind),
            "profiles": [
                reference.priced(rank, _number(rank.fame), stats=kind.stats(rank), weapons=kind.weapons(rank))
                for rank in reversed(book.ranks.values())
                if kind.fields(rank)
            ],
        }
        for kind in book.types.values()
    ]
    gear = [{**plain(entry), "cost": _number(_list_price(book, entry))} for entry in book.gear.values()]
    hired = [
        {
            **plain(gun),
            "cost": _number(quarters(gun.hire)),
            "hire": _number(quarters(gun.hire)),
            "keep": _number(quarters(gun.keep)),
        }
        for gun in book.hired_guns.values()
    ]
    return reference.catalogue(
        factions=factions,
        gear=gear,
        **uprising.catalogue(book.arc),
        tables={
            "territories": list(book.territories.values()),
            "difficulties": list(book.difficulties.values()),
        },
        prices={
            "weapons": [entry for entry in gear if entry["kind"] != "vehicle"],
            "vehicles": [entry for entry in gear if entry["kind"] == "vehicle"],
            "hired-guns": hired,
        },
    )


def _gangs(book: Book) -> Chapter:
    stats = tuple(profiles.STAT_NAMES.values())
    ranks = tuple(
        (
            rank.name,
            _shown(rank.cost),
            *(stat.value for stat in profiles.stat_line(rank.stats)),
            words.listing(rank.weapons).capitalize(),
            _shown(rank.promotion) if rank.promotion else "–",
        )
        for rank in reversed(book.ranks.values())
    )
    types = tuple((kind.name, profiles.type_text(book, kind)) for kind in book.types.values())
    hired = tuple(
        (
            gun.name,
            _shown(gun.hire),
            _shown(gun.keep),
            *(stat.value for stat in profiles.stat_line(gun.stats)),
            profiles.hired_gun_text(gun),
        )
        for gun in book.hired_guns.values()
    )
    return Chapter(
        "gangs",
        "Gangs",
        f"A new gang has {_shown(book.starting_points)} points for members and weapons, and one territory.",
        (
            Table(
                "ranks",
                "Ranks",
                ("Rank", "Fame", *stats, "Weapons", "Exp to reach"),
                ranks,
                "One Leader, up to two Heavies, and a Juve for each Ganger. All have a white die in melee.",
            ),
            Table(
                "types",
                "Gang types",
                ("Type", "Skills and traits"),
                types,
                "Outsiders hold only their own ground.",
            ),
            Table(
                "hired-guns",
                "Hired guns",
                ("Type", "Hire", "Keep", *stats, "Brings"),
                hired,
                "One, or two Scum. They bail with the gang, but add nothing to its bail total.",
            ),
        ),
    )


def _gear(book: Book) -> Chapter:
    tables = []
    for heading in dict.fromkeys(profiles.KIND_NAMES.values()):
        entries = [entry for entry in book.gear.values() if profiles.KIND_NAMES[entry.kind] == heading]
        figures = [{stat.label: stat.value for stat in profiles.gear_stats(entry)} for entry in entries]
        labels = list(dict.fromkeys(label for stats in figures for label in stats))
        rows = tuple(
            (
                entry.name,
                CREDITS.figure(_list_price(book, entry)),
                *(stats.get(label, "–") for label in labels),
                profiles.gear_rules(entry),
            )
            for entry, stats in zip(entries, figures, strict=True)
        )
        tables.append(Table(entries[0].kind, heading, ("Name", "Credits", *labels, "Rules"), rows))
    return Chapter(
        "weapons",
        "Weapons and vehicles",
        "In the dice column, o is a white die and O a red one.",
        tuple(tables),
    )


def _post_game(book: Book) -> Chapter:
    figures = book.figures
    steps = (
        (
            "Territory",
            f"{_shown(figures.territory_income)} credit for each that the gang has the members to work.",
        ),
        ("Fame", "1 for fighting, and 1 more for the gang whose members are worth the least."),
        ("Recruitment", "New members cost Fame."),
        ("Respect", f"A Respect skill costs {_shown(figures.respect)} Fame."),
        ("Experience", "1 for not leaving early, and 1 more for the gang with the fewest skills."),
        ("Promotion", "Each survivor may go up one rank, for Experience."),
        (
            "Skills",
            f"Each costs {_shown(figures.skill)} Experience. Secondary skills never outnumber primary ones.",
        ),
        (
            "Captives",
            "Ransomed at an agreed price, or sold for half their Fame in credits. Outsiders never ransom.",
        ),
        ("Wounded", "A d6 for each, on the chart below."),
        (
            "Upkeep",
            f"{_shown(figures.light_upkeep)} for a las, plasma or fuelled weapon, "
            f"and {_shown(figures.heavy_upkeep)} for a heavy one that fired.",
        ),
        ("Fuel", "Each vehicle that was driven burns a chit."),
        ("Resale", "One weapon or vehicle at its listed cost, less 1 for each point of damage."),
    )
    return Chapter(
        "post-game",
        "Fights and the post-game",
        "What follows a fight, in order.",
        (
            Table("steps", "The post-game", ("Step", "In short"), steps),
            reference.glossary(
                "hazards",
                "Hazards",
                ("Hazard", "Effect"),
                book.hazards,
                "All but a mutant cover 3″ for the rest of the fight.",
            ),
        ),
        (book.wounded.id,),
    )


def _bidding(book: Book) -> Chapter:
    figures = book.figures
    lines = (
        *(
            (f"Each {level.name} scenario survived", str(level.out_points))
            for level in book.difficulties.values()
            if level.out_points
        ),
        (f"Every {_shown(figures.fame_an_out_point)} Fame of members", "1"),
        (f"Every {figures.skills_an_out_point} skills", "1"),
        (f"Every {_shown(figures.credits_an_out_point)} credits in cash", "1"),
        (f"Every {_shown(figures.guns_an_out_point)} credits of weapons and vehicles", "1"),
        (f"A total under {figures.consolation_under}", str(figures.consolation)),
    )
    return Chapter(
        "bidding-out",
        "Bidding out",
        f"A gang that has survived a hard scenario and holds {_shown(figures.bid_cash)} credits may pay "
        f"{_shown(figures.bid_base)} plus {figures.bid_dice} red dice to leave.",
        (Table("out-points", "Out Points", ("For", "Points"), lines),),
    )


def chapters(book: Book) -> tuple[Chapter, ...]:
    territories = Chapter(
        "territories",
        "Territories",
        f"They can be sold, traded, or stripped for {_shown(book.figures.stripping)} credits.",
        (reference.glossary("territories", "Benefits", ("Territory", "Benefit"), book.territories.values()),),
    )
    return (
        _gangs(book),
        _gear(book),
        territories,
        _post_game(book),
        _bidding(book),
        *uprising.chapters(book.arc),
    )
