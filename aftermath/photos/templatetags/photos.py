"""Photos on other apps' pages. These are tags and not panels, since spectators see them too."""

import re
from typing import Any

from django import template
from django.template import Context

from aftermath.photos.album import Album
from aftermath.photos.images import Size
from campaigns import subjects
from campaigns.pages.base import page_url
from rules.core.records import Gang

register = template.Library()

_FIGHTERS_ROW = re.compile(r"(?:late-)?(\d+)-(\d+)")


def _album(context: Context) -> Album | None:
    """One for the whole drawing of a page. A roster outside a campaign has none, nor has a file."""
    if not (access := context.get("access")) or not access.has_pages:
        return None
    if (request := context.get("request")) and "X-Saved-Copy" in request.headers:
        return None  # with no signal they would be broken, and with a weak one never finish
    whole_page: dict[Any, Any] = context.render_context.dicts[0]
    album: Album = whole_page.setdefault(Album, Album(access))
    return album


@register.simple_tag(takes_context=True)
def portraits(context: Context, seat: int, size: Size = "thumbnail") -> dict[int, str]:
    """Their addresses, by the fighter's key."""
    if not (album := _album(context)):
        return {}
    return {key: album.url(digest, size) for key, digest in album.portraits(seat).items()}


@register.simple_tag(takes_context=True)
def row_portrait(context: Context, row: str) -> str:
    """A tracker keys a fighter's row by its seat and its key."""
    if (named := _FIGHTERS_ROW.fullmatch(row)) and (album := _album(context)):
        digest = album.portraits(int(named[1])).get(int(named[2]))
        return album.url(digest, "thumbnail") if digest else ""
    return ""


@register.simple_tag(takes_context=True)
def gang_portrait(context: Context, gang: Gang | None, or_leader: bool = False) -> str:
    if not (gang and (album := _album(context))):
        return ""
    digest = album.gang_portrait(gang)
    if or_leader and not digest:
        digest = album.portraits(gang.seat).get(gang.leader or 0)
    return album.url(digest, "thumbnail") if digest else ""


@register.inclusion_tag("photos/strip.html", takes_context=True)
def photo_strip(context: Context, **place: int) -> dict[str, Any]:
    """A subject's photos, and the way to add one. The keywords are those of `subjects.find`."""
    if not (album := _album(context)):
        return {}
    access = album.access
    subject = subjects.find(access, **place)
    digests = [photo.digest for photo in album.of(subject)]
    may_change = album.may_add(subject) and not access.campaign.archived
    return {
        "name": subject.name,
        "pictures": [(album.url(digest, "full"), album.url(digest, "preview")) for digest in digests],
        "url": may_change and page_url(access, f"{subject.kind}_photos", *place.values()),
    }
