"""A roster as a download."""

from django.http import HttpResponse

from campaigns import downloads
from rules.engine.game import Game
from rules.kit.rosters import export


def csv_file(game: Game, seat: int) -> HttpResponse:
    return downloads.download(game.name(seat), ".csv", export.as_csv(game, seat), "text/csv; charset=utf-8")


def text_file(game: Game, seat: int) -> HttpResponse:
    return HttpResponse(export.as_text(game, seat), "text/plain; charset=utf-8")
