from django.urls import path

from aftermath.pocket import offline
from aftermath.pocket.pages import Download, PrintGangPage, PrintPage
from aftermath.pocket.sheets import printing
from campaigns.pages.extensions import Link, add_link

CAMPAIGN = "campaigns/<int:campaign>"
GANG = f"{CAMPAIGN}/gangs/<int:seat>"
BATTLE = f"{CAMPAIGN}/battles/<int:key>"

urlpatterns = [
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("service-worker.js", offline.service_worker, name="service_worker"),
    path("offline/", offline.no_connection, name="offline"),
    path(f"{CAMPAIGN}/saved-pages/", offline.SavedPages.as_view(), name="saved_pages"),
    path(f"{CAMPAIGN}/print/", PrintPage.as_view(), name="print"),
    path(f"{CAMPAIGN}/map-<slug:size>.pdf", Download.as_view(sheet=printing.map_sheet), name="map_pdf"),
    path(f"{GANG}/print/", PrintGangPage.as_view(), name="print_gang"),
    path(f"{GANG}/roster-<slug:size>.pdf", Download.as_view(sheet=printing.roster_sheet), name="roster_pdf"),
    path(f"{GANG}/cards-<slug:size>.pdf", Download.as_view(sheet=printing.fighter_cards), name="cards_pdf"),
    path(f"{BATTLE}/sheet-<slug:size>.pdf", Download.as_view(sheet=printing.battle_sheet), name="battle_pdf"),
]

add_link("menu", Link("print", "Print and download", "print", 40))
