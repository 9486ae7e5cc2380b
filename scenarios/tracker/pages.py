"""The briefing and the tracker. Each redraws its `#table` from the server, and sends taps to it."""

from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import add_never_cache_headers

from campaigns.forms import Text, takes
from campaigns.pages.base import CampaignPage
from rules.core.errors import Refused
from rules.kit import battles
from rules.kit.tabletop.controls import Panel, Score
from rules.kit.tabletop.table import Table
from scenarios.tracker import drawings, tables

T = TypeVar("T", Panel, Score)

LATEST = 60  # taps in the history
MOST_PROBLEMS = 3  # in toasts


def _own_first(things: Sequence[T], seat: int) -> list[T]:
    """Among those that belong to a side. The others keep their places."""
    sides = iter(sorted((each for each in things if each.seat), key=lambda each: each.seat != seat))
    return [next(sides) if each.seat else each for each in things]


class TablePage(CampaignPage):
    """A request with an X-Table header gets only `#table`, or 204 if the header names the one it has."""

    tab = "now"
    goes_to_questions = False  # they are answered here, at the table
    table: Table

    @property
    def version(self) -> str:
        return f"{self.access.edition}.{self.table.seen}"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        self.table = tables.table_for(self.access, self.kwargs["battle"])
        if "X-Table" not in request.headers:
            return super().get(request)
        if request.method == "GET" and request.headers["X-Table"] == self.version:
            add_never_cache_headers(unchanged := HttpResponse(status=204))
            return unchanged
        return self.draw(self.context(), template=f"{self.template_name}#table")

    @takes(taps=Text())
    def do_taps(self, taps: str) -> HttpResponse:
        try:
            sent = msgspec.json.decode(taps, type=tables.Taps)
            tables.receive(self.access, self.kwargs["battle"], sent.taps)
        except (msgspec.DecodeError, RecursionError) as error:
            return HttpResponse(f"The taps cannot be read: {error}.", "text/plain", status=422)
        except Refused as refused:
            return HttpResponse(refused.message, "text/plain", status=422)
        return self.get(self.request) if "X-Table" in self.request.headers else self.receipt(sent)

    def receipt(self, sent: tables.Taps) -> HttpResponse:
        """For a page that does not show the table, and so cannot show what came of the taps."""
        ids, history = (
            [tap.id for tap in sent.taps],
            tables.table_for(self.access, self.kwargs["battle"]).history(),
        )
        problems = [
            f"Not counted: {each.text} — {each.why}" for each in history if each.unsettled and each.id in ids
        ]
        if len(problems) > MOST_PROBLEMS:
            problems[MOST_PROBLEMS - 1 :] = [
                f"The tracker has {len(problems) - MOST_PROBLEMS + 1} more to look at."
            ]
        return JsonResponse({"received": ids, "problems": problems})

    def context(self) -> dict[str, Any]:
        access, view, battle = self.access, self.table.view(), self.table.tracker.battle
        plays = access.seat in battle.seats
        fought = [battles.gang_in(access.game, battle, seat) for seat in battle.seats]
        own = [each for each in view.history if each.seat == access.seat]
        return {
            "battle": battle,
            "gangs": {gang.seat: gang for gang in (*access.game.gangs(), *fought) if gang},
            "view": view,
            "version": self.version,
            "queue_name": f"{self.request.user.pk}:{access.campaign.pk}:{battle.key}:{access.seat}",
            "plays": plays,
            "can_tap": plays and not battle.over,
            "own_taps": " ".join(each.id for each in own),
            "own_latest": next((each for each in own if each.status == "counted"), None),
            "latest": next((each for each in view.history if each.status in ("counted", "take-back")), None),
            "unsettled": [each for each in reversed(view.history) if each.unsettled] if plays else [],
            "history": view.history[:LATEST],
        }


class BriefingPage(TablePage):
    template_name = "tracker/briefing.html"

    def context(self) -> dict[str, Any]:
        briefing = self.table.tracker.briefing()
        frames = list(drawings.frames(briefing.drawing)) if briefing.drawing else []
        return {**super().context(), "briefing": briefing, "frames": frames}


class TrackerPage(TablePage):
    template_name = "tracker/tracker.html"

    def context(self) -> dict[str, Any]:
        context, tracker = super().context(), self.table.tracker
        view, seat = context["view"], self.access.seat
        offers = () if "X-Table" in self.request.headers else self.access.offers("battle")
        return {
            **context,
            "panels": _own_first(view.panels, seat),
            "scores": _own_first(view.scores, seat),
            "offers": [
                offer
                for offer in offers
                if offer.command in tracker.commands and offer.fixed.get("battle") == tracker.battle.key
            ],
        }
