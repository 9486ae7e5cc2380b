import re

import pytest
from django.urls import reverse

from campaigns import membership
from campaigns.models import Campaign
from campaigns.pages.joining import invite_path
from rules.games.wasteland.map import orders
from rules.kit.seats import OpenSecrets
from tests.club import Club


@pytest.fixture
def club(db):
    return Club()


def test_joining_twice_gives_one_seat(club):
    client = club.client("outsider")
    for _ in range(2):
        assert client.post(invite_path(club.campaign)).url == club.url("now")
    assert club.member("outsider").seat_key == 3
    assert club.campaign.entries.count() == 3


def test_a_replaced_invite_no_longer_works(club):
    old = invite_path(club.campaign)
    club.post("organizer", club.url("manage"), _action="new_invite")
    assert club.client("outsider").post(old).status_code == 404


def test_a_gang_with_no_account_is_run_by_the_organizer_until_it_is_claimed(club):
    added = club.post("organizer", club.url("manage"), _action="add_seat")
    club.post("organizer", added["HX-Redirect"], command="found-gang", name="Guests", faction="cultists")
    assert club.look().name(3) == "Guests"

    link = re.search(r"/join/[^\"]+gang=[^\"]+", club.client("organizer").get(club.url("manage")).text)[0]
    club.post("rival", club.url("gang"), command="found-gang", name="Rivals", faction="cultists")
    assert "You play Rivals in this campaign already" in club.client("rival").post(link).text
    club.client("outsider").post(link)
    assert club.member("outsider").seat_key == 3
    assert "claimed that gang" in club.client("organizer").post(link).text


def test_a_campaign_keeps_an_organizer(club):
    def change(action, name):
        return club.post("organizer", club.url("manage"), _action=action, member=club.member(name).pk)

    assert "needs an organizer" in change("demote", "organizer").text
    change("appoint", "rival")
    change("demote", "organizer")
    assert [str(member) for member in club.campaign.members.filter(is_organizer=True)] == ["rival"]


def test_somebody_removed_is_shut_out(club):
    club.post("organizer", club.url("manage"), _action="remove", member=club.member("rival").pk)
    assert club.client("rival").get(club.url("log")).status_code == 404


def test_a_new_campaign_needs_a_name_and_keeps_the_choice_of_game(club):
    response = club.client("player").post(reverse("new_campaign"), {"name": "\u200b", "ruleset": "wasteland"})
    assert response.status_code == 422
    assert "A name is needed" in response.text
    assert Campaign.objects.count() == 1


class TestSecretOrders:
    @pytest.fixture
    def order(self, club):
        club.play_until(lambda game: game.turn == 1)
        block = next(
            key for key in orders.within_reach(club.look(), 1) if not orders.occupant(club.look(), key)
        )
        club.give("player", orders.GiveOrder("explore", block))
        return f"order: Explore {block}"

    @staticmethod
    def sees(club, name, text, **query):
        return any(
            text in club.client(name).get(club.url(page, **query), follow=True).text
            for page in ("now", "log")
        )

    def test_its_player_and_a_referee_see_it_and_a_rival_does_not(self, club, order):
        assert [self.sees(club, name, order) for name in ("player", "organizer", "rival")] == [
            True,
            True,
            False,
        ]

    def test_a_spectator_does_not(self, club, order):
        club.post("organizer", club.url("manage"), _action="allow_spectators")
        page = (
            club.client("anonymous").get(reverse("watch", args=[Campaign.objects.get().spectator_token])).text
        )
        assert "gives its order" in page
        assert order not in page
        assert club.campaign.invite_token not in page

    def test_an_organizer_who_plays_has_to_open_it_in_front_of_everyone(self, club, order):
        membership.set_organizer(club.member("rival"), True)
        assert not self.sees(club, "rival", order, **{"as": 1})

        club.give("rival", OpenSecrets(), seat=1)
        assert self.sees(club, "rival", order, **{"as": 1})
        assert self.sees(club, "player", "An organizer opens the secrets")

    def test_it_is_public_once_the_turn_is_over(self, club, order):
        club.play_until(lambda game: game.turn == 2)
        assert self.sees(club, "rival", order)

    def test_the_open_turn_shows_its_hash_and_not_its_secret(self, club, order):
        page = club.client("organizer").get(club.url("dice")).text
        closed, current = club.campaign.turns.all()
        assert closed.secret in page
        assert current.commitment in page
        assert current.secret not in page
