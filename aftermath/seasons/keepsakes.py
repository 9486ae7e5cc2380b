"""A veteran who is brought back has its portrait and its notes again, if the last season is still there."""

from django.db.models import Q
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
    then = {"campaign": last.source_id, "seat": veteran.former_seat, "number": veteran.key, "attached": True}
    here = [each.first_key for each in whole.scan(Fighter, seat) if each != back]
    # What an earlier coming back left behind, which was then undone or refunded
    left = Q(campaign=campaign, kind=Fighter.kind, seat=seat) & ~Q(attached=True, number__in=here)
    if photo := Photo.objects.filter(kind=Fighter.kind, **then).order_by("added").last():
        sizes = Encoded(*(bytes(getattr(photo, size)) for size in Encoded._fields))
        Photo.objects.filter(left, thumbnail=sizes.thumbnail).delete()
        refusal(keeping.store, campaign, subject, sizes, photo.by_id)  # a full album does not keep it away
    notes = Story.objects.filter(kind=Fighter.kind, **then).order_by("gang").last()
    if newer := Story.objects.filter(left, about=back.name).order_by("written").last():
        (notes := newer).delete()
    if notes and notes.text:
        writing.store(campaign, subject, seat, notes.text, notes.by_id)
