"""A career, the wall of the fallen, and a gang's head-to-head records."""

from typing import Any

from aftermath.careers import epitaphs
from aftermath.careers.career import career
from aftermath.careers.models import LONGEST_EPITAPH
from aftermath.careers.rivalries import head_to_head
from aftermath.dashboard.watching import Spectating
from campaigns.forms import Text, takes, whole_number
from campaigns.pages.base import CampaignPage
from rules.core.appearances import Who
from rules.core.offers import Field
from rules.core.records import Fighter


class CareerPage(CampaignPage):
    template_name = "careers/career.html"

    @property
    def who(self) -> Who:
        return Who(self.kwargs["seat"], self.kwargs["key"])

    def context(self) -> dict[str, Any]:
        access = self.access
        told = career(access, self.who)
        fighter, present = told.deeds.fighter, access.game.peek_gang(self.who.seat)
        return {
            "career": told,
            "fighter": fighter,
            "on_the_roster": present and present.key == fighter.gang.key,
            "may_write": epitaphs.may_write(access, fighter.seat) and not access.campaign.archived,
            "longest": LONGEST_EPITAPH,
        }

    def fields_epitaph(self) -> list[Field]:
        """With the name, since an undo may have given the key to another."""
        fighter = self.access.game.peek(Fighter, self.who.key, self.who.seat)
        return [
            Field("name", "Name", "text", value=fighter.name if fighter else ""),
            Field("text", "Epitaph", "text", value=epitaphs.written(self.access.campaign).get(self.who, "")),
        ]

    @takes(text=Text())
    def do_epitaph(self, text: str) -> None:
        epitaphs.write(self.access, self.who, text)


class FallenPage(CampaignPage):
    template_name = "careers/fallen.html"
    tab = "log"

    def context(self) -> dict[str, Any]:
        return {"wall": epitaphs.wall(self.access, whole_number(self.request.GET.get("page")) or 1)}


class HeadToHeadPage(CampaignPage):
    template_name = "careers/head_to_head.html"

    def context(self) -> dict[str, Any]:
        """With no seat named it opens on one's own gang, or else on the first."""
        access = self.access
        seats = [gang.seat for gang in access.game.gangs()]
        if (seat := self.kwargs.get("seat")) is None:
            if not seats:
                return {}
            seat = access.seat if access.seat in seats else seats[0]
        key = whole_number(self.request.GET.get("gang")) or 0
        return {"record": head_to_head(access, access.game.seat(seat).key, key)}


class WatchCareer(Spectating, CareerPage):
    pass


class WatchFallen(Spectating, FallenPage):
    pass


class WatchHeadToHead(Spectating, HeadToHeadPage):
    pass
