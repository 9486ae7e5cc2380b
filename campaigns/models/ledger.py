import json
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Self

import msgspec
from django.db import models
from django.db.models.functions import Cast, Coalesce
from django.utils import timezone

from campaigns import mentions
from campaigns.models.campaigns import FORMER_MEMBER, Campaign, Member
from campaigns.models.packed import PackedJSONField, WithoutSpaces
from campaigns.models.records import Seat
from rules.core import dice
from rules.core.log import Line
from rules.core.records import FORMAT

_LINES = msgspec.json.Decoder(list[Line])


class Turn(models.Model):
    """One opening of a turn, with its dice secret. It is not a record, so undo never winds it back."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="turns")
    serial = models.PositiveIntegerField(help_text="A turn that is reopened gets a new row.")
    number = models.PositiveIntegerField()
    secret = models.CharField(max_length=64)
    sealed = models.CharField(max_length=64, blank=True, help_text="Its hash, if an export left it out.")
    counter = models.PositiveIntegerField(default=0)
    closed = models.BooleanField(default=False, help_text="Once it is closed, its secret is published.")
    standings = models.JSONField(null=True, help_text="As it closed, for plots.")
    columns = models.JSONField(default=list, help_text="The ids of those, where an edition can change them.")

    class Meta:
        ordering = ["serial"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "serial"], name="one_turn_a_serial"),
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(closed=False), name="one_open_turn"
            ),
        ]

    def __str__(self) -> str:
        return f"Turn {self.number}"

    @property
    def commitment(self) -> str:
        return self.sealed or dice.commitment(bytes.fromhex(self.secret))

    @property
    def published_secret(self) -> str | None:
        return self.secret if self.closed and not self.sealed else None


class EntryQuerySet(models.QuerySet["Entry"]):
    def to_tell(self) -> Self:
        """Newest first, with who made each and when, and without what is never served."""
        return (
            self.defer("key", "command", "changes", "lines")
            .annotate(
                lines_as_json=Cast("lines", models.TextField()),
                turn_number=models.F("turn__number"),
                turn_serial=models.F("turn__serial"),
                username=models.F("member__user__username"),
                members_seat_id=Coalesce("member__seat", "member__former_seat"),
            )
            .order_by("-number")
        )

    def known_to(self, seats: Collection[int]) -> Self:
        """Without other seats' private entries."""
        return self.filter(models.Q(private_to=None) | models.Q(private_to__in=seats))

    def called(self, reference: int) -> Self:
        return self.filter(models.Q(alias=reference) | models.Q(alias=None, number=reference))

    def place_of(self, reference: int) -> models.Subquery:
        """Its `number`, to page from."""
        return models.Subquery(self.called(reference).values("number"))

    def concerning(
        self, campaign: Campaign | int, seat: int, fighter: int = 0, *, publicly: bool = False
    ) -> Self:
        """Those that touched a seat's gang, or one of its fighters, in the order of the index."""
        wanted = {"campaign": campaign, "seat": seat, "fighter": fighter} | (
            {"public": True} if publicly else {}
        )
        found = self.filter(**{f"mentions__{name}": value for name, value in wanted.items()})
        return found.order_by("-mentions__entry_id")


class Entry(models.Model):
    """One input and all that it did. `command` and `changes` hold secrets, and are never served.

    Nor is `number`, whose gaps would count a rival's private entries: people go by `reference`.
    """

    class Kind(models.TextChoices):
        COMMAND = "command"
        UNDO = "undo"
        CHECKPOINT = "checkpoint"  # holds every record: the audit folds from here, and undo stops here

    class Undo(models.TextChoices):
        OWN = "own", "Its player, or an organizer"
        ORGANIZER = "organizer", "An organizer"
        NEVER = "never", "Nobody"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    alias = models.PositiveIntegerField(null=True, help_text="Its reference, where that is not its number.")
    private_to = models.PositiveSmallIntegerField(null=True, help_text="The seat whose secret all of it is.")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.COMMAND)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    turn = models.ForeignKey(Turn, models.CASCADE, related_name="entries")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="entries")
    seat = models.ForeignKey(Seat, models.DO_NOTHING, null=True, related_name="+")
    key = models.CharField("idempotency key", max_length=255)
    command = models.JSONField(encoder=WithoutSpaces)
    lines = models.JSONField(encoder=WithoutSpaces)
    reads = models.JSONField(default=list)
    writes = models.JSONField(default=list)
    changes = PackedJSONField()
    undo_by = models.CharField(max_length=10, choices=Undo, default=Undo.NEVER)
    undone_by = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="undid")
    created = models.DateTimeField(default=timezone.now)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_entry_a_number"),
            models.UniqueConstraint(fields=["campaign", "key", "member"], name="one_entry_a_key"),
            models.UniqueConstraint(
                fields=["campaign", "alias"],
                condition=models.Q(alias__isnull=False),
                name="one_entry_an_alias",
            ),
        ]

    def __str__(self) -> str:
        return f"Entry {self.number}"

    @property
    def reference(self) -> int:
        return self.alias or self.number

    @cached_property
    def log(self) -> list[Line]:
        return _LINES.decode(self.lines_as_json)

    @property
    def author(self) -> str | None:
        """None for the app itself."""
        return (self.username or FORMER_MEMBER) if self.member_id else None

    @property
    def for_another(self) -> bool:
        """Whether an organizer made it for somebody else's seat."""
        return self.seat_id not in (None, self.members_seat_id)

    # `to_tell()` fills these in, in its one query.

    @cached_property
    def lines_as_json(self) -> str:
        return json.dumps(self.lines)

    @cached_property
    def turn_number(self) -> int:
        return self.turn.number

    @cached_property
    def turn_serial(self) -> int:
        return self.turn.serial

    @cached_property
    def username(self) -> str | None:
        return self.member.user.username if self.member and self.member.user else None

    @cached_property
    def members_seat_id(self) -> int | None:
        return (self.member.seat_id or self.member.former_seat_id) if self.member else None


class Mention(models.Model):
    """The index of the ledger: one gang, or one fighter, that an entry is about."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    entry = models.ForeignKey(
        Entry, models.DO_NOTHING, related_name="mentions", db_constraint=False, db_index=False
    )
    seat = models.PositiveSmallIntegerField()
    fighter = models.PositiveIntegerField(help_text="0 for the gang itself.")
    public = models.BooleanField(help_text="A line that everyone can read says as much.")

    class Meta:
        indexes = [models.Index(fields=["campaign", "seat", "fighter", "entry"], name="mentions_in_order")]

    def __str__(self) -> str:
        return f"Seat {self.seat} in {self.entry}"

    @classmethod
    def index(cls, entries: Iterable[Entry]) -> list["Mention"]:
        """Entries go only with their campaign, and so do these."""
        return cls._default_manager.bulk_create(
            cls(campaign_id=entry.campaign_id, entry_id=entry.pk, **each._asdict())
            for entry in entries
            for each in mentions.about(entry)
        )
