"""None of this is game state: it is outside the ledger, and undo leaves it alone."""

import base64
import secrets
import uuid
from collections.abc import Collection
from datetime import datetime, timedelta
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import msgspec
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.utils import dateformat, timezone

from aftermath.notices.schedule import UsualTime
from campaigns import jobs
from campaigns.models import Campaign, Member
from rules.core.values import plain

SECRET_PREFIX = "whsec_"


def signing_secret() -> str:
    return SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def calendar_id() -> str:
    return str(uuid.uuid4())


class Noticeboard(models.Model):
    """A campaign has one once anybody wants its news. Until then its entries cause no work."""

    class Lapse(models.TextChoices):
        MISSED = "missed", "It passed while the server was off, so it waits for an organizer."
        BLOCKED = "blocked", "It has passed, and what is left needs an organizer's decision."

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    origin = models.CharField(max_length=300, help_text="The address that an organizer last used.")
    calendar_id = models.CharField(max_length=300, default=calendar_id, help_text="It ends each event's UID.")
    time_zone = models.CharField(
        max_length=64, blank=True, help_text="Empty until somebody first gives a time."
    )
    announcement = models.TextField(blank=True)
    reminder_hours = models.PositiveSmallIntegerField(default=24)
    routine = models.JSONField(default=dict, help_text="When each phase ends, by its name.")

    deadline = models.DateTimeField(null=True)
    deadlines_set = models.PositiveIntegerField(default=0, help_text="Tells this one's jobs from older ones.")
    lapse = models.CharField(max_length=10, choices=Lapse, blank=True)
    put_aside = models.JSONField(default=list, help_text="Earlier phases' deadlines, for an undo.")

    # Where the campaign stood when it was last looked at.
    told = models.PositiveIntegerField(default=0, help_text="The number of the last entry that was read.")
    moment = models.TextField(blank=True)
    phase = models.TextField(blank=True)
    waiting = models.JSONField(default=list)

    exported = (
        "time_zone",
        "announcement",
        "reminder_hours",
        "routine",
        "deadline",
        "lapse",
        "moment",
        "phase",
    )

    def __str__(self) -> str:
        return f"Noticeboard {self.pk}"

    def imported(self) -> None:
        """Its past is not news. A zone or a routine that cannot be read raises, which refuses the file."""
        self.told = self.campaign.version
        self.time_zone, self.routine = self.time_zone and self.zone.key, plain(self.usual_times)
        self.set_alarms()

    def set_alarms(self) -> None:
        """Jobs for the deadline and its reminder. Earlier ones are left to find that they are out of date."""
        self.deadlines_set += 1
        if not self.deadline or self.lapse:
            return
        payload, left = {"deadline": self.deadlines_set}, self.deadline - timezone.now()
        jobs.schedule(self.campaign, "deadline", due=self.deadline, payload=payload)
        if ahead := timedelta(hours=self.reminder_hours):
            when = self.deadline - (ahead if ahead < left else left / 2)
            jobs.schedule(self.campaign, "reminder", due=when, payload=payload)

    def link(self, path: str) -> str:
        """For a message. `origin` serves only a site that knows no address of its own."""
        laptop = "" if settings.NAMED_HOSTS else settings.LAN_URL
        return f"{settings.SITE_URL or laptop or self.origin}{path}"

    @property
    def usual_times(self) -> dict[str, UsualTime]:
        return msgspec.convert(self.routine, dict[str, UsualTime])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    def in_words(self, when: datetime) -> str:
        return dateformat.format(when.astimezone(self.zone), "D j M, H:i T")

    @property
    def deadline_in_words(self) -> str:
        return self.in_words(self.deadline) if self.deadline else ""


def members_at(campaign_id: int, seats: Collection[int]) -> models.QuerySet[Member]:
    """Seat 0 is the organizers."""
    organizers = models.Q(is_organizer=True) if 0 in seats else models.Q()
    return Member.objects.filter(models.Q(seat__key__in=seats) | organizers, campaign=campaign_id)


class BattleDate(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    battle = models.PositiveIntegerField()
    seats = models.JSONField(help_text="After an undo the key can come to mean a battle between others.")
    at = models.DateTimeField()
    place = models.CharField(max_length=100, blank=True)

    exported = ("battle", "seats", "at", "place")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "battle"], name="one_date_a_battle")]

    def __str__(self) -> str:
        return f"Date of battle {self.battle}"


class Subscription(models.Model):
    """How one member follows one campaign. It counts only while they are a member."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    email = models.EmailField(blank=True)
    confirmed = models.BooleanField(default=False)
    refused = models.BooleanField(default=False, help_text="The mail server will not take the address.")
    asked = models.DateTimeField(null=True, help_text="When a confirmation was last sent.")
    calendar_code = models.CharField(max_length=32, unique=True, null=True, blank=True)
    discord_id = models.CharField(max_length=20, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_subscription_each")]

    def __str__(self) -> str:
        return f"Subscription {self.pk}"


class Device(models.Model):
    """A browser's push subscription. It goes with the session or the API token that added it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    session = models.OneToOneField(Session, models.CASCADE, null=True, related_name="+")
    token = models.ForeignKey("api.Token", models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=20)
    endpoint = models.TextField(unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    problem = models.TextField(blank=True, help_text="With the latest message, in words.")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Device {self.pk}"


class PushKey(models.Model):
    """The site's one VAPID key. Every subscription is bound to it, so it is kept where backups find it."""

    private = models.TextField()
    public = models.TextField()
    for_browsers = models.TextField()

    def __str__(self) -> str:
        return "The push key"


class Webhook(models.Model):
    class Format(models.TextChoices):
        DISCORD = "discord", "Discord messages"
        JSON = "json", "Signed JSON"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="webhooks")
    url = models.TextField(help_text="Discord's holds a password, so it is never shown in full.")
    format = models.CharField(max_length=10, choices=Format)
    events = models.JSONField()
    secret = models.CharField(max_length=64, default=signing_secret)
    active = models.BooleanField(default=True)
    added_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    quiet_until = models.DateTimeField(null=True, help_text="The receiver asked us to wait.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def author(self) -> str | None:
        """None for one that is older than this record of it."""
        return str(self.added_by) if self.added_by else None


class Delivery(models.Model):
    """One notice for one webhook. Of the reply only the status is kept."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        DELIVERED = "delivered"
        FAILED = "failed"

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    message_id = models.UUIDField(default=uuid.uuid4)
    notice = models.JSONField()
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    attempts = models.PositiveIntegerField(default=0)
    outcome = models.TextField(blank=True, help_text="Of the latest attempt, in words.")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return f"Delivery {self.pk}"
