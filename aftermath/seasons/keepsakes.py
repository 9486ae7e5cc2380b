"""A veteran who is brought back has its portrait and its notes again, if the last season is still there."""

from django.dispatch import receiver

from aftermath.photos import keeping
from aftermath.photos.images import Encoded
from aftermath.photos.models import Photo
from aftermath.seasons.models import PastSeason
from aftermath.stories import writing
from aftermath.stories.models import Story
from campaigns.ledger import entry_made
from campaigns.models import Entry
from campaigns.store import Store
from campaigns.subjects import Subject
from rules.core.offers import refusal
from rules.core.records import Fighter, Veteran
from rules.engine.game import Game
from rules.kit.veterans import BringBack


@receiver(entry_made)
def bring_along(entry: Entry, **signal: object) -> None:
    if entry.command.get("command") != BringBack.tag():
        return
    campaign, seat = entry.campaign, entry.command["for"]
    whole, last = Game(campaign.ruleset, Store(campaign)), PastSeason.objects.filter(campaign=campaign).last()
    veteran = whole.peek(Veteran, entry.command["veteran"], seat)
    if not (veteran and last and last.source_id and (back := whole.peek(Fighter, veteran.back_as, seat))):
        return
    subject = Subject(Fighter.kind, seat, back.key, back.key, back.name, (seat,), back.gang, back.hidden)
    its_own = {"kind": Fighter.kind, "seat": veteran.former_seat, "number": veteran.key, "attached": True}
    if photo := Photo.objects.filter(campaign=last.source_id, **its_own).order_by("added").last():
        sizes = Encoded(*(bytes(getattr(photo, size)) for size in Encoded._fields))
        refusal(
            keeping.store, campaign, subject, sizes, photo.by_id
        )  # a full album is no reason to stay away
    if (
        notes := Story.objects.filter(campaign=last.source_id, **its_own).order_by("gang").last()
    ) and notes.text:
        writing.store(campaign, subject, seat, notes.text, notes.by_id)
