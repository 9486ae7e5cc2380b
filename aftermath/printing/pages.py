"""Where the sheets are offered, and their addresses."""

from collections.abc import Callable
from typing import Any

import msgspec
from django.http import Http404, HttpRequest, HttpResponse

from aftermath.printing import downloads
from aftermath.printing.sheets import lettering
from aftermath.printing.sheets.page import SIZES
from campaigns.access import Access
from campaigns.pages.base import CampaignPage
from campaigns.pages.extensions import Drawn, panel
from rules.core.records import Battle
from rules.kit import battles


class Download(CampaignPage):
    """`sheet` is one of the functions in `downloads`, and gets the rest of the address."""

    http_method_names = ["get", "head"]
    sheet: Callable[..., HttpResponse] | None = None

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        assert self.sheet
        del kwargs["campaign"]
        if kwargs["size"] not in SIZES:
            raise Http404("Sheets come on A4 and Letter.")
        return self.sheet(self.access, **kwargs)


class PrintPage(CampaignPage):
    """Everything that there is to print, with the player's own first."""

    template_name = "printing/print.html"

    def context(self) -> dict[str, Any]:
        access, game = self.access, self.access.game
        return {
            "own": game.peek_gang(access.seat),
            "others": [gang for gang in game.gangs() if gang.seat != access.seat],
            "battles": sorted(battles.unsettled(game), key=lambda battle: access.seat not in battle.seats),
            "board_name": game.ruleset.board(game) and downloads.board_name(access),
        }


class PrintGangPage(CampaignPage):
    """A gang's PDFs, and its roster in full for the browser to print, in any script."""

    template_name = "printing/gang.html"

    def context(self) -> dict[str, Any]:
        gang, sheet = downloads.gang_and_sheet(self.access, self.kwargs["seat"])
        lacking = lettering.lacks_letters(msgspec.json.encode([gang.name, sheet]).decode())
        return {"gang": gang, "sheet": sheet, "lacks_letters": lacking}


@panel("gang")
def gang_panel(access: Access, seat: int) -> Drawn:
    return "printing/gang_panel.html", {"printed_seat": seat}


@panel("battle")
def battle_panel(access: Access, battle: Battle) -> Drawn:
    return None if battle.over else ("printing/battle_panel.html", {"battle": battle})


@panel("map")
def map_panel(access: Access) -> Drawn:
    return "printing/map_panel.html", {"board_name": downloads.board_name(access)}
