"""What only some rulesets have: a town, and floor plans. Elsewhere these are 404."""

from typing import TypeVar

from django.http import Http404
from django.urls import path

from aftermath.api.endpoints import CampaignEndpoint, ForSeat, operation
from aftermath.api.paging import Page
from campaigns.access import Access
from rules.kit.features.strongholds import Plan, Strongholds
from rules.kit.features.town import Town, TradeCenter

P = TypeVar("P")


def _part(access: Access, kind: type[P], called: str) -> P:
    if not (ruleset := access.campaign.ruleset).has(kind):
        raise Http404(f"{ruleset.name} has no {called}.")
    return ruleset.part(kind)


class TownVisit(CampaignEndpoint):
    @operation()
    def get(self, query: ForSeat) -> Town:
        """Read the town: its sites, today's prices, and where your fighters are

        To buy a basket, post its `command` and `fixed` arguments, with a count under each ware's `field`.
        """
        access = self.acting(query)
        return _part(access, TradeCenter, "town").town(access.game, access.seat)


class Bases(CampaignEndpoint):
    @operation()
    def get(self, owner: int, query: ForSeat) -> Page[Plan]:
        """Read the floor plans of a gang's bases"""
        access = self.acting(query)
        game, rules = access.game, _part(access, Strongholds, "floor plans")
        if game.peek_gang(owner) is None:
            raise Http404("That gang is not in this campaign.")
        plans = (rules.plan(game, base.block, access.seat) for base in rules.bases(game, owner))
        return Page([plan for plan in plans if plan])


urlpatterns = [
    path("campaigns/<number:campaign>/town/", TownVisit.as_view(), name="town"),
    path("campaigns/<number:campaign>/gangs/<number:owner>/bases/", Bases.as_view(), name="bases"),
]
