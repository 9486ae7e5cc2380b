"""The whole campaign on one page: for organizers, and read-only for spectators."""

from typing import Any

from django.contrib import messages

from accounts.links import reaches_phones, shareable_url
from aftermath.dashboard.plots import plots
from campaigns import jobs
from campaigns.access import Access
from campaigns.pages.base import CampaignPage
from campaigns.pages.joining import invite_path
from campaigns.pages.map import Drawing, overview
from rules.core.records import Seat
from rules.kit import turns

FEED_ENTRIES = 12


def whole_campaign(access: Access) -> dict[str, Any]:
    game, shown = access.game, overview(access)
    return {
        **shown,
        "phases": game.ruleset.phases(game, 0),
        "drawing": Drawing.of(access, []),
        "holdups": turns.holdups(game),
        "away": [seat.key for seat in game.scan(Seat) if seat.presence == "away"],
        "feed": access.tell(access.latest(FEED_ENTRIES)),
        "plots": plots(access, shown["standings"]),
    }


class DashboardPage(CampaignPage):
    template_name = "dashboard/dashboard.html"
    tab = "dashboard"
    goes_to_questions = False

    def context(self) -> dict[str, Any]:
        campaign = self.access.campaign
        shown = whole_campaign(self.access)
        if not self.access.organizer:
            return shown
        offers = [
            offer
            for offer in self.access.offers("turn", "battles", seat=0)
            if offer.detail or not offer.refusal
        ]
        return {
            **shown,
            "turn_offers": [offer for offer in offers if offer.place == "turn"],
            "battle_offers": [offer for offer in offers if offer.place == "battles"],
            "invite_url": shareable_url(self.request, invite_path(campaign)),
            "reaches_phones": reaches_phones(self.request),
            "failed_jobs": (failed := self.access.kept(jobs.stopped)),
            "may_dismiss": any(map(jobs.waits_on_the_network, failed.values())),
        }

    def do_try_again(self) -> None:
        self.access.require_organizer()
        jobs.try_again(self.access.campaign)
        messages.success(self.request, "It will be tried again in a few seconds.")

    def do_dismiss(self) -> None:
        self.access.require_organizer()
        jobs.dismiss(self.access.campaign)
