from django.db import models

from campaigns.models import OwnedRow, Seat


class Gang(OwnedRow):
    kind = "gang"

    name = models.TextField()
    faction = models.TextField()
    colours = models.PositiveSmallIntegerField()
    status = models.TextField()
    funds = models.JSONField()
    leader = models.PositiveIntegerField(null=True)
    won = models.PositiveIntegerField()
    drawn = models.PositiveIntegerField()
    lost = models.PositiveIntegerField()


class Fighter(OwnedRow):
    kind = "fighter"

    gang = models.ForeignKey(Gang, models.DO_NOTHING, related_name="+")
    name = models.TextField()
    profile = models.TextField()
    title = models.TextField()
    cost = models.BigIntegerField()
    stats = models.JSONField()
    modifiers = models.JSONField()
    status = models.TextField()
    held_by = models.ForeignKey(Seat, models.DO_NOTHING, null=True, related_name="+")
    fate = models.TextField()
    belongings = models.JSONField()

    class Meta(OwnedRow.Meta):
        constraints = [
            *OwnedRow.Meta.constraints,
            models.CheckConstraint(
                condition=models.Q(status="captive", held_by__isnull=False)
                | ~models.Q(status="captive") & models.Q(held_by__isnull=True),
                name="only_a_captive_is_held",
            ),
        ]


class Item(OwnedRow):
    kind = "item"

    gang = models.ForeignKey(Gang, models.DO_NOTHING, related_name="+")
    gear = models.TextField()
    name = models.TextField()
    count = models.PositiveBigIntegerField()
    holder = models.ForeignKey(Fighter, models.DO_NOTHING, null=True, related_name="+")
    paid = models.PositiveBigIntegerField()
    issued_to = models.PositiveIntegerField(null=True)
    fixed = models.BooleanField()

    class Meta(OwnedRow.Meta):
        constraints = [
            *OwnedRow.Meta.constraints,
            models.CheckConstraint(condition=models.Q(count__gte=1), name="no_empty_stack"),
        ]


class Veteran(OwnedRow):
    kind = "veteran"
