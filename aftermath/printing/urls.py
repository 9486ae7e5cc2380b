from django.urls import path

from aftermath.printing import downloads
from aftermath.printing.pages import Download, PrintGangPage, PrintPage
from campaigns.pages.extensions import Link, add_link

CAMPAIGN = "campaigns/<int:campaign>"
GANG = f"{CAMPAIGN}/gangs/<int:seat>"
BATTLE = f"{CAMPAIGN}/battles/<int:key>"

urlpatterns = [
    path(f"{CAMPAIGN}/print/", PrintPage.as_view(), name="print"),
    path(f"{CAMPAIGN}/map-<slug:size>.pdf", Download.as_view(sheet=downloads.map_sheet), name="map_pdf"),
    path(f"{GANG}/print/", PrintGangPage.as_view(), name="print_gang"),
    path(f"{GANG}/roster-<slug:size>.pdf", Download.as_view(sheet=downloads.roster_sheet), name="roster_pdf"),
    path(f"{GANG}/cards-<slug:size>.pdf", Download.as_view(sheet=downloads.fighter_cards), name="cards_pdf"),
    path(
        f"{BATTLE}/sheet-<slug:size>.pdf", Download.as_view(sheet=downloads.battle_sheet), name="battle_pdf"
    ),
]

add_link("menu", Link("print", "Print and download", "print", 40))
