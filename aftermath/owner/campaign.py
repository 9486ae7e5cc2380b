"""One campaign, as the site's owner sees it: who is in it, and none of its secrets."""

from functools import cached_property
from typing import Any

from django.shortcuts import get_object_or_404

from accounts.models import User
from aftermath.dashboard.watching import WatchPage
from aftermath.owner.base import OwnerPage, OwnerRequiredMixin
from aftermath.owner.site import campaigns
from campaigns import closing, membership
from campaigns.access import Access
from campaigns.forms import Flag, Text, WholeNumber, takes
from campaigns.models import Campaign
from rules.core.errors import Refused


class ManageCampaignPage(OwnerPage):
    template_name = "owner/campaign.html"

    @cached_property
    def campaign(self) -> Campaign:
        return get_object_or_404(campaigns(), pk=self.kwargs["number"])

    def context(self) -> dict[str, Any]:
        accounts = User.objects.filter(is_active=True).order_by("folded_name")
        return {"campaign": self.campaign, "accounts": accounts}

    @takes(to=WholeNumber(), alone=Flag())
    def do_hand_over(self, to: int | None, alone: bool) -> str:
        if (user := User.objects.filter(pk=to or 0, is_active=True).first()) is None:
            raise Refused("Choose an account.", field="to")
        membership.hand_over(self.campaign, user, alone=alone)
        return f"{user.username} organizes it."

    def do_suspend(self) -> str:
        closing.set_suspended(self.campaign, True)
        return "It is suspended."

    def do_lift(self) -> str:
        closing.set_suspended(self.campaign, False)
        return "Its members can open it again."

    @takes(confirm=Text())
    def do_delete(self, confirm: str) -> str:
        closing.check_typed(confirm, self.campaign.name)
        closing.delete(self.campaign, None)
        return "It is deleted. You can bring it back for 30 days."

    def do_bring_back(self) -> str:
        closing.bring_back(self.campaign, None)
        return "It is back, as it was."


class SpectatePage(OwnerRequiredMixin, WatchPage):
    """As a spectator would, since the owner may be a rival."""

    def admit(self) -> Access:
        return Access(get_object_or_404(Campaign, pk=self.kwargs["number"], importing=False))
