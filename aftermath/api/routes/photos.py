"""Photos of gangs, fighters and battles. You see those whose subjects you may see.

To add one, send a JPEG, PNG, WebP or HEIC file as the body. The same picture again makes no second photo.
"""

import io
from datetime import datetime
from functools import partial
from typing import Annotated

from django.http import HttpResponse
from django.urls import path, reverse
from msgspec import Meta

from aftermath.api.endpoints import CampaignEndpoint, Query, operation
from aftermath.photos import images, keeping
from aftermath.photos.album import Album, Seen
from campaigns import subjects
from campaigns.forms import whole_number
from rules.core.values import Value

CAMPAIGN = "campaigns/<number:campaign>/"
WATCH = "watch/<slug:link>/"


class Cropping(Query, frozen=True, kw_only=True):
    crop: Annotated[str, Meta(description="LEFT,TOP,RIGHT,BOTTOM, from 0 to 1 of the upright picture.")] = ""


class Sizing(Query, frozen=True, kw_only=True):
    size: Annotated[images.Size, Meta(description="At most 2,048 px, 720 px, or a square of 192 px.")] = (
        "full"
    )


class PhotoSubject(Value, frozen=True):
    """`kind` is gang, fighter or battle, and `key` is its own. A battle's `seat` is 0."""

    kind: str
    seat: int
    key: int
    name: str


class ShownPhoto(Value, frozen=True):
    """`subject` is null once that has been undone or deleted."""

    id: str
    url: str
    added: datetime
    subject: PhotoSubject | None


class PhotoEndpoint(CampaignEndpoint):
    def shown(self, seen: Seen) -> ShownPhoto:
        (photo, of), link = seen, self.access.link
        url = reverse(
            "api:watch-photo" if link else "api:photo", args=[link or self.campaign.pk, photo.digest]
        )
        subject = PhotoSubject(of.kind, of.seat, of.key, of.name) if of else None
        return ShownPhoto(photo.digest, url, photo.added, subject)

    def add(self, query: Cropping, **place: int) -> ShownPhoto:
        find, size = partial(subjects.find, self.access, **place), self.request.headers.get("Content-Length")
        body = self.request.stream or io.BytesIO()
        digest = keeping.add(self.access, find, body, whole_number(size) or 0, query.crop)
        return self.shown(Album(self.access).find(digest))


class Photos(PhotoEndpoint):
    @operation()
    def get(self) -> list[ShownPhoto]:
        """List the photos

        Newest first. A gang's or a fighter's newest is its portrait.
        """
        return [self.shown(seen) for seen in Album(self.access).everything()]


class OnePhoto(PhotoEndpoint):
    @operation(media_type=images.MEDIA_TYPE)
    def get(self, photo: str, query: Sizing) -> HttpResponse:
        """Download a photo"""
        return HttpResponse(Album(self.access).pixels(photo, query.size), content_type=images.MEDIA_TYPE)

    @operation()
    def delete(self, photo: str) -> None:
        """Remove a photo

        For whoever added it, the player of its gang or fighter, and organizers.
        """
        keeping.remove(self.access, photo)


class GangPhotos(PhotoEndpoint):
    @operation(status=201, keyed=True)
    def post(self, seat: int, query: Cropping) -> ShownPhoto:
        """Add a photo of a gang

        For its player, and organizers.
        """
        return self.add(query, seat=seat)


class FighterPhotos(PhotoEndpoint):
    @operation(status=201, keyed=True)
    def post(self, seat: int, fighter: int, query: Cropping) -> ShownPhoto:
        """Add a photo of a fighter

        For its player, and organizers.
        """
        return self.add(query, seat=seat, key=fighter)


class BattlePhotos(PhotoEndpoint):
    @operation(status=201, keyed=True)
    def post(self, battle: int, query: Cropping) -> ShownPhoto:
        """Add a photo of a battle

        For its sides, and organizers.
        """
        return self.add(query, battle=battle)


urlpatterns = [
    path(CAMPAIGN + "photos/", Photos.as_view(), name="photos"),
    path(CAMPAIGN + "photos/<slug:photo>/", OnePhoto.as_view(), name="photo"),
    path(CAMPAIGN + "gangs/<number:seat>/photos/", GangPhotos.as_view(), name="gang-photos"),
    path(
        CAMPAIGN + "gangs/<number:seat>/fighters/<number:fighter>/photos/",
        FighterPhotos.as_view(),
        name="fighter-photos",
    ),
    path(CAMPAIGN + "battles/<number:battle>/photos/", BattlePhotos.as_view(), name="battle-photos"),
    path(WATCH + "photos/", Photos.as_view(), name="watch-photos"),
    path(
        WATCH + "photos/<slug:photo>/",
        OnePhoto.as_view(http_method_names=["get", "head"]),
        name="watch-photo",
    ),
]
