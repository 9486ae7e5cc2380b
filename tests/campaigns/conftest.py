import pytest

from rules.games.wasteland.roster.recruiting import FoundGang
from tests.club import Club


@pytest.fixture
def club(db):
    """Two gangs, just founded: 10,000 points each and nobody hired."""
    club = Club()
    club.give("player", FoundGang("Rooks", "swat"))
    club.give("rival", FoundGang("Owls", "raiders"))
    return club
