"""Push devices, through the API."""

import pytest

from aftermath.api.models import Token
from aftermath.notices.models import Device
from tests.aftermath.notices.phones import Phone, set_a_battle
from tests.aftermath.notices.subscriber import Subscriber, claims

DEVICES = "/me/devices/"


def test_a_device_is_told_for_as_long_as_its_token_lasts(club, service):
    app = Subscriber(service)
    added = club.player.post(DEVICES, app.subscription)
    set_a_battle(club)
    club.run_jobs()
    assert [each["title"] for each in app.messages] == ["Dust"]
    assert claims(app.requests[0], club.player.get(f"{DEVICES}site-key/")["key"])

    assert added["token"] == Token.objects.get(user=club.users["player"]).pk
    club.player.call("DELETE", f"/me/tokens/{added['token']}/")
    assert not Device.objects.exists()


def test_the_page_and_the_api_have_one_list_and_no_reply_has_an_address_or_a_key(club, service):
    phone, apps = Phone(club, service, "player"), [Subscriber(service), Subscriber(service)]
    phone.turn_on()
    replies = [club.player.send("POST", DEVICES, app.subscription) for app in (*apps, apps[0])]
    replies.append(club.player.send("GET", DEVICES))

    listed = replies[-1].json()["results"]
    assert [(each["name"], each["service"]) for each in listed] == [
        (name, "receiver.test") for name in ("Android", "Browser", "Browser")
    ]
    secrets = [text for each in (phone, *apps) for text in (each.path, *each.subscription["keys"].values())]
    assert not [secret for secret in secrets for reply in replies if secret in reply.text]
    assert (phone.page.count("Turn off Browser"), club.rival.get(DEVICES)["results"]) == (2, [])

    club.player.call("DELETE", f"{DEVICES}{listed[0]['id']}/")
    assert "Notifications are on" not in phone.page


def test_the_limit_counts_both_kinds(club, service):
    Phone(club, service, "player").turn_on()
    statuses = [
        club.player.send("POST", DEVICES, Subscriber(service).subscription).status_code for _ in range(10)
    ]
    assert statuses == [201] * 9 + [422]


@pytest.mark.parametrize(
    ("bad", "field"),
    [
        ({"endpoint": "http://league.example/push"}, None),
        ({"endpoint": "https://nowhere.test/push"}, "endpoint"),
        ({"keys": {"p256dh": "A" * 87, "auth": "A" * 22}}, None),
    ],
)
def test_what_the_page_refuses_is_refused(club, service, bad, field):
    reply = club.player.send("POST", DEVICES, Subscriber(service).subscription | bad)
    assert (reply.status_code, reply.json()["field"] or None, Device.objects.count()) == (422, field, 0)


def test_a_private_address_needs_the_owners_leave(club, service, settings):
    settings.WEBHOOK_HOSTS = []
    reply = club.player.send("POST", DEVICES, Subscriber(service).subscription)
    assert (reply.status_code, "private address" in reply.text, service.received) == (422, True, [])
