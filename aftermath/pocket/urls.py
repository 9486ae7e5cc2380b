from django.urls import path

from aftermath.pocket import offline

urlpatterns = [
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("service-worker.js", offline.service_worker, name="service_worker"),
    path("offline/", offline.no_connection, name="offline"),
    path("campaigns/<int:campaign>/saved-pages/", offline.SavedPages.as_view(), name="saved_pages"),
]
