from django.urls import include, path

from scenarios import pages

urlpatterns = [
    path("campaigns/<int:campaign>/battles/", pages.BattlesPage.as_view(), name="battles"),
    path("campaigns/<int:campaign>/battles/<int:battle>/", pages.BattlePage.as_view(), name="battle"),
    path("", include("scenarios.tracker.urls")),
]
