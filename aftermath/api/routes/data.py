"""A campaign's data as files, importing one, and deleting your account."""

import tempfile
from contextlib import ExitStack
from functools import cache
from hashlib import sha256
from typing import IO, Annotated

from django.conf import settings
from django.http import FileResponse, HttpResponse
from django.urls import path
from msgspec import Meta, convert
from msgspec.structs import asdict

from aftermath.api import idempotency
from aftermath.api.endpoints import CampaignEndpoint, Endpoint, operation
from aftermath.api.routes.sheets import PDF, OnPaper
from aftermath.chronicle.pages import as_book
from aftermath.chronicle.telling import Chronicle, chronicle
from aftermath.exports import account_deletion, documents, spreadsheets
from aftermath.exports.archive import reading, writing
from campaigns import json_files
from rules.core.values import Value


class ImportedCampaign(Value, frozen=True):
    """`digest` is a hash of the game's state: the same on the site that it came from."""

    campaign: int
    digest: str


class Confirmation(Value, frozen=True):
    password: Annotated[str, Meta(max_length=4096)]
    remove_photos: Annotated[bool, Meta(description="Those that you added, in every campaign.")] = False
    remove_writing: Annotated[bool, Meta(description="Your stories and epitaphs, likewise.")] = False


class Export(CampaignEndpoint):
    @operation(media_type=writing.MEDIA_TYPE, keyed=True)
    def post(self) -> FileResponse:
        """Export the whole campaign

        It holds everyone's secrets, so it is logged, and until the campaign ends it is for organizers.
        """
        return writing.download(self.access)


class Import(Endpoint):
    whole_account = True

    @operation(status=201, keyed=True)
    def post(self) -> ImportedCampaign:
        """Import a campaign

        Send the exported file itself as the body. You organize the new campaign, and its seats are unclaimed.
        """
        self.user.check_may_start_campaigns()
        key = idempotency.key_of(self.request)
        with ExitStack() as stack:
            fingerprint = self.receive(
                file := stack.enter_context(tempfile.TemporaryFile(dir=settings.DATA_DIR))
            )
            staged = cache(lambda: stack.enter_context(reading.staged(file)))

            def act() -> ImportedCampaign:
                campaign, digest = reading.publish(staged(), self.user)
                return ImportedCampaign(campaign.pk, digest)

            if not key:
                return act()
            if not idempotency.is_known(self.user, key):
                staged()  # before the receipt's transaction, which would keep all of SQLite waiting
            return convert(idempotency.once(self.user, key, fingerprint, act), ImportedCampaign)

    def receive(self, file: IO[bytes]) -> str:
        """Copy the body there, and give its hash."""
        digest = sha256()
        while self.request.stream and (piece := self.request.stream.read(json_files.MEGABYTE)):
            digest.update(piece)
            file.write(piece)
        return digest.hexdigest()


class Report(CampaignEndpoint):
    @operation(media_type="text/html")
    def get(self) -> FileResponse:
        """Download all that you may see, as one page"""
        return documents.report_file(self.access)


class StandingsSheet(CampaignEndpoint):
    @operation(media_type="text/csv")
    def get(self) -> HttpResponse:
        """Download the standings as CSV"""
        return spreadsheets.as_csv(spreadsheets.standings, self.access)


class BattlesSheet(CampaignEndpoint):
    @operation(media_type="text/csv")
    def get(self) -> HttpResponse:
        """Download the battles as CSV"""
        return spreadsheets.as_csv(spreadsheets.battles, self.access)


class Story(CampaignEndpoint):
    @operation()
    def get(self) -> Chronicle:
        """Read the chronicle

        Each turn's map, standings, battles and fallen, with what players wrote and their photos.
        It holds no secrets.
        """
        return chronicle(self.campaign)


class Book(CampaignEndpoint):
    @operation(media_type=PDF)
    def get(self, query: OnPaper) -> HttpResponse:
        """Print the chronicle as a book"""
        return as_book(self.access, query.paper)


class Deletion(Endpoint):
    whole_account = True

    @operation(keyed=True, example={"password": "the one that you sign in with"})
    def post(self, body: Confirmation) -> None:
        """Delete your account

        Your campaigns keep your gangs, under no name. One that you alone organize passes to the member
        who joined first.
        """
        account_deletion.delete_account(self.request._request, self.user, **asdict(body))


urlpatterns = [
    path("campaigns/import/", Import.as_view(), name="import"),
    path("campaigns/<number:campaign>/export/", Export.as_view(), name="export"),
    path("campaigns/<number:campaign>/report.html", Report.as_view(), name="report-file"),
    path("campaigns/<number:campaign>/standings.csv", StandingsSheet.as_view(), name="standings-file"),
    path("campaigns/<number:campaign>/battles.csv", BattlesSheet.as_view(), name="battles-file"),
    path("campaigns/<number:campaign>/chronicle/", Story.as_view(), name="chronicle"),
    path("watch/<slug:link>/chronicle/", Story.as_view(), name="watch-chronicle"),
    path("campaigns/<number:campaign>/chronicle/book/", Book.as_view(), name="book"),
    path("watch/<slug:link>/chronicle/book/", Book.as_view(), name="watch-book"),
    path("me/deletion/", Deletion.as_view(), name="account-deletion"),
]
