"""What holds for every address of a campaign."""

import re

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from tests.aftermath.api.club import Club
from tests.secrets.crawling import addresses


@pytest.fixture
def club(db, settings):
    settings.API_REQUESTS_A_MINUTE = 0
    club = Club().play_until_a_battle()
    club.organizer.post("links/spectator/")
    club.campaign.refresh_from_db()
    return club


def test_opening_an_address_writes_nothing(club):
    client = club.client("organizer")
    for url in addresses(club.campaign):
        with CaptureQueriesContext(connection) as captured:
            assert client.get(url, {"as": 1, "seat": 1}).status_code < 500, url
        assert [each["sql"] for each in captured if re.match("INSERT|UPDATE|DELETE", each["sql"])] == [], url


@pytest.mark.parametrize("name", ["campaign", "seat", "owner", "battle", "key", "number", "entry"])
def test_a_huge_number_anywhere_in_an_address_is_not_found(club, name):
    client, huge = club.client("organizer"), 10**30
    urls = [url for url in addresses(club.campaign, **{name: [huge]}) if str(huge) in url]
    assert {url: status for url in urls if (status := client.get(url).status_code) not in (404, 405)} == {}
    assert urls


@pytest.mark.parametrize("name", ["organizer", "player"])
def test_no_page_fails_on_an_empty_form_for_any_of_its_actions(club, name):
    client = club.client(name)
    for url in addresses(club.campaign):
        page = getattr(resolve(url).func, "view_class", None)
        for action in (each.removeprefix("do_") for each in dir(page) if each.startswith("do_")):
            with transaction.atomic():
                response = client.post(url, {"_action": action}, headers={"HX-Request": "true"})
                transaction.set_rollback(True)
            assert response.status_code < 500, (url, action)
