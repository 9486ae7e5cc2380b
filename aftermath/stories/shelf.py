"""The stories that one person may read: those whose subjects are in their censored game."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from django.db.models import QuerySet

from aftermath.stories.models import Story
from campaigns import subjects
from campaigns.access import Access
from campaigns.models import Campaign
from campaigns.subjects import Subject, Tag
from rules.core.records import Gang

PAGE_SIZE = 20


class Read(NamedTuple):
    """It has no `subject` once that has been undone or deleted."""

    story: Story
    subject: Subject | None


def _of_gangs(campaign: Campaign) -> dict[Tag, str]:
    rows = Story.objects.filter(campaign=campaign.pk, kind=Gang.kind, attached=True)
    return {
        (Gang.kind, seat, number): text for seat, number, text in rows.values_list("seat", "number", "text")
    }


def versions(campaign: Campaign, subject: Subject) -> QuerySet[Story]:
    """Not one that was written on a later list, which would show that the fighter is on that list."""
    kind, seat, number = subject.tag
    named = Story.objects.filter(campaign=campaign.pk, kind=kind, seat=seat, number=number, attached=True)
    return named.filter(gang__lte=subject.gang).order_by("gang")


class Shelf:
    def __init__(self, access: Access) -> None:
        self.access = access

    def of(self, subject: Subject) -> dict[int, str]:
        """By the seat that tells it."""
        campaign = self.access.campaign
        if not (campaign.touches or subjects.has_secret_models(campaign)):
            return {}
        if subject.kind == Gang.kind:
            text = self.access.kept(_of_gangs).get(subject.tag)
            return {subject.seat: text} if text else {}
        latest = dict(versions(campaign, subject).values_list("side", "text"))
        return {side: latest[side] for side in subject.keepers if latest.get(side)}

    def everything(self, side: int = 0) -> Iterator[Read]:
        """Newest first. One whose subject is gone is for its own side, and for an organizer with no gang."""
        finder, told = subjects.Finder(self.access), set()
        rows = Story.objects.filter(campaign=self.access.campaign.pk).order_by("-written", "-pk")
        for story in rows.filter(side=side) if side else rows:
            tag = story.kind, story.seat, story.number
            subject = finder.tagged(tag, story.gang) if story.attached else None
            if subject and (tag, story.side) in told:
                continue
            if subject:
                told.add((tag, story.side))
            if story.text and (subject or self.access.viewer.knows(story.side)):
                yield Read(story, subject)

    def page(self, number: int) -> tuple[list[Read], int | None]:
        """With the number of the next, if there is one."""
        first = (number - 1) * PAGE_SIZE
        found = list(islice(self.everything(), first, first + PAGE_SIZE + 1))
        return found[:PAGE_SIZE], number + 1 if found[PAGE_SIZE:] else None

    def may_write(self, side: int) -> bool:
        member = self.access.member
        return member is not None and (member.is_organizer or member.seat_key == side)
