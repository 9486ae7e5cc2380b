"""Wasteland battles with chosen results."""

from rules.core.appearances import Who
from rules.core.records import Side
from rules.games.wasteland.records import Battle, Fighter, Report, Showing
from rules.kit.corrections import RemoveFighter


def first(club, seat, count=2):
    return [Who(seat, each.key) for each in club.look().scan(Fighter, seat)[:count]]


def name_of(club, who):
    return club.look().peek(Fighter, who.key, who.seat).name


def fight(club, key, blows, winners=(1,), seats=(1, 2), **fields):
    """`blows` has each victim's killer. The first two of each gang are there."""
    there = {f"{who.seat}-{who.key}": Showing() for seat in seats for who in first(club, seat)}
    there |= {
        f"{victim.seat}-{victim.key}": Showing("melee", f"{killer.seat}-{killer.key}")
        for victim, killer in blows.items()
    }
    known = {"turn": 1, "scenario": "skirmish", "name": f"Clash {key}", "status": "settled"} | fields
    battle = Battle(key=key, sides=tuple(map(Side, seats)), winners=winners, report=Report(there), **known)
    club.arrange(lambda game: game.put(battle))


def kill(club, who):
    return club.give("organizer", RemoveFighter("A mine", who.key, "dead"), seat=who.seat)
