import hashlib
import secrets
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError, models
from django.utils import timezone

from accounts.models import User
from campaigns.models import Campaign

PREFIX = "aft_"  # lets people and secret scanners recognise one
NOTE_USE_EVERY = timedelta(minutes=5)  # so that reading does not write


def digest(secret: str) -> str:
    """A token is 256 random bits, so it needs neither a salt nor a slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()


class Token(models.Model):
    """Lets a program act as its user. Only a hash of it is kept."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4, help_text="Its last characters, to tell it from the others.")
    writes = models.BooleanField(default=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, blank=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    last_used = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user: User, name: str, *, writes: bool = False, campaign: Campaign | None = None) -> str:
        """Make a token. What this returns cannot be had again."""
        secret = PREFIX + secrets.token_urlsafe(32)
        cls.objects.create(
            user=user, name=name, digest=digest(secret), ending=secret[-4:], writes=writes, campaign=campaign
        )
        return secret

    def note_use(self) -> None:
        now = timezone.now()
        if self.last_used is None or now - self.last_used > NOTE_USE_EVERY:
            with suppress(DatabaseError):  # a site that cannot save can still be read
                Token.objects.filter(pk=self.pk).update(last_used=now)


class Receipt(models.Model):
    """The reply to a form, or to a POST with an `Idempotency-Key`. A command's key is in the ledger."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=255)
    fingerprint = models.CharField(max_length=64)
    reply = models.JSONField(null=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_receipt_a_key")]

    def __str__(self) -> str:
        return self.key


class Allowance(models.Model):
    """How many requests a caller has had in their present minute."""

    caller = models.CharField(max_length=40, primary_key=True, help_text="A user's id, or an address's hash.")
    ends = models.DateTimeField()
    drawn = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.caller
