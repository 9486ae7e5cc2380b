from random import Random
from types import SimpleNamespace

import pytest

from campaigns import ledger
from tests.aftermath.api.club import Club
from tests.aftermath.notices.network import Receiver, certified


@pytest.fixture
def club(db, settings, monkeypatch):
    """At the opening of turn 1, as a real campaign, but with the same dice each time."""
    settings.API_REQUESTS_A_MINUTE = 0
    monkeypatch.setattr(ledger, "secrets", SimpleNamespace(token_bytes=Random(1).randbytes))
    club = Club().start()
    club.table.hand_over()
    return club


@pytest.fixture
def receiver(settings):
    with Receiver() as receiver:
        settings.WEBHOOK_HOSTS = [receiver.host]
        yield receiver


@pytest.fixture
def service(settings, monkeypatch, tmp_path):
    tls, authority = certified("receiver.test", tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", authority)
    with Receiver(tls) as service:
        settings.WEBHOOK_HOSTS = [service.host]
        yield service


@pytest.fixture
def webhook(club, receiver):
    return club.organizer.post("webhooks/", {"url": receiver.url})
