from django.conf import settings
from django.db import models
from django.utils import timezone

from aftermath.photos import images
from campaigns.models import Campaign
from rules.core.errors import Refused


class Photo(models.Model):
    """`subjects.Subject` says what `kind`, `seat`, `number` and `gang` mean."""

    class Kind(models.TextChoices):
        GANG = "gang"
        FIGHTER = "fighter"
        BATTLE = "battle"

    exported = ("digest", "kind", "seat", "number", "gang", "attached", "added", "full")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    digest = models.SlugField(max_length=32, db_index=False, help_text="Of its subject and its pixels.")
    kind = models.CharField(max_length=7, choices=Kind)
    seat = models.PositiveIntegerField()
    number = models.PositiveIntegerField()
    gang = models.PositiveIntegerField()
    attached = models.BooleanField(default=True, help_text="Until an undo frees its subject's key.")
    added = models.DateTimeField(default=timezone.now)
    # Last and largest last, so that SQLite reaches the other columns without going through them.
    thumbnail = models.BinaryField()
    preview = models.BinaryField()
    full = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "digest"], name="one_photo_a_digest")]

    def __str__(self) -> str:
        return self.digest

    def imported(self) -> None:
        """Making its smaller sizes again also proves that it is a picture."""
        try:
            _, self.preview, self.thumbnail = images.encode(bytes(self.full))
        except Refused as refused:
            raise ValueError(refused.message) from None
        if not (self.digest and self.kind and images.is_as_encoded(bytes(self.full))):
            raise ValueError("It is not a photo as a site keeps one.")
        self.campaign.touch()  # an `Album` looks for none in a campaign that has never been touched
