from django.urls import path

from aftermath.dashboard.now import NowPage
from aftermath.dashboard.overview import DashboardPage, WatchPage
from campaigns.pages.extensions import Link, add_link, organizes, plays

urlpatterns = [
    path("campaigns/<int:campaign>/", NowPage.as_view(), name="now"),
    path("campaigns/<int:campaign>/dashboard/", DashboardPage.as_view(), name="dashboard"),
    path("watch/<slug:token>/", WatchPage.as_view(), name="watch"),
]

add_link("tabs", Link("now", "Now", "now", 10, plays))
add_link("tabs", Link("dashboard", "Dashboard", "dashboard", 10, lambda access: not plays(access)))
add_link(
    "tabs", Link("dashboard", "Run", "dashboard", 80, lambda access: plays(access) and organizes(access))
)
add_link("menu", Link("dashboard", "Overview", "dashboard", 10, lambda access: not organizes(access)))
