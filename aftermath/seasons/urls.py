from django.urls import path

from aftermath.seasons import pages
from campaigns.pages.extensions import Link, add_link

CAMPAIGN, WATCH = "campaigns/<int:campaign>/", "watch/<slug:token>/"

urlpatterns = [
    path(CAMPAIGN + "awards/", pages.AwardsPage.as_view(), name="awards"),
    path(CAMPAIGN + "hall-of-fame/", pages.HallPage.as_view(), name="hall_of_fame"),
    path(CAMPAIGN + "next/", pages.NextSeasonPage.as_view(), name="sequel"),
    path(WATCH + "awards/", pages.WatchAwards.as_view(), name="watch_awards"),
    path(WATCH + "hall-of-fame/", pages.WatchHall.as_view(), name="watch_hall_of_fame"),
]

add_link("manage", Link("sequel", "Next season", "flag", 80))
add_link("standings", Link("awards", "Awards", "trophy", 30, lambda access: access.game.turn > 0))
add_link("log", Link("awards", "Awards", "trophy", 30, lambda access: access.game.turn > 0))
add_link("menu", Link("hall_of_fame", "Hall of fame", "crown", 47))
