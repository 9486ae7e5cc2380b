"""Fighters' careers, the wall of the fallen, and head-to-head records between gangs."""

from typing import Annotated

import msgspec
from django.urls import path

from aftermath.api.endpoints import CampaignEndpoint, Key, Query, operation
from aftermath.api.paging import NumberedPage
from aftermath.careers import epitaphs
from aftermath.careers.career import Career, career
from aftermath.careers.deeds import FighterDeeds, everyones_deeds
from aftermath.careers.epitaphs import Wall
from aftermath.careers.rivalries import HeadToHead, head_to_head
from rules.core.appearances import Who
from rules.core.values import Value

FIGHTER = "gangs/<number:seat>/fighters/<number:fighter>/"


class NewEpitaph(Value, frozen=True):
    text: str


class WhichGang(Query, frozen=True, kw_only=True):
    gang: Annotated[Key, msgspec.Meta(description="The `key` of one of the seat's earlier gangs.")] = 0


class Careers(CampaignEndpoint):
    @operation()
    def get(self) -> list[FighterDeeds]:
        """List every fighter's deeds

        The dead and the retired are there too.
        """
        return everyones_deeds(self.access)


class OneCareer(CampaignEndpoint):
    @operation()
    def get(self, seat: int, fighter: int) -> Career:
        """Read a fighter's career

        In a league, any round's copy of a line gives the whole of it.
        """
        return career(self.access, Who(seat, fighter))


class FighterEpitaph(CampaignEndpoint):
    @operation(example={"text": "She said it was not loaded."})
    def put(self, seat: int, fighter: int, body: NewEpitaph) -> Career:
        """Write a dead fighter's epitaph

        For its player, or an organizer. An empty text brings back the one that is worked out.
        """
        epitaphs.write(self.access, Who(seat, fighter), body.text)
        return career(self.access, Who(seat, fighter))


class WallOfTheFallen(CampaignEndpoint):
    @operation()
    def get(self, query: NumberedPage) -> Wall:
        """Read the wall of the fallen

        The latest come first.
        """
        return epitaphs.wall(self.access, query.page)


class GangHeadToHead(CampaignEndpoint):
    @operation()
    def get(self, seat: int, query: WhichGang) -> HeadToHead:
        """Read a gang's record against each rival"""
        return head_to_head(self.access, self.access.game.seat(seat).key, query.gang)


READABLE = {
    "careers": ("careers/", Careers),
    "career": (f"{FIGHTER}career/", OneCareer),
    "fallen": ("fallen/", WallOfTheFallen),
    "head-to-head": ("gangs/<number:seat>/head-to-head/", GangHeadToHead),
}

urlpatterns = [
    *(
        path(f"campaigns/<number:campaign>/{part}", endpoint.as_view(), name=name)
        for name, (part, endpoint) in READABLE.items()
    ),
    path(f"campaigns/<number:campaign>/{FIGHTER}epitaph/", FighterEpitaph.as_view(), name="epitaph"),
]
