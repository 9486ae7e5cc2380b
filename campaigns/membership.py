"""Starting a campaign, and who is in it."""

from typing import Any

from django.core import signing
from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import F, QuerySet
from django.http import Http404

from accounts.models import User
from accounts.queries import M, written_once
from campaigns.ledger import locked, open_turn
from campaigns.models import Campaign, Member, Seat
from campaigns.play import Actor, play
from rules.common.seats import AddSeat
from rules.errors import Refused


@transaction.atomic
def create_campaign(
    name: str, ruleset_id: str, organizer: User | None, *, seed: int | None = None
) -> Campaign:
    campaign = Campaign.objects.create(name=name, ruleset_id=ruleset_id, seed=seed)
    open_turn(campaign, serial=1, number=0)
    if organizer:
        campaign.members.create(user=organizer, is_organizer=True)
    return campaign


def add_seat(campaign: Campaign, by: Member | None, key: str) -> Seat:
    """A seat with no player yet. Until somebody claims it, the organizers run it."""
    entry = play(campaign, AddSeat(), Actor(by, trusted=True), key).entry
    return Seat.objects.get(campaign=campaign, key=entry.changes[0]["key"])


def join(campaign: Campaign, user: User, *, claiming: int = 0) -> Member:
    """Give a user a new seat, or the unclaimed one with the key `claiming`. Joining twice is harmless."""
    with locked(campaign) as ledger:
        member, _ = campaign.members.get_or_create(user=user)
        if member.seat and claiming not in (0, member.seat.key):
            raise Refused("You have a gang in this campaign already.")
        if member.seat is None:
            member.seat = (
                _unclaimed(campaign, claiming)
                if claiming
                else add_seat(campaign, member, f"join-{ledger.next_number}")
            )
            member.save(update_fields=["seat"])
        return member


def claim_code(campaign: Campaign, seat: int) -> str:
    """With the invite, it hands over this seat."""
    return _claims(campaign).sign(str(seat))


def claimed_seat(campaign: Campaign, code: str) -> int:
    try:
        return int(_claims(campaign).unsign(code))
    except signing.BadSignature:
        raise Http404("That claim is not for this invite.") from None


def _claims(campaign: Campaign) -> signing.Signer:
    return signing.Signer(salt=f"claim {campaign.invite_token}", sep=".")


def _unclaimed(campaign: Campaign, key: int) -> Seat:
    seat = Seat.objects.filter(campaign=campaign, key=key, member=None).first()
    if seat is None:
        raise Refused("Somebody has claimed that gang already.")
    return seat


def set_organizer(member: Member, is_organizer: bool) -> None:
    with locked(member.campaign):
        others = member.campaign.members.filter(is_organizer=True, user__isnull=False).exclude(pk=member.pk)
        if not is_organizer and not others.exists():
            raise Refused("A campaign needs an organizer. Appoint another first.")
        member.is_organizer = is_organizer
        member.save(update_fields=["is_organizer"])


def remove(member: Member) -> None:
    """Shut somebody out. Their gang stays, run by the organizers, and their entries stay under no name."""
    with transaction.atomic():
        set_organizer(member, False)
        member.user = member.seat = None
        member.save(update_fields=["user", "seat"])


def find_member(campaign_id: int, user_id: int) -> Member | None:
    """With its campaign and its seat's key, in the one query that every page and poll starts with."""
    found: list[Any] = _campaign_with_member(campaign_id, user_id)
    if not found:
        return None
    campaign = found[0]
    member = _loaded(
        Member,
        id=campaign.member_id,
        campaign_id=campaign.pk,
        user_id=user_id,
        seat_id=campaign.seat_id,
        is_organizer=bool(campaign.is_organizer),
    )
    member.campaign = campaign
    if campaign.seat_id:
        member.seat = _loaded(Seat, id=campaign.seat_id, key=campaign.seat_key)
    return member


def _loaded(model: type[M], **values: object) -> M:
    """A row that has been read. Its other fields are deferred."""
    names = [field.attname for field in model._meta.fields if field.attname in values]
    return model.from_db(DEFAULT_DB_ALIAS, names, [values[name] for name in names])


@written_once
def _campaign_with_member(campaign_id: int, user_id: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=campaign_id, members__user=user_id).annotate(
        member_id=F("members"),
        is_organizer=F("members__is_organizer"),
        seat_id=F("members__seat"),
        seat_key=F("members__seat__key"),
    )
