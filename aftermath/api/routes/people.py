"""Invites, members, roles and seats."""

from typing import Annotated

from django.shortcuts import get_object_or_404
from django.urls import path
from msgspec import Meta

from aftermath.api.endpoints import CampaignEndpoint, Endpoint, Key, operation
from aftermath.api.paging import Page
from aftermath.api.routes.campaigns import CampaignState, state
from campaigns import membership
from campaigns.access import Access
from campaigns.models import Campaign, Member
from campaigns.models.campaigns import link_token
from rules.records import Seat
from rules.values import Value


class MemberDetail(Value, frozen=True):
    """`seat` is 0 for an organizer who does not play."""

    id: int
    name: str
    organizer: bool
    seat: int


class Role(Value, frozen=True):
    organizer: bool


class FreeSeat(Value, frozen=True):
    """A seat with no player. The organizers run it until somebody claims it."""

    seat: int
    name: str


class Invitation(Value, frozen=True):
    name: str
    ruleset: str
    unclaimed: list[FreeSeat]


class Joining(Value, frozen=True):
    claim: Annotated[Key, Meta(description="An unclaimed seat to take over. 0 is a new one.")] = 0


class CampaignLinks(Value, frozen=True):
    """The codes for `invites/CODE/` and `watch/CODE/`. `spectator` is null while that link is off."""

    invite: str
    spectator: str | None


def _member(member: Member) -> MemberDetail:
    return MemberDetail(member.pk, str(member), member.is_organizer, member.seat_key)


def _links(campaign: Campaign, **new: str | None) -> CampaignLinks:
    if new:
        vars(campaign).update(new)
        campaign.save(update_fields=list(new))
    return CampaignLinks(campaign.invite_token, campaign.spectator_token)


class Invite(Endpoint):
    whole_account = True

    @operation()
    def get(self, invite: str) -> Invitation:
        """Read an invitation"""
        campaign = get_object_or_404(Campaign, invite_token=invite)
        game, taken = Access(campaign).game, set(campaign.members.values_list("seat__key", flat=True))
        free = [FreeSeat(seat.key, game.name(seat.key)) for seat in game.scan(Seat) if seat.key not in taken]
        return Invitation(campaign.name, campaign.ruleset_id, free)

    @operation(example={"claim": 0})
    def post(self, invite: str, body: Joining) -> CampaignState:
        """Join a campaign

        Joining twice is harmless. An organizer takes a seat in their own campaign in the same way.
        """
        campaign = get_object_or_404(Campaign, invite_token=invite)
        membership.join(campaign, self.user, claiming=body.claim)
        return state(Access.of(self.user, campaign.pk))


class Members(CampaignEndpoint):
    @operation()
    def get(self) -> Page[MemberDetail]:
        """List the members"""
        members = self.campaign.members.filter(user__isnull=False).select_related("user", "seat")
        return Page([_member(member) for member in members.order_by("pk")])


class OneMember(CampaignEndpoint):
    def find(self, member: int) -> Member:
        return get_object_or_404(self.campaign.members, pk=member, user__isnull=False)

    @operation(who="organizer", example={"organizer": True})
    def patch(self, member: int, body: Role) -> MemberDetail:
        """Appoint an organizer, or stand one down"""
        membership.set_organizer(found := self.find(member), body.organizer)
        return _member(found)

    @operation(who="organizer")
    def delete(self, member: int) -> None:
        """Remove a member

        Their gang stays, run by the organizers.
        """
        membership.remove(self.find(member))


class Seats(CampaignEndpoint):
    @operation(who="organizer", status=201, keyed=True)
    def post(self) -> FreeSeat:
        """Add a seat for somebody with no account

        Play it with `?seat=`.
        """
        seat = membership.add_seat(self.campaign, self.member, self.ledger_key)
        return FreeSeat(seat.key, self.access.game.name(seat.key))


class Links(CampaignEndpoint):
    @operation(who="organizer", grants=True)
    def get(self) -> CampaignLinks:
        """Read the invite and spectator links"""
        return _links(self.campaign)


class InviteLink(CampaignEndpoint):
    @operation(who="organizer")
    def post(self) -> CampaignLinks:
        """Replace the invite link"""
        return _links(self.campaign, invite_token=link_token())


class SpectatorLink(CampaignEndpoint):
    @operation(who="organizer")
    def post(self) -> CampaignLinks:
        """Turn the spectator link on, or replace it"""
        return _links(self.campaign, spectator_token=link_token())

    @operation(who="organizer")
    def delete(self) -> None:
        """Turn the spectator link off"""
        _links(self.campaign, spectator_token=None)


urlpatterns = [
    path("invites/<slug:invite>/", Invite.as_view(), name="invite"),
    path("campaigns/<number:campaign>/members/", Members.as_view(), name="members"),
    path("campaigns/<number:campaign>/members/<number:member>/", OneMember.as_view(), name="member"),
    path("campaigns/<number:campaign>/seats/", Seats.as_view(), name="seats"),
    path("campaigns/<number:campaign>/links/", Links.as_view(), name="links"),
    path("campaigns/<number:campaign>/links/invite/", InviteLink.as_view(), name="invite-link"),
    path("campaigns/<number:campaign>/links/spectator/", SpectatorLink.as_view(), name="spectator-link"),
]
