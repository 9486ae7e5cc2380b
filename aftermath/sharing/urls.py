from django.urls import path

from aftermath.sharing import pages

SHARED = "gangs/<slug:token>/"

urlpatterns = [
    path("campaigns/<int:campaign>/gangs/<int:seat>/sharing/", pages.SharingPage.as_view(), name="sharing"),
    path(SHARED, pages.SharedPage.as_view(), name="shared_gang"),
    path(SHARED + "preview.jpg", pages.poster, name="shared_preview"),
    path(SHARED + "photos/<slug:digest>/<slug:size>.jpg", pages.picture, name="shared_photo"),
]
