"""The standings as each earlier turn closed."""

import msgspec

from campaigns.access import Access
from rules.core.display import Standing
from rules.core.values import replace


def past_standings(access: Access) -> dict[int, list[Standing]]:
    """By turn, in today's columns. A turn whose edition lacked one of those is left out."""
    game, found = access.game, {}
    wanted = [column.id for column in game.ruleset.standing_columns]
    closed = access.campaign.turns.filter(standings__isnull=False, number__range=(1, game.turn - 1))
    latest = {number: rest for number, *rest in closed.values_list("number", "standings", "columns")}
    for number, (stored, columns) in latest.items():  # a reopened turn closes twice
        rows = msgspec.convert(stored, list[Standing])
        if not columns or columns == wanted:
            found[number] = rows
        elif set(wanted) <= set(columns):
            found[number] = [_rearranged(row, columns, wanted) for row in rows]
    return found


def _rearranged(row: Standing, columns: list[str], wanted: list[str]) -> Standing:
    figures = dict(zip(columns, row.figures, strict=False))
    return replace(row, figures=tuple(figures.get(column, 0) for column in wanted))
