"""Rows that the first release could have stored, added to its backup and restored."""

import gzip
import json

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from aftermath.api.models import Token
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


def test_names_that_differ_only_in_case_restore_to_either_database_and_both_sign_in(restore_with):
    person = {"last_login": None, "is_owner": False, "is_active": True, "date_joined": THEN}
    passwords = {"Émile": "the first", "émile": "the second", "ÉMILE": "the second"}
    people = [
        {**person, "id": 90 + number, "username": name, "password": make_password(password)}
        for number, (name, password) in enumerate(passwords.items())
    ]
    restore_with({"accounts.user": people})

    def signs_in_as(name, password):
        (browser := Client()).post("/accounts/login/", {"login": name, "password": password})
        return get_user(browser).get_username()

    assert [signs_in_as(*each) for each in passwords.items()] == list(passwords)
    assert (signs_in_as("émile", "the first"), signs_in_as("émile", "a guess")) == ("Émile", "")
    assert all(user.may_start_campaigns for user in User.objects.all())


def test_a_token_for_a_campaign_that_its_user_has_left_is_revoked(restore_with):
    token = {"ending": "abcd", "writes": True, "created": THEN, "last_used": None}
    kinds = {"member": (PLAYER, 1), "left": (OUTSIDER, 1), "everywhere": (OUTSIDER, None)}
    tokens = [
        {**token, "id": number, "name": name, "digest": name, "user_id": user, "campaign_id": campaign}
        for number, (name, (user, campaign)) in enumerate(kinds.items(), 1)
    ]
    restore_with({"api.token": tokens}, instead_of=["api.token"])
    assert sorted(token.name for token in Token.objects.all()) == ["everywhere", "member"]
