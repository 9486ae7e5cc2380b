import pytest

from aftermath.notices.models import Noticeboard, Webhook
from tests.forms import form_at, words_of

ROUTINE = {
    "_action": "routine",
    "time_zone": "UTC",
    "reminder_hours": "24",
    "phase": "Orders",
    "day-0": "1",
    "time-0": "20:00",
}
WEBHOOK = {"_action": "add", "url": "https://league.example/", "format": "json", "events": "result"}


@pytest.mark.parametrize(
    ("page", "form", "field"),
    [
        ("deadlines", {"_action": "deadline", "at": "soon"}, "at"),
        ("deadlines", {"_action": "deadline", "at": "0001-01-01T00:00"}, "at"),
        ("deadlines", {"_action": "announce", "text": "a\0b"}, "text"),
        ("deadlines", {"_action": "announce", "text": "a" * 1001}, "text"),
        ("deadlines", ROUTINE | {"time-0": "25:00"}, "time-0"),
        ("deadlines", ROUTINE | {"day-0": "7"}, "time-0"),
        ("deadlines", ROUTINE | {"phase": "\0"}, "routine"),
        ("deadlines", ROUTINE | {"reminder_hours": "-1"}, "reminder_hours"),
        ("deadlines", ROUTINE | {"time_zone": "Mars/Olympus"}, "time_zone"),
        ("notices", {"_action": "email", "email": "a\0b"}, "email"),
        ("notices", {"_action": "email", "email": "a" * 250 + "@club.example"}, "email"),
        ("webhooks", WEBHOOK | {"url": "https://league.example/\0"}, "url"),
        ("webhooks", WEBHOOK | {"format": "xml"}, "format"),
        ("webhooks", WEBHOOK | {"events": "gossip"}, "events"),
    ],
)
def test_a_bad_form_is_refused_beside_its_field_and_saves_nothing(club, settings, page, form, field):
    settings.SENDS_MAIL = True
    response = club.post("organizer", club.url(page), **form)
    assert (response.status_code, f'data-field="{field}"' in response.text) == (422, True)
    assert not Noticeboard.objects.exists()


def test_saving_a_webhooks_events_does_not_overwrite_a_change_unseen(club, webhook):
    def opened():
        return form_at(club.client("organizer"), club.url("webhooks"), _action="choose_events")

    early, twin = opened(), opened()
    assert opened().send(events=["result", "announcement"]).status_code == 200

    refusal = early.send(events=["result", "fighter-died"])
    assert refusal.status_code == 409
    assert "A fighter dies yes → no" in words_of(refusal)
    assert "A turn opens" not in words_of(refusal)  # which both have switched off
    assert Webhook.objects.get().events == ["result", "announcement"]
    assert twin.send(events=["result", "announcement"]).status_code == 200  # which would overwrite nothing
    assert opened().send(events=["fighter-died"]).status_code == 200
    assert Webhook.objects.get().events == ["fighter-died"]
