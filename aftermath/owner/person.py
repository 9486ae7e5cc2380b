"""One account, and what the site's owner can do about it."""

from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from accounts import links, one_time
from accounts.models import User
from aftermath.exports import account_deletion
from aftermath.notices import devices, webhooks
from aftermath.owner.base import OwnerPage, OwnerRequiredMixin
from campaigns import closing
from campaigns.forms import Text, takes
from campaigns.models import Campaign
from rules.core.errors import Refused


class PersonPage(OwnerPage):
    template_name = "owner/person.html"

    @cached_property
    def person(self) -> User:
        return get_object_or_404(User, pk=self.kwargs["user_id"])

    def context(self) -> dict[str, Any]:
        return {
            "person": self.person,
            "departures": account_deletion.departures(self.person),
            "invited_to": Campaign.objects.filter(invite_token=self.person.invite).first(),
            "anyone_starts": settings.ANYONE_STARTS_CAMPAIGNS,
        }

    def change(self, **fields: bool) -> None:
        User.objects.filter(pk=self.person.pk).update(**fields)

    def check_may_shut_out(self) -> None:
        if self.person == self.request.user:
            raise Refused("That is your own account.")
        account_deletion.check_may_leave(self.person)

    def do_allow_starting(self) -> str:
        self.change(starts_campaigns=True)
        return "They can start and import campaigns."

    def do_forbid_starting(self) -> str:
        self.change(starts_campaigns=False)
        return "They cannot start campaigns. They keep those that they have."

    @transaction.atomic
    def do_suspend(self) -> str:
        self.check_may_shut_out()
        self.change(is_active=False)
        devices.forget_all(self.person)
        for member in self.person.memberships.all():
            webhooks.switch_off_those_of(member)
        return "The account is suspended."

    def do_lift(self) -> str:
        self.change(is_active=True)
        return "They can sign in again."

    @takes(heir=Text())
    def do_make_owner(self, heir: str) -> str:
        closing.check_typed(heir, self.person.username, "heir")
        self.change(is_owner=True)
        return "They are an owner. To hand the site over altogether, step down on your own page."

    def do_stand_down(self) -> str:
        account_deletion.check_may_leave(self.person)
        self.change(is_owner=False, starts_campaigns=True)
        if self.person == self.request.user:
            self.then = reverse("home")
        return f"{self.person.username} is not an owner any more."

    @takes(confirm=Text())
    def do_delete(self, confirm: str) -> str:
        self.check_may_shut_out()
        closing.check_typed(confirm, self.person.username)
        account_deletion.erase(self.person, by_choice=False)
        self.then = reverse("site")
        return "The account is deleted."


class ResetLink(OwnerRequiredMixin):
    def post(self, request: HttpRequest, user_id: int) -> HttpResponse:
        person = get_object_or_404(User, pk=user_id, is_active=True)
        context = {
            "person": person,
            "url": links.shareable_url(request, one_time.reset_path(person)),
            "reaches_phones": links.reaches_phones(request),
            "days": settings.PASSWORD_RESET_TIMEOUT // (24 * 60 * 60),
        }
        return render(request, "account/reset_link.html", context)
