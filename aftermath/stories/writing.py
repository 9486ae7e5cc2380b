"""Writing and removing stories, for pages and the API alike."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.dispatch import receiver
from django.http import Http404
from django.utils import timezone

from aftermath.stories.markdown import checked
from aftermath.stories.models import Story
from aftermath.stories.shelf import Shelf, versions
from campaigns import subjects
from campaigns.access import Access
from campaigns.ledger import entry_made, locked
from campaigns.models import Campaign, Entry
from campaigns.subjects import Subject

NOT_YOURS = "Only its own player, or an organizer, can change it."


def check_may_write(access: Access, subject: Subject, side: int) -> None:
    if side not in subject.keepers:
        raise Http404(f"That {access.game.ruleset.words['gang']} was not in it.")
    if not Shelf(access).may_write(side):
        raise PermissionDenied(NOT_YOURS)


def write(access: Access, find: Callable[[], Subject], side: int, text: str) -> None:
    """With no text it is removed."""
    check_may_write(access, find(), side)
    assert access.member
    text = checked(text)
    with locked(access.campaign, even_if_archived=not text) as ledger:
        access.refresh()
        check_may_write(access, subject := find(), side)
        # It stays its player's when an organizer amends it, for the day that they delete their account.
        by, earlier = access.member.user_id, versions(ledger.campaign, subject).filter(side=side).last()
        amending = earlier and earlier.text and access.member.seat_key != side
        store(ledger.campaign, subject, side, text, earlier.by_id if earlier and amending else by)


def store(campaign: Campaign, subject: Subject, side: int, text: str, by: int | None) -> None:
    """The campaign has to be locked."""
    own = versions(campaign, subject).filter(side=side)
    (own.filter(gang=subject.gang) if text or subject.hidden else own).delete()
    if text or own.exists():  # an empty one hides what was written on an earlier list
        named = {"kind": subject.kind, "seat": subject.seat, "number": subject.number, "gang": subject.gang}
        told = {"side": side, "about": subject.name, "text": text, "written": timezone.now()}
        Story.objects.create(campaign=campaign, by_id=by, **named, **told)
    subjects.tell_pages(campaign, subject)


def discard(access: Access, handle: str) -> None:
    """One that is listed, whether or not its subject is still there."""
    with locked(access.campaign, even_if_archived=True) as ledger:
        access.refresh()
        shelf = Shelf(access)
        if (
            found := next((each for each in shelf.everything() if each.story.handle == handle), None)
        ) is None:
            raise Http404("There is no such story.")
        if not shelf.may_write(found.story.side):
            raise PermissionDenied(NOT_YOURS)
        if found.subject:
            store(ledger.campaign, found.subject, found.story.side, "", None)
        else:
            found.story.delete()
            subjects.tell_pages(ledger.campaign, None, found.story.kind)


@receiver(entry_made)
def follow_undos(entry: Entry, **signal: object) -> None:
    subjects.detach_from_what_is_undone(entry, Story.objects.all())
