"""The book's entries in words and figures, for cards, options and the reference."""

import re
from collections.abc import Iterator, Mapping

from rules.core import words
from rules.core.display import Note, Stat
from rules.core.offers import Option
from rules.games.underhive.book.contents import Book
from rules.games.underhive.book.schema import GangType, Gear, HiredGun

STAT_NAMES = {"armor": "Armor", "hits": "Hits", "move": "Move"}
KIND_NAMES = {
    "melee": "Melee weapons",
    "pistol": "Pistols",
    "basic": "Basic weapons",
    "heavy": "Heavy weapons",
    "extra": "Extras",
    "grenade": "Extras",
    "fuel": "Extras",
    "vehicle": "Vehicles",
}
POWERS = {"": "", "las": "Las.", "plasma": "Plasma.", "fuel": "Fuelled."}
BASE_MELEE = Note("Base melee", "o: one white die, before weapons.")


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def stat_line(stats: Mapping[str, int]) -> tuple[Stat, ...]:
    return tuple(Stat(name, str(stats[stat])) for stat, name in STAT_NAMES.items())


def gear_stats(entry: Gear) -> tuple[Stat, ...]:
    figures = {
        "Dice": entry.dice,
        "Graze": entry.graze,
        "Fail": entry.fail,
        "Move": entry.move,
        "Ram": entry.ram,
    }
    return tuple(Stat(label, value) for label, value in figures.items() if value)


def gear_rules(entry: Gear) -> str:
    return sentences(entry.text, POWERS[entry.power])


def gear_text(entry: Gear) -> str:
    figures = ", ".join(f"{stat.label.lower()} {stat.value}" for stat in gear_stats(entry))
    return sentences(figures and f"{figures[0].upper()}{figures[1:]}.", gear_rules(entry))


def hired_gun_text(gun: HiredGun) -> str:
    return sentences(f"{gun.weapons}.", gun.melee and f"Melee {gun.melee}.", gun.text)


def hired_gun_dice(book: Book, gun: HiredGun) -> tuple[Note, ...]:
    """Its melee dice, and the profile of each of its guns that the gear list has."""
    named = {name.strip().casefold() for name in re.split(",| and ", gun.weapons)}
    guns = (each for each in book.gear.values() if each.kind != "melee" and each.name.casefold() in named)
    melee = Note("Melee", f"{gun.melee}, with its weapons.") if gun.melee else BASE_MELEE
    return melee, *(Note(each.name, gear_text(each)) for each in guns)


def skill_classes(book: Book, kind: GangType) -> str:
    secondary = " or ".join(book.skill_classes[each].name for each in kind.secondary)
    return f"{book.skill_classes[kind.primary].name}, then {secondary}"


def traits(book: Book, kind: GangType) -> Iterator[Note]:
    if kind.outsider:
        yield Note("Outsiders", "They keep their own ground, win no other, and have no part in ransoms.")
    if kind.primitive:
        yield Note(
            "Primitive",
            "Only melee weapons, pistols, shotguns, muskets, crossbows and flamers. They may eat captives.",
        )
    if kind.no_heavies:
        yield Note("No Heavies")
    if kind.experience:
        yield Note(f"Starts with {kind.experience} Experience")
    if kind.credits:
        yield Note(f"Starts with {kind.credits} more credits")
    if kind.starting_skill:
        yield Note(f"Starts with a random {book.skill_classes[kind.starting_skill].name} skill")
    for rank, hits in kind.extra_hits.items():
        yield Note(f"{book.ranks[rank].plural} have +{hits} hit")
    for rank, classes in kind.extra_weapons.items():
        yield Note(f"{book.ranks[rank].plural} may use {words.listing(classes)} weapons")
    if kind.table_rule:
        yield kind.table_rule


def type_text(book: Book, kind: GangType) -> str:
    notes = (
        f"{note.name}: {note.text}" if note == kind.table_rule else f"{note.name}."
        for note in traits(book, kind)
    )
    return sentences(f"Skills: {skill_classes(book, kind)}.", *notes)


def gear_options(book: Book) -> tuple[Option, ...]:
    return tuple(Option(each.id, each.name, heading=KIND_NAMES[each.kind]) for each in book.gear.values())
