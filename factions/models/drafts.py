from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.models.games import Edition, ruleset_of
from rules.core.records import FORMAT
from rules.engine.ruleset import Ruleset
from rules.kit.rosters.drafts import Workbench


class Draft(models.Model):
    """A roster outside any campaign: the records of a game of one seat."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="drafts")
    ruleset_id = models.SlugField("game", db_index=False)
    edition = models.ForeignKey(Edition, models.PROTECT, null=True, blank=True)
    records = models.JSONField(help_text="Each kind's records, as in a ledger's images.")
    format = models.PositiveSmallIntegerField(default=FORMAT, help_text="Of `records`, for migrations.")
    last_input = models.CharField(max_length=64, blank=True, help_text="So that a double tap counts once.")
    share_token = models.CharField(max_length=32, unique=True, null=True, blank=True)
    changed = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.open().roster.name

    def get_absolute_url(self) -> str:
        return reverse("draft", args=[self.pk])

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_of(self.ruleset_id, self.edition_id)

    def open(self) -> Workbench:
        return Workbench(self.ruleset, self.records)
