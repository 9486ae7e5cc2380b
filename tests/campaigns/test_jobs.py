import sys
import time

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from campaigns import jobs, undo
from campaigns.audit import audit
from campaigns.models import Job
from rules.games.wasteland.map.orders import GiveOrder
from tests.club import Club


def ready_for_orders():
    club = Club().play_until(lambda game: game.turn == 1)
    club.table.hand_over()
    return club


def everyone_passes(club):
    return [club.give(name, GiveOrder("pass")) for name in ("player", "rival")]


def test_the_last_order_leaves_a_job_that_carries_them_out_once(db):
    club = ready_for_orders()
    everyone_passes(club)
    assert club.look().state.phase == "orders"
    job, version = Job.objects.due().get(), club.campaign.version

    jobs.run(job.pk)
    jobs.run(job.pk)

    assert club.look().state.phase == "battles"
    assert club.campaign.version == version + 1


def test_a_job_does_nothing_once_somebody_is_no_longer_ready(db):
    club = ready_for_orders()
    undo.undo(club.campaign, club.member("rival"), everyone_passes(club)[1].number, "key")
    jobs.sweep()
    assert club.look().state.phase == "orders"
    assert not Job.objects.due()


def test_a_job_that_keeps_failing_stops_and_shows_on_the_dashboard(db):
    club = ready_for_orders()
    job, client = jobs.schedule(club.campaign, "from-a-later-version"), club.client("organizer")
    seen = {"X-Version": client.get(club.url("dashboard")).context["edition"]}
    for _ in range(jobs.MOST_ATTEMPTS + 2):
        Job.objects.filter(pk=job.pk).update(due=timezone.now())
        jobs.sweep()

    job.refresh_from_db()
    assert (job.status, job.attempts) == (Job.Status.FAILED, 5)
    assert "failed 5 times" in client.get(club.url("dashboard"), headers=seen).text


def test_a_real_worker_carries_out_the_orders(worker):
    club = ready_for_orders()
    everyone_passes(club)

    give_up = time.monotonic() + 60
    while club.look().state.phase == "orders" and time.monotonic() < give_up:
        time.sleep(0.1)

    assert club.look().state.phase == "battles"
    assert audit(club.campaign) == []


def test_a_job_that_ends_its_process_every_time_stops_too(db, monkeypatch):
    club = ready_for_orders()
    monkeypatch.setitem(jobs._handlers, "fatal", lambda job: sys.exit())  # its transaction is never committed
    job = jobs.schedule(club.campaign, "fatal")
    for _ in range(10):
        with pytest.raises(SystemExit):
            jobs.run(job.pk)

    jobs.run(job.pk)

    assert not Job.objects.due()
    assert "failed 10 times" in club.client("organizer").get(club.url("dashboard")).text


def test_a_job_that_finishes_after_some_crashes_is_done(db):
    club = ready_for_orders()
    everyone_passes(club)
    Job.objects.due().update(unfinished=9)
    jobs.sweep()
    assert club.look().state.phase == "battles"


def test_an_organizer_has_a_stopped_job_tried_again(db):
    club = ready_for_orders()
    everyone_passes(club)
    Job.objects.due().update(status=Job.Status.FAILED, attempts=5, error="OperationalError")
    dashboard = club.client("organizer").get(club.url("dashboard")).text
    assert "Moving the campaign on failed" in strip_tags(dashboard)
    assert club.post("player", club.url("dashboard"), _action="try_again").status_code == 403
    assert not Job.objects.due()

    assert "has stopped" not in club.post("organizer", club.url("dashboard"), _action="try_again").text
    jobs.sweep()

    assert club.look().state.phase == "battles"
