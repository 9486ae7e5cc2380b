"""The chronicle as a page, as one HTML file, and as a book."""

import base64
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.links import shareable_url
from aftermath.chronicle import pictures
from aftermath.chronicle.telling import Chronicle, Teller, TurnTold, chronicle
from aftermath.exports import documents
from aftermath.photos.album import Album
from aftermath.printing.sheets.page import SIZES, Size
from campaigns import downloads
from campaigns.access import Access
from campaigns.pages.base import page_url
from campaigns.pages.map import Drawing, Square
from rules.core.records import Gang

TURNS_A_PAGE = 8


def _drawing(turn: TurnTold) -> Drawing | None:
    if turn.board is None:
        return None
    gangs: dict[int | None, Gang] = {each.seat: each.as_gang() for each in turn.gangs}
    tiles = turn.board.tiles
    return Drawing(
        turn.board, [Square(each, [], None, gangs.get(each.owner), gangs.get(each.visitor)) for each in tiles]
    )


def _context(teller: Teller, told: Chronicle) -> dict[str, Any]:
    return {
        **documents.shared_context(teller.public),
        "chronicle": told,
        "chapters": [
            (turn, {each.seat: each.as_gang() for each in turn.gangs}, _drawing(turn)) for turn in told.turns
        ],
        "turns_played": len(teller.turn_numbers),
        "battles_fought": len(teller.annals.settled),
        "fallen_count": sum(each.status == "dead" for each in teller.fighters),
    }


def _page(request: HttpRequest, access: Access) -> HttpResponse:
    with (public := Access(access.campaign)).looking():
        teller = Teller(public)
        page = Paginator(teller.turn_numbers, TURNS_A_PAGE).get_page(request.GET.get("page"))
        told = teller.tell(list(page), with_the_rest=page.number == 1)
        context = _context(teller, told)
    album, token = Album(access), access.campaign.spectator_token if access.organizer else None
    return render(
        request,
        "chronicle/page.html",
        {
            **context,
            "page": page,
            "previews": {digest: album.url(digest, "preview") for digest in pictures.previews_in(told)},
            "thumbnails": {digest: album.url(digest, "thumbnail") for digest in pictures.thumbnails_in(told)},
            "books": {
                name: page_url(access, "book", size) for size, name in (("a4", "A4"), ("letter", "Letter"))
            },
            "member": access.member,
            "link": token and shareable_url(request, reverse("watch_chronicle", args=[token])),
            "back": access.campaign.get_absolute_url() if access.member else page_url(access, "dashboard"),
        },
    )


def as_file(access: Access) -> HttpResponse:
    def inline(jpegs: dict[str, bytes]) -> dict[str, str]:
        return {
            digest: f"data:image/jpeg;base64,{base64.b64encode(each).decode()}"
            for digest, each in jpegs.items()
        }

    with (public := Access(access.campaign)).looking():
        told = (teller := Teller(public)).tell(teller.turn_numbers)
        context, held = _context(teller, told), pictures.pictures_of(access.campaign, told)
    context |= {"previews": inline(held.previews), "thumbnails": inline(held.thumbnails)}
    page = documents.whole_page("chronicle/file.html", context)
    return downloads.download(access.campaign.name, "-chronicle.html", page, documents.MEDIA_TYPE)


def as_book(access: Access, size: Size) -> HttpResponse:
    from aftermath.printing.book import binding  # whose fonts take a while to load, and are seldom needed

    with (public := Access(access.campaign)).looking():
        told, ruleset = chronicle(access.campaign), public.game.ruleset
        held = pictures.pictures_of(access.campaign, told, to_print=True)
    pdf = binding.bind(size, ruleset, told, held)
    return downloads.download(access.campaign.name, "-chronicle.pdf", pdf, "application/pdf", inline=True)


def _book(access: Access, size: Any) -> HttpResponse:
    if size not in SIZES:
        raise Http404("The book comes on A4 and Letter.")
    return as_book(access, size)


@require_safe
@never_cache
@login_required
def page(request: HttpRequest, campaign: int) -> HttpResponse:
    return _page(request, Access.of(request.user, campaign))


@require_safe
@never_cache
def watch_page(request: HttpRequest, token: str) -> HttpResponse:
    return _page(request, Access.through(token))


@require_safe
@login_required
def book(request: HttpRequest, campaign: int, size: str) -> HttpResponse:
    return _book(Access.of(request.user, campaign), size)


@require_safe
def watch_book(request: HttpRequest, token: str, size: str) -> HttpResponse:
    return _book(Access.through(token), size)
