import pytest

from tests.rules.games.punkapocalyptic.scenes import add
from tests.rules.kit.league.scenes import entered, hand_in, refused, sheet


@pytest.mark.parametrize(
    "last",
    [{"cost": 1}, {"cost": 0, "bullets": 1, "bullets_cost": 1}, {"cost": 1, "deploys_late": True}],
    ids=["a model", "a bullet", "a model that deploys late"],
)
def test_500_points_are_legal_at_500_and_501_are_not(last):
    table = entered("punkapocalyptic", "")
    add(table, cost=100, count=5)
    assert sheet(table).problems == ()
    add(table, **last)
    with refused("over the limit of 500 points"):
        hand_in(table)


def test_the_limit_on_miniatures_counts_those_that_deploy_late():
    table = entered("punkapocalyptic", "", model_limit=3, points_limit=350)
    add(table, count=3)
    assert sheet(table).problems == ()
    add(table, deploys_late=True)
    assert sheet(table).problems == ("The gang is over the limit of 3 miniatures.",)


def test_an_empty_gang_cannot_be_handed_in():
    with refused("at least one model"):
        hand_in(entered("punkapocalyptic", ""))
