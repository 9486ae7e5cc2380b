from typing import Any

from django.urls import path

from campaigns.access import Access
from campaigns.pages.extensions import Link, add_link, panel
from factions.rosters import building, campaign_pages, importing
from rules.kit.rosters import checking

DRAFT, SHARED = "rosters/<int:draft>", "rosters/shared/<slug:token>"
GANG = "campaigns/<int:campaign>/gangs/<int:seat>"

urlpatterns = [
    path("rosters/", building.DraftsPage.as_view(), name="drafts"),
    path("rosters/new/<slug:ruleset>/", building.NewDraftPage.as_view(), name="new_draft"),
    path("rosters/import/", importing.ImportPage.as_view(), name="import_draft"),
    path(f"{DRAFT}/", building.DraftPage.as_view(), name="draft"),
    path(f"{DRAFT}/fighters/<int:key>/", building.DraftFighterPage.as_view(), name="draft_fighter"),
    path(f"{DRAFT}/lines/", importing.DraftLinesPage.as_view(), name="draft_lines"),
    path(f"{DRAFT}/share/", building.ShareDraftPage.as_view(), name="share_draft"),
    path(f"{DRAFT}/roster.csv", building.DraftCsv.as_view(), name="draft_csv"),
    path(f"{SHARED}/", building.SharedPage.as_view(), name="shared_draft"),
    path(f"{SHARED}/roster.csv", building.SharedCsv.as_view(), name="shared_draft_csv"),
    path(
        "campaigns/<int:campaign>/gang/enter/", campaign_pages.EnterRosterPage.as_view(), name="enter_roster"
    ),
    path(f"{GANG}/export/", campaign_pages.ExportPage.as_view(), name="export_gang"),
    path(f"{GANG}/roster.csv", campaign_pages.GangCsv.as_view(), name="gang_csv"),
]

add_link("home", Link("drafts", "My rosters", "gang", 20))


@panel("founding")
def bring_a_roster(access: Access) -> tuple[str, dict[str, Any]]:
    return "rosters/founding_panel.html", {}


@panel("gang")
def import_and_export(access: Access, seat: int) -> tuple[str, dict[str, Any]]:
    is_open = seat == access.seat and not checking.why_closed(access.game, seat)
    return "rosters/gang_panel.html", {"takes_a_roster": is_open}
