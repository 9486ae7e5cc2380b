"""Game files: uploading your own, offering one to the site, and a campaign's edition."""

import io
from datetime import datetime
from typing import Annotated, Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.urls import path
from msgspec import Meta

from aftermath.api.endpoints import CampaignEndpoint, Endpoint, Operation, operation
from aftermath.api.paging import Page
from campaigns.games import catalogue, editions, taking_up, uploads
from campaigns.games.taking_up import OtherEdition
from campaigns.models import UploadedGame
from rules.core.errors import Refused
from rules.core.values import Value
from rules.game_files.format.json_schema import json_schema
from rules.game_files.ruleset import by_digest

Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z", description="The SHA-256 of a game file.")]

_EXAMPLE = {"edition": "0123456789abcdef" * 4}


class GameDetail(Value, frozen=True):
    """`id` is its ruleset's on this site. `offered` is the edition that everyone may use, or null."""

    id: str
    name: str
    uploader: str
    edition: str
    uploaded: datetime
    offered: str | None


class Offering(Value, frozen=True):
    edition: Digest


class TakingUp(Value, frozen=True):
    """With `replacing`, it is refused as `stale` unless the campaign is still on that edition."""

    edition: Digest
    replacing: Digest | None = None


class CampaignEditions(Value, frozen=True):
    edition: str
    others: list[OtherEdition]


def _detail(game: UploadedGame) -> GameDetail:
    name, uploader = game.latest.name, game.uploader.username
    return GameDetail(game.key, name, uploader, game.latest_id, game.uploaded, game.offered_id)


class Format(Endpoint):
    @operation(who="anyone")
    def get(self) -> dict[str, Any]:
        """Read the JSON Schema of a game file"""
        return json_schema()


class GamesEndpoint(Endpoint):
    """Uploads are in no campaign, so a token for one campaign cannot even read them."""

    def admit(self, operation: Operation, path: dict[str, Any]) -> None:
        super().admit(operation, path)
        if self.token and self.token.campaign_id:
            raise Refused("This token is for one campaign only.", code="token-scope")


class OwnGames(GamesEndpoint):
    @operation()
    def get(self) -> Page[GameDetail]:
        """List the games that you have uploaded"""
        return Page(list(map(_detail, uploads.games_of(self.user).select_related("uploader"))))

    @operation(status=201, keyed=True)
    def post(self) -> GameDetail:
        """Upload a game file

        Send the file itself as the body. One with the id of a game of yours is its new edition, and the same
        file again changes nothing. A faulty one is `invalid`, with a line of `message` for each fault.
        """
        return _detail(uploads.upload(self.user, self.request.stream or io.BytesIO()).game)


class OwnGame(GamesEndpoint):
    @operation()
    def delete(self, game: str) -> None:
        """Delete a game of yours

        Its campaigns and rosters keep their editions.
        """
        uploads.called(game, uploads.games_of(self.user)).delete()


class SiteEndpoint(GamesEndpoint):
    def admit(self, operation: Operation, path: dict[str, Any]) -> None:
        super().admit(operation, path)
        if not self.user.is_owner:
            raise PermissionDenied("Only the site's owner can do that.")


class SiteGames(SiteEndpoint):
    @operation()
    def get(self) -> Page[GameDetail]:
        """List everyone's uploaded games

        For the site's owner.
        """
        return Page(list(map(_detail, catalogue.uploads().select_related("uploader"))))


class SiteGameFile(SiteEndpoint):
    @operation(media_type=editions.MEDIA_TYPE)
    def get(self, game: str) -> HttpResponse:
        """Download the latest file of anyone's game

        For the site's owner.
        """
        return editions.download(by_digest(uploads.called(game, catalogue.uploads()).latest_id))


class SiteOffer(SiteEndpoint):
    @operation(example=_EXAMPLE)
    def put(self, game: str, body: Offering) -> GameDetail:
        """Offer a game's latest edition to the site

        For the site's owner. Anyone can then read it, and start a campaign or a roster on it.
        """
        uploads.offer(found := uploads.called(game, catalogue.uploads()), body.edition)
        return _detail(found)

    @operation()
    def delete(self, game: str) -> None:
        """Withdraw a game from the site

        For the site's owner. Its campaigns and rosters go on.
        """
        uploads.withdraw(uploads.called(game, catalogue.uploads()))


class PlayedFile(CampaignEndpoint):
    @operation(media_type=editions.MEDIA_TYPE)
    def get(self) -> HttpResponse:
        """Download the game file that a campaign is on"""
        return editions.download(self.access.game.ruleset)


class Editions(CampaignEndpoint):
    def admit(self, operation: Operation, path: dict[str, Any]) -> None:
        super().admit(operation, path)
        if not taking_up.has_editions(self.access):
            raise Http404(editions.NO_FILE)

    def listed(self) -> CampaignEditions:
        return CampaignEditions(taking_up.present(self.access), taking_up.others(self.access))

    @operation(who="organizer")
    def get(self) -> CampaignEditions:
        """List the editions that you could take up, with what differs"""
        return self.listed()

    @operation(who="organizer", keyed=True, example=_EXAMPLE)
    def post(self, body: TakingUp) -> CampaignEditions:
        """Take up an edition

        It is one entry in the ledger, which can be undone.
        """
        taking_up.take_up(self.access, body.edition, body.replacing or "", self.ledger_key)
        return self.listed()


urlpatterns = [
    path("game-schema/", Format.as_view(), name="game-schema"),
    path("games/", OwnGames.as_view(), name="games"),
    path("games/<slug:game>/", OwnGame.as_view(), name="game"),
    path("site/games/", SiteGames.as_view(), name="site-games"),
    path("site/games/<slug:game>/game.yaml", SiteGameFile.as_view(), name="site-game-file"),
    path("site/games/<slug:game>/offer/", SiteOffer.as_view(), name="site-game-offer"),
    path("campaigns/<number:campaign>/game.yaml", PlayedFile.as_view(), name="campaign-game-file"),
    path("campaigns/<number:campaign>/editions/", Editions.as_view(), name="editions"),
]
