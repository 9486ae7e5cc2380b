"""What each player takes into the next campaign, and the organizer's button to start it."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.urls import reverse

from campaigns.access import Access
from campaigns.forms import Text, takes
from campaigns.pages.base import CampaignPage
from campaigns.sequel.starting import start_sequel
from rules.core.records import ENDED
from rules.kit.features.sequel import Sequel


def leads_on(access: Access) -> bool:
    return access.campaign.ruleset.has(Sequel)


def invitation(access: Access) -> tuple[str, dict[str, Any]] | None:
    rules = access.campaign.ruleset
    if access.member and rules.has(Sequel) and access.game.state.phase == ENDED:
        return "sequel/invitation.html", {"sequel": rules.part(Sequel).name(access.game)}
    return None


class SequelPage(CampaignPage):
    template_name = "sequel/sequel.html"

    @property
    def rules(self) -> Sequel:
        if not leads_on(self.access):
            raise Http404
        return self.access.campaign.ruleset.part(Sequel)

    def context(self) -> dict[str, Any]:
        return {"heirs": self.rules.heirs(self.access.game), "sequel": self.rules.name(self.access.game)}

    @takes(name=Text())
    def do_start(self, name: str) -> str:
        if not self.access.organizer:
            raise PermissionDenied("Only an organizer can start the next campaign.")
        sequel = start_sequel(self.member, self.rules, name)
        return reverse("dashboard", args=[sequel.pk])
