"""A campaign's data as files, importing one, and deleting your account."""

import io
from hashlib import sha256
from typing import Annotated

from django.http import HttpResponse
from django.urls import path
from msgspec import Meta, convert

from aftermath.api import idempotency
from aftermath.api.endpoints import CampaignEndpoint, Endpoint, operation
from aftermath.club import documents, leaving, sheets
from aftermath.club.archive import writing
from aftermath.club.archive.reading import import_campaign
from aftermath.club.archive.shapes import MOST_MEGABYTES
from aftermath.club.chronicle import Chronicle, chronicle
from aftermath.club.files import MEGABYTE
from campaigns import downloads
from rules.values import Value


class ImportedCampaign(Value, frozen=True):
    """`digest` is a hash of the game's state: the same on the site that it came from."""

    campaign: int
    digest: str


class Confirmation(Value, frozen=True):
    password: Annotated[str, Meta(max_length=4096)]


class Export(CampaignEndpoint):
    @operation(media_type=writing.MEDIA_TYPE, keyed=True)
    def post(self) -> HttpResponse:
        """Export the whole campaign

        It holds everyone's secrets, so it is logged, and until the campaign ends it is for organizers.
        """
        return downloads.download(
            self.campaign.name, writing.ENDING, writing.export_for(self.access), writing.MEDIA_TYPE
        )


class Import(Endpoint):
    whole_account = True

    @operation(status=201, keyed=True)
    def post(self) -> ImportedCampaign:
        """Import a campaign

        Send the exported file itself as the body, up to 100 MB. You organize the new campaign, and its seats
        are unclaimed.
        """
        self.user.check_may_start_campaigns()
        body = self.request.stream.read(MOST_MEGABYTES * MEGABYTE + 1) if self.request.stream else b""

        def act() -> ImportedCampaign:
            campaign, digest = import_campaign(io.BytesIO(body), self.user)
            return ImportedCampaign(campaign.pk, digest)

        if key := idempotency.key_of(self.request):
            return convert(idempotency.once(self.user, key, sha256(body).hexdigest(), act), ImportedCampaign)
        return act()


class Report(CampaignEndpoint):
    @operation(media_type="text/html")
    def get(self) -> HttpResponse:
        """Download all that you may see, as one page"""
        return documents.report_file(self.access)


class StandingsSheet(CampaignEndpoint):
    @operation(media_type="text/csv")
    def get(self) -> HttpResponse:
        """Download the standings as CSV"""
        return sheets.as_csv(sheets.standings, self.access)


class BattlesSheet(CampaignEndpoint):
    @operation(media_type="text/csv")
    def get(self) -> HttpResponse:
        """Download the battles as CSV"""
        return sheets.as_csv(sheets.battles, self.access)


class Story(CampaignEndpoint):
    @operation()
    def get(self) -> Chronicle:
        """Read the chronicle

        Each turn's map, standings, battles and fallen, and the top fighters. It holds no secrets.
        """
        return chronicle(self.campaign)


class Deletion(Endpoint):
    whole_account = True

    @operation(keyed=True, example={"password": "the one that you sign in with"})
    def post(self, body: Confirmation) -> None:
        """Delete your account

        Your campaigns keep your gangs, under no name. One that you alone organize passes to the member
        who joined first.
        """
        leaving.delete_account(self.request._request, self.user, body.password)


urlpatterns = [
    path("campaigns/import/", Import.as_view(), name="import"),
    path("campaigns/<number:campaign>/export/", Export.as_view(), name="export"),
    path("campaigns/<number:campaign>/report.html", Report.as_view(), name="report-file"),
    path("campaigns/<number:campaign>/standings.csv", StandingsSheet.as_view(), name="standings-file"),
    path("campaigns/<number:campaign>/battles.csv", BattlesSheet.as_view(), name="battles-file"),
    path("campaigns/<number:campaign>/chronicle/", Story.as_view(), name="chronicle"),
    path("watch/<slug:link>/chronicle/", Story.as_view(), name="watch-chronicle"),
    path("me/deletion/", Deletion.as_view(), name="account-deletion"),
]
