from django.db import models
from django.utils import timezone

from aftermath.stories.markdown import checked
from campaigns.models import Attachment
from campaigns.models.campaigns import link_token
from rules.core.errors import Refused


class Story(Attachment):
    """A league's fighter has one for each list on which it was rewritten, as the later list may be secret."""

    exported = ("kind", "seat", "number", "gang", "side", "attached", "about", "text", "written")

    handle = models.SlugField(
        default=link_token, db_index=False, help_text="Gaps in ids would count secrets."
    )
    side = models.PositiveIntegerField(help_text="The seat that tells it.")
    about = models.TextField(help_text="What its subject was called, for when that is gone.")
    text = models.TextField(blank=True)
    written = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "stories"
        indexes = [models.Index(fields=["campaign", "kind", "number"], name="stories_by_subject")]

    def imported(self) -> None:
        try:
            self.text = checked(self.text)
        except Refused as refused:
            raise ValueError(refused.message) from None
        self.campaign.touch()  # a `Shelf` looks for none in a campaign that has never been touched
