import gzip

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from aftermath.api.models import Token
from campaigns.audit import audit
from campaigns.pages.joining import invite_path
from rules.engine.digest import digest
from rules.kit.seats import GoAway
from tests.club import Club

pytestmark = pytest.mark.django_db
PASSWORD = "correct horse"


@pytest.fixture
def club():
    club = Club().play_until(lambda game: game.turn == 1)
    for user in club.users.values():
        user.set_password(PASSWORD)
        user.save()
    return club


def delete(club, name, password=PASSWORD):
    return club.client(name).post("/accounts/delete/", {"password": password})


def test_the_gang_stays_under_no_name(club):
    entry = club.give("player", GoAway())
    Token.issue(club.users["player"], "Bot")
    before, elsewhere = digest(club.look()), club.client("player")

    assert delete(club, "player")["Location"] == "/accounts/login/"

    assert not User.objects.filter(username="player").exists()
    assert not Token.objects.exists()
    assert elsewhere.get(club.url("now")).status_code == 302
    assert (digest(club.look()), audit(club.campaign)) == (before, [])
    assert str(club.campaign.entries.get(pk=entry.pk).member) == "A former member"
    assert list(club.client("organizer").get(club.url("manage")).context["unclaimed"]) == [1]


def test_the_only_organizer_is_told_who_takes_over(club):
    assert "<bdi>player</bdi> takes over" in club.client("organizer").get("/accounts/delete/").text
    delete(club, "organizer")
    assert [str(each) for each in club.campaign.members.filter(is_organizer=True)] == ["player"]


def test_it_takes_the_password_and_guesses_are_limited(club):
    assert "That is not your password." in delete(club, "player", "a guess").text
    for _ in range(5):
        delete(club, "player", "a guess")
    assert delete(club, "player").status_code == 422
    assert User.objects.filter(username="player").exists()


def test_the_site_keeps_an_owner(club):
    User.objects.filter(username="organizer").update(is_owner=True)
    assert "cannot be left without an owner" in delete(club, "organizer").text
    assert club.member("organizer").is_organizer


def test_the_api_deletes_an_account(club):
    client = Client(
        headers={"Authorization": f"Bearer {Token.issue(club.users['rival'], 'Bot', writes=True)}"}
    )
    assert client.post("/api/v1/me/deletion/", {"password": PASSWORD}, "application/json").status_code == 204
    assert client.get("/api/v1/me/").status_code == 401


def test_its_name_is_in_no_later_backup(club, settings, tmp_path):
    settings.SENDS_MAIL, name = True, "Zebedee"
    user, phone = User.objects.create_user(name, PASSWORD), Client()
    for browser in (Client(), phone):
        browser.post("/accounts/login/", {"login": name, "password": PASSWORD})
    phone.post(invite_path(club.campaign))
    phone.post(club.url("notices"), {"_action": "email", "email": f"{name}@club.example"})
    club.run_jobs()
    for action in ("appoint", "remove"):
        member = club.campaign.members.get(user=user)
        club.post("organizer", club.url("manage"), _action=action, member=member.pk)

    phone.post("/accounts/delete/", {"password": PASSWORD})

    call_command("backup", tmp_path / "backup")
    assert club.campaign.jobs.filter(kind="mail", status="done")
    assert name.lower() not in gzip.decompress((tmp_path / "backup").read_bytes()).decode().lower()
    assert name not in str([session.get_decoded() for session in Session.objects.all()])
