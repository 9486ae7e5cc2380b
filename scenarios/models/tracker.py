import msgspec
from django.db import models

from campaigns.models import Campaign
from rules.kit.tabletop import taps
from scenarios.models.battles import Battle


class Tap(models.Model):
    """One tap on a battle's tracker. Taps stand outside the ledger, and are only ever added."""

    exported = ("battle", "key", "image")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="taps", db_index=False)
    key = models.CharField(max_length=40, help_text="Made up by the phone that sent it.")
    image = models.JSONField()
    after_entry = models.PositiveIntegerField(default=0, help_text="The latest ledger entry when it arrived.")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["battle", "key"], name="one_tap_a_key")]

    def __str__(self) -> str:
        return self.key

    def imported(self) -> None:
        if self.tap.key != self.key:  # reading it checks the rest
            raise ValueError("A tap has two ids.")

    @property
    def tap(self) -> taps.Tap:
        return msgspec.convert(self.image, taps.Tap)
