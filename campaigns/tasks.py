from celery import shared_task

from campaigns import jobs


@shared_task
def run_job(job_id: int) -> None:
    jobs.take_up(job_id)


@shared_task
def sweep() -> None:
    jobs.sweep()
