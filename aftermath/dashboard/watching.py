"""The members' pages as a spectator has them: through the link, and only to read."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views import View

from aftermath.dashboard.overview import whole_campaign
from campaigns.access import Access
from campaigns.pages.base import LivePage
from campaigns.pages.log import DicePage, LogPage
from factions.pages import FighterPage, GangPage, StoresPage
from rules.core import records
from rules.kit import battles
from scenarios.pages import BattlesPage, FollowingTaps
from scenarios.tracker import tables
from scenarios.tracker.pages import BriefingPage


class Spectating(LivePage):
    """Listed before a members' page, it stands in for signing in. Even a member is a spectator here."""

    http_method_names = ["get", "head"]

    def admit(self) -> Access:
        return Access.through(self.kwargs["token"], self.news())

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if "token" in kwargs and self.has_no_news(spectator_token=kwargs["token"]):
            return HttpResponse(status=204)
        self.access = self.admit()
        return View.dispatch(self, request, *args, **kwargs)


class WatchPage(Spectating):
    template_name = "dashboard/dashboard.html"
    tab = "dashboard"

    def context(self) -> dict[str, Any]:
        return whole_campaign(self.access)


class Gang(Spectating, GangPage):
    pass


class Fighter(Spectating, FighterPage):
    pass


class Stores(Spectating, StoresPage):
    pass


class Battles(Spectating, BattlesPage):
    tab = "battles"


class Battle(Spectating, FollowingTaps):
    """With the tracker's score, in place of the way to the tracker."""

    template_name = "battle/battle.html"
    tab = "battles"

    def context(self) -> dict[str, Any]:
        game = self.access.game
        battle = battles.find(game, self.kwargs["battle"], records.Battle)
        shown = {"battle": battle, "with_an_organizer": battles.needs_an_organizer(game, battle)}
        if battle.status == "open" and (table := tables.table_for(self.access, battle.key)).taps:
            return {**shown, "view": table.tracker, "scores": list(table.tracker.scores())}
        return shown


class Briefing(Spectating, FollowingTaps, BriefingPage):
    tab = "battles"


class Log(Spectating, LogPage):
    pass


class Dice(Spectating, DicePage):
    pass
