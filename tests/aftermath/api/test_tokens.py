import re

from django.urls import reverse

from aftermath.api.models import Token
from campaigns import membership
from tests.aftermath.api.club import Caller


def make(club, name="outsider", **fields):
    response = club.client(name).post(reverse("tokens"), {"name": "Bot", "writes": "read", **fields})
    found = re.search(r'value="(aft_[\w-]{43})"', response.text)
    return response, found and found[1]


def test_a_token_is_shown_once_and_stored_hashed(club):
    response, secret = make(club)
    assert "no-store" in response["Cache-Control"]
    assert secret not in club.client("outsider").get(reverse("tokens")).text
    assert secret[4:-4] not in str(list(Token.objects.values()))
    me = Caller(club.campaign, secret).get("/me/")
    assert (me["name"], me["token"]["writes"], me["token"]["campaign"]) == ("outsider", False, None)
    assert Token.objects.get(name="Bot").last_used


def test_a_token_can_be_for_one_of_your_own_campaigns_only(club):
    response, secret = make(club, campaign=club.campaign.pk)
    assert (response.status_code, secret) == (422, None)

    membership.create_campaign("Another", club.campaign.ruleset_id, club.users["player"])
    _, secret = make(club, "player", campaign=club.campaign.pk, writes="write")
    narrow = Caller(club.campaign, secret)
    assert [each["name"] for each in narrow.get("/campaigns/")["results"]] == ["Dust"]
    assert [each["name"] for each in narrow.get("/me/tokens/")["results"]] == ["Bot"]
    assert len(club.player.get("/campaigns/")["results"]) == 2


def test_a_revoked_token_stops_at_once(club):
    token = club.player.get("/me/")["token"]["id"]
    assert club.client("rival").post(reverse("revoke_token", args=[token])).status_code == 404
    club.client("player").post(reverse("revoke_token", args=[token]))
    response = club.player.send("GET", "/me/")
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_a_token_is_worth_no_more_than_its_user(club):
    membership.remove(club.member("player"))
    assert club.player.error("GET", "gangs/") == (404, "not-found")
    club.users["player"].is_active = False
    club.users["player"].save()
    assert club.player.error("GET", "/me/") == (401, "unauthenticated")


def test_a_read_token_says_why_it_is_refused(club):
    reader = club.caller("player", writes=False)
    assert reader.error("POST", "commands/", {"command": "go-away"}) == (403, "token-scope")
