"""Who gets what from every route. The API has a table of its own, by token scope."""

import re

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from campaigns.models import Campaign
from tests.campaigns.games.files import SCRAPYARD, scrapyard
from tests.club import Club
from tests.permissions import tables
from tests.permissions.rows import ROLES

ROWS = tables.every_row()


def route_names(patterns):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern.name
        elif pattern.namespace != "api":
            yield from route_names(pattern.url_patterns)


def test_every_route_is_in_the_table():
    assert set(route_names(get_resolver().url_patterns)) == {row.route for row in ROWS}


def statuses(club, row):
    url = reverse(row.route, args=row.arguments(club), query=row.query or None)
    for role in ROLES:
        with transaction.atomic():
            version = club.look() and club.campaign.version
            response = club.client(role).get(url) if row.post is None else club.post(role, url, **row.post)
            # htmx is sent to sign in by a header, where a browser is redirected.
            signs_in = response.get("HX-Redirect", "").startswith(reverse("account_login"))
            status = 302 if signs_in else response.status_code
            club.campaign.refresh_from_db()
            assert status < 300 or club.campaign.version == version, f"{role} changed the game at {url}"
            transaction.set_rollback(True)
        yield status
    club.campaign.refresh_from_db()


@pytest.mark.parametrize("ruleset", sorted({row.ruleset for row in ROWS}))
def test_each_role_gets_its_status(db, subtests, ruleset):
    club = Club(scrapyard() if ruleset == SCRAPYARD else ruleset).play_until_a_battle()
    for row in (row for row in ROWS if row.ruleset == ruleset):
        with subtests.test(route=row.route, query=row.query, post=row.post), transaction.atomic():
            found = dict(zip(ROLES, statuses(club, row), strict=True))
            transaction.set_rollback(True)
            assert found == dict(zip(ROLES, row.statuses, strict=True))


@pytest.mark.parametrize("closed", [{"suspended": True}, {"deleted": timezone.now()}, {"importing": True}])
def test_a_closed_campaign_is_behind_no_route(db, closed):
    club = Club().play_until_a_battle()
    for row in (
        row for row in ROWS if row.ruleset == "wasteland" and row.route not in ("bring_back", "take_on")
    ):
        with transaction.atomic():
            url, client = (
                reverse(row.route, args=row.arguments(club), query=row.query),
                club.client("organizer"),
            )
            Campaign.objects.update(**closed)
            if re.match(r"/(campaigns/\d|watch|join|calendar|mail)", url):
                response = client.get(url) if row.post is None else client.post(url, row.post)
                assert response.status_code in (404, 405), (url, row.post)
            transaction.set_rollback(True)
