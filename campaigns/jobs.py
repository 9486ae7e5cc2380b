"""Running Job rows. Celery, or a thread of `serve`, is only the wake-up call: the row is the truth."""

import logging
import threading
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any, TypeVar

from celery import current_app
from django.conf import settings
from django.db import close_old_connections, transaction
from django.utils import timezone
from kombu.exceptions import OperationalError

from campaigns.models import Campaign, Job

Handler = TypeVar("Handler", bound=Callable[[Job], Any])

MOST_ATTEMPTS = 5
SWEEP_SECONDS = 5

logger = logging.getLogger(__name__)
_handlers: dict[str, Callable[[Job], Any]] = {}
_wake_up = threading.Event()


def handler(kind: str) -> Callable[[Handler], Handler]:
    """Name the function that does this kind of job. It runs in the transaction that marks the job done."""

    def register(function: Handler) -> Handler:
        _handlers[kind] = function
        return function

    return register


def schedule(campaign: Campaign, kind: str, **fields: Any) -> Job:
    job = Job.objects.create(campaign=campaign, kind=kind, **fields)
    if campaign.seed is None:  # a simulation runs its own jobs
        transaction.on_commit(partial(_wake, job))
    return job


def _wake(job: Job) -> None:
    if not settings.REDIS_URL:
        _wake_up.set()
    elif job.due <= timezone.now():
        try:
            current_app.send_task("campaigns.tasks.run_job", [job.pk], ignore_result=True)
        except OperationalError:
            logger.warning("The broker is down. The sweep will pick up %s.", job)


def run(job_id: int) -> Any:
    """Do a job, unless it is done or somebody else is doing it. Gives what its handler returns."""
    with transaction.atomic():
        job = Job.objects.due().select_for_update(skip_locked=True).filter(pk=job_id).first()
        if job is None:
            return None
        job.attempts += 1
        result = None
        try:
            with transaction.atomic():
                result = _handlers[job.kind](job)
            job.status = Job.Status.DONE
        except Exception as error:
            logger.exception("Attempt %s at %s failed.", job.attempts, job)
            job.error = type(error).__name__  # its message could hold a secret, and organizers see this
            job.due = timezone.now() + timedelta(seconds=4**job.attempts)
            job.status = Job.Status.FAILED if job.attempts >= MOST_ATTEMPTS else Job.Status.WAITING
        job.save()
        return result


def sweep() -> None:
    """Do every job that is due, with those that they bring about."""
    tried: set[int] = set()
    while due := set(Job.objects.due().filter(campaign__seed=None).values_list("pk", flat=True)) - tried:
        tried |= due
        for job_id in sorted(due):
            run(job_id)


def start_runner() -> None:
    """Run due jobs on a thread of this process."""
    threading.Thread(target=_keep_sweeping, name="jobs", daemon=True).start()


def _keep_sweeping() -> None:
    while True:
        _wake_up.clear()
        try:
            sweep()
        except Exception:
            logger.exception("The sweep for due jobs failed.")
        close_old_connections()
        _wake_up.wait(SWEEP_SECONDS)
