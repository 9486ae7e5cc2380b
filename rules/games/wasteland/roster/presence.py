"""Which of a gang's fighters are alive, are with it, and can be fielded."""

from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Fighter
from rules.kit import money, roster

BATTLES_TO_A_RETAINER = 10


def living(game: Game, seat: int) -> list[Fighter]:
    return roster.living(game, seat, Fighter)


def is_present(game: Game, fighter: Fighter) -> bool:
    """With the gang: not a prisoner, in jail or in treatment."""
    return _present(fighter, fighter.gang, game.book.absences)


def present(game: Game, seat: int) -> list[Fighter]:
    return game.of_where(Fighter, seat, _present, game.seat(seat).gang, game.book.absences)


def _present(fighter: Fighter, gang: int, absences: frozenset[str]) -> bool:
    in_the_gang = fighter.gang == gang and fighter.status == "active"
    return in_the_gang and absences.isdisjoint([modifier.id for modifier in fighter.modifiers])


def retainer(game: Game, fighter: Fighter) -> int:
    """What it costs to field a mercenary of long standing. For anyone else, nothing."""
    retained = fighter.served >= BATTLES_TO_A_RETAINER
    return game.book.mercenaries[fighter.profile].retainer if retained else 0


def available(game: Game, seat: int) -> list[Fighter]:
    """The fighters that can be fielded. The treasury has to cover all of their retainers together."""
    fighters, owed = [], 0
    for fighter in present(game, seat):
        fee = retainer(game, fighter)
        if not fee or owed + fee <= money.balance(game, seat):
            fighters.append(fighter)
            owed += fee
    return fighters
