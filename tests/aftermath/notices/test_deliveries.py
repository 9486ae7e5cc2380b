import json
import re
import sys
import threading
import time
from datetime import timedelta
from functools import partial

import msgspec
import pytest
import standardwebhooks
from django.db import connection

from aftermath.notices import targets
from aftermath.notices.events import EVENTS, Notice
from aftermath.notices.models import Delivery, Webhook
from campaigns import jobs, tasks
from tests.aftermath.notices.network import Receiver
from tests.processes import ROOT, Process, environment


def announce(club, text="Bring dice."):
    club.organizer.put("notices/announcement/", text=text)
    club.run_jobs()


def log(club, webhook):
    rows = club.organizer.get(f"webhooks/{webhook['id']}/deliveries/")["results"]
    return [(row["status"], row["attempts"], row["outcome"]) for row in rows]


def test_a_delivery_passes_the_standard_webhooks_library(club, receiver, webhook):
    announce(club, "Żółw 💀")
    (got,) = receiver.received
    assert (
        standardwebhooks.Webhook(webhook["secret"]).verify(got.body, got.headers)["data"]["text"] == "Żółw 💀"
    )
    assert log(club, webhook) == [("delivered", 1, "It answered 204.")]


def test_the_address_is_never_served_again(club, webhook):
    assert "hush" not in club.organizer.send("GET", "webhooks/").text
    assert "hush" not in club.client("organizer").get(club.url("webhooks")).text


def test_a_failure_is_tried_again_more_and_more_slowly_under_one_id(clock, club, receiver, webhook):
    receiver.replies = [(500, {}, b"private words")] * 9
    announce(club)
    for tried, seconds in enumerate([5, 60, 300, 1800, 7200, 18_000, 36_000], 1):
        clock.now += timedelta(seconds=seconds - 1)
        club.run_jobs()
        assert log(club, webhook) == [("waiting", tried, "It answered 500.")]
        clock.now += timedelta(seconds=1)
        club.run_jobs()
    assert log(club, webhook) == [("failed", 8, "It answered 500.")]
    assert len({got.headers["webhook-id"] for got in receiver.received}) == 1
    assert not club.campaign.jobs.exclude(status="done")


@pytest.mark.parametrize(
    ("headers", "body", "seconds"),
    [
        ({"Retry-After": "1"}, b'{"retry_after": 12.5}', 12.5),
        ({"Retry-After": "30"}, b"", 30),
        ({}, b"{", 60),
    ],
)
def test_a_429_holds_back_every_message_for_as_long_as_it_asks(clock, club, receiver, headers, body, seconds):
    club.organizer.post("webhooks/", {"url": receiver.url, "format": "discord"})
    receiver.replies = [(429, headers, body)]
    announce(club, "One")
    clock.now += timedelta(seconds=seconds - 0.1)
    announce(club, "Two")
    assert len(receiver.received) == 1
    clock.now += timedelta(seconds=0.1)
    club.run_jobs()
    assert [got.json["content"].split()[2] for got in receiver.received] == ["One", "One", "Two"]


def test_discord_is_asked_to_say_whether_it_kept_the_message(club, receiver):
    club.organizer.post("webhooks/", {"url": f"{receiver.url}&wait=false", "format": "discord"})
    announce(club)
    assert [got.path for got in receiver.received] == ["/hook?key=hush&wait=true"]


@pytest.mark.parametrize(("status", "stays_on"), [(400, True), (401, False), (403, True), (404, False)])
def test_what_discord_will_never_take_is_sent_once(club, receiver, status, stays_on):
    webhook = club.organizer.post("webhooks/", {"url": receiver.url, "format": "discord"})
    receiver.replies = [(status, {}, b"")]
    announce(club)
    assert [row[:2] for row in log(club, webhook)] == [("failed", 1)]
    assert Webhook.objects.get().active == stays_on


@pytest.mark.django_db(transaction=True)
def test_a_webhook_that_hangs_delays_no_other(club, receiver, webhook, settings, monkeypatch):
    monkeypatch.setattr(jobs, "call_a_worker", lambda job_id: None)
    monkeypatch.setattr(targets, "SECONDS", 60)
    hung, heard, let_go = threading.Event(), threading.Event(), threading.Event()
    receiver.replies = [lambda reply: (hung.set(), let_go.wait(60))]
    with Receiver() as other:
        settings.WEBHOOK_HOSTS += [other.host]
        club.organizer.post("webhooks/", {"url": other.url})
        other.replies = [(204, {}, b""), lambda reply: heard.set()]
        for text in ("One", "Two"):
            club.organizer.put("notices/announcement/", text=text)
        jobs.sweep()
        try:
            assert hung.wait(20)
            assert heard.wait(20)
            assert other.texts("announcement") == ["One", "Two"]
            assert receiver.texts("announcement") == ["One"]
        finally:
            let_go.set()
            for lane in (thread for thread in threading.enumerate() if thread.name == "lane"):
                lane.join()


def test_a_webhook_says_who_added_it(club, webhook):
    assert webhook["added_by"] == "organizer"
    assert "Added by <bdi>organizer</bdi>" in club.client("organizer").get(club.url("webhooks")).text


def test_links_follow_the_sites_address(club, receiver, webhook, settings):
    settings.SITE_URL = "https://club.example"
    announce(club)
    assert receiver.received[0].json["data"]["url"] == f"https://club.example/campaigns/{club.campaign.pk}/"


def test_a_redirect_is_not_followed(club, receiver, webhook):
    receiver.replies = [(307, {"Location": receiver.url}, b"")]
    announce(club)
    assert len(receiver.received) == 1
    assert log(club, webhook) == [("failed", 1, "It answered 307. Redirects are not followed.")]


def test_a_receiver_that_is_gone_switches_the_webhook_off_but_can_still_be_tested(club, receiver, webhook):
    receiver.replies = [(410, {}, b"")]
    announce(club, "One")
    announce(club, "Two")
    club.organizer.post(f"webhooks/{webhook['id']}/test/")
    club.run_jobs()
    assert [got.json["type"] for got in receiver.received] == ["announcement", "test"]


def test_a_name_is_checked_when_added_and_again_for_each_delivery(club, names):
    names["lan.example"] = ["192.168.1.1"]
    for url in ("https://lan.example/", "https://unknown.example/"):
        assert club.organizer.error("POST", "webhooks/", {"url": url}) == (422, "refused")
    webhook = club.organizer.post("webhooks/", {"url": "https://league.example/"})
    names["league.example"] = ["10.0.0.1"]
    announce(club)
    ((status, _, outcome),) = log(club, webhook)
    assert (status, outcome.partition(". ")[0]) == ("failed", "league.example is a private address")


def test_only_the_chosen_events_are_sent(club, receiver, webhook):
    club.organizer.call("PATCH", f"webhooks/{webhook['id']}/", {"events": ["campaign-ended"]})
    announce(club)
    club.organizer.give("end-campaign")
    club.run_jobs()
    assert [got.json["type"] for got in receiver.received] == ["campaign-ended"]


@pytest.mark.django_db(transaction=True)
def test_on_the_network_no_transaction_is_open_and_no_twin_runs(club, receiver, webhook, monkeypatch):
    post, seen = targets.post, []

    def watch(*arguments):
        seen.append(connection.in_atomic_block)
        club.run_jobs()
        return post(*arguments)

    monkeypatch.setattr(targets, "post", watch)
    announce(club)
    assert (seen, len(receiver.received)) == ([False], 1)


def test_a_delivery_whose_worker_died_is_taken_up_again(clock, club, receiver, webhook, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(targets, "post", lambda *arguments: sys.exit())
        announce(club)
    clock.now += jobs.LEASE
    club.run_jobs()
    assert receiver.texts("announcement") == ["Bring dice."]


@pytest.fixture
def _worker_may_reach_the_receiver(monkeypatch, receiver):
    allowed = partial(environment, AFTERMATH_WEBHOOK_HOSTS=f"127.0.0.1:{receiver.server_port}")
    monkeypatch.setattr("tests.conftest.environment", allowed)


def test_a_celery_worker_delivers(club, receiver, webhook, _worker_may_reach_the_receiver, worker):  # noqa: PT019
    Webhook.objects.update(url=f"http://127.0.0.1:{receiver.server_port}/")
    club.organizer.give("end-campaign")
    tasks.sweep.delay()  # as beat does every 5 seconds
    give_up = time.monotonic() + 60
    while not Delivery.objects.filter(status="delivered").exists() and time.monotonic() < give_up:
        time.sleep(0.1)
    assert [got.json["type"] for got in receiver.received] == ["campaign-ended"]


def test_the_example_receiver_takes_only_what_is_signed(club, webhook, receiver, settings, tmp_path):
    command = [sys.executable, ROOT / "examples" / "receive_webhooks.py", "0"]
    example = Process(command, env={"WEBHOOK_SECRET": webhook["secret"]}, log=tmp_path / "log")
    try:
        example.wait_for("Listening")
        receiver.ports.add(port := int(re.search(r"port (\d+)", example.output)[1]))
        settings.WEBHOOK_HOSTS = [f"receiver.test:{port}"]
        Webhook.objects.update(url=f"http://receiver.test:{port}/")
        announce(club, "Signed")
        Webhook.objects.update(secret="whsec_AAAA")
        announce(club, "Forged")
    finally:
        example.stop()
    assert "announcement: Signed" in example.output
    assert [outcome for _, _, outcome in log(club, webhook)] == ["It answered 204.", "It answered 401."]


def test_the_manual_shows_a_real_notice_and_every_event():
    manual = (ROOT / "docs" / "webhooks.md").read_text()
    msgspec.convert(json.loads(re.search(r"```json\n(.*?)```", manual, re.DOTALL)[1]), Notice)
    assert re.findall(r"^\| `([a-z-]+)` \|", manual, re.MULTILINE) == ["type", *EVENTS, "test"]
