"""Running Job rows. Celery, or a thread of `serve`, is only the wake-up call: the row is the truth."""

import logging
import threading
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any, TypeVar

from django.conf import settings
from django.db import IntegrityError, close_old_connections, connection, transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from campaigns.models import Campaign, Job
from campaigns.waking import call_a_worker

Handler = TypeVar("Handler", bound=Callable[[Job], Any])

MOST_ATTEMPTS = 5
MOST_CRASHES = 10  # in a row, after which the job itself is taken to be their cause
SWEEP_SECONDS = 5
MOST_LANES = 40  # at once, in one process: the webhooks of four campaigns can all hang
LEASE = timedelta(minutes=2)  # after which a network job whose worker died is taken up again

sweeping = Signal()  # before each search for the game's due jobs

logger = logging.getLogger(__name__)
_handlers: dict[str, Callable[[Job], Any]] = {}
_descriptions: dict[str, str] = {}
_network_kinds: set[str] = set()
_wake_up = {False: threading.Event(), True: threading.Event()}  # by whether the thread does network jobs
_busy_lanes: set[tuple[str, str]] = set()
_choosing_lanes = threading.Lock()


class Later(Exception):
    """Raised by a handler to be run again after `wait`. It decides for itself when to give up."""

    def __init__(self, wait: timedelta) -> None:
        self.wait = wait


def handler(kind: str, does: str, *, network: bool = False) -> Callable[[Handler], Handler]:
    """Name the function that does this kind of job. It runs in the transaction that marks the job done.

    One that waits on the `network` runs in no transaction, so after a crash it can run a second time.
    """

    def register(function: Handler) -> Handler:
        _handlers[kind], _descriptions[kind] = function, does
        if network:
            _network_kinds.add(kind)
        return function

    return register


def schedule(campaign: Campaign | None, kind: str, **fields: Any) -> Job:
    job = Job.objects.create(campaign=campaign, kind=kind, **fields)
    if campaign is None or campaign.seed is None:  # a simulation runs its own jobs
        transaction.on_commit(partial(_wake, job))
    return job


def leave_for_the_sweep(campaign: Campaign, kind: str) -> None:
    """For a job that catches up on everything, so that one serves many causes.

    Both the caller and the handler hold the campaign's lock, so one that is waiting has yet to look.
    """
    if not Job.objects.filter(
        campaign=campaign.pk, kind=kind, status=Job.Status.WAITING, attempts=0
    ).exists():
        Job.objects.create(campaign=campaign, kind=kind)


def _wake(job: Job) -> None:
    if not settings.REDIS_URL:
        _wake_up[job.kind in _network_kinds].set()
    elif job.due <= timezone.now():
        call_a_worker(job.pk)


def run(job_id: int) -> Any:
    """Do a job, unless it is done or somebody else is doing it. Gives what its handler returns."""
    if not _note_start(job_id):
        return None
    job = None
    try:
        with transaction.atomic():
            if (job := _take(job_id)) is None:
                return None
            job.attempts += 1
            if job.kind not in _network_kinds:
                return _attempt(job, transaction.atomic(_handlers.get(job.kind, _unknown)))
            job.due = timezone.now() + LEASE
            job.save(update_fields=["attempts", "due"])
    except IntegrityError as error:  # foreign keys are checked on commit, which also loses the count
        assert job
        _put_off(job, error)
        _save(job)
        return None
    return _attempt(job, _handlers[job.kind])


def _take(job_id: int) -> Job | None:
    return Job.objects.due().select_for_update(skip_locked=True).filter(pk=job_id).first()


@transaction.atomic
def _note_start(job_id: int) -> bool:
    """In a transaction of its own, so that it is counted even if the job kills this process."""
    if (job := _take(job_id)) is None:
        return False
    if job.unfinished >= MOST_CRASHES:
        logger.error("%s was started %s times and never finished.", job, job.unfinished)
        job.status, job.attempts, job.error = Job.Status.FAILED, job.attempts + job.unfinished, "Crash"
        _save(job)
        return False
    Job.objects.filter(pk=job_id).update(unfinished=job.unfinished + 1)
    return True


def _unknown(job: Job) -> None:
    raise LookupError(f"Nothing handles {job}.")


def _attempt(job: Job, do: Callable[[Job], Any]) -> Any:
    result = None
    try:
        result = do(job)
        job.status = Job.Status.DONE
    except Later as later:
        job.due = timezone.now() + later.wait
    except Exception as error:
        _put_off(job, error)
    _save(job)
    return result


def _put_off(job: Job, error: Exception) -> None:
    logger.error("Attempt %s at %s failed.", job.attempts, job, exc_info=error)
    job.error = type(error).__name__  # its message could hold a secret, and organizers see this
    job.due = timezone.now() + timedelta(seconds=4**job.attempts)
    job.status = Job.Status.FAILED if job.attempts >= MOST_ATTEMPTS else Job.Status.WAITING


def _save(job: Job) -> None:
    """Its campaign may have been deleted meanwhile, and the row with it."""
    Job.objects.filter(pk=job.pk, status=Job.Status.WAITING).update(
        status=job.status, due=job.due, attempts=job.attempts, error=job.error, unfinished=0
    )
    if job.status == Job.Status.FAILED and job.campaign_id:
        Campaign(pk=job.campaign_id).touch()  # so that an open dashboard shows it


def stopped(campaign: Campaign) -> dict[str, Job]:
    """The latest of each kind that has been given up on, by what it does."""
    failed = campaign.jobs.filter(status=Job.Status.FAILED).order_by("pk")
    return {_descriptions.get(job.kind, "Background work"): job for job in failed}


def try_again(campaign: Campaign) -> None:
    """Each job checks whether it is still wanted, so one that has been overtaken does nothing."""
    failed = campaign.jobs.filter(status=Job.Status.FAILED)
    failed.update(status=Job.Status.WAITING, due=timezone.now(), attempts=0, error="")
    campaign.touch()


def dismiss(campaign: Campaign) -> None:
    """Give up on the messages that could not be sent. The game's own jobs stay, since it waits for them."""
    campaign.jobs.filter(status=Job.Status.FAILED, kind__in=_network_kinds).delete()
    campaign.touch()


def waits_on_the_network(job: Job) -> bool:
    return job.kind in _network_kinds


def let_go_of_the_database() -> None:
    """Before a wait on the network, or slow receivers could hold every connection of the pool."""
    if not connection.in_atomic_block:
        connection.close()


def due() -> QuerySet[Job]:
    return Job.objects.due().filter(Q(campaign__in=Campaign.objects.running()) | Q(campaign=None))


def sweep() -> None:
    """Do the game's jobs that are due, with those that they bring about, and set the network's going."""
    _do_the_games()
    _start_lanes()


def take_up(job_id: int) -> None:
    """Answer a wake-up call, without waiting on the network."""
    if Job.objects.filter(pk=job_id, kind__in=_network_kinds).exists():
        _start_lanes()
    else:
        run(job_id)


def _do_the_games() -> None:
    sweeping.send_robust(Job)
    _run_all(~Q(kind__in=_network_kinds))


def _run_all(wanted: Q) -> None:
    tried: set[int] = set()
    while waiting := set(due().filter(wanted).values_list("pk", flat=True)) - tried:
        tried |= waiting
        for job_id in sorted(waiting):
            run(job_id)


def _start_lanes() -> None:
    """A thread for each receiver, so that one which hangs delays no other."""
    lanes = dict.fromkeys(due().filter(kind__in=_network_kinds).values_list("kind", "lane"))
    with _choosing_lanes:
        for lane in lanes:
            if lane not in _busy_lanes and len(_busy_lanes) < MOST_LANES:
                threading.Thread(target=_clear_lane, args=lane, name="lane", daemon=True).start()
                _busy_lanes.add(lane)


def _clear_lane(kind: str, lane: str) -> None:
    try:
        _run_all(Q(kind=kind, lane=lane))
    except Exception:
        logger.exception("The jobs of a lane failed.")
    finally:
        with _choosing_lanes:
            _busy_lanes.discard((kind, lane))
        connection.close()


def start_runner() -> None:
    """Run due jobs on two threads of this process, so that no turn waits for a slow webhook."""
    for network in _wake_up:
        threading.Thread(target=_keep_sweeping, args=[network], name="jobs", daemon=True).start()


def _keep_sweeping(network: bool) -> None:
    while True:
        _wake_up[network].clear()
        try:
            (_start_lanes if network else _do_the_games)()
        except Exception:
            logger.exception("The sweep for due jobs failed.")
        close_old_connections()
        _wake_up[network].wait(SWEEP_SECONDS)
