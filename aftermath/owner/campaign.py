"""One campaign, as the site's owner sees it: who is in it, and none of its secrets."""

from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.models import User
from aftermath.dashboard.overview import whole_campaign
from aftermath.owner.base import ForTheOwner, OwnersPage
from aftermath.owner.site import campaigns
from campaigns import closing, membership
from campaigns.access import Access
from campaigns.models import Campaign
from campaigns.pages.base import LivePage
from campaigns.pages.log import whole_number
from rules.core.errors import Refused


class CampaignPage(OwnersPage):
    @cached_property
    def campaign(self) -> Campaign:
        return get_object_or_404(campaigns(), pk=self.kwargs["number"])

    def get(self, request: HttpRequest, **kwargs: Any) -> HttpResponse:
        context = {
            "campaign": self.campaign,
            "accounts": User.objects.filter(is_active=True).order_by("folded_name"),
            "refused": self.refused,
        }
        return render(request, "owner/campaign.html", context)

    def do_hand_over(self) -> str:
        chosen = User.objects.filter(pk=whole_number(self.request.POST.get("to")) or 0, is_active=True)
        if (user := chosen.first()) is None:
            raise Refused("Choose an account.", field="to")
        membership.hand_over(self.campaign, user, alone="alone" in self.request.POST)
        return f"{user.username} organizes it."

    def do_suspend(self) -> str:
        closing.set_suspended(self.campaign, True)
        return "It is suspended."

    def do_lift(self) -> str:
        closing.set_suspended(self.campaign, False)
        return "Its members can open it again."

    def do_delete(self) -> str:
        closing.check_typed(self.request.POST.get("confirm", ""), self.campaign.name, "confirm")
        closing.delete(self.campaign, None)
        return "It is deleted. You can bring it back for 30 days."

    def do_bring_back(self) -> str:
        closing.bring_back(self.campaign, None)
        return "It is back, as it was."


class LookInside(ForTheOwner, LivePage):
    """As a spectator would, since the owner may be a rival."""

    template_name = "dashboard/dashboard.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        self.access = Access(get_object_or_404(Campaign, pk=kwargs["number"], importing=False))
        return super().get(request)

    def context(self) -> dict[str, Any]:
        return whole_campaign(self.access)
