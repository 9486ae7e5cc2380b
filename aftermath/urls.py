from django.urls import include, path

from aftermath import health

handler500 = health.server_error

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("api/v1/", include("aftermath.api.urls")),
    path("", include("accounts.urls")),
    path("", include("aftermath.api.pages")),
    path("", include("aftermath.club.urls")),
    path("", include("aftermath.dashboard.urls")),
    path("", include("aftermath.owner.urls")),
    path("", include("aftermath.pocket.urls")),
    path("", include("aftermath.notices.urls")),
    path("", include("campaigns.urls")),
    path("", include("campaigns.sequel.urls")),
    path("", include("factions.rosters.urls")),
    path("", include("factions.strongholds.urls")),
    path("", include("factions.urls")),
    path("", include("scenarios.urls")),
    path("", include("trade_center.urls")),
]
