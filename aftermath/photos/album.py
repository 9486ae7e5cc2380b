"""The photos that one person may see: those whose subjects are in their censored game."""

from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.http import Http404

from aftermath.photos.images import Size
from aftermath.photos.models import Photo
from campaigns import subjects
from campaigns.access import Access
from campaigns.models import Campaign
from campaigns.pages.base import page_url
from campaigns.subjects import Subject, Tag
from rules.core.records import Battle, Gang


class Listed(NamedTuple):
    """A photo without its pixels."""

    digest: str
    kind: str
    seat: int
    number: int
    gang: int
    attached: bool
    added: datetime
    by: int | None

    @property
    def tag(self) -> Tag:
        return self.kind, self.seat, self.number


class Seen(NamedTuple):
    """It has no `subject` once that has been undone or deleted."""

    photo: Listed
    subject: Subject | None


class _Index(NamedTuple):
    """Newest first."""

    by_digest: dict[str, Listed]
    by_subject: dict[Tag, list[Listed]]


def _read_index(campaign: Campaign) -> _Index:
    rows = Photo.objects.filter(campaign=campaign.pk).order_by("-added", "-pk").values_list(*Listed._fields)
    index = _Index({}, {})
    for photo in map(Listed._make, rows):
        index.by_digest[photo.digest] = photo
        if photo.attached:
            index.by_subject.setdefault(photo.tag, []).append(photo)
    return index


class Album:
    def __init__(self, access: Access) -> None:
        self.access = access
        self._subjects = subjects.Finder(access)

    @cached_property
    def _index(self) -> _Index:
        campaign = self.access.campaign
        # A secret model's photo comes and goes with no `touch()`, which is what `kept` waits for.
        if subjects.has_secret_models(campaign):
            return _read_index(campaign)
        return self.access.kept(_read_index) if campaign.touches else _Index({}, {})

    def of(self, subject: Subject) -> list[Listed]:
        """Not one that was added on a later list, which would show that the fighter is on that list."""
        return [photo for photo in self._index.by_subject.get(subject.tag, ()) if photo.gang <= subject.gang]

    def portraits(self, seat: int) -> dict[int, str]:
        """The digest of each fighter's newest photo, by the fighter's key."""
        fighters = self._subjects.fighters_of(seat) if self._index.by_subject else ()
        return {fighter.key: photos[0].digest for fighter in fighters if (photos := self.of(fighter))}

    def gang_portrait(self, gang: Gang) -> str | None:
        photos = self.of(subjects.of_gang(self.access.game, gang))
        return photos[0].digest if photos else None

    def everything(self) -> list[Seen]:
        return list(filter(None, map(self._seen, self._index.by_digest.values())))

    def find(self, digest: str) -> Seen:
        if (photo := self._index.by_digest.get(digest)) and (seen := self._seen(photo)):
            return seen
        raise Http404("There is no such photo.")

    def pixels(self, digest: str, size: Size) -> bytes:
        self.find(digest)
        stored = Photo.objects.filter(campaign=self.access.campaign.pk, digest=digest)
        if (found := stored.values_list(size, flat=True).first()) is None:
            raise Http404("There is no such photo.")
        return bytes(found)

    def url(self, digest: str, size: Size) -> str:
        """The same whomever an organizer is acting for, so that the browser fetches it once."""
        member = self.access.member
        return page_url(self.access, "photo", digest, size, acting_for=member.seat_key if member else 0)

    def may_add(self, subject: Subject) -> bool:
        member = self.access.member
        return member is not None and (member.is_organizer or member.seat_key in subject.keepers)

    def may_remove(self, seen: Seen) -> bool:
        """One side of a battle cannot remove the other's."""
        if self.access.organizer or self._added(seen.photo):
            return True
        return seen.subject is not None and seen.subject.kind != Battle.kind and self.may_add(seen.subject)

    def _added(self, photo: Listed) -> bool:
        member = self.access.member
        return member is not None and photo.by is not None and photo.by == member.user_id

    def _seen(self, photo: Listed) -> Seen | None:
        subject = self._subjects.tagged(photo.tag, photo.gang) if photo.attached else None
        return Seen(photo, subject) if subject or self._added(photo) or self.access.viewer.referee else None
