"""The photos of one subject or of the whole campaign, and the pictures themselves."""

from typing import Any, NamedTuple, cast, get_args

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from aftermath.photos import images, keeping
from aftermath.photos.album import Album, Seen
from campaigns import subjects
from campaigns.access import Access
from campaigns.forms import Text, Upload, takes
from campaigns.json_files import MEGABYTE
from campaigns.pages.base import CampaignPage
from campaigns.subjects import Subject, home_of
from rules.core.errors import Refused


class Tile(NamedTuple):
    digest: str
    name: str
    full: str
    preview: str
    home: str
    removable: bool


def tile(album: Album, seen: Seen) -> Tile:
    digest, subject = seen.photo.digest, seen.subject
    name, home = (subject.name, home_of(album.access, subject)) if subject else ("", "")
    return Tile(
        digest, name, album.url(digest, "full"), album.url(digest, "preview"), home, album.may_remove(seen)
    )


class AlbumPage(CampaignPage):
    template_name = "photos/album.html"

    def context(self) -> dict[str, Any]:
        album = Album(self.access)
        return {"tiles": [tile(album, seen) for seen in album.everything()]}

    @takes(photo=Text())
    def do_remove(self, photo: str) -> None:
        try:
            keeping.remove(self.access, photo)
        except Http404:
            raise Refused("That photo has been removed already.", code="stale") from None
        messages.success(self.request, "The photo is removed.")


class SubjectPage(AlbumPage):
    template_name = "photos/subject.html"
    problem = ""

    def subject(self) -> Subject:
        return subjects.find(
            self.access, **{name: at for name, at in self.kwargs.items() if name != "campaign"}
        )

    def context(self) -> dict[str, Any]:
        album, subject = Album(self.access), self.subject()
        return {
            "subject": subject,
            "home": home_of(self.access, subject),
            "tiles": [tile(album, Seen(photo, subject)) for photo in album.of(subject)],
            "may_add": album.may_add(subject) and not self.access.campaign.archived,
            "problem": self.problem,
            "largest": images.LARGEST_FILE,
            "megabytes": images.LARGEST_FILE // MEGABYTE,
            "too_large": images.TOO_LARGE,
        }

    def do_add(self) -> str:
        keeping.check_may_add(self.access, self.subject())
        return self._add()

    @takes(file=Upload(), crop=Text(), name=Text())
    def _add(self, file: UploadedFile, crop: str, name: str) -> str:
        if name != self.subject().name:  # an undo may have given its key to another
            raise Refused(keeping.CHANGED, code="stale")
        keeping.add(self.access, self.subject, file, file.size or 0, crop)
        messages.success(self.request, "The photo is added.")
        return home_of(self.access, self.subject())

    def refuse(self, refused: Refused) -> HttpResponse:
        if refused.field not in ("file", "crop"):
            return super().refuse(refused)
        self.problem = refused.message
        response = self.get(self.request)
        response.status_code = 422
        return response


def size_named(size: str) -> images.Size:
    if size not in get_args(images.Size):
        raise Http404
    return cast(images.Size, size)


def picture_response(pixels: bytes) -> HttpResponse:
    kept = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(pixels, content_type=images.MEDIA_TYPE, headers=kept)


def _picture(access: Access, digest: str, size: str) -> HttpResponse:
    with access.looking():
        return picture_response(Album(access).pixels(digest, size_named(size)))


@require_safe
@login_required
def picture(request: HttpRequest, campaign: int, digest: str, size: str) -> HttpResponse:
    return _picture(Access.of(request.user, campaign), digest, size)


@require_safe
def watch_picture(request: HttpRequest, token: str, digest: str, size: str) -> HttpResponse:
    return _picture(Access.through(token), digest, size)
