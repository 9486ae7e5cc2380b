"""Archiving, suspending and deleting a campaign, and the way back from each."""

from datetime import timedelta

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from accounts.models import User, fold
from campaigns import membership
from campaigns.ledger import locked
from campaigns.models import Campaign, Member
from campaigns.models.campaigns import KEPT_AFTER_DELETING
from rules.core.errors import Refused

LONGEST_IMPORT = timedelta(days=1)  # after which its process is taken to have died
ENTRIES_AT_ONCE = 500


def _change(campaign: Campaign, by: Member | None, text: str, **fields: object) -> None:
    with locked(campaign, even_if_archived=True) as ledger:
        if any(bool(getattr(ledger.campaign, name)) != bool(value) for name, value in fields.items()):
            Campaign.objects.filter(pk=campaign.pk).update(**fields)
            membership.log(ledger, by, "open-or-close", text)
    campaign.refresh_from_db()


def set_archived(campaign: Campaign, archived: bool, by: Member) -> None:
    _change(campaign, by, f"The campaign is {'archived' if archived else 'reopened'}.", archived=archived)


def set_suspended(campaign: Campaign, suspended: bool) -> None:
    text = f"The site's owner {'suspends the campaign' if suspended else 'lifts the suspension'}."
    _change(campaign, None, text, suspended=suspended)


def check_typed(typed: str, name: str, field: str = "confirm") -> None:
    """Typing a thing's name is how its deletion is confirmed."""
    if fold(typed).split() != fold(name).split():
        raise Refused(f"To confirm, type “{name}”.", field=field)


def delete(campaign: Campaign, by: Member | None) -> None:
    """With no member it is the site's owner, and then only they can bring it back."""
    if by:
        _change(campaign, by, "The campaign is deleted.", deleted=timezone.now())
    else:
        _change(
            campaign, by, "The site's owner deletes the campaign.", deleted=timezone.now(), suspended=True
        )


def may_bring_back(user: User) -> QuerySet[Member]:
    own = Member.objects.filter(user=user, is_organizer=True).select_related("campaign").order_by("campaign")
    return own.filter(campaign__deleted__isnull=False, campaign__suspended=False, campaign__importing=False)


def bring_back(campaign: Campaign, by: Member | None) -> None:
    _change(campaign, by, "The campaign is brought back.", deleted=None, suspended=False)


def erase_what_is_due() -> None:
    now = timezone.now()
    due = Q(deleted__lt=now - KEPT_AFTER_DELETING) | Q(importing=True, created__lt=now - LONGEST_IMPORT)
    for campaign in Campaign.objects.filter(due):
        erase(campaign)


def erase(campaign: Campaign) -> None:
    """A little at a time, so that on SQLite no other campaign waits for it."""
    # Like half an import, half a ledger is for nobody to see or bring back.
    Campaign.objects.filter(pk=campaign.pk).update(importing=True)
    last = campaign.entries.aggregate(last=Max("number", default=0))["last"]
    for number in range(0, last, ENTRIES_AT_ONCE):
        campaign.entries.filter(number__lte=number).delete()
    campaign.delete()
