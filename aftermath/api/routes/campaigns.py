"""Your campaigns, and where each stands."""

from datetime import datetime
from typing import Annotated, Literal

from django.shortcuts import get_object_or_404
from django.urls import path
from msgspec import Meta

from aftermath.api.endpoints import CampaignEndpoint, Endpoint, Query, operation
from aftermath.api.paging import Page, Paging, page
from aftermath.notices.waiting import Holdup, waiting_for
from campaigns import closing, membership
from campaigns.access import Access
from campaigns.games import catalogue
from campaigns.models import Campaign, Member
from rules.core import words
from rules.core.display import Phase
from rules.core.values import Value
from rules.games import registry

Name = Annotated[str, Meta(min_length=1, max_length=60)]


class CampaignSummary(Value, frozen=True):
    """`seat` is yours, or 0. `version` is the number of the latest ledger entry that is no secret."""

    id: int
    name: str
    ruleset: str
    created: datetime
    version: int
    seat: int
    organizer: bool
    archived: bool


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
    ruleset: Annotated[str, Meta(description="An `id` from `rulesets/`.")]
    play: Annotated[bool, Meta(description="Take a seat as well as organize.")] = False
    schedule: Annotated[
        Literal["rounds", "open"] | None,
        Meta(description="Null is open play for a game file, or else rounds."),
    ] = None


class Naming(Value, frozen=True):
    name: Name


class Deleting(Query, frozen=True, kw_only=True):
    confirm: Annotated[str, Meta(description="The campaign's name.")]


class DeletedCampaign(Value, frozen=True):
    id: int
    name: str
    erased_on: datetime | None


def _summary(access: Access) -> tuple[int, str, str, datetime, int, int, bool, bool]:
    it = access.campaign
    seat, organizer = access.seat, access.organizer
    return it.pk, it.name, it.ruleset_id, it.created, it.public_version, seat, organizer, it.archived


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
        members = members.filter(campaign__in=Campaign.objects.reachable())
        if self.token and self.token.campaign_id:
            members = members.filter(campaign=self.token.campaign_id)
        rows = members.select_related("campaign", "seat")[: query.limit + 1]
        found, more = page(self.request, query, rows, lambda member: member.campaign_id)
        return Page([CampaignSummary(*_summary(Access(m.campaign, m, m.seat_key))) for m in found], more)

    @operation(status=201, example={"name": "Thursday night", "ruleset": registry.IDS[0]})
    def post(self, body: NewCampaign) -> CampaignState:
        """Start a campaign

        You become its organizer. The site's owner says who may.
        """
        self.user.check_may_start_campaigns()
        ruleset = catalogue.chosen(self.user, body.ruleset)
        campaign = membership.start(self.user, _name(body.name), ruleset, body.play, body.schedule or "")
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
        self.campaign.change(name=_name(body.name))
        return state(self.access)

    @operation(who="organizer")
    def delete(self, query: Deleting) -> None:
        """Delete a campaign

        For 30 days an organizer can bring it back.
        """
        closing.check_typed(query.confirm, self.campaign.name)
        closing.delete(self.campaign, self.member)


class Archive(CampaignEndpoint):
    @operation(who="organizer")
    def put(self) -> CampaignState:
        """Archive a campaign

        It can be read and exported, but not played.
        """
        closing.set_archived(self.campaign, True, self.member)
        return state(self.access)

    @operation(who="organizer")
    def delete(self) -> None:
        """Reopen an archived campaign"""
        closing.set_archived(self.campaign, False, self.member)


class DeletedCampaigns(Endpoint):
    @operation()
    def get(self) -> Page[DeletedCampaign]:
        """List the deleted campaigns that you can bring back"""
        found = (member.campaign for member in closing.may_bring_back(self.user))
        only = self.token and self.token.campaign_id
        return Page([DeletedCampaign(it.pk, it.name, it.erased_on) for it in found if only in (None, it.pk)])


class BringBack(Endpoint):
    whole_account = True

    @operation()
    def post(self, deleted: int) -> CampaignState:
        """Bring a deleted campaign back"""
        member = get_object_or_404(closing.may_bring_back(self.user), campaign=deleted)
        closing.bring_back(member.campaign, member)
        return state(Access.of(self.user, deleted))


urlpatterns = [
    path("campaigns/", Campaigns.as_view(), name="campaigns"),
    path("campaigns/<number:campaign>/", OneCampaign.as_view(), name="campaign"),
    path("campaigns/<number:campaign>/archive/", Archive.as_view(), name="archive"),
    path("deleted-campaigns/", DeletedCampaigns.as_view(), name="deleted-campaigns"),
    path("deleted-campaigns/<number:deleted>/bring-back/", BringBack.as_view(), name="bring-back"),
]
