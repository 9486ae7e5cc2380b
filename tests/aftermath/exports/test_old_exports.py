"""Files that an earlier version wrote. They are never changed: a new version of the format adds its own."""

import gzip
import os

import pytest

from aftermath.chronicle.telling import chronicle
from aftermath.exports.archive.schema import VERSION, WITHOUT_EDITIONS
from campaigns.audit import audit
from campaigns.games.editions import digest_of
from campaigns.simulation import DatabaseTable
from rules.games import registry
from rules.kit.house_rules.edits import notes
from rules.simulation import Simulation
from tests.aftermath.exports.files import exported, imported
from tests.club import Club
from tests.processes import ROOT
from tests.rules.kit.house_rules.examples import additions

FOLDER = ROOT / "tests/club_data/exports"


pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_this_version_has_its_file(ruleset):
    version = VERSION if digest_of(registry.ruleset(ruleset)) else WITHOUT_EDITIONS
    file = FOLDER / f"{version}-{ruleset}.aftermath.gz"
    if os.environ.get("WRITE_EXPORTS") and not file.exists():
        club = Club(ruleset)
        for rule in additions(club.campaign.ruleset):
            club.give("organizer", rule)
        file.write_bytes(
            gzip.compress(exported(club.play_until(lambda game: game.turn == 2).play_until_a_battle()))
        )
    assert file.exists(), "run this again with WRITE_EXPORTS=1"


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.gz")), ids=lambda file: file.name)
def test_it_imports_and_can_be_played_on(file):
    campaign = imported(file.read_bytes()).campaign
    table = DatabaseTable(campaign)
    game = table.look()
    assert (campaign.name, len(game.gangs())) == ("Dust", 2)
    assert notes(game.ruleset)
    assert len(chronicle(campaign).turns) == game.turn > 1
    assert Simulation(table, 1).play_turns(game.turn).violations == []
    assert audit(campaign) == []
