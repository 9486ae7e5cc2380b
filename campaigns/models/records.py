"""The rows that hold the rules' records. Only `campaigns.store` reads or writes them."""

from typing import ClassVar

from django.db import models

from campaigns.models.campaigns import Campaign


class RecordRow(models.Model):
    """Subclassing this registers the model for the records of its `kind`.

    A column holds the record's field of the same name, and a foreign key to another such row holds that
    record's key. The record's other fields, which are its ruleset's own, go in `extra`.
    """

    kind: ClassVar[str]
    grouped_by: ClassVar[str] = ""  # the field that is the record's `group`

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    extra = models.JSONField(default=dict)

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_%(class)s_a_key")]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class State(RecordRow):
    kind = "state"

    key = models.PositiveSmallIntegerField()
    turn = models.PositiveIntegerField()
    phase = models.TextField()
    initiative = models.JSONField()
    last_battle = models.PositiveIntegerField()
    table_dice = models.BooleanField()
    settings = models.JSONField()


class Seat(RecordRow):
    kind = "seat"

    key = models.PositiveIntegerField()
    presence = models.TextField()
    gang = models.PositiveIntegerField()
    last_key = models.PositiveIntegerField()
    battles = models.JSONField()
    done_turn = models.IntegerField()
    opened_turn = models.PositiveIntegerField(null=True)


class OwnedRow(RecordRow):
    """The rules delete records one by one, so keys between rows cascade nothing: the database checks them."""

    grouped_by = "seat"

    seat = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+", db_index=False)
    key = models.PositiveIntegerField()

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["seat", "key"], name="one_%(class)s_a_key")]


class Block(RecordRow):
    kind = "block"

    key = models.TextField()
    owner = models.ForeignKey(Seat, models.DO_NOTHING, null=True, related_name="+")


class Queue(RecordRow):
    kind = "queue"

    key = models.TextField()
    steps = models.JSONField()
    seat = models.ForeignKey(Seat, models.DO_NOTHING, null=True, related_name="+")
    prompt_id = models.TextField()
    prompt = models.JSONField(null=True)
    waiting = models.TextField()
    watching = models.JSONField()
