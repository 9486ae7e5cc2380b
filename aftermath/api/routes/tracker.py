"""At the table: a battle's briefing, and its live tracker."""

from django.urls import path

from aftermath.api.endpoints import CampaignEndpoint, ForSeat, operation
from rules.features.tabletop import Briefing
from rules.tabletop.table import TableView
from scenarios.tracker import tables


class BattleBriefing(CampaignEndpoint):
    @operation()
    def get(self, battle: int) -> Briefing:
        """Read a battle's full briefing, with its table in inches"""
        return tables.briefing_for(self.access, battle)


class BattleTracker(CampaignEndpoint):
    @operation()
    def get(self, battle: int) -> TableView:
        """Read a battle's tracker

        To end the battle, post its `report` as a command.
        """
        return tables.table_for(self.access, battle).view()

    @operation(keyed=True, example={"taps": [{"id": "5f2b9c0e7a41", "control": "turn"}]})
    def post(self, battle: int, query: ForSeat, body: tables.Taps) -> TableView:
        """Tap a battle's tracker

        A tap names a control of the tracker's `set_up` or `panels`, or `turn` for the next turn. `take-back`
        and `insist` (which counts a tap that clashed) take another tap's id as their `value`. Every tap is
        kept, and the `history` says what came of it. One that is sent again changes nothing.
        """
        access = self.acting(query)
        tables.receive(access, battle, body.taps)
        return tables.table_for(access, battle).view()


BATTLE = "campaigns/<number:campaign>/battles/<number:battle>/"

urlpatterns = [
    path(BATTLE + "briefing/", BattleBriefing.as_view(), name="briefing"),
    path(BATTLE + "tracker/", BattleTracker.as_view(), name="tracker"),
]
