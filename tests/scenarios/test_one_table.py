"""The Tonight screen of a game that everyone plays together."""

import pytest

from campaigns import undo
from campaigns.audit import audit
from rules.games.uprising.campaign import ReportGame
from rules.kit import battles
from rules.kit.start import Start
from tests.aftermath.api.club import Club
from tests.aftermath.dashboard.scenes import tap, watch_url, watched

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return Club("uprising", gangs=3).start()


def come(club, *seats):
    for seat in seats:
        club.post("organizer", club.url("tonight"), _action="check_in", seat=seat, here="")
    return club.client("organizer").get(club.url("tonight"))


def start(club, page):
    return club.post("organizer", club.url("tonight"), _action="start", suggestion=page.context["suggestion"])


def tables(club):
    return [(battle.seats, battle.table) for battle in battles.unsettled(club.look())]


def test_one_tap_seats_those_who_came_and_a_second_does_nothing(club):
    absent, page = club.look().name(3), come(club, 1, 2)
    assert "Start Plug the Hole" in page.text
    assert f"{absent} sits out Plug the Hole, and nothing else." in page.text

    assert [start(club, page).status_code for _ in range(2)] == [200, 409]
    assert tables(club) == [((1, 2), 1)]
    assert "Table 1." in club.page("player", "tonight")
    tv = watched(club).client("anonymous").get(watch_url("tv"))
    assert [(card.battle.table, card.battle.seats) for card in tv.context["cards"]] == [(1, (1, 2))]
    assert audit(club.campaign) == []


def test_it_is_offered_before_the_first_game_and_starts_it():
    club = Club("uprising").play_until(lambda game: len(Start.mustered(game)) == 2)
    assert club.url("tonight") in club.page("organizer", "dashboard")
    page = come(club, 2)
    assert "The campaign starts." in page.text
    start(club, page)
    assert (tables(club), audit(club.campaign)) == ([((2,), 1)], [])


def test_a_tap_in_the_tracker_since_the_page_was_drawn_keeps_the_game(club):
    page = come(club, 1)
    tap(club, battles.current(club.look())[0], "the-first-tap")
    assert (start(club, page).status_code, tables(club)) == (409, [((1, 2, 3), 0)])


def test_a_latecomer_is_told_that_it_has_begun(club):
    start(club, come(club, 1))
    tap(club, battles.current(club.look())[0], "the-first-tap")
    assert come(club, 2).context["evening"].command is None
    assert "has begun without" in club.page("rival", "tonight")


def test_a_program_starts_the_next_game_and_an_undo_takes_it_all_back(club):
    start(club, come(club, 1))
    club.give("player", ReportGame(battles.last_key(club.look())))
    started = club.organizer.post("commands/", club.organizer.get("tonight/")["command"])["entry"]
    assert (club.look().turn, tables(club)) == (2, [((1,), 1)])
    assert club.campaign.turns.get(number=1).closed

    undo.undo(club.campaign, club.member("organizer"), started["number"], "undo")
    assert (club.look().turn, tables(club), audit(club.campaign)) == (1, [], [])


def test_a_player_who_has_reported_is_not_told_to_wait_for_a_table(club):
    start(club, come(club, 1, 2))
    club.give("player", ReportGame(battles.last_key(club.look())))
    assert "The report of Plug the Hole has to be settled first." in club.page("player", "tonight")
