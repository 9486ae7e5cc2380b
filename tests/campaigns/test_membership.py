"""Who may see and do what changes only in front of everyone."""

import pytest
from django.urls import reverse

from campaigns import membership, undo
from campaigns.access import Access
from campaigns.audit import audit
from campaigns.models import Campaign
from campaigns.pages.joining import invite_path
from rules.core.errors import Refused
from tests.aftermath.api.club import Club


@pytest.fixture
def club(db):
    return Club(gangs=3).start()


def last_line(club):
    """As a spectator sees it, with its author. Nobody can undo it."""
    club.campaign.refresh_from_db()
    public = Access(club.campaign)
    (told,) = public.tell(public.latest(1))
    with pytest.raises(Refused, match="cannot be undone"):
        undo.undo(club.campaign, club.campaign.members.filter(is_organizer=True)[0], told.entry.number, "key")
    assert audit(club.campaign) == []
    return told.entry.author, told.lines[0].text


def test_an_organizer_claims_a_gang(club):
    club.client("organizer").post(invite_path(club.campaign, 3))
    text = f"An organizer, who could see every secret, claims {club.look().name(3)}."
    assert last_line(club) == ("organizer", text)


def test_a_newcomer_claims_a_gang_through_the_api(club):
    links = club.organizer.get("links/")
    club.outsider.post(f"/invites/{links['invite']['code']}/", {"claim": links["claims"][0]["code"]})
    assert last_line(club) == ("outsider", f"A new player claims {club.look().name(3)}.")


def test_an_organizer_takes_a_seat(club):
    club.post("organizer", club.url("manage"), _action="take_seat")
    assert last_line(club) == ("organizer", "An organizer, who could see every secret, starts to play.")


def test_stepping_down_first_hides_nothing(club):
    membership.set_organizer(club.member("rival"), True)
    club.post("organizer", club.url("manage"), _action="demote", member=club.member("organizer").pk)
    assert last_line(club) == ("organizer", "An organizer who does not play steps down.")
    club.client("organizer").post(invite_path(club.campaign))
    assert last_line(club)[1] == "A former organizer, who could see every secret, starts to play."


def test_one_who_plays_from_the_start_has_seen_nothing(club):
    club.client("organizer").post(
        reverse("new_campaign"), {"name": "Next", "ruleset": "wasteland", "plays": "on"}
    )
    assert Campaign.objects.get(name="Next").version == 1


@pytest.mark.parametrize("by_page", [True, False])
def test_appointing_standing_down_and_removing(club, by_page):
    rival, who = club.member("rival").pk, f"The player of {club.look().name(2)}"
    for action, method, body, text in (
        ("appoint", "PATCH", {"organizer": True}, "is made an organizer"),
        ("demote", "PATCH", {"organizer": False}, "is stood down as an organizer"),
        ("remove", "DELETE", None, "is removed from the campaign"),
    ):
        version = club.version
        for _ in range(2):
            if by_page:
                club.post("organizer", club.url("manage"), _action=action, member=rival)
            else:
                club.organizer.send(method, f"members/{rival}/", body)
        assert last_line(club) == ("organizer", f"{who} {text}.")
        assert club.version == version + 1
    assert "rival" not in str(list(club.campaign.entries.filter(member__isnull=False).values()))
