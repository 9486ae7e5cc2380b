"""Who and what a gang has."""

from typing import cast

from rules.games.underhive.book.schema import LEADER, GangType
from rules.games.underhive.game import Game
from rules.games.underhive.records import Fighter, Gang, Item
from rules.kit import gear, roster


def playing(game: Game) -> list[Gang]:
    return [gang for gang in game.gangs() if gang.status == "active"]


def type_of(game: Game, seat: int) -> GangType:
    return game.book.types[game.gang(seat).faction]


def members(game: Game, seat: int) -> list[Fighter]:
    """The gang's own, without prisoners or hired guns."""
    return [fighter for fighter in roster.active(game, seat, Fighter) if not fighter.hired]


def hirelings(game: Game, seat: int) -> list[Fighter]:
    return [fighter for fighter in roster.active(game, seat, Fighter) if fighter.hired]


def leader(game: Game, seat: int) -> Fighter | None:
    """A leader who is a prisoner is still the leader."""
    return next((each for each in roster.living(game, seat, Fighter) if each.profile == LEADER), None)


def fame_value(game: Game, seat: int) -> int:
    return sum(member.cost for member in members(game, seat))


def items(game: Game, seat: int) -> list[Item]:
    return cast(list[Item], gear.items(game, seat))


def find_item(game: Game, seat: int, key: int) -> Item:
    return cast(Item, gear.find(game, seat, key))


def carried(game: Game, fighter: Fighter) -> list[Item]:
    return cast(list[Item], gear.carried(game, fighter))
