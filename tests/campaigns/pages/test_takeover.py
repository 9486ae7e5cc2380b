"""Seats, invites and results of a campaign that starts from paper."""

import uuid

import pytest
from django.test import Client
from django.urls import reverse

from aftermath.chronicle.telling import chronicle
from campaigns import membership
from campaigns.access import Access
from campaigns.pages.joining import invite_path
from tests.club import Club

pytestmark = pytest.mark.django_db


class PaperClub:
    """A league being entered from paper, with Reds in seat 1 and Blues in seat 2."""

    def __init__(self):
        self.organizer = Club.user("organizer")
        self.campaign = membership.create_campaign("Dust", "punkapocalyptic", self.organizer)
        self.give("start-from-paper")
        for name in ("Reds", "Blues"):
            seat = membership.add_seat(self.campaign, None, name).key
            self.give("enter-gang", seat, name=name, faction="Junkers")

    def give(self, command, seat=None, **given):
        access = Access.of(self.organizer, self.campaign.pk, seat)
        access.give({"command": command, **given}, uuid.uuid4().hex)
        self.campaign.refresh_from_db()

    def client(self, name=""):
        client = Client()
        if name:
            client.force_login(Club.user(name))
        return client

    def link(self, seat=0):
        return invite_path(self.campaign, seat)

    def paper(self):
        return self.client("organizer").get(reverse("paper", args=[self.campaign.pk])).text


def test_the_chronicle_has_the_results_from_paper():
    club = PaperClub()
    club.give("enter-result", round=1, first=2, second=1)
    club.give("take-up-play", turn=2)
    told = {turn.number: [each.outcome for each in turn.battles] for turn in chronicle(club.campaign).turns}
    assert told == {1: ["Blues beat Reds."], 2: []}


def test_a_paper_gang_is_claimed_after_the_general_invite():
    club = PaperClub()
    ash = club.client("Ash")
    ash.post(club.link())
    assert "<bdi>Ash</bdi>" in club.paper()
    assert "makes <strong><bdi>Reds" in ash.get(club.link(1)).text
    assert ash.post(club.link(1)).status_code == 302
    assert club.campaign.members.get(user__username="Ash").seat_key == 1
    assert "An empty seat" not in club.paper()
    assert "You play Reds in this campaign already" in ash.get(club.link(2)).text


def test_a_link_that_will_not_work_says_so_before_signing_up():
    club = PaperClub()
    club.client("Ash").post(club.link(1))
    club.give("take-up-play", turn=1)
    club.give("end-campaign")
    for link, why in ((club.link(1), "claimed that gang already"), (club.link(), "has ended")):
        stranger = club.client()
        said = stranger.get(link).text
        assert why in said
        assert "I am new here" not in said
        assert "invite" not in stranger.session
    assert club.client("Ash").get(club.link()).status_code == 302


def test_only_a_stray_seat_can_be_removed():
    club = PaperClub()
    stray = membership.add_seat(club.campaign, None, "stray").key
    club.client("Ash").post(club.link())
    url = reverse("paper", args=[club.campaign.pk])

    def remove(seat):
        sent = {"_action": "remove_seat", "seat": seat, "_nonce": str(seat)}
        return club.client("organizer").post(url, sent, headers={"HX-Request": "true"}).text

    assert "That is the seat of Reds" in remove(1)
    assert "That is the seat of Ash" in remove(stray + 1)
    assert "An empty seat" in club.paper()
    remove(stray)
    assert "An empty seat" not in club.paper()
    assert "has been removed" in club.client().get(club.link(stray)).text
