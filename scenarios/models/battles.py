from django.db import models

from campaigns.models import OwnedRow, RecordRow


class Battle(RecordRow):
    kind = "battle"
    grouped_by = "key"

    key = models.PositiveIntegerField()
    turn = models.PositiveIntegerField()
    scenario = models.TextField()
    name = models.TextField()
    sides = models.JSONField()
    block = models.TextField()
    status = models.TextField()
    additional = models.BooleanField()
    briefing = models.JSONField()
    winners = models.JSONField()
    outcome = models.TextField()
    account = models.JSONField()
    reported_at = models.PositiveIntegerField()
    objection = models.TextField()
    forfeited = models.BooleanField()


class Debrief(OwnedRow):
    kind = "debrief"

    battle = models.PositiveIntegerField()
    turn = models.PositiveIntegerField()
    title = models.TextField()
    outcome = models.TextField()
    figures = models.JSONField()
    stories = models.JSONField()
