import os
import sys
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone
from filelock import FileLock

from aftermath.api.models import Allowance
from aftermath.hosting import housekeeping
from aftermath.hosting.backups import file, local_copies
from campaigns.models import Campaign
from tests.platform.visitor import Visitor
from tests.processes import wait_until


def shelve(occasion, days_ago):
    local_copies.folder().mkdir(exist_ok=True)
    path = (
        local_copies.folder()
        / f"{timezone.now() - timedelta(days=days_ago):%Y-%m-%d-%H%M%S}-{occasion}.backup"
    )
    path.touch()
    return path


def test_one_is_made_each_day(club):
    shelve("daily", 1.01), shelve("before-upgrade", 0.1), shelve("daily", -300)
    for _ in range(2):
        housekeeping.do_chores()
    (made,) = (each for each in local_copies.backups() if each.size)
    assert made.occasion == "daily"
    assert any("Dust" in row for row in file.contents(made.path) if isinstance(row, list))


def test_an_empty_site_has_none(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    housekeeping.do_chores()
    assert local_copies.backups() == []


def test_two_processes_do_not_both_make_one(club, settings):
    with FileLock(settings.DATA_DIR / "housekeeping.lock"):
        housekeeping.do_chores()
    assert local_copies.backups() == []


def test_the_newest_of_each_kind_are_kept_and_the_owners_files_are_left_alone(club):
    daily = [shelve("daily", days) for days in range(20)]
    upgrades = [shelve("before-upgrade", 100 + days) for days in range(8)]
    (own := local_copies.folder() / "before-the-finals.backup").touch()
    (draft := local_copies.folder() / f".{daily[3].name}.x7").touch()
    os.utime(draft, (0, 0))
    housekeeping.do_chores()
    assert set(local_copies.folder().iterdir()) == {*daily[:14], *upgrades[:5], own}


def test_the_owner_sees_the_last_one_and_downloads_it(club, settings):
    owner = club.client("owner")
    assert "There is none yet" in owner.get(reverse("site")).text
    shelve("daily", 3)
    assert "is overdue" in owner.get(reverse("site")).text

    page = owner.post(reverse("site"), {"_action": "back_up"}, follow=True).text
    last = local_copies.backups()[0].path
    assert (url := reverse("site_backup", args=[last.name])) in page
    assert "is overdue" not in page
    assert owner.get(url).getvalue() == last.read_bytes()
    assert owner.get(reverse("site_backup", args=[".."])).status_code == 404

    settings.DEMO = True
    assert owner.get(url).status_code == 404


def test_what_has_expired_is_cleared(club):
    club.client("player"), club.client("rival")
    Session.objects.filter(pk=Session.objects.first().pk).update(expire_date=timezone.now())
    club.player.get("/me/")
    Allowance.objects.update(ends=timezone.now())
    Campaign.objects.update(deleted=timezone.now() - timedelta(days=31))
    housekeeping.do_chores()
    assert [model.objects.count() for model in (Session, Allowance, Campaign)] == [1, 0, 0]


def test_a_site_that_is_left_running_makes_one(serve):
    sooner = (
        "import django, aftermath.cli as cli; cli.load_settings(); django.setup()\n"
        "from aftermath.hosting import housekeeping as h\n"
        "h.FIRST_AFTER_SECONDS = h.EVERY_SECONDS = 0.5; cli.main()"
    )
    server = serve(program=(sys.executable, "-c", sooner))
    Visitor(server).submit(server.setup_url, username="Olga", password1="rust and ruin")
    wait_until(lambda: list(server.data.glob("backups/*-daily.backup")), "there is a backup", 60)
