"""The log of everything that has happened, its dice, and undo."""

from datetime import datetime
from typing import Annotated, Literal, cast

from django.shortcuts import get_object_or_404
from django.urls import path
from msgspec import Meta

from aftermath.api.endpoints import CampaignEndpoint, Key, operation
from aftermath.api.paging import Page, Paging, address_after, page
from campaigns import undo
from campaigns.access import Access, Told
from campaigns.models import Entry
from campaigns.searching import LONGEST_SEARCH, Search
from rules.core.log import Line
from rules.core.values import Value
from rules.kit.undo_losses import Loss

Kind = Literal["command", "undo", "checkpoint"]


class LedgerEntry(Value, frozen=True):
    """`by` is null for the app itself, and to spectators. `dice` is the `serial` of its rolls' secret."""

    number: int
    kind: Kind
    turn: int
    at: datetime
    by: str | None
    undone: bool
    dice: int
    lines: list[Line]


class DiceSecret(Value, frozen=True):
    """`commitment` is the SHA-256 of the secret. The number of dice `drawn` is published with it."""

    serial: int
    turn: int
    commitment: str
    secret: Annotated[
        str | None, Meta(description="In hex. Null while the turn is open, or if an export left it out.")
    ]
    drawn: int | None


class UndoPreview(Value, frozen=True):
    """`count` entries would be undone, the last being `through`. `entries` are the first 50."""

    count: int
    through: int
    entries: list[LedgerEntry]
    losses: list[Loss]


class Undoing(Value, frozen=True):
    through: Annotated[Key, Meta(description="From the preview. Needed if later entries depend on it.")] = 0


class LedgerQuery(Paging, frozen=True, kw_only=True):
    gang: Annotated[Key, Meta(description="Only the entries about the gang in this seat.")] = 0
    fighter: Annotated[Key, Meta(description="With `gang`: only those that changed this fighter.")] = 0
    q: Annotated[str, Meta(max_length=LONGEST_SEARCH, description="Words that are all in one line.")] = ""


def _entry(told: Told) -> LedgerEntry:
    entry = told.entry
    return LedgerEntry(
        entry.reference,
        cast(Kind, str(entry.kind)),
        entry.turn_number,
        entry.created,
        told.author,
        entry.undone_by_id is not None,
        entry.turn_serial,
        told.lines,
    )


def made(access: Access, entry: Entry) -> LedgerEntry:
    """The caller's own entry, which is served even if they may read none of its lines."""
    return _entry(next(iter(access.tell([entry])), Told(entry, [])))


class Ledger(CampaignEndpoint):
    @operation()
    def get(self, query: LedgerQuery) -> Page[LedgerEntry]:
        """Read the ledger, oldest first

        To follow a campaign, ask with the `number` of the last entry that you were given as `after`. An
        entry with no line that you may read is left out. One that is a seat's secret for good is numbered
        from 500,000,000 up, and so leaves no gap.
        """
        search = Search(self.access, query.gang, query.fighter, query.q)
        entries = search.entries.reverse()
        if query.after:
            entries = entries.filter(number__gt=self.access.entries.place_of(query.after))
        found = search.page(entries, query.limit)
        return Page([*map(_entry, found.told)], address_after(self.request, found.last))


class Undo(CampaignEndpoint):
    @operation()
    def get(self, entry: int) -> UndoPreview:
        """Preview an undo

        It is refused for the same reasons as the undo would be.
        """
        chain = undo.Chain(self.access, get_object_or_404(self.access.entries.called(entry)))
        return UndoPreview(chain.count, chain.through, [*map(_entry, chain.first_entries())], chain.losses())

    @operation(keyed=True, example={"through": 0})
    def post(self, entry: int, body: Undoing) -> LedgerEntry:
        """Undo an entry

        A player can undo an entry of their own that rolled no dice, revealed nothing, settled no result and
        has no dependents. An organizer can undo any, with its dependents.
        """
        get_object_or_404(self.access.entries.called(entry))
        reversal = undo.undo(self.campaign, self.member, entry, self.ledger_key, previewed=body.through)
        self.access.refresh()
        return made(self.access, reversal)


class Dice(CampaignEndpoint):
    @operation()
    def get(self, query: Paging) -> Page[DiceSecret]:
        """List each turn's dice commitment, and its secret once it has closed"""
        rows = self.campaign.turns.defer("standings").filter(serial__gt=query.after)[: query.limit + 1]
        found, more = page(self.request, query, rows, lambda turn: turn.serial)
        secrets = [
            DiceSecret(t.serial, t.number, t.commitment, t.published_secret, t.counter if t.closed else None)
            for t in found
        ]
        return Page(secrets, more)


urlpatterns = [
    path("campaigns/<number:campaign>/ledger/", Ledger.as_view(), name="ledger"),
    path("campaigns/<number:campaign>/ledger/<number:entry>/undo/", Undo.as_view(), name="undo"),
    path("campaigns/<number:campaign>/dice/", Dice.as_view(), name="dice"),
]
