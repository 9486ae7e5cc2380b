import pytest

from rules.core.records import Battle, Side
from rules.games.apocalypse_z.report import ReportBattle
from rules.kit import ratings, turns
from rules.kit.matches import StartBattle
from tests.rules.games.underhive.scenes import Scene
from tests.rules.kit.league.scenes import ENCLAVE, ZOMBIES, settings, started, win_breakthrough


@pytest.fixture
def keen_and_rare():
    """Seat 1 beats 2 three times, and loses to 3, who plays only that once."""
    table = started(ZOMBIES, ENCLAVE, ENCLAVE, ZOMBIES, schedule="open")
    for rival, winner in ((2, 1), (2, 1), (2, 1), (3, 3)):
        table.play(StartBattle(against=(rival,)), 1)
        win_breakthrough(table, winner)
    return table


@pytest.mark.parametrize(
    ("switches", "expected"),
    [
        ({"ranking": "average"}, [(3, "3.00"), (1, "2.25")]),
        ({"ranking": "best", "best_battles": 2}, [(1, "6"), (3, "3")]),
        # +16, +14.53 and +13.22, and then a loss that it had a 56.3% chance to win, for 18.00.
        ({"ranking": "elo"}, [(1, "1,526"), (3, "1,518")]),
        ({"ranking": "average", "battles_a_pair": 1}, [(3, "3.00"), (1, "1.50")]),
    ],
)
def test_each_ranking(keen_and_rare, switches, expected):
    settings(keen_and_rare, **switches)
    assert [(row.seat, row.rating.shown) for row in turns.standings(keen_and_rare.look())[:2]] == expected


def test_a_cap_leaves_later_battles_out_of_the_total(keen_and_rare):
    first = turns.standings(keen_and_rare.look())[0]
    assert (first.figures[0], first.rating) == (9, None)
    settings(keen_and_rare, battles_a_pair=2)
    first = turns.standings(keen_and_rare.look())[0]
    assert (first.figures[0], first.record) == (6, "2–0–1, 1 not counted")
    keen_and_rare.play(StartBattle(against=(2,)), 1)
    assert ReportBattle(5, "held").preview(keen_and_rare.look(), 1).endswith(ratings.PAST_THE_CAP)


def battle(*teams, winners):
    sides = tuple(Side(seat) for team in teams for seat in team)
    return Battle(key=1, turn=1, scenario="", name="", sides=sides, teams=teams, winners=winners)


def test_elo_for_teams_and_for_three():
    assert ratings.elo([battle((1, 2), (3, 4), winners=(1, 2))]) == {1: 1516, 2: 1516, 3: 1484, 4: 1484}
    assert ratings.elo([battle((1,), (2,), (3,), winners=(2,))]) == {1: 1492, 2: 1516, 3: 1492}


def test_a_game_with_no_league_points_is_rated_on_three_for_a_win():
    scene = Scene.started()
    scene.fight(winners=(2,))
    scene.switch("ranking", "average")
    assert [(row.seat, row.rating.value) for row in turns.standings(scene.look())] == [(2, 3), (1, 0)]


def test_staying_at_home_does_not_outrank_losing(keen_and_rare):
    settings(keen_and_rare, ranking="elo")
    assert [(row.seat, row.rating.shown) for row in turns.standings(keen_and_rare.look())[2:]] == [
        (2, "1,456"),
        (4, "–"),
    ]
