from django.db import models
from django.utils import timezone

from aftermath.photos import images
from campaigns.models import Attachment
from rules.core.errors import Refused


class Photo(Attachment):
    exported = ("digest", "kind", "seat", "number", "gang", "attached", "added", "full")

    digest = models.SlugField(max_length=32, db_index=False, help_text="Of its subject and its pixels.")
    added = models.DateTimeField(default=timezone.now)
    # Last and largest last, so that SQLite reaches the other columns without going through them.
    thumbnail = models.BinaryField()
    preview = models.BinaryField()
    full = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "digest"], name="one_photo_a_digest")]

    def imported(self) -> None:
        """Making its smaller sizes again also proves that it is a picture."""
        try:
            _, self.preview, self.thumbnail = images.encode(bytes(self.full))
        except Refused as refused:
            raise ValueError(refused.message) from None
        if not (self.digest and self.kind and images.is_as_encoded(bytes(self.full))):
            raise ValueError("It is not a photo as a site keeps one.")
        self.campaign.touch()  # an `Album` looks for none in a campaign that has never been touched
