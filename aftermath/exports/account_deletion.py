"""Deleting an account. Its gangs and its entries in the log stay, under no name."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts import sessions
from accounts.models import User
from aftermath.careers.models import Epitaph
from aftermath.photos.models import Photo
from aftermath.stories.models import Story
from campaigns import membership
from campaigns.ledger import locked
from campaigns.models import Campaign, Member
from rules.core.errors import Refused


class Departure(NamedTuple):
    """`heir` takes over a campaign that would be left with no organizer."""

    member: Member
    heir: Member | None


def departures(user: User) -> list[Departure]:
    members = Member.objects.filter(user=user).select_related("campaign").order_by("campaign")
    return [Departure(member, _heir(member)) for member in members]


def _heir(member: Member) -> Member | None:
    others = member.campaign.members.filter(user__is_active=True).exclude(pk=member.pk).order_by("pk")
    return None if others.filter(is_organizer=True).exists() else others.first()


def check_may_leave(user: User) -> None:
    if settings.DEMO and not user.has_usable_password():
        raise Refused("The demo needs this account.")
    if user.is_owner and not User.objects.filter(is_owner=True, is_active=True).exclude(pk=user.pk).exists():
        raise Refused("This account runs the site, which cannot be left without an owner.")


def photos_by(user: User) -> list[QuerySet[Any]]:
    return [Photo.objects.filter(by=user)]


def writing_by(user: User) -> list[QuerySet[Any]]:
    return [Story.objects.filter(by=user), Epitaph.objects.filter(author=user)]


def delete_account(
    request: HttpRequest, user: User, password: str, remove_photos: bool = False, remove_writing: bool = False
) -> None:
    check_may_leave(user)
    _check_password(request, user, password)
    erase(
        user, by_choice=True, along_with=photos_by(user) * remove_photos + writing_by(user) * remove_writing
    )


@transaction.atomic
def erase(user: User, *, by_choice: bool, along_with: Iterable[QuerySet[Any]] = ()) -> None:
    for member, _ in departures(user):
        with locked(member.campaign, even_if_archived=True) as ledger:
            heir = _heir(member)
            membership.depart(ledger, member, member if by_choice else None)
            if heir:
                membership.set_organizer(heir, True)
    for rows in along_with:
        for campaign in Campaign.objects.filter(pk__in=rows.values("campaign")).order_by("pk"):
            campaign.touch()
        rows.delete()
    sessions.end_all(user)
    user.delete()


def _check_password(request: HttpRequest, user: User, password: str) -> None:
    """As signing in does, so that wrong guesses count against the same limit."""
    try:
        found = get_adapter(request).authenticate(request, username=user.username, password=password)
    except ValidationError as error:
        raise Refused(error.messages[0], field="password") from None
    if found != user:
        raise Refused("That is not your password.", field="password")
