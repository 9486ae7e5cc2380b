from django.conf import settings
from django.db import models

from campaigns.models import Campaign

LONGEST_EPITAPH = 140


class Epitaph(models.Model):
    """A player's own words for a dead fighter. It is not game state, so undo leaves it be."""

    exported = ("seat", "fighter", "joined", "text")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField(help_text="The seat's key.")
    fighter = models.PositiveIntegerField(help_text="The fighter's key.")
    joined = models.PositiveIntegerField(
        help_text="The entry that made it. Once that is undone, the key is another's."
    )
    text = models.CharField(max_length=LONGEST_EPITAPH)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "seat", "fighter", "joined"], name="one_epitaph_a_fighter"
            )
        ]

    def __str__(self) -> str:
        return self.text
