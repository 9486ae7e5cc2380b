from django.urls import path

from aftermath.offline import pages

urlpatterns = [
    path("manifest.webmanifest", pages.manifest, name="manifest"),
    path("service-worker.js", pages.service_worker, name="service_worker"),
    path("offline/", pages.no_connection, name="offline"),
    path("campaigns/<int:campaign>/saved-pages/", pages.SavedPages.as_view(), name="saved_pages"),
]
