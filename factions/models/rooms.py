from django.db import models

from campaigns.models import OwnedRow


class Room(OwnedRow):
    """A room or a trap on a base's floor plan, placed in inches from its top left corner."""

    kind = "room"

    block = models.TextField()
    type = models.TextField()
    x = models.PositiveSmallIntegerField()
    y = models.PositiveSmallIntegerField()
    turned = models.BooleanField()
    door = models.TextField()
    gate = models.BooleanField()
    fortified = models.JSONField()
    paid = models.PositiveIntegerField()
