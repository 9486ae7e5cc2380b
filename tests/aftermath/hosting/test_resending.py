"""A second tap makes nothing new."""

from concurrent.futures import ThreadPoolExecutor
from copy import copy
from threading import Barrier

import pytest
from django.db import connections
from django.urls import reverse

from aftermath.api.models import Token
from campaigns.models import Campaign
from tests.club import Club
from tests.forms import form_at, words_of
from tests.processes import ROOT

EXPORT = ROOT / "tests/club_data/exports/1-uprising.aftermath.gz"


@pytest.fixture
def club(db):
    return owners_club()


def owners_club():
    club = Club()
    club.users["organizer"].is_owner = True
    club.users["organizer"].save()
    return club


def new_campaign(client):
    return form_at(client, reverse("new_campaign")).type(
        {"name": "Twice", "ruleset": "uprising", "schedule": "rounds"}
    )


def test_a_form_sent_twice_leads_to_the_one_campaign_and_a_fresh_form_to_another(club):
    form = new_campaign(client := club.client("organizer"))
    first, second = form.send(), form.send()

    assert first.url == second.url
    assert "had been sent already" in client.get(second.url).text
    assert new_campaign(client).send().url != first.url
    assert Campaign.objects.filter(name="Twice").count() == 2


def test_twins_that_arrive_together_make_one_campaign(transactional_db):
    club, together = owners_club(), Barrier(2)
    form = new_campaign(club.client("organizer"))

    def send(client):
        twin = copy(form)
        twin.client = client
        try:
            together.wait()
            return twin.send().url
        finally:
            connections.close_all()

    with ThreadPoolExecutor(2) as pool:
        addresses = set(pool.map(send, [club.client("organizer"), club.client("organizer")]))

    assert addresses == {reverse("dashboard", args=[Campaign.objects.get(name="Twice").pk])}


def test_a_file_is_imported_once(club):
    form = form_at(club.client("organizer"), reverse("import_campaign"))
    for _ in range(2):
        with EXPORT.open("rb") as file:
            assert form.send(file=file).status_code == 302
    assert Campaign.objects.exclude(pk=club.campaign.pk).count() == 1


def test_reloading_the_new_tokens_page_makes_no_other_and_does_not_show_it_again(club):
    form = form_at(client := club.client("player"), reverse("tokens")).type({"name": "Bot"})
    assert "Your new token" in form.send().text

    page = words_of(client.get(form.send().url))

    assert Token.objects.count() == 1
    assert "had been sent already" in page
    assert "Your new token" not in page


def test_a_form_on_a_live_page_is_taken_once_too(club):
    form = form_at(club.client("organizer"), club.url("manage"), _action="new_invite")
    form.send()
    first = Campaign.objects.get().invite_token
    assert form.send()["HX-Redirect"] == club.url("manage")
    assert Campaign.objects.get().invite_token == first != club.campaign.invite_token


def test_a_refused_form_is_refused_again_in_its_own_words(club):
    form = new_campaign(club.client("organizer")).type({"name": " "})
    assert [form.send().status_code for _ in range(2)] == [422, 422]
