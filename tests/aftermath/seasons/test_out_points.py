"""Starting the next campaign from a finished one."""

import pytest
from django.core.management import call_command

from accounts.models import User
from campaigns.access import Access
from campaigns.models import Campaign
from rules.core.errors import Refused
from rules.games.underhive.records import Score
from rules.kit.ending import EndCampaign
from rules.kit.seats import DropOut
from rules.kit.settings import ChangeSettings
from tests.club import Club

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    """The player is out with 16 points and the rival with 12. A third gang, with no player, is still in."""
    club = Club("underhive", gangs=3).play_until(lambda game: game.turn == 1)
    for seat, points in ((1, 16), (2, 12)):
        fields = {"out": seat, "scores": (Score("All", "", points),)}
        club.arrange(lambda game, seat=seat, fields=fields: game.change_gang(seat, **fields))
    return club


def start(club, name="Dust II"):
    return club.post("organizer", club.url("sequel"), _action="start", name=name)


def test_people_settings_and_points_carry_over_in_the_order_of_choosing(club):
    club.give("organizer", ChangeSettings(False, {"fuel-price": 2}))
    club.give("organizer", EndCampaign())

    start(club)

    sequel = Campaign.objects.get(name="Dust II")
    organizer, rival, player = (
        Access.of(club.users[name], sequel.pk) for name in ("organizer", "rival", "player")
    )
    assert [(each.seat, each.organizer) for each in (organizer, rival, player)] == [
        (0, True),
        (2, False),
        (3, False),
    ]
    assert (player.game.setting("fuel-price"), player.game.state.table_dice) == (2, False)
    found = {"command": "found-gang", "faction": "escher"}
    with pytest.raises(Refused, match="1 player to go"):
        rival.give({**found, "name": "Early"}, "early")
    for access in (Access.of(club.users["organizer"], sequel.pk, 1), rival, player):
        access.give({**found, "name": f"Gang {access.seat}"}, "found")
    assert [gang.funds["points"] / 4 for gang in player.game.gangs()] == [10, 12, 16]
    call_command("audit", verbosity=0)


def test_it_is_started_once_and_only_after_the_end(club):
    assert "has to end first" in start(club).text
    club.give("organizer", EndCampaign())
    assert start(club, " ").status_code == 422

    start(club)

    assert start(club).status_code == 409
    assert Campaign.objects.count() == 2


def test_a_player_who_dropped_out_is_left_out(club):
    club.give("rival", DropOut())
    club.give("organizer", EndCampaign())

    start(club)

    members = Campaign.objects.get(name="Dust II").members
    assert sorted(map(str, members.all())) == ["organizer", "player"]


def test_it_takes_the_right_to_start_campaigns(club):
    club.give("organizer", EndCampaign())
    User.objects.update(starts_campaigns=False)
    assert (start(club).status_code, Campaign.objects.count()) == (403, 1)
