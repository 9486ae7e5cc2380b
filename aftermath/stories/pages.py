"""Writing one story, and reading them all."""

from typing import Any, NamedTuple

from django.contrib import messages
from django.http import Http404

from aftermath.dashboard.watching import Spectating
from aftermath.stories import writing
from aftermath.stories.markdown import LONGEST
from aftermath.stories.models import Story
from aftermath.stories.shelf import Read, Shelf
from campaigns import subjects
from campaigns.access import Access
from campaigns.forms import Text, takes, whole_number
from campaigns.pages.base import CampaignPage, page_url
from campaigns.pages.extensions import Drawn, panel
from campaigns.subjects import Subject, home_of
from rules.core.errors import Refused
from rules.core.offers import Field
from rules.core.records import Battle, Debrief, Fighter, Gang

CALLED = {Gang.kind: "story", Fighter.kind: "notes", Battle.kind: "write-up"}


def writing_url(access: Access, subject: Subject, side: int) -> str:
    if subject.kind == Gang.kind:
        return page_url(access, "gang_story", side)
    if subject.kind == Fighter.kind:
        return page_url(access, "fighter_notes", side, subject.key)
    return page_url(access, "write_up", subject.key, side)


class WritingPage(CampaignPage):
    template_name = "stories/write.html"

    @property
    def side(self) -> int:
        return int(self.kwargs["seat"])

    def subject(self) -> Subject:
        return subjects.find(self.access, self.side, self.kwargs.get("key"), self.kwargs.get("battle"))

    @property
    def text(self) -> str:
        return Shelf(self.access).of(self.subject()).get(self.side, "")

    def context(self) -> dict[str, Any]:
        writing.check_may_write(self.access, subject := self.subject(), self.side)
        return {
            "subject": subject,
            "called": CALLED[subject.kind],
            "home": home_of(self.access, subject),
            "text": self.request.POST.get("text", self.text),
            "longest": LONGEST,
        }

    def fields_write(self) -> list[Field]:
        """With the name, since an undo may have given the key to another."""
        return [
            Field("about", "About", "text", value=self.subject().name),
            Field("text", "Text", "text", value=self.text),
        ]

    @takes(text=Text())
    def do_write(self, text: str) -> str:
        writing.write(self.access, self.subject, self.side, text)
        messages.success(self.request, "Saved." if text.strip() else "Removed.")
        return home_of(self.access, self.subject())


class Listed(NamedTuple):
    story: Story
    called: str
    name: str
    home: str
    battle: Battle | None
    removable: bool


class StoriesPage(CampaignPage):
    template_name = "stories/stories.html"
    tab = "log"

    def context(self) -> dict[str, Any]:
        access = self.access
        found, following = Shelf(access).page(whole_number(self.request.GET.get("page")) or 1)
        return {
            "stories": [self.listed(each) for each in found],
            "next": following,
            "has_a_gang": access.game.peek_gang(access.seat),
        }

    def listed(self, read: Read) -> Listed:
        (story, subject), access = read, self.access
        name, home = (subject.name, home_of(access, subject)) if subject else (story.about, "")
        is_of_a_battle = subject and story.kind == Battle.kind
        battle = access.game.peek(Battle, story.number, story.number) if is_of_a_battle else None
        return Listed(story, CALLED[story.kind], name, home, battle, Shelf(access).may_write(story.side))

    @takes(story=Text())
    def do_remove(self, story: str) -> None:
        try:
            writing.discard(self.access, story)
        except Http404:
            raise Refused("That has been removed or rewritten already.", code="stale") from None
        messages.success(self.request, "Removed.")


class WatchStories(Spectating, StoriesPage):
    pass


@panel("debrief")
def tell_it(access: Access, debrief: Debrief) -> Drawn:
    return "stories/invitation.html", {"url": page_url(access, "write_up", debrief.battle, debrief.seat)}
