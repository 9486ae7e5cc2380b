"""Somebody who is removed stays out, and so does everything that they set up."""

import pytest
from django.test import Client

from aftermath.notices.models import Webhook
from campaigns import membership


@pytest.fixture
def helper(club):
    """The rival, as a second organizer."""
    membership.set_organizer(club.member("rival"), True)
    return club.member("rival").pk


def invite(club):
    return f"/invites/{club.organizer.get('links/')['invite']['code']}/"


def test_no_invite_lets_them_in_until_an_organizer_does(club, helper):
    old = invite(club)
    club.organizer.call("DELETE", f"members/{helper}/")
    assert club.outsider.error("POST", old, {}) == (404, "not-found")
    assert club.rival.error("POST", invite(club), {}) == (422, "refused")
    assert club.organizer.get("removed/")["results"] == [{"id": helper, "name": "rival"}]

    club.post("organizer", club.url("manage"), _action="let_back_in", member=helper)
    assert club.rival.post(invite(club), {})["organizer"] is False


def test_their_token_and_calendar_link_do_not_come_back_with_them(club, helper):
    narrow = club.caller("rival", only=club.campaign)
    calendar = narrow.call("PATCH", "notices/subscription/", {"calendar": True})["calendar"]
    club.organizer.call("DELETE", f"members/{helper}/")
    club.organizer.call("DELETE", f"removed/{helper}/")
    club.rival.post(invite(club), {})
    assert narrow.error("GET", "gangs/") == (401, "unauthenticated")
    assert Client().get(calendar).status_code == 404


def test_their_webhooks_stop_with_any_that_could_be_theirs(club, helper):
    theirs, unknown, ours = (
        caller.post("webhooks/", {"url": f"https://league.example/{number}"})["id"]
        for number, caller in enumerate((club.rival, club.organizer, club.organizer))
    )
    Webhook.objects.filter(pk=unknown).update(added_by=None)
    club.organizer.call("DELETE", f"members/{club.member('player').pk}/")
    assert not Webhook.objects.filter(active=False)

    club.organizer.call("DELETE", f"members/{helper}/")
    assert [each.pk for each in Webhook.objects.filter(active=True)] == [ours]
    assert club.organizer.call("PATCH", f"webhooks/{theirs}/", {"active": True})["added_by"] == "organizer"


@pytest.mark.parametrize(("ticked", "status"), [({"replace_spectator_link": "on"}, 404), ({}, 200)])
def test_removal_offers_to_replace_the_spectator_link(club, helper, ticked, status):
    link = club.organizer.post("links/spectator/")["spectator"]["url"]
    assert "Replace the spectator link too" in club.client("organizer").get(club.url("manage")).text
    page = club.post("organizer", club.url("manage"), _action="remove", member=helper, **ticked).text
    assert Client().get(link).status_code == status
    assert club.organizer.get("links/")["invite"]["url"] in page
