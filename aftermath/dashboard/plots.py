"""The standings over the turns, laid out for an SVG."""

from dataclasses import dataclass

from campaigns.access import Access
from campaigns.past_standings import past_standings
from rules.core.display import Standing
from rules.core.records import Heraldry

LEFT, RIGHT, TOP, BOTTOM = 52, 372, 12, 150
EMBLEM = 14


@dataclass(frozen=True)
class Series:
    colours: int
    emblem: int
    points: str
    x: int  # of its emblem, which ends the line so that colour is not the only sign
    y: int


@dataclass(frozen=True)
class Plot:
    name: str
    low: int
    high: int
    first_turn: int
    last_turn: int
    series: tuple[Series, ...]


def plots(access: Access, now: list[Standing]) -> list[Plot]:
    """A turn that was reopened counts as it last closed, and the open one as it stands."""
    if not (history := past_standings(access)):
        return []
    history[access.game.turn] = now
    columns = enumerate(access.game.ruleset.standing_columns)
    heraldry = {gang.seat: gang.heraldry for gang in access.game.gangs()}
    return [_plot(column.name, index, history, heraldry) for index, column in columns if column.plotted]


def _plot(name: str, column: int, history: dict[int, list[Standing]], heraldry: dict[int, Heraldry]) -> Plot:
    figures: dict[int, dict[int, int]] = {}
    for turn, rows in sorted(history.items()):
        for row in rows:
            if row.seat in heraldry:
                figures.setdefault(row.seat, {})[turn] = row.figures[column]
    values = [value for by_turn in figures.values() for value in by_turn.values()] or [0]
    low, high, first, last = min(values), max(values), min(history), max(history)

    series: list[Series] = []
    for seat, by_turn in sorted(figures.items()):
        points = [
            (
                LEFT + (RIGHT - LEFT) * (turn - first) // (last - first),
                BOTTOM - (BOTTOM - TOP) * (value - low) // max(high - low, 1),
            )
            for turn, value in by_turn.items()
        ]
        x, y = points[-1][0] + 4, points[-1][1] - EMBLEM // 2
        while any(other.x == x and abs(other.y - y) < EMBLEM for other in series):
            x += EMBLEM
        series.append(Series(*heraldry[seat], " ".join(f"{across},{down}" for across, down in points), x, y))
    return Plot(name, low, high, first, last, tuple(series))
