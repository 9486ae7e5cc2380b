"""Archiving and deleting a campaign, as its organizer."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils import timezone

from campaigns import closing, jobs
from campaigns.audit import audit
from campaigns.models import Campaign
from campaigns.pages.joining import invite_path
from rules.engine.digest import digest
from rules.games.wasteland.map.orders import GiveOrder
from tests.aftermath.api.club import Club


@pytest.fixture
def club(db):
    club = Club().start()
    club.table.hand_over()
    return club


def manage(club, action, **fields):
    return club.post("organizer", club.url("manage"), _action=action, **fields)


def home(club, name):
    return club.client(name).get(reverse("home")).text


def test_an_archived_campaign_is_read_and_exported_but_not_played(club):
    own = club.player.give("rename-gang", name="Rust Dogs")["entry"]["number"]
    before = digest(club.look())
    manage(club, "archive")

    assert "Archived" in home(club, "player")
    assert club.player.get("")["archived"]
    assert "can be read, but not played" in club.client("player").get(club.url("gang")).text
    assert club.organizer.send("POST", "export/").status_code == 200
    for refused in (
        club.player.send("POST", "commands/", {"command": "go-away"}),
        club.player.send("POST", f"ledger/{own}/undo/", {}),
        club.organizer.send("PUT", "notices/announcement/", {"text": "Hello"}),
        club.client("outsider").post(invite_path(club.campaign)),
    ):
        assert "is archived" in refused.text
    assert (digest(club.look()), audit(club.campaign)) == (before, [])

    manage(club, "reopen")
    club.player.give("go-away")


def test_its_jobs_wait_until_it_is_reopened(club):
    for name in ("player", "rival"):
        club.give(name, GiveOrder("pass"))
    club.organizer.put("archive/")
    jobs.sweep()
    assert (club.look().state.phase, club.campaign.jobs.get(status="waiting").attempts) == ("orders", 0)
    club.organizer.call("DELETE", "archive/")
    jobs.sweep()
    assert club.look().state.phase == "battles"


def test_deleting_takes_its_name_and_an_organizer_brings_it_back(club):
    before = digest(club.look())
    assert "To confirm, type “Dust”." in manage(club, "delete", confirm="Rust").text
    assert club.organizer.error("DELETE", "") == (400, "invalid")
    assert club.player.get("")["name"] == "Dust"

    assert manage(club, "delete", confirm=" dust")["HX-Redirect"] == "/"
    assert club.player.get("/campaigns/")["results"] == []
    assert ["Bring back" in home(club, name) for name in ("organizer", "player")] == [True, False]
    assert club.client("player").post(club.url("bring_back")).status_code == 404

    club.client("organizer").post(club.url("bring_back"))
    assert (digest(club.look()), audit(club.campaign)) == (before, [])
    assert "The campaign is brought back." in club.client("player").get(club.url("log")).text


def test_after_thirty_days_nothing_of_it_is_left(club, monkeypatch):
    monkeypatch.setattr(closing, "ENTRIES_AT_ONCE", 3)
    entry = club.player.give("rename-gang", name="Rust Dogs")["entry"]["number"]
    club.player.post(f"ledger/{entry}/undo/", {})
    club.play_until(lambda game: game.turn == 3)
    club.player.call("PATCH", "notices/subscription/", {"calendar": True})
    other = Club().campaign
    manage(club, "delete", confirm="Dust")

    for days, left in ((29.9, 2), (30.1, 1)):
        Campaign.objects.filter(pk=club.campaign.pk).update(deleted=timezone.now() - timedelta(days=days))
        closing.erase_what_is_due()
        assert Campaign.objects.count() == left

    for model in (model for model in apps.get_models() if hasattr(model, "campaign_id")):
        assert not model.objects.filter(campaign=club.campaign.pk)
    assert audit(other) == []
