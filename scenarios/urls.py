from django.urls import include, path

from campaigns.pages.extensions import Link, add_link
from scenarios import pages
from scenarios.tonight import pages as tonight

urlpatterns = [
    path("campaigns/<int:campaign>/battles/", pages.BattlesPage.as_view(), name="battles"),
    path("campaigns/<int:campaign>/battles/start/", pages.StartPage.as_view(), name="start_battle"),
    path("campaigns/<int:campaign>/battles/<int:battle>/", pages.BattlePage.as_view(), name="battle"),
    path("campaigns/<int:campaign>/tonight/", tonight.TonightPage.as_view(), name="tonight"),
    path("", include("scenarios.tracker.urls")),
]


add_link("menu", Link("tonight", "Tonight", "swords", 10, tonight.is_on))
