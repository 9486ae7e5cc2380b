"""What every page of a campaign shares: who may open it, staying live, and taking commands."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any, ClassVar

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django_htmx.middleware import HtmxDetails

from campaigns.access import Access
from campaigns.forms import Flag, takes
from campaigns.models import Campaign, Entry, Member
from campaigns.news import EVERYTHING, Watch
from campaigns.pages.posting import Page, PostingPage
from campaigns.prepared import prepared
from rules.core.basis import Changed
from rules.core.errors import Refused
from rules.core.records import Queue
from rules.engine import queues
from rules.kit import turns


def page_url(access: Access, name: str, *arguments: object, acting_for: int | None = None) -> str:
    """A page of this campaign. An organizer who is acting for a player goes on doing so."""
    if access.link:
        return _url("watch" if name == "dashboard" else f"watch_{name}", (access.link, *arguments), 0)
    seat = access.seat if acting_for is None else acting_for
    own = access.member.seat_key if access.member else 0
    return _url(name, (access.campaign.pk, *arguments), 0 if seat == own else seat)


@lru_cache(maxsize=4096)
def _url(name: str, arguments: tuple[object, ...], acting_for: int) -> str:
    return reverse(name, args=arguments, query={"as": acting_for} if acting_for else None)


@prepared
def _reachable(*lookup: tuple[str, Hashable]) -> QuerySet[Campaign]:
    return Campaign.objects.reachable().filter(*lookup)


class LivePage(Page):
    """Asks every few seconds for news, and gets 204 while its version holds."""

    tab: ClassVar[str] = ""
    access: Access

    @property
    def topic(self) -> str:
        """A page that shows nothing of other gangs' rosters can have a narrower one."""
        return EVERYTHING

    def news(self) -> Subquery | None:
        """What else the page's version rests on. It is read with the campaign, to keep a poll cheap."""
        return None

    @property
    def _reader(self) -> str:
        return f"{self.request.COOKIES.get(settings.SESSION_COOKIE_NAME)} {self.request.path}"

    def has_no_news(self, **campaign: Hashable) -> bool:
        """In one query, and before anyone has been signed in."""
        known = self.request.headers.get("X-Version", "")
        if self.request.method != "GET" or not (watch := Watch.named_in(known)):
            return False
        if news := self.news():
            found = Campaign.objects.with_news(news, **campaign)
        else:
            found = next(iter(_reachable(*campaign.items())), None)
        return found is not None and constant_time_compare(watch.version(found, self._reader), known)

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            with self.access.looking():
                return self.draw(self.context())
        except Refused as refused:
            raise Http404(refused.message) from refused

    def shared_context(self) -> dict[str, Any]:
        access, game = self.access, self.access.game
        playing = access.seat and not access.campaign.archived
        asked = queues.open_prompts(game, access.seat) if playing else []
        task = access.task if playing else None
        return super().shared_context() | {
            "edition": access.watch(self.topic).version(access.campaign, self._reader),
            "access": access,
            "campaign": access.campaign,
            "ruleset": game.ruleset,
            "words": game.ruleset.words,
            "state": game.state,
            "gangs": {gang.seat: gang for gang in game.gangs()},
            "asked": asked[0] if asked else None,
            "task": task,
            "your_move": bool(asked or (task and not task.only_waits)),
            "moving_on": turns.due(game),
            "tab": self.tab,
            "redrawing": bool(HtmxDetails(self.request)),
        }


class CampaignPage(LoginRequiredMixin, LivePage, PostingPage):
    """A page for a campaign's members. Any of its forms can give a game command."""

    organizers_only: ClassVar[bool] = False
    feature: ClassVar[str] = ""
    goes_to_questions: ClassVar[bool] = True

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if self.has_no_news(pk=kwargs["campaign"]):
            return HttpResponse(status=204)
        if request.user.is_authenticated:
            self.access = Access.of(request.user, kwargs["campaign"], request.GET.get("as"), self.news())
            if self.feature and self.feature not in self.access.campaign.ruleset.features:
                raise Http404
            if self.organizers_only and not self.access.organizer:
                raise PermissionDenied("This page is for the campaign's organizers.")
        return super().dispatch(request, *args, **kwargs)

    @property
    def member(self) -> Member:
        assert self.access.member
        return self.access.member

    def url(self, name: str, *arguments: object) -> str:
        return page_url(self.access, name, *arguments)

    def do_command(self) -> HttpResponse:
        entry = self.access.give(self.command, self.key)
        with self.access.looking():
            self.announce(entry)
            return self.go_on(self.after(entry))

    @takes(_as_typed=Flag())
    def do_preview(self, _as_typed: bool) -> HttpResponse:
        try:
            text, refused = self.access.preview(self.command), False
        except Changed:
            text, refused = "This has changed since you opened it. The button shows how.", True
        except Refused as refusal:
            unfinished = refusal.code == "invalid" and _as_typed
            text, refused = "" if unfinished else refusal.message, True
        return render(self.request, "game/preview.html", {"text": text, "refused": refused})

    def announce(self, entry: Entry) -> None:
        for told in self.access.tell([entry]):
            messages.success(self.request, " ".join(line.text for line in told.lines[:2]))

    def after(self, entry: Entry) -> str | None:
        """Where to go once a command has been given, if not here: to a question that it has raised."""
        asked = queues.open_prompts(self.access.game, self.access.seat) if self.goes_to_questions else []
        return self.url("now") if any(self.raised_by(entry, queue) for queue in asked) else None

    @staticmethod
    def raised_by(entry: Entry, queue: Queue) -> bool:
        return queue.prompt_id.startswith(f"{entry.reference}-")


class OrganizerPage(CampaignPage):
    tab = "manage"
    organizers_only = True
