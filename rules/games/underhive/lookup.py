"""The book and the records, with this ruleset's types."""

from typing import TYPE_CHECKING, Any, cast

from rules.core.offers import Option
from rules.core.values import replace
from rules.engine.game import Game
from rules.engine.inputs import Step
from rules.games.underhive.book.contents import Book
from rules.games.underhive.book.schema import LEADER, GangType
from rules.games.underhive.records import Fighter, Gang, Item, Seat, State
from rules.kit import gear, roster

if TYPE_CHECKING:
    from rules.games.underhive.ruleset import Underhive

DONE = "done"


def book_of(game: Game) -> Book:
    return cast("Underhive", game.ruleset).book


def state_of(game: Game) -> State:
    return cast(State, game.state)


def seat_of(game: Game, seat: int) -> Seat:
    return cast(Seat, game.seat(seat))


def gang_of(game: Game, seat: int) -> Gang:
    return cast(Gang, game.gang(seat))


def change_gang(game: Game, seat: int, **fields: Any) -> Gang:
    return game.put(replace(gang_of(game, seat), **fields))


def gangs(game: Game) -> list[Gang]:
    """Each seat's present gang, without noting a read."""
    return cast(list[Gang], game.gangs())


def playing(game: Game) -> list[Gang]:
    return [gang for gang in gangs(game) if gang.status == "active"]


def type_of(game: Game, seat: int) -> GangType:
    return book_of(game).types[game.gang(seat).faction]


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


def worth_asking(options: list[Option]) -> bool:
    return any(not option.refusal for option in options)


class FighterStep(Step, frozen=True):
    """A step about one member or hired gun, dropped if that one is no longer with the gang."""

    seat: int
    fighter: int

    def subject(self, game: Game) -> Fighter:
        return roster.find(game, self.seat, self.fighter, Fighter)

    def moot(self, game: Game) -> bool:
        fighter = game.get(Fighter, self.fighter, self.seat)
        return fighter is None or fighter.status != "active"
