"""An organizer who plays, acting for a rival."""

import pytest

from rules.kit.seats import OpenSecrets
from rules.kit.turns import MoveOn
from tests.trade_center.scenes import at_the_build_step, home


@pytest.fixture
def club(db):
    club = at_the_build_step()
    club.campaign.members.filter(user=club.users["rival"]).update(is_organizer=True)
    return club


def dig(club, name, x=3):
    form = {"command": "build-room", "block": home(club), "upgrade": "pit-trap", "x": x, "y": 4}
    return club.post(name, club.url("bases", 1, **{"as": 1}), **form).text


def test_a_refusal_names_no_secret_until_they_are_opened(club):
    dig(club, "player")
    assert "Pit Trap" not in (refusal := dig(club, "rival"))
    assert "secrets stands in the way" in refusal
    assert "the Pit Trap is in the way" in dig(club, "organizer")

    club.give("rival", OpenSecrets(), seat=1)
    assert "the Pit Trap is in the way" in dig(club, "rival")


def test_a_refusal_that_rests_on_no_secret_gives_its_cause(club):
    dig(club, "player")
    assert "has to fit on the table" in dig(club, "rival", x=500)


def test_a_player_cannot_preview_an_organizers_command(club):
    assert club.post("player", club.url("now"), _action="preview", command=MoveOn.tag()).status_code == 403
