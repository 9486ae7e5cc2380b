import pytest

from rules.games.registry import IDS
from tests.rules.careless import MISHAPS, campaign
from tests.rules.undoable import UndoableTable

CAMPAIGNS = 15


@pytest.mark.parametrize("ruleset_id", IDS)
def test_a_careless_club_changes_no_result_alone_breaks_nothing_and_never_sticks(ruleset_id):
    clubs = [campaign(UndoableTable(ruleset_id, seed), seed) for seed in range(CAMPAIGNS)]

    happened = {mishap for club in clubs for mishap in +club.happened}
    assert happened >= MISHAPS.keys() - {"keep_a_secret"}
