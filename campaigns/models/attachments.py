from django.conf import settings
from django.db import models

from campaigns.models.campaigns import Campaign


class Attachment(models.Model):
    """What a person adds to a gang, a fighter or a battle. It is outside the ledger, so undo leaves it be.

    `campaigns.subjects.Subject` says what `kind`, `seat`, `number` and `gang` mean.
    """

    class Kind(models.TextChoices):
        GANG = "gang"
        FIGHTER = "fighter"
        BATTLE = "battle"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=7, choices=Kind)
    seat = models.PositiveIntegerField()
    number = models.PositiveIntegerField()
    gang = models.PositiveIntegerField()
    attached = models.BooleanField(default=True, help_text="Until an undo frees its subject's key.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}"
