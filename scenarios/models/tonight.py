from django.db import models

from campaigns.models import Campaign


class CheckIn(models.Model):
    """Whether a seat's player has come to the club. It is not game state, and it lapses by itself."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField(help_text="The seat's key.")
    here = models.BooleanField()
    changed = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "seat"], name="one_check_in_a_seat")]

    def __str__(self) -> str:
        return f"Seat {self.seat}"
