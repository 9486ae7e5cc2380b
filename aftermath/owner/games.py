"""The games that people have uploaded, and which of them the whole site may use."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from aftermath.owner.base import OwnerPage, OwnerRequiredMixin
from aftermath.owner.site import ON_A_PAGE
from campaigns.forms import Text, takes
from campaigns.games import catalogue, editions, uploads
from rules.game_files.ruleset import by_digest


class GamesPage(OwnerPage):
    template_name = "owner/games.html"

    def context(self) -> dict[str, Any]:
        games = catalogue.uploads().select_related("uploader")
        return {"games": Paginator(games, ON_A_PAGE).get_page(self.request.GET.get("page"))}

    @takes(game=Text(), edition=Text())
    def do_offer(self, game: str, edition: str) -> str:
        uploads.offer(found := uploads.called(game, catalogue.uploads()), edition)
        return f"{found.latest.name} is offered to the site."

    @takes(game=Text())
    def do_withdraw(self, game: str) -> str:
        uploads.withdraw(found := uploads.called(game, catalogue.uploads()))
        return f"{found.latest.name} is its uploader's alone again. Its campaigns and rosters go on."


class GameFile(OwnerRequiredMixin):
    def get(self, request: HttpRequest, game: str) -> HttpResponse:
        return editions.download(by_digest(uploads.called(game, catalogue.uploads()).latest_id))
