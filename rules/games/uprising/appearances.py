"""Who was in a game. Its report counts each force's deeds, and names no model."""

from collections.abc import Iterator

from rules.core.appearances import Appearance, Who
from rules.core.records import Fighter
from rules.games.uprising.game import Game
from rules.games.uprising.records import Battle
from rules.kit import battles


def fielded(game: Game, battle: Battle) -> tuple[str, ...]:
    """The forces as they stand."""
    return tuple(
        f"{seat}-{model.key}"
        for seat in battle.seats
        if (force := battles.gang_in(game, battle, seat))
        for model in game.scan(Fighter, seat)
        if model.gang == force.key and model.alive
    )


def appearances(game: Game, battle: Battle) -> Iterator[Appearance]:
    """An older report does not say who was fielded."""
    return (Appearance(Who.written(ref)) for ref in battle.fielded or fielded(game, battle))
