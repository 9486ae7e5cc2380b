"""The photos that go into a file of the chronicle, which has to fit in memory and in an e-mail."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from aftermath.chronicle.telling import Chronicle
from aftermath.photos.images import Size
from aftermath.photos.models import Photo
from campaigns.models import Campaign

MOST_SHARP, MOST_PREVIEWS, MOST_THUMBNAILS = 40, 150, 600


class Pictures(NamedTuple):
    """JPEGs, by their digests."""

    previews: dict[str, bytes]
    thumbnails: dict[str, bytes]


def previews_in(told: Chronicle) -> Iterator[str]:
    """Every subject's first comes before any second."""
    albums = [each.photos for each in told.gangs] + [
        each.photos for turn in told.turns for each in turn.battles
    ]
    return (digest for row in zip_longest(*albums) for digest in row if digest)


def thumbnails_in(told: Chronicle) -> Iterator[str]:
    living = (each.portrait for gang in told.gangs for each in gang.fighters)
    return filter(None, (*living, *(each.portrait for turn in told.turns for each in turn.fallen)))


def pictures_of(campaign: Campaign, told: Chronicle, *, to_print: bool = False) -> Pictures:
    def read(digests: Iterator[str], most: int, size: Size) -> dict[str, bytes]:
        rows = Photo.objects.filter(campaign=campaign.pk, digest__in=list(islice(digests, most)))
        return {digest: bytes(pixels) for digest, pixels in rows.values_list("digest", size)}

    sharp = to_print and len(list(previews_in(told))) <= MOST_SHARP
    previews = read(previews_in(told), MOST_PREVIEWS, "full" if sharp else "preview")
    return Pictures(previews, read(thumbnails_in(told), MOST_THUMBNAILS, "thumbnail"))
