"""What players write, in Markdown: a gang's story, a fighter's notes, and each side's write-up of a battle.

You read those whose subjects you may see. Its player or an organizer writes one. An empty text removes it.
"""

from datetime import datetime
from functools import partial

from django.urls import path

from aftermath.api.endpoints import CampaignEndpoint, operation
from aftermath.api.paging import NumberedPage
from aftermath.stories import writing
from aftermath.stories.markdown import as_html
from aftermath.stories.shelf import Read, Shelf
from campaigns import subjects
from rules.core.values import Value

CAMPAIGN = "campaigns/<number:campaign>/"
EXAMPLE = {"text": "We came for the *water*."}


class NewText(Value, frozen=True):
    text: str


class ShownStory(Value, frozen=True):
    """`kind` is gang, fighter or battle, and `key` is that one's: null once it has been undone or deleted.

    `seat` is the one that tells it. `html` is safe to show. Rewriting it gives it a new `id`.
    """

    id: str
    kind: str
    key: int | None
    about: str
    seat: int
    text: str
    html: str
    written: datetime


def _shown(read: Read) -> ShownStory:
    story, subject = read
    key, about = (subject.key, subject.name) if subject else (None, story.about)
    html = str.__str__(as_html(story.text))
    return ShownStory(story.handle, story.kind, key, about, story.side, story.text, html, story.written)


class StoryPage(Value, frozen=True):
    """`next` is the page to ask for if there are more."""

    stories: list[ShownStory]
    next: int | None


class Stories(CampaignEndpoint):
    @operation()
    def get(self, query: NumberedPage) -> StoryPage:
        """List the stories

        The latest come first.
        """
        found, following = Shelf(self.access).page(query.page)
        return StoryPage([_shown(each) for each in found], following)


class OneStory(CampaignEndpoint):
    @operation()
    def delete(self, story: str) -> None:
        """Remove a story"""
        writing.discard(self.access, story)


class GangStory(CampaignEndpoint):
    @operation(example=EXAMPLE)
    def put(self, seat: int, body: NewText) -> None:
        """Write a gang's story"""
        writing.write(self.access, partial(subjects.find, self.access, seat), seat, body.text)


class FighterNotes(CampaignEndpoint):
    @operation(example=EXAMPLE)
    def put(self, seat: int, fighter: int, body: NewText) -> None:
        """Write a fighter's notes"""
        writing.write(self.access, partial(subjects.find, self.access, seat, fighter), seat, body.text)


class BattleWriteUp(CampaignEndpoint):
    @operation(example=EXAMPLE)
    def put(self, battle: int, seat: int, body: NewText) -> None:
        """Write one side's account of a battle"""
        writing.write(self.access, partial(subjects.find, self.access, battle=battle), seat, body.text)


urlpatterns = [
    path(CAMPAIGN + "stories/", Stories.as_view(), name="stories"),
    path(CAMPAIGN + "stories/<slug:story>/", OneStory.as_view(), name="story"),
    path(CAMPAIGN + "gangs/<number:seat>/story/", GangStory.as_view(), name="gang-story"),
    path(
        CAMPAIGN + "gangs/<number:seat>/fighters/<number:fighter>/notes/",
        FighterNotes.as_view(),
        name="fighter-notes",
    ),
    path(
        CAMPAIGN + "battles/<number:battle>/write-ups/<number:seat>/",
        BattleWriteUp.as_view(),
        name="write-up",
    ),
    path("watch/<slug:link>/stories/", Stories.as_view(), name="watch-stories"),
]
