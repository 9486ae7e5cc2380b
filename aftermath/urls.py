from django.urls import include, path

from aftermath.hosting import health

handler500 = health.server_error

urlpatterns = [
    # They are tried in order, so those that phones keep polling come first.
    path("", include("aftermath.dashboard.urls")),
    path("", include("factions.urls")),
    path("healthz", health.healthz, name="healthz"),
    path("api/v1/", include("aftermath.api.urls")),
    path("", include("accounts.urls")),
    path("", include("aftermath.api.pages")),
    path("", include("aftermath.exports.urls")),
    path("", include("aftermath.careers.urls")),
    path("", include("aftermath.chronicle.urls")),
    path("", include("aftermath.owner.urls")),
    path("", include("aftermath.offline.urls")),
    path("", include("aftermath.photos.urls")),
    path("", include("aftermath.printing.urls")),
    path("", include("aftermath.seasons.urls")),
    path("", include("aftermath.sharing.urls")),
    path("", include("aftermath.stories.urls")),
    path("", include("aftermath.notices.urls")),
    path("", include("campaigns.urls")),
    path("", include("campaigns.games.urls")),
    path("", include("campaigns.games.battlescribe.urls")),
    path("games/editor/", include("campaigns.games.editor.urls")),
    path("", include("campaigns.house_rules.urls")),
    path("", include("factions.rosters.urls")),
    path("", include("factions.strongholds.urls")),
    path("", include("scenarios.urls")),
    path("", include("trade_center.urls")),
]
