"""What a photo can be of, named in a way that outlasts a league's fresh copy of each list."""

from typing import NamedTuple

from django.http import Http404

from campaigns.access import Access
from rules.core.records import Battle, Fighter, Gang
from rules.engine.game import Game
from rules.kit import battles

Tag = tuple[str, int, int]  # kind, seat and number


class Subject(NamedTuple):
    """`number` is the key that it began with, and `key` the one that it has now. A battle's `seat` is 0."""

    kind: str
    seat: int
    number: int
    key: int
    name: str
    keepers: tuple[int, ...]  # the seats that may add to its photos
    gang: int = 0  # the list that a fighter is on
    hidden: bool = False

    @property
    def tag(self) -> Tag:
        return self.kind, self.seat, self.number


def gang_number(game: Game, gang: Gang) -> int:
    """In a league, all of a seat's lists are one gang."""
    return 0 if "league" in game.ruleset.features else gang.key


def of_gang(game: Game, gang: Gang) -> Subject:
    return Subject(Gang.kind, gang.seat, gang_number(game, gang), gang.key, gang.name, (gang.seat,))


def of_fighter(access: Access, fighter: Fighter) -> Subject:
    seat, number = fighter.seat, access.first_key(fighter)
    return Subject(
        Fighter.kind, seat, number, fighter.key, fighter.name, (seat,), fighter.gang, fighter.hidden
    )


def of_battle(game: Game, battle: Battle) -> Subject:
    return Subject(Battle.kind, 0, battle.key, battle.key, battles.title(game, battle), battle.seats)


def find(access: Access, seat: int = 0, key: int | None = None, battle: int | None = None) -> Subject:
    """A seat's gang, its fighter with that key, or a battle, if this person may see it."""
    game = access.game
    if battle is not None:
        if fought := game.peek(Battle, battle, battle):
            return of_battle(game, fought)
    elif key is not None:
        if fighter := game.peek(Fighter, key, seat):
            return of_fighter(access, fighter)
    elif gang := game.peek_gang(seat):
        return of_gang(game, gang)
    raise Http404("There is no such thing in this campaign.")


def exists(whole: Game, tag: Tag) -> bool:
    """In a game that has all its secrets."""
    kind, seat, number = tag
    if kind == Battle.kind:
        return whole.peek(Battle, number, number) is not None
    if kind == Gang.kind:
        return any(gang_number(whole, gang) == number for gang in whole.scan(Gang, seat))
    return any(fighter.first_key == number for fighter in whole.scan(Fighter, seat))
