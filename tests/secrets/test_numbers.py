"""Nothing that numbers or pages the ledger counts a rival's secret edits."""

import pytest

from rules.games.punkapocalyptic.gangs import AddLine, TypedModel
from rules.kit.league.lists import FoundGang, Muster
from tests.aftermath.api.club import Club


def model(name):
    return AddLine(TypedModel(name=name, cost=50))


@pytest.fixture
def club(db):
    """Five public entries, with three secret edits by the player and one by the rival among them."""
    club = Club("punkapocalyptic")
    club.give("player", FoundGang("Rooks"))
    club.give("player", model("Ada"))
    club.give("rival", FoundGang("Owls"))
    club.give("player", model("Abe"))
    club.give("rival", model("Bea"))
    club.give("player", model("Amy"))
    club.give("player", Muster())
    return club


def numbers_paged(client):
    numbers = []
    while results := client.get(f"ledger/?limit=1&after={numbers[-1] if numbers else 0}")["results"]:
        numbers += [entry["number"] for entry in results]
    return numbers


def test_public_entries_are_numbered_without_gaps_and_secret_ones_by_their_own_seat(club):
    assert numbers_paged(club.rival) == [1, 2, 3, 4, 502_000_001, 5]
    assert numbers_paged(club.player) == [1, 2, 3, 501_000_001, 4, 501_000_002, 501_000_003, 5]
    assert len(numbers_paged(club.organizer)) == 9
    assert club.rival.get("")["version"] == 5


def test_a_rivals_secret_edit_is_no_news_to_an_open_page(club):
    before = {name: club.access(name).edition for name in ("player", "rival", "organizer")}

    club.give("rival", model("Bob"))

    assert {name for name, edition in before.items() if club.access(name).edition != edition} == {
        "rival",
        "organizer",
    }


def test_a_secret_entry_is_undone_by_its_number_and_does_not_exist_for_a_rival(club):
    assert club.player.send("GET", "ledger/502000001/undo/").status_code == 404
    assert club.player.get("ledger/?after=502000001")["results"] == []

    undone = club.rival.post("ledger/502000001/undo/", {})

    assert undone["number"] == 502_000_002
    assert numbers_paged(club.player)[-1] == 5
