from django.conf import settings
from django.db import models

from rules.engine.ruleset import Ruleset
from rules.game_files.ruleset import by_digest
from rules.games import registry


def ruleset_of(ruleset_id: str, digest: str | None) -> Ruleset:
    """Of a row that may point at an edition. It costs a query only until this process has the edition."""
    return by_digest(digest) if digest else registry.ruleset(ruleset_id)


class Edition(models.Model):
    """A game file, which never changes. What describes it is copied out, so that a list need load no file."""

    digest = models.CharField(primary_key=True, max_length=64)
    game_id = models.SlugField(db_index=False)
    name = models.TextField()
    summary = models.TextField()
    credit = models.TextField()
    features = models.JSONField()
    words = models.JSONField()
    source = models.BinaryField()
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class UploadedGame(models.Model):
    """One person's files with one id. The site is offered the edition that its owner saw, and no later."""

    uploader = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="games")
    game_id = models.SlugField(db_index=False)
    latest = models.ForeignKey(Edition, models.PROTECT, related_name="latest_of")
    offered = models.ForeignKey(Edition, models.PROTECT, null=True, blank=True, related_name="offered_as")
    uploaded = models.DateTimeField(help_text="When `latest` was.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["uploader", "game_id"], name="one_game_an_id")]

    def __str__(self) -> str:
        return self.key

    @property
    def key(self) -> str:
        """Its id on this site. No game's own has an underscore, so this one can shadow none."""
        return f"{self.game_id}_{self.pk}"
