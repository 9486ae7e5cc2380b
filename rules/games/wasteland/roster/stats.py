"""A fighter's figures: its profile as hired, plus its modifiers."""

from rules.games.wasteland.book.schema import CLASS_STATS, CLASSES
from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Fighter

BEST_CLASS = len(CLASSES)
_STEPS = {"mp": -1, "range": 3}


def level_of(value: int | str) -> int:
    """Classes count from E as 1 to A as 5."""
    return CLASSES.index(value) + 1 if isinstance(value, str) else value


def step(stat: str) -> int:
    """What one improvement adds. A lower Morale Point is a better one."""
    return _STEPS.get(stat, 1)


def better(stat: str, value: int, than: int) -> bool:
    return (value - than) * step(stat) > 0


def hired(fighter: Fighter, stat: str) -> int:
    return level_of(fighter.stats.get(stat, 0))


def changes(fighter: Fighter, *, lasting_only: bool = False) -> dict[str, int]:
    """What its modifiers add up to."""
    totals: dict[str, int] = {}
    for modifier in fighter.modifiers:
        if modifier.changes and (not lasting_only or modifier.lasting):
            for stat, change in modifier.changes.items():
                totals[stat] = totals.get(stat, 0) + change
    return totals


def changed(stat: str, figure: int, change: int) -> int:
    return min(max(figure + change, 1), BEST_CLASS) if stat in CLASS_STATS else figure + change


def value(fighter: Fighter, stat: str, *, lasting_only: bool = False) -> int:
    return changed(stat, hired(fighter, stat), changes(fighter, lasting_only=lasting_only).get(stat, 0))


def move(game: Game, fighter: Fighter, *, lasting_only: bool = False) -> int:
    return max(game.number("base-move") + value(fighter, "move", lasting_only=lasting_only), 0)


def written(stat: str, figure: int) -> str:
    return CLASSES[figure - 1] if stat in CLASS_STATS else str(figure)
