"""BattleScribe data: making a game of your own from it."""

import io
from typing import Annotated

from django.urls import path
from msgspec import Meta

from aftermath.api.endpoints import Query, operation
from aftermath.api.routes.games import GamesEndpoint
from campaigns.games.battlescribe import making
from rules.core.values import Value
from rules.game_files.catalogues.converting import Preview, Wishes


class Converting(Query, frozen=True, kw_only=True):
    system: Annotated[
        str, Meta(description="An id or a name. Default: the one that most catalogues use.")
    ] = ""
    cost_type: Annotated[str, Meta(description="An id or a name. Default: the one that is the price.")] = ""
    name: Annotated[str, Meta(description="Of the game. Default: the system's.")] = ""
    funds: Annotated[int, Meta(ge=-1, description="What a gang starts with. -1 has it worked out.")] = -1

    def wishes(self) -> Wishes:
        funds = None if self.funds < 0 else self.funds
        return Wishes(system=self.system, cost_type=self.cost_type, name=self.name, funds=funds)


class ConvertedGame(Value, frozen=True):
    """`id` is its ruleset's on this site."""

    id: str
    edition: str
    preview: Preview


class ZipEndpoint(GamesEndpoint):
    def zip(self) -> bytes:
        return making.read(self.request.stream or io.BytesIO())


class CataloguePreview(ZipEndpoint):
    @operation(keyed=True)
    def post(self, query: Converting) -> Preview:
        """Preview what BattleScribe data would become

        Send a zip of a `.gst` and its `.cat` files as the body. Nothing is stored.
        """
        return making.converted(self.user, self.zip(), query.wishes()).preview


class CatalogueGames(ZipEndpoint):
    @operation(status=201, keyed=True)
    def post(self, query: Converting) -> ConvertedGame:
        """Make a game of your own from BattleScribe data

        Send the zip as the body. With the name of a game that you made so, it is that one's new edition, and
        the same request again changes nothing.
        """
        (game, _), preview = making.save(self.user, self.zip(), query.wishes())
        return ConvertedGame(game.key, game.latest_id, preview)


urlpatterns = [
    path("catalogues/", CatalogueGames.as_view(), name="catalogues"),
    path("catalogues/preview/", CataloguePreview.as_view(), name="catalogue-preview"),
]
