import msgspec
from django.conf import settings
from django.db import models

from aftermath.seasons.honours import Honours
from campaigns.models import Campaign

LONGEST_NAME = 40


class Ballot(models.Model):
    """An award that members vote on. Closing it keeps the count, and forgets who voted for whom."""

    exported = ("name", "tally")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    name = models.CharField(max_length=LONGEST_NAME)
    tally = models.JSONField(null=True, blank=True, help_text="Votes by seat, once it is closed.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def closed(self) -> bool:
        return self.tally is not None

    @property
    def votes_by_seat(self) -> dict[int, int]:
        return msgspec.convert(self.tally or {}, dict[int, int], str_keys=True)

    def imported(self) -> None:
        """A tally that cannot be read raises, which refuses the file."""
        self.tally = self.votes_by_seat if self.closed else None


class Vote(models.Model):
    ballot = models.ForeignKey(Ballot, models.CASCADE, related_name="votes", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    seat = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ballot", "user"], name="one_vote_each")]

    def __str__(self) -> str:
        return f"Vote {self.pk}"


class PastSeason(models.Model):
    """Each season has its own copy of those before it, so deleting or exporting one loses nothing."""

    exported = ("number", "stored")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="past_seasons")
    number = models.PositiveIntegerField()
    stored = models.JSONField(help_text="Its `Honours`.")
    source = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="+")
    players = models.JSONField(default=dict, help_text="The id of each seat's account.")

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"Season {self.number}"

    @property
    def honours(self) -> Honours:
        return msgspec.convert(self.stored, Honours)

    def imported(self) -> None:
        """Honours that cannot be read raise, which refuses the file."""
        self.stored = msgspec.to_builtins(self.honours)
