"""Your campaigns, and where each stands."""

from datetime import datetime
from typing import Annotated

from django.db import transaction
from django.urls import path
from msgspec import Meta

from aftermath.api.endpoints import CampaignEndpoint, Endpoint, operation
from aftermath.api.paging import Page, Paging, page
from aftermath.api.reading import invalid
from aftermath.notices.waiting import Holdup, waiting_for
from campaigns import membership
from campaigns.access import Access
from campaigns.models import Member
from rules import registry, words
from rules.values import Value
from rules.views import Phase

Name = Annotated[str, Meta(min_length=1, max_length=60)]


class CampaignSummary(Value, frozen=True):
    """`seat` is yours, or 0. `version` is the number of the latest ledger entry."""

    id: int
    name: str
    ruleset: str
    created: datetime
    version: int
    seat: int
    organizer: bool


class CampaignState(CampaignSummary, frozen=True):
    """Turn 0 is before the first. The first `phase` is "muster", and the last is "ended"."""

    turn: int
    phase: str
    phases: tuple[Phase, ...]
    initiative: tuple[int, ...]
    table_dice: bool
    waiting_for: list[Holdup]


class NewCampaign(Value, frozen=True):
    name: Name
    ruleset: Annotated[str, Meta(extra_json_schema={"enum": list(registry.IDS)})]
    play: Annotated[bool, Meta(description="Take a seat as well as organize.")] = False


class Naming(Value, frozen=True):
    name: Name


def _summary(access: Access) -> tuple[int, str, str, datetime, int, int, bool]:
    it = access.campaign
    return it.pk, it.name, it.ruleset_id, it.created, it.version, access.seat, access.organizer


def state(access: Access) -> CampaignState:
    game = access.game
    return CampaignState(
        *_summary(access),
        turn=game.turn,
        phase=game.state.phase,
        phases=game.ruleset.phases(game, 0),
        initiative=game.state.initiative,
        table_dice=game.state.table_dice,
        waiting_for=waiting_for(access),
    )


def _name(typed: str) -> str:
    return words.typed(typed, "name", "A campaign's name", longest=60)


class Campaigns(Endpoint):
    whole_account = True

    @operation()
    def get(self, query: Paging) -> Page[CampaignSummary]:
        """List your campaigns"""
        members = Member.objects.filter(user=self.user, campaign__gt=query.after).order_by("campaign")
        if self.token and self.token.campaign_id:
            members = members.filter(campaign=self.token.campaign_id)
        rows = members.select_related("campaign", "seat")[: query.limit + 1]
        found, more = page(self.request, query, rows, lambda member: member.campaign_id)
        return Page([CampaignSummary(*_summary(Access(m.campaign, m, m.seat_key))) for m in found], more)

    @operation(status=201, example={"name": "Thursday night", "ruleset": registry.IDS[0]})
    def post(self, body: NewCampaign) -> CampaignState:
        """Start a campaign

        You become its organizer.
        """
        if body.ruleset not in registry.IDS:
            raise invalid(f"Choose a ruleset from: {', '.join(registry.IDS)}.", "ruleset")
        with transaction.atomic():
            campaign = membership.create_campaign(_name(body.name), body.ruleset, self.user)
            if body.play:
                membership.join(campaign, self.user)
        return state(Access.of(self.user, campaign.pk))


class OneCampaign(CampaignEndpoint):
    @operation()
    def get(self) -> CampaignState:
        """Read a campaign's turn and phase, and whom it waits for"""
        return state(self.access)

    @operation(who="organizer", example={"name": "Friday night"})
    def patch(self, body: Naming) -> CampaignState:
        """Rename a campaign

        Its other settings are game state, which the command `change-settings` changes.
        """
        self.campaign.name = _name(body.name)
        self.campaign.save(update_fields=["name"])
        return state(self.access)


urlpatterns = [
    path("campaigns/", Campaigns.as_view(), name="campaigns"),
    path("campaigns/<number:campaign>/", OneCampaign.as_view(), name="campaign"),
]
