from django.urls import path

from aftermath.stories import pages
from campaigns.pages.extensions import Link, add_link

CAMPAIGN = "campaigns/<int:campaign>/"
write = pages.WritingPage.as_view()

urlpatterns = [
    path(CAMPAIGN + "stories/", pages.StoriesPage.as_view(), name="stories"),
    path("watch/<slug:token>/stories/", pages.WatchStories.as_view(), name="watch_stories"),
    path(CAMPAIGN + "gangs/<int:seat>/story/", write, name="gang_story"),
    path(CAMPAIGN + "gangs/<int:seat>/fighters/<int:key>/notes/", write, name="fighter_notes"),
    path(CAMPAIGN + "battles/<int:battle>/write-ups/<int:seat>/", write, name="write_up"),
]

add_link("log", Link("stories", "Stories", "book", 5))
