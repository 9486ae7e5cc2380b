import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connections
from django.utils import timezone

from campaigns import jobs, waking
from campaigns.audit import audit
from campaigns.ledger import locked
from campaigns.models import Job
from rules.games.wasteland.map.orders import GiveOrder
from tests.club import Club
from tests.faults.scenes import muster
from tests.processes import wait_until


def with_orders_given():
    """It is still a simulation, so nothing runs its job unasked."""
    club = muster(Club(), (1, 2)).play_until(lambda game: game.turn == 1)
    for name in ("player", "rival"):
        club.give(name, GiveOrder("pass"))
    return club, Job.objects.due().get()


def assert_done_once(club, job):
    job.refresh_from_db()
    assert (job.status, job.attempts) == (Job.Status.DONE, 1)
    assert club.look().state.phase == "battles"
    assert club.campaign.entries.filter(command__command="advance").count() == 1
    assert audit(club.campaign) == []


def test_one_job_run_by_eight_threads_at_once(transactional_db):
    (club, job), line = with_orders_given(), threading.Barrier(8)

    def run(_):
        line.wait()
        try:
            return jobs.run(job.pk)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(8) as pool:
        assert len(list(filter(None, pool.map(run, range(8))))) == 1
    assert_done_once(club, job)


def test_one_job_delivered_to_two_celery_processes_at_once(worker):
    club, job = with_orders_given()
    with locked(club.campaign):  # so that the first is still at work when the second arrives
        waking.call_a_worker(job.pk)
        waking.call_a_worker(job.pk)
        wait_until(
            lambda: worker.output.count("received") == 2 and "succeeded" in worker.output, "one gives way"
        )
        assert worker.output.count("succeeded") == 1
    wait_until(lambda: worker.output.count("succeeded") == 2, "the other finishes")
    assert_done_once(club, job)


def test_a_real_worker_gives_up_on_a_failing_job_and_the_dashboard_says_so(site):
    club, turn = with_orders_given()
    club.table.hand_over()
    job = jobs.schedule(club.campaign, "from-a-later-version", attempts=jobs.MOST_ATTEMPTS - 2)
    worker = site.start_worker()

    def stopped():
        Job.objects.filter(pk=job.pk).update(due=timezone.now())  # skips the wait between attempts
        return Job.objects.filter(pk=job.pk, status=Job.Status.FAILED).exists()

    wait_until(stopped, "the job stops", pause=0.5)
    assert "failed 5 times and has stopped" in club.client("organizer").get(club.url("dashboard")).text
    assert "failed 5 times" not in club.client("player").get(club.url("dashboard")).text
    assert_done_once(club, turn)
    assert worker.stop() == 0
    assert worker.output.count("from-a-later-version") >= 2


def test_a_job_that_fails_only_on_commit_also_stops(transactional_db, monkeypatch):
    club = Club()
    monkeypatch.setitem(jobs._handlers, "stray", lambda job: Job.objects.create(campaign_id=-1, kind="none"))
    job = jobs.schedule(club.campaign, "stray", attempts=jobs.MOST_ATTEMPTS - 1)
    jobs.run(job.pk)
    job.refresh_from_db()
    assert (job.status, job.error) == (Job.Status.FAILED, "IntegrityError")
