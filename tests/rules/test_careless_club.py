from itertools import chain

import pytest

from rules.core.records import Battle
from rules.games.registry import IDS
from tests.rules.careless import MISHAPS, campaign
from tests.rules.undoable import UndoableTable

CAMPAIGNS = 15


@pytest.mark.parametrize("ruleset_id", IDS)
def test_a_careless_club_changes_no_result_alone_breaks_nothing_and_never_sticks(ruleset_id):
    clubs = [campaign(UndoableTable(ruleset_id, seed), seed) for seed in range(CAMPAIGNS)]

    happened = {mishap for club in clubs for mishap in +club.happened}
    assert happened >= MISHAPS.keys() - {"keep_a_secret", "start", "decline", "tonight"}


@pytest.mark.parametrize(
    "ruleset_id", ["underhive", "apocalypse-z", "punkapocalyptic", "mordheim", "frostgrave"]
)
def test_so_it_is_in_open_play(ruleset_id):
    clubs = [campaign(UndoableTable(ruleset_id, seed), seed, schedule="open") for seed in range(CAMPAIGNS)]

    assert {mishap for club in clubs for mishap in +club.happened} >= MISHAPS.keys() - {"keep_a_secret"}
    # Teams take three gangs that are free at once, which is rare where an aftermath is long.
    more = (campaign(UndoableTable(ruleset_id, seed), seed, schedule="open") for seed in range(CAMPAIGNS, 60))
    fought = (battle for club in chain(clubs, more) for battle in club.game.everything(Battle))
    settled = (battle for battle in fought if battle.status == "settled")
    assert any(battle.teams for battle in settled)
