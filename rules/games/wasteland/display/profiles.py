"""The book's entries, in words."""

from rules.core import words
from rules.core.display import Stat
from rules.games.wasteland.book.contents import Book
from rules.games.wasteland.book.schema import STAT_NAMES, Gear, Profile

CARD_STATS = ("rac", "mac", "dc", "dmg", "hits", "mp", "speed")


def stat_text(stat: str, figure: int | str, armour: int, attacks: int) -> str:
    if stat == "dc" and armour:
        return f"{figure}·AP{armour}"
    return f"{attacks}×{figure}" if stat == "dmg" and attacks > 1 else str(figure)


def profile_stats(profile: Profile) -> tuple[Stat, ...]:
    return tuple(
        Stat(STAT_NAMES[stat], stat_text(stat, profile.stats[stat], profile.armour, profile.attacks))
        for stat in CARD_STATS
    )


def profile_gear(book: Book, profile: Profile) -> str:
    return ", ".join(
        [
            *(words.times(book.gear[gear].name, count) for gear, count in profile.gear.items()),
            *(f"{book.skills[skill].name} {level}+" for skill, level in profile.skills.items()),
            *profile.spells,
        ]
    )


def gear_text(gear: Gear) -> str:
    figures = {
        "RAC": gear.rac,
        "Damage": gear.damage,
        "ROF": gear.rof,
        "Range": gear.range and f"{gear.range}″",
    }
    return " · ".join(
        filter(None, [*(f"{name} {figure}" for name, figure in figures.items() if figure), gear.special])
    )
