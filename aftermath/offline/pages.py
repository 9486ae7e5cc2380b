"""The installable app, and the list of pages that its service worker keeps on a phone."""

import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from campaigns.access import Access
from campaigns.pages.base import CampaignPage, page_url
from campaigns.pages.reference import RULINGS
from rules.core.values import Value
from rules.kit import battles
from scenarios.tracker import tables

ICON_SIZES = (192, 512)


class SavedPage(Value, frozen=True):
    """It is fetched again when its `stamp` changes. With a `title`, the "No connection" page links to it."""

    url: str
    stamp: str
    title: str = ""


def _digest(*things: object) -> str:
    return hashlib.sha256(msgspec.json.encode(things, order="deterministic")).hexdigest()[:12]


@cache
def _edition() -> str:
    """Changes when an upgrade changes how pages look."""
    folders: list[Path] = [settings.ASSETS_DIR / "static", settings.ASSETS_DIR / "templates"]
    files = sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())
    return _digest(*(path.read_bytes() for path in files))


def _stamp(*shown: object) -> str:
    """Of what a page is saved for. The date renews the rest of it, such as its buttons."""
    return _digest(_edition(), timezone.localdate(), *shown)


def _roster(access: Access) -> Iterator[SavedPage]:
    game, seat = access.game, access.seat
    if (gang := game.peek_gang(seat)) is None:
        return
    sheet = game.ruleset.sheet(game, seat)
    yield SavedPage(page_url(access, "gang"), _stamp(gang.name, gang.status, sheet), gang.name)
    for card in sheet.cards:
        yield SavedPage(page_url(access, "fighter", seat, card.key), _stamp(card))
    if sheet.stores:
        yield SavedPage(page_url(access, "stores", seat), _stamp(sheet.stores))


def _battles(access: Access) -> Iterator[SavedPage]:
    for battle in battles.unsettled(access.game, access.seat) if access.seat else ():
        # A battle's pages follow the taps, and show what is in play on either side.
        table = _stamp(access.edition, tables.table_for(access, battle.key).seen)
        yield SavedPage(page_url(access, "briefing", battle.key), table, f"Briefing: {battle.name}")
        yield SavedPage(page_url(access, "tracker", battle.key), table, f"Tracker: {battle.name}")
        yield SavedPage(page_url(access, "battle", battle.key), table)


def _reference(access: Access) -> Iterator[SavedPage]:
    """The game as this campaign plays it."""
    game, campaign = access.game, access.campaign.pk
    stamp = _stamp(game.state.house_rules, game.state.settings)
    yield SavedPage(reverse("house_reference", args=[campaign]), stamp, "Rules reference")
    for chapter in (RULINGS, *(each.id for each in game.ruleset.reference())):
        yield SavedPage(reverse("house_chapter", args=[campaign, chapter]), stamp)


class SavedPages(CampaignPage):
    """What the player needs at the table, most needed first."""

    http_method_names = ["get", "head"]

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        access = self.access
        listing = {
            "cache": f"saved:{request.user.pk}",
            "campaign": access.campaign.name,
            "pages": [*_roster(access), *_battles(access), *_reference(access)],
        }
        response = JsonResponse(msgspec.to_builtins(listing))
        add_never_cache_headers(response)
        return response


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, since a worker looks after only the addresses below its own."""
    script = render_to_string("offline/service-worker.js", {"edition": _edition()})
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@require_safe
def no_connection(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_to_string("offline/offline.html"))


@require_safe
@cache_control(max_age=24 * 60 * 60)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"offline/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    app = {
        "name": "Aftermath",
        "description": "Runs campaigns of tabletop skirmish wargames.",
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#14130f",
        "theme_color": "#1d1c17",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")
