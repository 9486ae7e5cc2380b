import re
import socket
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from types import SimpleNamespace

import icalendar
import pytest
from aiosmtpd.controller import Controller
from django.test import Client

from campaigns import membership

pytestmark = pytest.mark.usefixtures("clock")

SLY = "Hall; 2,\\ END:VEVENT"


def events(url):
    response = Client().get(url)
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return icalendar.Calendar.from_ical(response.content).walk("VEVENT")


def test_the_calendar_follows_the_battles_and_the_deadline(club, receiver, webhook):
    club.organizer.put("notices/schedule/", time_zone="America/New_York")
    club.organizer.put("notices/deadline/", at="2031-03-28T09:00:00")
    club.organizer.give("add-battle", attacker=1, defender=2)
    club.rival.put("battles/1/date/", at="2031-03-27T19:30:00", place=SLY)
    url = club.player.call("PATCH", "notices/subscription/", {"calendar": True})["calendar"]

    battle, deadline = events(url)
    title = club.player.get("battles/1/")["title"]
    assert (battle["summary"], battle["location"]) == (title, SLY)
    assert (battle.start, deadline.start) == tuple(
        datetime(2031, 3, *moment, tzinfo=UTC) for moment in ((27, 23, 30), (28, 13))
    )
    club.run_jobs()
    assert receiver.texts("battle-dated") == [f"{title} is on Thu 27 Mar, 19:30 EDT, at {SLY}."]

    club.player.put("battles/1/date/", at="2031-03-26T19:30:00")
    assert events(url)[0]["uid"] == battle["uid"]
    club.organizer.give("resolve-unplayed", battle=1, how="call-off")
    assert [event["uid"] for event in events(url)] == [deadline["uid"]]
    assert club.player.error("PUT", "battles/1/date/", {"at": None}) == (409, "stale")
    membership.remove(club.member("player"))
    assert Client().get(url).status_code == 404


def test_after_a_move_the_links_change_and_the_uids_do_not(club, settings):
    club.organizer.put("notices/deadline/", at="2031-03-28T09:00:00")
    url = club.player.call("PATCH", "notices/subscription/", {"calendar": True})["calendar"]
    (before,) = events(url)
    settings.SITE_URL, settings.ALLOWED_HOSTS = "https://club.example", ["*"]
    club.organizer.call("PUT", "notices/announcement/", {"text": "Moved"}, Host="other.example")
    (after,) = events(url)
    assert (after["uid"], after["url"]) == (before["uid"], f"https://club.example{club.url('now')}")
    assert club.player.get("notices/subscription/")["calendar"].startswith("https://club.example/")


def test_a_calendar_with_no_events_still_has_a_component(club):
    url = club.player.call("PATCH", "notices/subscription/", {"calendar": True})["calendar"]
    (zone,) = icalendar.Calendar.from_ical(Client().get(url).content).subcomponents
    assert (zone.name, zone["tzid"], [part.name for part in zone.subcomponents]) == (
        "VTIMEZONE",
        "UTC",
        ["STANDARD"],
    )


def test_a_date_does_not_pass_to_another_battle_after_an_undo(club):
    entry = club.organizer.give("add-battle", attacker=1, defender=2)["entry"]["number"]
    club.player.put("battles/1/date/", at="2031-03-27T19:30:00Z")
    club.organizer.post(f"ledger/{entry}/undo/", {})
    club.organizer.give("add-battle", attacker=2, defender=1)
    assert club.player.get("notices/")["battles"] == []


def test_an_announcement_is_text_for_members_and_not_for_spectators(club):
    club.organizer.put("notices/announcement/", text="<b>Door code</b>\r\n1234")
    assert "&lt;b&gt;Door code&lt;/b&gt;<br>1234" in club.client("player").get(club.url("now")).text
    assert "Door code" not in Client().get(club.organizer.post("links/spectator/")["spectator"]["url"]).text


@pytest.fixture
def inbox(settings):
    """What a real mail server on loopback has been given."""
    letters = []

    async def keep(server, session, envelope):
        letters.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    async def check(server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return {"nobody": "550 No such user", "busy": "450 Later"}.get(address.partition("@")[0], "250 OK")

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Controller(
        SimpleNamespace(handle_DATA=keep, handle_RCPT=check), "127.0.0.1", port, server_hostname="mail.test"
    )
    server.start()
    settings.SENDS_MAIL, settings.EMAIL_HOST, settings.EMAIL_PORT = True, "127.0.0.1", port
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    yield letters
    server.stop()


def subscribe(club, caller, email):
    caller.call("PATCH", "notices/subscription/", {"email": email})
    club.run_jobs()


def link_in(letter):
    return re.search(r"http://\S+/mail/\S+", letter.get_content())[0]


def test_mail_goes_to_a_confirmed_address_until_it_is_stopped(club, inbox):
    def news(text):
        inbox.clear()
        club.organizer.put("notices/announcement/", text=text)
        club.run_jobs()
        return [letter["To"] for letter in inbox]

    subscribe(club, club.player, "player@club.example")
    link = link_in(inbox[0])
    Client().get(link)
    assert news("Not yet") == []
    Client().post(link, {"confirm": ""})
    assert news("Bring dice.") == ["player@club.example"]
    assert inbox[0]["Subject"] == "Dust: An announcement is pinned"
    assert inbox[0].get_content().startswith("Bring dice.")
    Client().post(link_in(inbox[0]))
    assert news("No more") == []
    assert club.player.get("notices/subscription/")["email"] == ""


def test_a_move_is_mailed_to_its_player_alone(club, inbox):
    for name in ("player", "rival", "organizer"):
        subscribe(club, getattr(club, name), f"{name}@club.example")
        Client().post(link_in(inbox.pop()), {"confirm": ""})
    club.organizer.give("add-battle", attacker=1, defender=2)
    club.run_jobs()
    assert sorted(letter["To"] for letter in inbox) == ["player@club.example", "rival@club.example"]
    assert {letter["Subject"] for letter in inbox} == {"Dust: It is your move"}


def test_a_link_confirms_only_the_address_that_it_was_sent_to(clock, club, inbox):
    subscribe(club, club.player, "mine@club.example")
    other = {"email": "theirs@club.example"}
    assert club.player.error("PATCH", "notices/subscription/", other) == (422, "refused")
    clock.now += timedelta(minutes=1)
    subscribe(club, club.player, other["email"])
    assert Client().post(link_in(inbox[0]), {"confirm": ""}).status_code == 404


def test_with_no_mail_server_an_address_is_refused_with_the_cause(club):
    response = club.player.send("PATCH", "notices/subscription/", {"email": "player@club.example"})
    assert (response.status_code, "EMAIL_URL" in response.json()["message"]) == (422, True)


def test_a_refused_address_is_its_members_to_mend_and_raises_no_alarm(clock, club, inbox):
    subscribe(club, club.player, "nobody@club.example")
    assert not club.campaign.jobs.exclude(status="done")
    assert "refused nobody@club.example" in club.client("player").get(club.url("notices")).text
    organizers = club.client("organizer").get(club.url("notices")).text
    assert "refused the address of <bdi>player</bdi>" in organizers
    assert "nobody@" not in organizers
    assert "refused" not in club.client("rival").get(club.url("notices")).text

    clock.now += timedelta(minutes=1)
    subscribe(club, club.player, "player@club.example")
    assert (club.player.get("notices/subscription/")["refused"], len(inbox)) == (False, 1)


def test_mail_that_keeps_failing_can_be_dismissed(clock, club, inbox):
    subscribe(club, club.player, "busy@club.example")
    for _ in range(4):
        clock.now += timedelta(hours=1)
        club.run_jobs()
    assert "has stopped" in club.client("organizer").get(club.url("dashboard")).text
    assert club.post("player", club.url("dashboard"), _action="dismiss").status_code == 403
    assert "has stopped" not in club.post("organizer", club.url("dashboard"), _action="dismiss").text


def test_a_mail_job_holds_no_name(club, inbox):
    subscribe(club, club.rival, "someone@club.example")
    assert inbox[0].get_content().startswith("rival asked for news")
    assert not re.search("rival|someone", str(list(club.campaign.jobs.values())))
