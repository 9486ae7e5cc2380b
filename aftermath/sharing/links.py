"""Making and ending a gang's link, for pages and the API alike."""

from django.core.exceptions import PermissionDenied
from django.dispatch import receiver
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from accounts.links import shareable_url
from aftermath.sharing.models import SharedGang
from campaigns.access import Access
from campaigns.membership import member_leaving
from campaigns.models import Campaign, Member


def check_may_manage(access: Access, seat: int) -> None:
    if not (access.organizer or (access.member and access.member.seat_key == seat)):
        raise PermissionDenied("That is for its own player, and organizers.")
    if access.game.peek_gang(seat) is None:
        raise Http404("That gang is not in this campaign.")


def may_share(access: Access, seat: int) -> bool:
    """An organizer can end anybody's link, but makes one only for a gang that has no player."""
    own = access.member is not None and access.member.seat_key == seat
    return own or (access.organizer and seat not in access.players)


def address(request: HttpRequest, access: Access, seat: int) -> str | None:
    check_may_manage(access, seat)
    shared = SharedGang.objects.filter(campaign=access.campaign.pk, seat=seat).first()
    return shareable_url(request, reverse("shared_gang", args=[shared.token])) if shared else None


def share(access: Access, seat: int) -> None:
    check_may_manage(access, seat)
    if not may_share(access, seat):
        raise PermissionDenied("Only its own player can choose to share it.")
    SharedGang.objects.get_or_create(campaign=access.campaign, seat=seat)


def stop(access: Access, seat: int) -> None:
    check_may_manage(access, seat)
    SharedGang.objects.filter(campaign=access.campaign.pk, seat=seat).delete()


def followed(token: str) -> tuple[Access, int]:
    """A spectator's view of its campaign, and its seat."""
    shared = SharedGang.objects.filter(campaign__in=Campaign.objects.reachable()).select_related("campaign")
    found = get_object_or_404(shared, token=token)
    return Access(found.campaign), found.seat


@receiver(member_leaving)
def end_their_link(member: Member, **signal: object) -> None:
    SharedGang.objects.filter(campaign=member.campaign_id, seat=member.seat_key).delete()
