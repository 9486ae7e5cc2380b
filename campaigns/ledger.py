"""A campaign's locked ledger: what `play()` and undo share."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from campaigns import news
from campaigns.models import Campaign, Entry, Member, Mention, Turn
from campaigns.prepared import prepared
from campaigns.store import ImageChange, Store
from rules.core.errors import Refused
from rules.core.log import Line
from rules.core.records import ENDED, Seat, State
from rules.core.values import plain
from rules.engine.game import Game
from rules.kit import turns
from rules.simulation import seeded_secret

ARCHIVED = "This campaign is archived. An organizer can reopen it, under Manage."
COUNTS = ("version", "private_entries", "topics", "touches")
_ANY_WITH_KEY = f'SELECT 1 FROM {Entry._meta.db_table} WHERE campaign_id = %s AND "key" = %s'

entry_made = Signal()  # with `entry`, inside the transaction


@contextmanager
def locked(campaign: Campaign, *, even_if_archived: bool = False) -> Iterator["Ledger"]:
    """Nobody else changes the campaign inside this block, and all of it is saved or none."""
    with transaction.atomic():
        # NO KEY, so that rows which only point at the campaign can still be written meanwhile.
        latest = Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)
        if latest.archived and not even_if_archived:
            raise Refused(ARCHIVED)
        yield Ledger(latest)
    vars(campaign).update({name: getattr(latest, name) for name in COUNTS})


def open_turn(campaign: Campaign, serial: int, number: int) -> Turn:
    secret = secrets.token_bytes(32) if campaign.seed is None else seeded_secret(campaign.seed, serial)
    return campaign.turns.create(serial=serial, number=number, secret=secret.hex())


@prepared
def _open_turn_of(campaign: int) -> QuerySet[Turn]:
    return Turn.objects.filter(campaign=campaign, closed=False)


class Ledger:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.store = Store(campaign)
        [self.turn] = _open_turn_of(campaign.pk)

    @property
    def next_number(self) -> int:
        return self.campaign.version + 1

    @property
    def tick(self) -> int:
        """The next entry's reference, if it is public. The rules name prompts and reports by it."""
        return self.campaign.public_version + 1

    def repeat(self, member: Member | None, key: str, command: dict[str, Any]) -> Entry | None:
        """The entry that this very input made, if it has been sent before."""
        with connection.cursor() as cursor:
            cursor.execute(_ANY_WITH_KEY, [self.campaign.pk, key])
            if not cursor.fetchone():  # nearly always, and much the cheaper question
                return None
        same = Entry.objects.filter(campaign=self.campaign.pk, member=member and member.pk, key=key)
        if (earlier := same.order_by("number").first()) and earlier.command != command:
            raise Refused("That idempotency key has been used for something else.", code="key-reused")
        return earlier

    def append(
        self,
        changes: Sequence[ImageChange],
        lines: Sequence[Line],
        *,
        write: bool = True,
        seat: int = 0,
        **fields: Any,
    ) -> Entry:
        if write:
            self.store.write(changes)
        if seat:  # writing has usually found its row
            fields["seat_id"] = self.store.primary_key((Seat.kind, 0, seat))
        entry = Entry.objects.create(
            campaign=self.campaign,
            **self.campaign.count_entry(lines),
            turn=self.turn,
            changes=changes,
            lines=plain(lines),
            **fields,
        )
        about = Mention.index([entry])
        if not entry.private_to:
            self._count_topics(entry, {each.seat for each in about})
        self.campaign.save(update_fields=["version", "private_entries" if entry.private_to else "topics"])
        for change in changes:
            if write and change["kind"] == State.kind:
                self._follow_the_turn(change, undone=entry.kind == Entry.Kind.UNDO)
        entry_made.send(Entry, entry=entry)
        return entry

    def _count_topics(self, entry: Entry, seats: set[int]) -> None:
        campaign, topics = self.campaign, {news.TABLE}
        if entry.kind == Entry.Kind.COMMAND:
            topics = news.topics_of(entry.changes, seats, campaign.ruleset.kinds)
        campaign.topics = campaign.topics | {topic: campaign.topics.get(topic, 0) + 1 for topic in topics}

    def _follow_the_turn(self, change: ImageChange, *, undone: bool) -> None:
        """Publish the secret of a turn that has closed, or been undone, and draw a new one."""
        before, after = (
            (image["turn"], image["phase"] == ENDED) if image else (0, False)
            for image in (change["before"], change["after"])
        )
        if before == after:
            return
        self.turn.closed = True
        self.turn.standings = None
        if not undone:
            self.turn.standings = plain(turns.standings(game := Game(self.campaign.ruleset, self.store)))
            if self.campaign.edition_id:
                self.turn.columns = [column.id for column in game.ruleset.standing_columns]
        self.turn.save(update_fields=["closed", "standings", "columns"])
        self.turn = open_turn(self.campaign, self.turn.serial + 1, after[0])

    def checkpoint(self, why: str) -> Entry:
        """Record every row as it is now. A migration or import that changes rows ends with this."""
        changes = [
            ImageChange(kind=kind, group=group, key=key, before=None, after=image)
            for (kind, group, key), image in self.store.everything().items()
        ]
        key = f"checkpoint-{self.next_number}"
        return self.append(changes, [Line(why)], write=False, kind=Entry.Kind.CHECKPOINT, key=key, command={})
