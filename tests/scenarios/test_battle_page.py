import pytest

from rules.kit import battles
from tests.aftermath.api.club import Club as ApiClub
from tests.club import Club
from tests.scenarios.scenes import change_battle

WAY_ON = "Go on as the organizer"


@pytest.fixture
def club(db):
    return Club().play_until_a_battle()


def reported(club):
    """The page of the player's battle, once they have reported a draw."""
    key = battles.current(club.look(), 1)[0].key
    url = club.url("battle", key)
    command = club.client("player").get(url).context["report"].command
    assert club.post("player", url, command=command, battle=key, result="draw").status_code == 200
    return url


def test_the_demos_player_can_go_on_as_the_organizer_though_nobody_confirms(club, settings):
    settings.DEMO = True
    url, client = reported(club), club.client("player")
    page = client.get(url).text
    assert WAY_ON in page
    assert f'name="next" value="{url}?as=1"' in page

    page = client.post("/accounts/demo/organizer/", {"next": f"{url}?as=1"}, follow=True).text

    assert "Settle as reported" in page
    assert WAY_ON not in page


def test_a_real_site_offers_no_such_way_on(club):
    page = club.client("player").get(reported(club)).text
    assert "Waiting to be confirmed" in page
    assert WAY_ON not in page


def test_an_objection_is_not_shown_once_the_battle_is_settled(db):
    club = ApiClub().play_until_a_battle()
    key = change_battle(club, status="disputed", objection="Reds: no")
    assert "Disputed by" in club.page("player", "battle", key)
    change_battle(club, status="settled")
    assert "Disputed by" not in club.page("player", "battle", key)
    assert club.player.get(f"battles/{key}/")["objection"] == ""
