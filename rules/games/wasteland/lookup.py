"""The book and the records, with this ruleset's types."""

from typing import TYPE_CHECKING, Any, cast

from rules.core.charts import Chart, Row
from rules.core.prompts import RollPrompt
from rules.core.values import replace
from rules.engine.game import Game
from rules.engine.inputs import Step
from rules.games.wasteland.book.contents import Book
from rules.games.wasteland.records import Fighter, Gang, Seat, State
from rules.kit import money, roster

if TYPE_CHECKING:
    from rules.games.wasteland.ruleset import Wasteland


BATTLES_TO_A_RETAINER = 10


def book_of(game: Game) -> Book:
    return cast("Wasteland", game.ruleset).book


def state_of(game: Game) -> State:
    return cast(State, game.state)


def seat_of(game: Game, seat: int) -> Seat:
    return cast(Seat, game.seat(seat))


def gang_of(game: Game, seat: int) -> Gang:
    return cast(Gang, game.gang(seat))


def change_gang(game: Game, seat: int, **fields: Any) -> Gang:
    return game.put(replace(gang_of(game, seat), **fields))


def roll_on(chart: Chart[Row], seat: int, who: str) -> RollPrompt:
    title = f"{who}: {chart.name}"
    return RollPrompt(seat=seat, title=title, ruling=chart.ruling, dice=chart.dice, stakes=chart.stakes)


def number(game: Game, switch: str) -> int:
    return int(game.setting(switch))


def living(game: Game, seat: int) -> list[Fighter]:
    return roster.living(game, seat, Fighter)


def is_present(game: Game, fighter: Fighter) -> bool:
    """With the gang: not a prisoner, in jail or in treatment."""
    return _present(fighter, fighter.gang, book_of(game).absences)


def present(game: Game, seat: int) -> list[Fighter]:
    return game.of_where(Fighter, seat, _present, game.seat(seat).gang, book_of(game).absences)


def _present(fighter: Fighter, gang: int, absences: frozenset[str]) -> bool:
    in_the_gang = fighter.gang == gang and fighter.status == "active"
    return in_the_gang and absences.isdisjoint([modifier.id for modifier in fighter.modifiers])


def retainer(game: Game, fighter: Fighter) -> int:
    """What it costs to field a mercenary of long standing. For anyone else, nothing."""
    retained = fighter.served >= BATTLES_TO_A_RETAINER
    return book_of(game).mercenaries[fighter.profile].retainer if retained else 0


def available(game: Game, seat: int) -> list[Fighter]:
    """The fighters that can be fielded. The treasury has to cover all of their retainers together."""
    fighters, owed = [], 0
    for fighter in present(game, seat):
        fee = retainer(game, fighter)
        if not fee or owed + fee <= money.balance(game, seat):
            fighters.append(fighter)
            owed += fee
    return fighters


class FighterStep(Step, frozen=True):
    """A step about one fighter, dropped if the fighter is no longer with the gang."""

    seat: int
    fighter: int

    def subject(self, game: Game) -> Fighter:
        return roster.find(game, self.seat, self.fighter, Fighter)

    def moot(self, game: Game) -> bool:
        fighter = game.get(Fighter, self.fighter, self.seat)
        return fighter is None or fighter.status != "active"
