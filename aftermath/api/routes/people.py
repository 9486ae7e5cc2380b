"""Invites, members, roles and seats."""

from functools import partial
from typing import Annotated

from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from msgspec import Meta

from accounts.links import shareable_url
from aftermath.api.endpoints import CampaignEndpoint, Endpoint, Query, operation
from aftermath.api.paging import Page
from aftermath.api.routes.campaigns import CampaignState, state
from campaigns import membership
from campaigns.access import Access
from campaigns.models import Campaign, Member
from campaigns.models.campaigns import link_token
from campaigns.pages.joining import invite_path
from rules.core.records import Seat
from rules.core.values import Value
from rules.kit.seats import is_vacated


class MemberDetail(Value, frozen=True):
    """`seat` is 0 for an organizer who does not play."""

    id: int
    name: str
    organizer: bool
    seat: int


class Role(Value, frozen=True):
    organizer: bool


class Removal(Query, frozen=True, kw_only=True):
    replace_spectator_link: Annotated[bool, Meta(description="They may know it.")] = False


class RemovedMember(Value, frozen=True):
    id: int
    name: str


class NewSeat(Value, frozen=True):
    seat: int


class Invitation(Value, frozen=True):
    name: str
    ruleset: str


class Joining(Value, frozen=True):
    claim: Annotated[str, Meta(description="A claim's `code`, to take over its seat and not a new one.")] = ""


class Link(Value, frozen=True):
    """`url` is for a person's browser, and `code` for the API."""

    code: str
    url: str


class Claim(Link, frozen=True):
    """It hands over a seat that has no player. The organizers run that seat until then."""

    seat: int


class CampaignLinks(Value, frozen=True):
    """The codes are for `invites/CODE/` and `watch/CODE/`. `spectator` is null while that link is off."""

    invite: Link
    spectator: Link | None
    claims: list[Claim]


def _member(member: Member) -> MemberDetail:
    return MemberDetail(member.pk, str(member), member.is_organizer, member.seat_key)


class Invite(Endpoint):
    whole_account = True

    @operation()
    def get(self, invite: str) -> Invitation:
        """Read an invitation"""
        campaign = get_object_or_404(Campaign.objects.reachable(), invite_token=invite)
        return Invitation(campaign.name, campaign.ruleset_id)

    @operation(example={})
    def post(self, invite: str, body: Joining) -> CampaignState:
        """Join a campaign

        Joining twice is harmless. An organizer takes a seat in their own campaign in the same way.
        """
        campaign = get_object_or_404(Campaign.objects.reachable(), invite_token=invite)
        claiming = membership.claimed_seat(campaign, body.claim) if body.claim else 0
        membership.join(campaign, self.user, claiming=claiming)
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
        membership.set_organizer(found := self.find(member), body.organizer, self.member)
        return _member(found)

    @operation(who="organizer")
    def delete(self, member: int, query: Removal) -> None:
        """Remove a member

        Their gang stays, run by the organizers. They are kept out, the invite is replaced, their calendar
        link and their tokens for this campaign end, and the webhooks that they added are switched off.
        """
        membership.remove(self.find(member), self.member, replace_spectator_link=query.replace_spectator_link)


class Removed(CampaignEndpoint):
    @operation(who="organizer")
    def get(self) -> Page[RemovedMember]:
        """List those who were removed, and are kept out"""
        removed = membership.kept_out(self.campaign)
        return Page([RemovedMember(each.pk, str(each.kept_out)) for each in removed])


class OneRemoved(CampaignEndpoint):
    @operation(who="organizer")
    def delete(self, member: int) -> None:
        """Let somebody who was removed join again, by invite"""
        membership.let_back_in(get_object_or_404(membership.kept_out(self.campaign), pk=member))


class Seats(CampaignEndpoint):
    @operation(who="organizer", status=201, keyed=True)
    def post(self) -> NewSeat:
        """Add a seat for somebody with no account

        Play it with `?seat=`.
        """
        return NewSeat(membership.add_seat(self.campaign, self.member, self.ledger_key).key)


class LinkEndpoint(CampaignEndpoint):
    def links(self, **new: str | None) -> CampaignLinks:
        campaign, share = self.campaign, partial(shareable_url, self.request)
        campaign.change(**new)
        watch, taken = campaign.spectator_token, set(campaign.members.values_list("seat__key", flat=True))
        return CampaignLinks(
            Link(campaign.invite_token, share(invite_path(campaign))),
            Link(watch, share(reverse("watch", args=[watch]))) if watch else None,
            [
                Claim(
                    membership.claim_code(campaign, seat.key),
                    share(invite_path(campaign, seat.key)),
                    seat.key,
                )
                for seat in self.access.game.scan(Seat)
                if seat.key not in taken and not is_vacated(seat)
            ],
        )


class Links(LinkEndpoint):
    @operation(who="organizer", grants=True)
    def get(self) -> CampaignLinks:
        """Read the invite, spectator and claim links"""
        return self.links()


class InviteLink(LinkEndpoint):
    @operation(who="organizer")
    def post(self) -> CampaignLinks:
        """Replace the invite link"""
        return self.links(invite_token=link_token())


class SpectatorLink(LinkEndpoint):
    @operation(who="organizer")
    def post(self) -> CampaignLinks:
        """Turn the spectator link on, or replace it"""
        return self.links(spectator_token=link_token())

    @operation(who="organizer")
    def delete(self) -> None:
        """Turn the spectator link off"""
        self.campaign.forbid_spectators()


urlpatterns = [
    path("invites/<slug:invite>/", Invite.as_view(), name="invite"),
    path("campaigns/<number:campaign>/members/", Members.as_view(), name="members"),
    path("campaigns/<number:campaign>/members/<number:member>/", OneMember.as_view(), name="member"),
    path("campaigns/<number:campaign>/removed/", Removed.as_view(), name="removed"),
    path("campaigns/<number:campaign>/removed/<number:member>/", OneRemoved.as_view(), name="one-removed"),
    path("campaigns/<number:campaign>/seats/", Seats.as_view(), name="seats"),
    path("campaigns/<number:campaign>/links/", Links.as_view(), name="links"),
    path("campaigns/<number:campaign>/links/invite/", InviteLink.as_view(), name="invite-link"),
    path("campaigns/<number:campaign>/links/spectator/", SpectatorLink.as_view(), name="spectator-link"),
]
