from django.urls import path

from campaigns.pages.extensions import Link, add_link, plays
from factions import pages

GANG = "campaigns/<int:campaign>/gangs/<int:seat>"

urlpatterns = [
    path("campaigns/<int:campaign>/gang/", pages.GangPage.as_view(), name="gang"),
    path("campaigns/<int:campaign>/gang/corrections/", pages.CorrectionsPage.as_view(), name="corrections"),
    path(f"{GANG}/", pages.GangPage.as_view(), name="any_gang"),
    path(f"{GANG}/stores/", pages.StoresPage.as_view(), name="stores"),
    path(f"{GANG}/fighters/<int:key>/", pages.FighterPage.as_view(), name="fighter"),
]

add_link("tabs", Link("gang", "{gang}", "gang", 20, plays))
