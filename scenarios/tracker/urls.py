from django.urls import path

from scenarios.tracker import pages

BATTLE = "campaigns/<int:campaign>/battles/<int:battle>/"

urlpatterns = [
    path(BATTLE + "briefing/", pages.BriefingPage.as_view(), name="briefing"),
    path(BATTLE + "tracker/", pages.TrackerPage.as_view(), name="tracker"),
]
