"""One screen for the evening: organizers tap who is here and start the battles, and players check in."""

from typing import Any

import msgspec
from django.db.models import Subquery
from django.http import Http404, HttpResponse

from accounts.links import shareable_url
from campaigns.access import Access
from campaigns.forms import Flag, Text, WholeNumber, takes
from campaigns.pages.base import CampaignPage
from campaigns.pages.extensions import Drawn, panel
from rules.core.errors import Refused
from rules.core.records import ENDED, MUSTER
from rules.kit import battles, schedule, tonight
from scenarios.tonight import attendance
from scenarios.tonight.attendance import Evening


def _suggestion(evening: Evening) -> str:
    """All that the start button stands for."""
    return msgspec.json.encode([evening.command, evening.first]).decode()


class TonightPage(CampaignPage):
    template_name = "tonight/tonight.html"
    tab = "tonight"
    goes_to_questions = False

    def news(self) -> Subquery:
        return attendance.latest_change()

    def context(self) -> dict[str, Any]:
        access, game, evening = self.access, self.access.game, self.evening()
        players = access.players
        gangs = (gang for gang in game.gangs() if game.seat(gang.seat).presence != "left")
        making_way = evening.command and not schedule.is_open(game)
        gone = tonight.lacking_a_side(game, evening.here) if making_way else []
        on_the_tables = [] if evening.together else [b for b in battles.current(game) if b not in gone]
        return {
            "evening": evening,
            "shares_a_table": attendance.shares_a_table(access),
            "suggestion": _suggestion(evening),
            "roll": [
                (gang.seat, players.get(gang.seat)) for gang in sorted(gangs, key=lambda g: g.name.casefold())
            ],
            "battles": sorted(on_the_tables, key=lambda battle: (not battle.table, battle.table)),
            "check_in_url": shareable_url(self.request, self.request.path),
        }

    def evening(self) -> Evening:
        if not attendance.is_held(self.access):
            raise Http404
        return attendance.evening(self.access)

    @takes(seat=WholeNumber("Pick a player."), here=Flag(), quietly=Flag())
    def do_check_in(self, seat: int, here: bool, quietly: bool) -> HttpResponse | None:
        if not attendance.is_held(self.access):
            raise Http404
        attendance.check_in(self.access, seat, here=here)
        return HttpResponse(status=204) if quietly else None

    @takes(suggestion=Text())
    def do_start(self, suggestion: str) -> None:
        self.access.require_organizer()
        if not (evening := self.evening()).command or suggestion != _suggestion(evening):
            raise Refused("The suggestions have changed since you looked. Read them again.", code="stale")
        self.access.give(evening.command, self.key)


def is_on(access: Access) -> bool:
    if not attendance.is_held(access) or (phase := access.game.state.phase) == ENDED:
        return False
    # Where all share a table, seating them is what starts the campaign.
    return access.game.turn > 0 or (phase == MUSTER and attendance.shares_a_table(access))


@panel("dashboard")
def on_the_dashboard(access: Access) -> Drawn:
    if not (access.organizer and is_on(access)):
        return None
    return "tonight/panel.html", {"shares_a_table": attendance.shares_a_table(access)}
