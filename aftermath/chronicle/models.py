from django.db import models

from campaigns.models import Turn
from campaigns.models.packed import PackedJSONField


class ClosingScene(models.Model):
    """It can be worked out again from the ledger, which for a long campaign takes seconds."""

    turn = models.OneToOneField(Turn, models.CASCADE, primary_key=True, related_name="scene")
    stored = PackedJSONField(null=True)

    def __str__(self) -> str:
        return f"Scene {self.pk}"
