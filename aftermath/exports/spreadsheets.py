"""The standings and the battles as CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterator

from django.http import HttpResponse

from campaigns import downloads
from campaigns.access import Access
from rules.core import words
from rules.core.records import Battle
from rules.engine.game import Game
from rules.kit import turns
from rules.kit.battles import name_in, team_name
from rules.kit.rosters.columns import without_formulas

Cells = list[str | int]

_STATUSES = {
    "open": "To be fought",
    "reported": "Reported",
    "disputed": "Disputed",
    "settled": "Settled",
    "called-off": "Called off",
}


def standings(game: Game) -> Iterator[Cells]:
    rows = turns.standings(game)
    names = [column.name for column in game.ruleset.standing_columns]
    rated = [row.rating.name for row in rows[:1] if row.rating]
    yield ["Rank", game.ruleset.words["gang"].capitalize(), *names, "Won", "Drawn", "Lost", *rated]
    for row in rows:
        # Three numbers, since a spreadsheet takes "2-1-3" for a date.
        record = map(int, re.findall(r"\d+", row.record)[:3])
        rating = [row.rating.shown.replace(",", "").strip("–")] if row.rating else []
        yield ["Dropped out" if row.left else row.rank, game.name(row.seat), *row.figures, *record, *rating]


def battles(game: Game) -> Iterator[Cells]:
    turn, battle_word = (game.ruleset.words[word].capitalize() for word in ("turn", "battle"))
    yield [
        battle_word,
        turn,
        "Scenario",
        "Place",
        "Side 1",
        "Side 2",
        "Other sides",
        "Status",
        "Winners",
        "Outcome",
    ]
    for battle in game.everything(Battle):
        names = {seat: name_in(game, battle, seat) for seat in battle.seats}
        teams = [team_name(game, battle, seat) for seat in battle.captains]
        first, second, *others = [*teams, *[""] * (2 - len(teams))]
        winners = words.listing(names[seat] for seat in battle.winners) if battle.winners else ""
        sides = first, second, ("; ".join if battle.teams else words.listing)(others) if others else ""
        status = _STATUSES[battle.status]
        yield [battle.key, battle.turn, battle.name, battle.block, *sides, status, winners, battle.outcome]


def as_text(cell: str | int) -> str | int:
    return without_formulas(cell) if isinstance(cell, str) else cell


def as_csv(sheet: Callable[[Game], Iterator[Cells]], access: Access) -> HttpResponse:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(as_text, row) for row in sheet(access.game))
    content = text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8
    return downloads.download(
        access.campaign.name, f"-{sheet.__name__}.csv", content, "text/csv; charset=utf-8"
    )
