from django.urls import include, path

from aftermath import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("api/v1/", include("aftermath.api.urls")),
    path("", include("accounts.urls")),
    path("", include("aftermath.dashboard.urls")),
    path("", include("campaigns.urls")),
    path("", include("factions.urls")),
    path("", include("scenarios.urls")),
    path("", include("trade_center.urls")),
]
