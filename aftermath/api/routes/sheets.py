"""Sheets to print, as PDF files. They show what you may see, in Latin, Greek and Cyrillic letters."""

from typing import Annotated

import msgspec
from django.http import HttpResponse
from django.urls import path

from aftermath.api.endpoints import CampaignEndpoint, Query, operation
from aftermath.printing import downloads
from aftermath.printing.sheets.page import Size

PDF = "application/pdf"
CAMPAIGN = "campaigns/<number:campaign>"


class OnPaper(Query, frozen=True, kw_only=True):
    paper: Annotated[Size, msgspec.Meta(description="The size of the pages.")] = "a4"


class RosterSheet(CampaignEndpoint):
    @operation(media_type=PDF)
    def get(self, seat: int, query: OnPaper) -> HttpResponse:
        """Print a gang's roster sheet"""
        return downloads.roster_sheet(self.access, query.paper, seat)


class FighterCards(CampaignEndpoint):
    @operation(media_type=PDF)
    def get(self, seat: int, query: OnPaper) -> HttpResponse:
        """Print a card for each of a gang's fighters"""
        return downloads.fighter_cards(self.access, query.paper, seat)


class BattleSheet(CampaignEndpoint):
    @operation(media_type=PDF)
    def get(self, battle: int, query: OnPaper) -> HttpResponse:
        """Print a battle's briefing, with a tally for each side"""
        return downloads.battle_sheet(self.access, query.paper, battle)


class MapSheet(CampaignEndpoint):
    @operation(media_type=PDF)
    def get(self, query: OnPaper) -> HttpResponse:
        """Print the map or the territories, with the standings

        It is not found in a game with neither, nor before the map is laid out.
        """
        return downloads.map_sheet(self.access, query.paper)


urlpatterns = [
    path(f"{CAMPAIGN}/gangs/<number:seat>/roster-sheet/", RosterSheet.as_view(), name="roster-sheet"),
    path(f"{CAMPAIGN}/gangs/<number:seat>/cards/", FighterCards.as_view(), name="fighter-cards"),
    path(f"{CAMPAIGN}/battles/<number:battle>/sheet/", BattleSheet.as_view(), name="battle-sheet"),
    path(f"{CAMPAIGN}/map/sheet/", MapSheet.as_view(), name="map-sheet"),
]
