"""What each release left behind must still open, and play on. release.py makes the files."""

import lzma
from importlib.metadata import version

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from accounts.models import User
from aftermath.careers.deeds import everyones_deeds
from campaigns.access import Access
from campaigns.audit import audit
from campaigns.models import Campaign
from campaigns.simulation import DatabaseTable
from rules.engine import queues
from rules.games import registry
from rules.simulation import Simulation
from tests.platform.release import KEPT
from tests.processes import run_aftermath

RELEASES = sorted(path.stem for path in KEPT.glob("*.backup"))
FIRST_RELEASED_IN = dict.fromkeys(("any-game", "frostgrave", "mordheim"), "0.2.0")


def test_this_release_is_kept():
    assert version("aftermath") in RELEASES, "Run: python -m tests.platform.release"


@pytest.mark.parametrize("release", RELEASES)
def test_its_database_migrates_audits_and_plays_on(release, transactional_db, tmp_path):
    (tmp_path / "aftermath.sqlite3").write_bytes(lzma.decompress((KEPT / f"{release}.db.xz").read_bytes()))
    for command in (["audit"], ["backup", tmp_path / "migrated"]):
        result = run_aftermath(tmp_path, *command)
        assert result.returncode == 0, result.stdout + result.stderr
    call_command("restore", tmp_path / "migrated")  # into this test's database, of either kind

    tables = [DatabaseTable(campaign) for campaign in Campaign.objects.order_by("pk")]
    assert any(queues.open_prompts(table.look()) for table in tables)
    played = [table.campaign.ruleset_id for table in tables]
    assert played == [game for game in registry.IDS if FIRST_RELEASED_IN.get(game, "") <= release]
    (client := Client()).force_login(User.objects.get(username="player"))
    for table in tables:
        for page in ("now", "gang", "log", "dashboard", "fallen", "head_to_head"):
            assert client.get(reverse(page, args=[table.campaign.pk])).status_code == 200
        veteran = max(everyones_deeds(Access(table.campaign)), key=lambda each: each.battles)
        assert veteran.battles
        career = reverse("career", args=[table.campaign.pk, veteran.fighter.seat, veteran.fighter.key])
        assert client.get(career).status_code == 200
        turn = table.look().turn
        result = Simulation(table, seed=1).play_turns(turn)
        assert (result.turns, result.violations) == (turn, [])
        assert audit(table.campaign) == []


@pytest.mark.parametrize("release", RELEASES)
def test_its_backup_restores(release, transactional_db):
    call_command("restore", KEPT / f"{release}.backup")
    assert {tuple(audit(campaign)) for campaign in Campaign.objects.all()} == {()}
