"""Adding and removing photos, for pages and the API alike."""

import hashlib
from collections.abc import Callable
from typing import IO

from django.core.exceptions import PermissionDenied
from django.db.models import Sum
from django.db.models.functions import Length
from django.dispatch import receiver
from django.utils import timezone

from aftermath.photos import images
from aftermath.photos.album import Album
from aftermath.photos.models import Photo
from campaigns import subjects
from campaigns.access import Access
from campaigns.json_files import MEGABYTE
from campaigns.ledger import ARCHIVED, entry_made, locked
from campaigns.models import Campaign, Entry
from campaigns.subjects import Subject
from rules.core.errors import Refused

MOST_OF_A_SUBJECT = 12
MOST_OF_A_CAMPAIGN = 500 * MEGABYTE
CHANGED = "What this photo was for has changed since you opened the page. Look again, and send it again."


def check_may_add(access: Access, subject: Subject) -> None:
    if not Album(access).may_add(subject):
        raise PermissionDenied("Only its own players and the organizers can add a photo to it.")
    if access.campaign.archived:
        raise Refused(ARCHIVED)


def add(access: Access, find: Callable[[], Subject], file: IO[bytes], size: int, crop: str = "") -> str:
    """Gives its digest. The same picture again makes no second photo, but is the newest once more."""
    check_may_add(access, subject := find())
    edges = images.Crop.parse(crop)
    encoded = images.encode(images.read(file, size), edges)  # too slow to do under the lock
    with locked(access.campaign) as ledger:
        access.refresh()
        if find() != subject:
            raise Refused(CHANGED, code="stale")
        return store(ledger.campaign, subject, encoded, access.member.user_id if access.member else None)


def store(campaign: Campaign, subject: Subject, encoded: images.Encoded, by: int | None) -> str:
    """The campaign has to be locked."""
    digest = hashlib.sha256(ascii(subject.tag).encode() + encoded.full).hexdigest()[:32]
    photos = Photo.objects.filter(campaign=campaign)
    named = {"kind": subject.kind, "seat": subject.seat, "number": subject.number, "attached": True}
    others = photos.exclude(digest=digest)
    if others.filter(**named).count() >= MOST_OF_A_SUBJECT:
        raise Refused(
            f"It has {MOST_OF_A_SUBJECT} photos, which is the most. Remove one first.", field="file"
        )
    used = others.aggregate(used=Sum(Length("full"), default=0))["used"]
    if used + len(encoded.full) > MOST_OF_A_CAMPAIGN:
        most = MOST_OF_A_CAMPAIGN // MEGABYTE
        raise Refused(f"This campaign's {most} MB for photos is used up. Remove some first.", field="file")
    if not photos.filter(digest=digest, attached=True).update(added=timezone.now()):
        photos.filter(digest=digest).delete()
        photos.create(
            campaign=campaign, digest=digest, by_id=by, gang=subject.gang, **named, **encoded._asdict()
        )
    subjects.tell_pages(campaign, subject)
    return digest


def remove(access: Access, digest: str) -> None:
    with locked(access.campaign, even_if_archived=True) as ledger:
        access.refresh()
        album = Album(access)
        if not album.may_remove(seen := album.find(digest)):
            raise PermissionDenied("Only its player, whoever added it, or an organizer can remove a photo.")
        Photo.objects.filter(campaign=ledger.campaign, digest=digest).delete()
        subjects.tell_pages(ledger.campaign, seen.subject, seen.photo.kind)


@receiver(entry_made)
def follow_undos(entry: Entry, **signal: object) -> None:
    subjects.detach_from_what_is_undone(entry, Photo.objects.all())
