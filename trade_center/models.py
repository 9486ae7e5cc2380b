"""Visits to town, and mercenaries' contracts."""

from django.db import models

from campaigns.models import OwnedRow, RecordRow, Seat
from factions.models import Fighter


class Visit(OwnedRow):
    """A fighter's activity in the present turn."""

    kind = "visit"

    fighter = models.ForeignKey(Fighter, models.DO_NOTHING, related_name="+")
    activity = models.TextField()
    name = models.TextField()
    site = models.TextField()
    over = models.BooleanField()
    story = models.JSONField()


class Contract(RecordRow):
    """Its key is the mercenary, and is unique in the campaign, so nobody can be signed twice."""

    kind = "contract"

    key = models.TextField()
    employer = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    fighter = models.PositiveIntegerField()
    released = models.BooleanField()
