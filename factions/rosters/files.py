"""A roster as a download."""

from django.http import HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from rules.engine.game import Game
from rules.rosters import export


def csv_file(game: Game, seat: int) -> HttpResponse:
    response = HttpResponse(export.as_csv(game, seat), "text/csv; charset=utf-8")
    name = slugify(game.name(seat), allow_unicode=True) or "roster"
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.csv") or ""
    add_never_cache_headers(response)
    return response


def text_file(game: Game, seat: int) -> HttpResponse:
    return HttpResponse(export.as_text(game, seat), "text/plain; charset=utf-8")
