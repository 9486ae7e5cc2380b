"""The standings as each earlier turn closed."""

import msgspec

from campaigns.access import Access
from campaigns.models import Campaign
from rules.core.display import Standing
from rules.core.values import replace


def past_standings(access: Access) -> dict[int, list[Standing]]:
    """By turn, in today's columns. A turn whose edition lacked one of those is left out."""
    game, found = access.game, {}
    wanted = [column.id for column in game.ruleset.standing_columns]
    for number, (rows, columns) in access.kept(_as_stored).items():
        if number >= game.turn:
            continue
        if not columns or columns == wanted:
            found[number] = rows
        elif set(wanted) <= set(columns):
            found[number] = [_rearranged(row, columns, wanted) for row in rows]
    return found


def _as_stored(campaign: Campaign) -> dict[int, tuple[list[Standing], list[str]]]:
    closed = campaign.turns.filter(standings__isnull=False, number__gt=0)
    latest = {number: rest for number, *rest in closed.values_list("number", "standings", "columns")}
    return {  # a reopened turn closes twice
        number: (msgspec.convert(stored, list[Standing]), columns or [])
        for number, (stored, columns) in latest.items()
    }


def _rearranged(row: Standing, columns: list[str], wanted: list[str]) -> Standing:
    figures = dict(zip(columns, row.figures, strict=False))
    return replace(row, figures=tuple(figures.get(column, 0) for column in wanted))
