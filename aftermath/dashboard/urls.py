from django.urls import path

from aftermath.dashboard import watching
from aftermath.dashboard.now import NowPage
from aftermath.dashboard.overview import DashboardPage
from aftermath.dashboard.tv import TvPage
from campaigns.pages.extensions import Link, add_link, organizes, plays

WATCH = "watch/<slug:token>/"

urlpatterns = [
    path("campaigns/<int:campaign>/", NowPage.as_view(), name="now"),
    path("campaigns/<int:campaign>/dashboard/", DashboardPage.as_view(), name="dashboard"),
    path(WATCH, watching.WatchPage.as_view(), name="watch"),
    path(WATCH + "tv/", TvPage.as_view(), name="watch_tv"),
    path(WATCH + "gangs/<int:seat>/", watching.Gang.as_view(), name="watch_any_gang"),
    path(WATCH + "gangs/<int:seat>/stores/", watching.Stores.as_view(), name="watch_stores"),
    path(WATCH + "gangs/<int:seat>/fighters/<int:key>/", watching.Fighter.as_view(), name="watch_fighter"),
    path(WATCH + "battles/", watching.Battles.as_view(), name="watch_battles"),
    path(WATCH + "battles/<int:battle>/", watching.Battle.as_view(), name="watch_battle"),
    path(WATCH + "battles/<int:battle>/briefing/", watching.Briefing.as_view(), name="watch_briefing"),
    path(WATCH + "log/", watching.Log.as_view(), name="watch_log"),
    path(WATCH + "dice/", watching.Dice.as_view(), name="watch_dice"),
]

add_link("tabs", Link("now", "Now", "now", 10, plays))
add_link("tabs", Link("dashboard", "Dashboard", "dashboard", 10, lambda access: not plays(access)))
add_link(
    "tabs", Link("dashboard", "Run", "dashboard", 80, lambda access: plays(access) and organizes(access))
)
add_link("menu", Link("dashboard", "Overview", "dashboard", 10, lambda access: not organizes(access)))

add_link("watching", Link("dashboard", "Overview", "dashboard", 10))
add_link("watching", Link("battles", "{battle}s", "swords", 20))
add_link("watching", Link("log", "Log", "log", 30))
add_link("watching", Link("chronicle", "Chronicle", "star", 40))
add_link("watching", Link("tv", "TV view", "tv", 50))
