import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.models.games import Edition, ruleset_of
from rules.core.errors import Refused
from rules.core.log import Line, private_to
from rules.engine.ruleset import Ruleset

FORMER_MEMBER = "A former member"
KEPT_AFTER_DELETING = timedelta(days=30)
REACHABLE = {"deleted": None, "suspended": False, "importing": False}
FIRST_PRIVATE, PRIVATE_A_SEAT = 500_000_000, 1_000_000


def link_token() -> str:
    return secrets.token_urlsafe(16)


class CampaignQuerySet(models.QuerySet["Campaign"]):
    def reachable(self) -> Self:
        """To its members and its links, any other does not exist."""
        return self.filter(**REACHABLE)

    def with_news(self, news: models.Subquery | None, **lookup: object) -> "Campaign | None":
        """The reachable one, with whatever else a page watches."""
        found = self.reachable().filter(**lookup)
        return next(iter(found.annotate(**{"news": news} if news else {})), None)

    def running(self) -> Self:
        """Those that people are playing, and so whose jobs are done."""
        return self.reachable().filter(archived=False, seed=None)


CampaignManager = models.Manager.from_queryset(CampaignQuerySet)


class Campaign(models.Model):
    """Its row is the lock that `play()` takes. The game's own state is in `RecordRow`s."""

    name = models.CharField(max_length=60)
    ruleset_id = models.SlugField("game", db_index=False)
    edition = models.ForeignKey(
        Edition, models.PROTECT, null=True, blank=True, help_text="The game file that it was created on."
    )
    taken_up = models.ManyToManyField(Edition, related_name="taken_up_by", help_text="Those in its ledger.")
    version = models.PositiveIntegerField(default=0, help_text="How many entries its ledger has.")
    private_entries = models.JSONField(default=dict, help_text="How many of those each seat alone may see.")
    topics = models.JSONField(default=dict, help_text="How many of the others were news of each kind.")
    touches = models.PositiveIntegerField(default=0, help_text="Changes to its pages outside the ledger.")
    invite_token = models.CharField(max_length=32, unique=True, default=link_token)
    spectator_token = models.CharField(max_length=32, unique=True, null=True, blank=True)
    invite_on_tv = models.BooleanField(default=False, help_text="So every spectator can join.")
    seed = models.BigIntegerField(null=True, blank=True, help_text="Set only while bots simulate it.")
    created = models.DateTimeField(auto_now_add=True)
    archived = models.BooleanField(default=False, help_text="It can be read, and not played.")
    suspended = models.BooleanField(default=False, help_text="The site's owner has shut everyone out.")
    deleted = models.DateTimeField(null=True, blank=True, help_text="It can be brought back for a while.")
    followed = models.BooleanField(default=True, help_text="Somebody may want to be told of its entries.")
    importing = models.BooleanField(default=False, help_text="Its rows are still being written.")

    objects = CampaignManager()
    news: object = None  # whatever else a page watches, read with the row

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("now", args=[self.pk])

    @property
    def ruleset(self) -> Ruleset:
        """As it was created. A `Game` has it as it is played, with its house rules and present edition."""
        return ruleset_of(self.ruleset_id, self.edition_id)

    @property
    def public_version(self) -> int:
        """The reference of the latest entry that is not private."""
        return self.version - int(sum(self.private_entries.values()))

    def count_entry(self, lines: Sequence[Line]) -> dict[str, int | None]:
        """Count one more, and give the fields that number it.

        Each seat's private entries have a range of references to themselves, so the others leave no gaps.
        """
        self.version += 1
        if seat := private_to(lines):
            count = self.private_entries.get(str(seat), 0) + 1
            self.private_entries = {**self.private_entries, str(seat): count}
            reference = FIRST_PRIVATE + seat * PRIVATE_A_SEAT + count
        else:
            reference = self.public_version
        alias = None if reference == self.version else reference
        return {"number": self.version, "alias": alias, "private_to": seat or None}

    @property
    def erased_on(self) -> datetime | None:
        return self.deleted + KEPT_AFTER_DELETING if self.deleted else None

    def change(self, **fields: str | bool | None) -> None:
        vars(self).update(fields)
        self.save(update_fields=list(fields))

    def forbid_spectators(self) -> None:
        """A link that is made later starts without the invite."""
        self.change(spectator_token=None, invite_on_tv=False)

    def show_invite_on_tv(self, shown: bool) -> None:
        if shown and not self.spectator_token:
            raise Refused("The spectator link is off, and the TV with it.", code="stale")
        self.change(invite_on_tv=shown)

    def touch(self) -> None:
        """Have open pages redrawn, for a change that makes no ledger entry."""
        Campaign.objects.filter(pk=self.pk).update(touches=models.F("touches") + 1)
        self.touches += 1


class Member(models.Model):
    """An organizer, a player, or both. A seat with no member is run by the organizers."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="memberships")
    seat = models.OneToOneField("Seat", models.SET_NULL, null=True, blank=True, related_name="member")
    former_seat = models.ForeignKey(
        "Seat",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        help_text="Theirs, until they left.",
    )
    is_organizer = models.BooleanField(default=False)
    kept_out = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Who it was, if an organizer removed them. No invite lets them in.",
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_membership_a_campaign")]

    def __str__(self) -> str:
        return self.user.username if self.user else FORMER_MEMBER

    @property
    def seat_key(self) -> int:
        return self.seat.key if self.seat else 0
