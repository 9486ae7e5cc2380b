"""At the table: a battle's briefing, and its live tracker."""

from django.urls import path

from aftermath.api.endpoints import CampaignEndpoint, ForSeat, operation
from campaigns.access import Access
from rules.core.values import replace
from rules.kit.features.tabletop import Briefing
from rules.kit.tabletop.reporting import as_filled_in
from rules.kit.tabletop.table import TableView
from scenarios.tracker import tables


def _view(access: Access, battle: int) -> TableView:
    tracked = tables.reporting_for(access, battle)
    view = tracked.table.view()
    if view.report is None or tracked.form is None:
        return view
    report = view.report if tracked.battle.status == "open" else as_filled_in(tracked.form)
    return replace(view, report=report | {"basis": tracked.form.basis})


class BattleBriefing(CampaignEndpoint):
    @operation()
    def get(self, battle: int) -> Briefing:
        """Read a battle's full briefing, with its table in inches"""
        return tables.briefing_for(self.access, battle)


class BattleTracker(CampaignEndpoint):
    @operation()
    def get(self, battle: int) -> TableView:
        """Read a battle's tracker

        To end the battle, post its `report` as a command. That holds whatever an earlier report had entered
        by hand, and a `basis`, so that it is refused as `stale` if more taps have changed it by then.
        """
        return _view(self.access, battle)

    @operation(keyed=True, example={"taps": [{"id": "5f2b9c0e7a41", "control": "turn"}]})
    def post(self, battle: int, query: ForSeat, body: tables.Taps) -> TableView:
        """Tap a battle's tracker

        A tap names a control of the tracker's `set_up` or `panels`, or `turn` for the next turn. `take-back`
        and `insist` (which counts a tap that clashed) take another tap's id as their `value`. Every tap is
        kept, and the `history` says what came of it. One that is sent again changes nothing.
        """
        access = self.acting(query)
        tables.receive(access, battle, body.taps)
        return _view(access, battle)


BATTLE = "campaigns/<number:campaign>/battles/<number:battle>/"

urlpatterns = [
    path(BATTLE + "briefing/", BattleBriefing.as_view(), name="briefing"),
    path(BATTLE + "tracker/", BattleTracker.as_view(), name="tracker"),
]
