"""Rows that the first release could have stored, added to its backup and restored."""

import gzip
import json

import pytest
from django.core.management import call_command

from aftermath.notices.models import Noticeboard, Subscription
from campaigns.models import Job
from tests.platform.release import KEPT

THEN = "2026-12-01T12:00:00Z"
PLAYER, OUTSIDER = 2, 4  # of its users


@pytest.fixture
def restore_with(transactional_db, tmp_path):
    def restore(added, instead_of=()):
        header, *lines, _ = map(
            json.loads, gzip.decompress((KEPT / "0.1.0.backup").read_bytes()).splitlines()
        )
        kept = []
        for line in lines:
            if isinstance(line, dict):
                model = line["model"]
                kept += [line, *([row[field] for field in line["fields"]] for row in added.get(model, ()))]
            elif model not in instead_of:
                kept.append(line)
        end = {"type": "end", "rows": sum(isinstance(line, list) for line in kept)}
        text = "".join(f"{json.dumps(line)}\n" for line in (header, *kept, end))
        (path := tmp_path / "old.backup").write_bytes(gzip.compress(text.encode()))
        call_command("restore", path)

    return restore


def test_calendars_keep_their_uids_and_people_who_left_are_forgotten(restore_with):
    board = {
        "campaign_id": 1,
        "origin": "http://laptop.lan:8000",
        "reminder_hours": 24,
        "deadline": None,
        **dict.fromkeys(("time_zone", "announcement", "lapse", "moment", "phase"), ""),
        "routine": {},
        "deadlines_set": 0,
        "told": 0,
        "waiting": [],
    }
    job = {"campaign_id": 1, "kind": "mail", "status": "done", "due": THEN, "error": ""}
    job |= {"attempts": 1, "unfinished": 0}
    bodies = ("Gone asked for news of this campaign.\n\nTo confirm it:", "Bring dice.")
    follows = {"campaign_id": 1, "email": "", "confirmed": False, "asked": None}
    restore_with(
        {
            "notices.noticeboard": [board],
            "campaigns.job": [{**job, "id": 900 + n, "payload": {"body": b}} for n, b in enumerate(bodies)],
            "notices.subscription": [
                {**follows, "id": user, "user_id": user, "calendar_code": str(user)}
                for user in (PLAYER, OUTSIDER)
            ],
        },
        instead_of=["notices.noticeboard"],
    )
    assert Noticeboard.objects.get().calendar_id == "1@laptop.lan"
    assert [job.payload["body"] for job in Job.objects.filter(kind="mail").order_by("pk")] == [
        None,
        "Bring dice.",
    ]
    assert [each.user.username for each in Subscription.objects.all()] == ["player"]
