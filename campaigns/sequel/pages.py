"""What each player takes into the next campaign, and the organizer's button to start it."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.urls import reverse

from campaigns.access import Access
from campaigns.pages.base import CampaignPage
from campaigns.sequel.starting import start_sequel
from rules.core.records import ENDED
from rules.kit.features.sequel import HasSequel


def leads_on(access: Access) -> bool:
    return isinstance(access.campaign.ruleset, HasSequel)


def invitation(access: Access) -> tuple[str, dict[str, Any]] | None:
    rules = access.campaign.ruleset
    if access.member and isinstance(rules, HasSequel) and access.game.state.phase == ENDED:
        return "sequel/invitation.html", {"sequel": rules.sequel(access.game)}
    return None


class SequelPage(CampaignPage):
    template_name = "sequel/sequel.html"

    @property
    def rules(self) -> HasSequel:
        if not isinstance(rules := self.access.campaign.ruleset, HasSequel):
            raise Http404
        return rules

    def context(self) -> dict[str, Any]:
        return {"heirs": self.rules.heirs(self.access.game), "sequel": self.rules.sequel(self.access.game)}

    def do_start(self) -> str:
        if not (self.access.member and self.access.organizer):
            raise PermissionDenied("Only an organizer can start the next campaign.")
        sequel = start_sequel(self.access.member, self.rules, self.request.POST.get("name", ""))
        return reverse("dashboard", args=[sequel.pk])
