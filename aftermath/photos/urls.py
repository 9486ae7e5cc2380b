from django.urls import path

from aftermath.photos import pages
from campaigns.pages.extensions import Link, add_link

CAMPAIGN = "campaigns/<int:campaign>/"
PICTURE = "photos/<slug:digest>/<slug:size>.jpg"
subject = pages.SubjectPage.as_view()

urlpatterns = [
    path(CAMPAIGN + "photos/", pages.AlbumPage.as_view(), name="photos"),
    path(CAMPAIGN + "gangs/<int:seat>/photos/", subject, name="gang_photos"),
    path(CAMPAIGN + "gangs/<int:seat>/fighters/<int:key>/photos/", subject, name="fighter_photos"),
    path(CAMPAIGN + "battles/<int:battle>/photos/", subject, name="battle_photos"),
    path(CAMPAIGN + PICTURE, pages.picture, name="photo"),
    path("watch/<slug:token>/" + PICTURE, pages.watch_picture, name="watch_photo"),
]

add_link("menu", Link("photos", "Photos", "camera", 45))
