from django.urls import path

from aftermath.chronicle import pages

urlpatterns = [
    path("campaigns/<int:campaign>/chronicle/", pages.page, name="chronicle"),
    path("campaigns/<int:campaign>/chronicle-<slug:size>.pdf", pages.book, name="book"),
    path("watch/<slug:token>/chronicle/", pages.watch_page, name="watch_chronicle"),
    path("watch/<slug:token>/chronicle-<slug:size>.pdf", pages.watch_book, name="watch_book"),
]
