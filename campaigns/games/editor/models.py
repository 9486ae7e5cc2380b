from django.conf import settings
from django.db import models


class GameDraft(models.Model):
    """A game that is being edited. It is JSON in a text column, since jsonb would reorder the stats."""

    maker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="game_drafts")
    game_id = models.SlugField(db_index=False)
    name = models.TextField()
    text = models.TextField()
    before = models.TextField(blank=True, help_text="`text` before the last change, for undo.")
    version = models.PositiveIntegerField(default=1)
    changed = models.DateTimeField(auto_now=True)
    follows = models.CharField(
        max_length=64, help_text="The edition that it was copied from or published as."
    )
    published = models.PositiveIntegerField(default=0, help_text="The version that last was.")

    def __str__(self) -> str:
        return self.name


class Trial(models.Model):
    """Bots' campaigns on a draft as it was at one version."""

    draft = models.OneToOneField(GameDraft, models.CASCADE, related_name="trial")
    version = models.PositiveIntegerField()
    text = models.TextField()
    campaigns = models.JSONField(default=list)
    seconds = models.FloatField(default=0, help_text="Of processor time, so far.")
    finished = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Trial {self.pk}"
