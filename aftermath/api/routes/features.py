"""What only some rulesets have: a town, floor plans, and a campaign that follows. Elsewhere these are 404."""

from typing import TypeVar

from django.http import Http404
from django.urls import path

from aftermath.api.endpoints import CampaignEndpoint, ForSeat, operation
from aftermath.api.paging import Page
from aftermath.api.routes.campaigns import CampaignState, Naming, state
from campaigns.access import Access
from campaigns.sequel.starting import start_sequel
from rules.core.values import Value
from rules.kit.features.sequel import Heir, Sequel
from rules.kit.features.strongholds import Plan, Strongholds
from rules.kit.features.town import Town, TradeCenter

P = TypeVar("P")


class Succession(Value, frozen=True):
    """`name` is empty until the next campaign is started."""

    name: str
    heirs: list[Heir]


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


class NextCampaign(CampaignEndpoint):
    whole_account = True

    @property
    def rules(self) -> Sequel:
        return _part(self.access, Sequel, "next campaign")

    @operation()
    def get(self) -> Succession:
        """Read what each player takes into the next campaign"""
        return Succession(self.rules.name(self.access.game), self.rules.heirs(self.access.game))

    @operation(who="organizer", status=201, example={"name": "The second year"})
    def post(self, body: Naming) -> CampaignState:
        """Start the next campaign, with the same people and settings"""
        return state(Access.of(self.user, start_sequel(self.member, self.rules, body.name).pk))


urlpatterns = [
    path("campaigns/<number:campaign>/town/", TownVisit.as_view(), name="town"),
    path("campaigns/<number:campaign>/gangs/<number:owner>/bases/", Bases.as_view(), name="bases"),
    path("campaigns/<number:campaign>/sequel/", NextCampaign.as_view(), name="sequel"),
]
