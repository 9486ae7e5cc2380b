from django.db import models

from campaigns.models import Campaign
from campaigns.models.campaigns import link_token


class SharedGang(models.Model):
    """It shows whichever gang the seat has now."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="shared_gangs", db_index=False)
    seat = models.PositiveIntegerField(help_text="The seat's key.")
    token = models.CharField(max_length=32, unique=True, default=link_token)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "seat"], name="one_link_a_seat")]

    def __str__(self) -> str:
        return f"Link to seat {self.seat}"
