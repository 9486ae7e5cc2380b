"""Telling a Celery worker that a job is due. A thread does it, so that no request waits for the broker."""

import logging
import queue
import threading
from contextlib import suppress
from functools import cache

from celery import current_app

logger = logging.getLogger(__name__)


def call_a_worker(job_id: int) -> None:
    """A call that is lost costs only time: the sweep finds the job."""
    _calls().put(job_id)


@cache
def _calls() -> queue.SimpleQueue[int]:
    calls: queue.SimpleQueue[int] = queue.SimpleQueue()
    threading.Thread(target=_keep_calling, args=[calls], name="waking", daemon=True).start()
    return calls


def _keep_calling(calls: queue.SimpleQueue[int]) -> None:
    was_reached = True
    while True:
        job_id = calls.get()
        try:
            current_app.send_task("campaigns.tasks.run_job", [job_id], ignore_result=True)
            was_reached = True
        except Exception as error:
            if was_reached:
                logger.warning("The broker is down (%s). Jobs wait for the sweep.", type(error).__name__)
            was_reached = False
            with suppress(queue.Empty):  # so that they do not pile up
                while True:
                    calls.get_nowait()
