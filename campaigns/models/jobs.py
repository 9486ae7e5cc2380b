from typing import Self

from django.db import models
from django.utils import timezone

from campaigns.models.campaigns import Campaign


class JobQuerySet(models.QuerySet["Job"]):
    def due(self) -> Self:
        return self.filter(status=Job.Status.WAITING, due__lte=timezone.now()).order_by("due", "pk")


JobManager = models.Manager.from_queryset(JobQuerySet)


class Job(models.Model):
    """Background work, written in the same transaction as its cause."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        FAILED = "failed"

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, blank=True, related_name="jobs")
    kind = models.SlugField(db_index=False)
    lane = models.CharField(max_length=40, blank=True, help_text="A slow job delays only its own lane.")
    payload = models.JSONField(default=dict)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    due = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)
    unfinished = models.PositiveSmallIntegerField(
        default=0, help_text="Starts since one last came to an end."
    )
    error = models.TextField(blank=True)

    objects = JobManager()

    class Meta:
        indexes = [models.Index(fields=["due"], condition=models.Q(status="waiting"), name="waiting_jobs")]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def its_campaign(self) -> Campaign:
        """Every kind has one, but for the trial of a game that is being edited."""
        assert self.campaign
        return self.campaign
