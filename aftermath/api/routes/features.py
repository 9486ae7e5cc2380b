"""What only some rulesets have: a town, floor plans, and a campaign that follows. Elsewhere these are 404."""

from django.http import Http404
from django.urls import path

from aftermath.api.endpoints import CampaignEndpoint, ForSeat, operation
from aftermath.api.paging import Page
from aftermath.api.routes.campaigns import CampaignState, Naming, state
from campaigns.access import Access
from campaigns.sequel.starting import start_sequel
from rules.core.values import Value
from rules.kit.features.sequel import HasSequel, Heir
from rules.kit.features.strongholds import HasStrongholds, Plan
from rules.kit.features.town import HasTown, Town


class Succession(Value, frozen=True):
    """`name` is empty until the next campaign is started."""

    name: str
    heirs: list[Heir]


def _lacks(access: Access, what: str) -> Http404:
    return Http404(f"{access.game.ruleset.name} has no {what}.")


class TownVisit(CampaignEndpoint):
    @operation()
    def get(self, query: ForSeat) -> Town:
        """Read the town: its sites, today's prices, and where your fighters are

        To buy a basket, post its `command` and `fixed` arguments, with a count under each ware's `field`.
        """
        access = self.acting(query)
        if not isinstance(rules := access.game.ruleset, HasTown):
            raise _lacks(access, "town")
        return rules.town(access.game, access.seat)


class Bases(CampaignEndpoint):
    @operation()
    def get(self, owner: int, query: ForSeat) -> Page[Plan]:
        """Read the floor plans of a gang's bases"""
        access = self.acting(query)
        game = access.game
        if not isinstance(rules := game.ruleset, HasStrongholds):
            raise _lacks(access, "floor plans")
        if game.peek_gang(owner) is None:
            raise Http404("That gang is not in this campaign.")
        plans = (rules.plan(game, base.block, access.seat) for base in rules.bases(game, owner))
        return Page([plan for plan in plans if plan])


class Sequel(CampaignEndpoint):
    whole_account = True

    @property
    def rules(self) -> HasSequel:
        if not isinstance(rules := self.access.game.ruleset, HasSequel):
            raise _lacks(self.access, "next campaign")
        return rules

    @operation()
    def get(self) -> Succession:
        """Read what each player takes into the next campaign"""
        return Succession(self.rules.sequel(self.access.game), self.rules.heirs(self.access.game))

    @operation(who="organizer", status=201, example={"name": "The second year"})
    def post(self, body: Naming) -> CampaignState:
        """Start the next campaign, with the same people and settings"""
        return state(Access.of(self.user, start_sequel(self.member, self.rules, body.name).pk))


urlpatterns = [
    path("campaigns/<number:campaign>/town/", TownVisit.as_view(), name="town"),
    path("campaigns/<number:campaign>/gangs/<number:owner>/bases/", Bases.as_view(), name="bases"),
    path("campaigns/<number:campaign>/sequel/", Sequel.as_view(), name="sequel"),
]
