"""No two gangs have both the same colour and the same emblem."""

from rules.engine import invariants
from rules.games.uprising.forces import FoundGang
from rules.kit.roster import RenameGang
from rules.kit.seats import MOST_SEATS, AddSeat
from tests.rules.table import Table


def seated(seats, founded):
    table = Table("uprising")
    for _ in range(seats):
        table.play(AddSeat())
    for seat in founded:
        table.play(FoundGang(f"Force {seat}"), seat)
    return table


def looks(table):
    return [gang.heraldry for gang in table.look().gangs()]


def test_a_full_campaign_has_no_two_alike_and_the_first_twelve_share_nothing():
    found = looks(seated(MOST_SEATS, range(1, MOST_SEATS + 1)))
    assert found[:13] == [*((number, number) for number in range(12)), (0, 1)]
    assert len(set(found)) == MOST_SEATS


def test_a_rivals_pair_is_refused_and_half_of_it_is_not():
    table = seated(2, (1, 2))
    assert (
        table.refusal(RenameGang("Force 2", 0), 2)
        == "Force 1 has the red skull. Pick another colour or emblem."
    )
    table.play(RenameGang("Force 2", 0, 5), 2)
    table.play(RenameGang("Force 1", emblem=7), 1)
    table.play(RenameGang("Renamed"), 1)
    assert looks(table) == [(0, 7), (0, 5)]
    assert "emblems" in table.refusal(RenameGang("Force 2", 0, 12), 2)


def test_a_newcomer_passes_over_a_pair_that_has_been_taken():
    table = seated(2, [1])
    table.play(RenameGang("Force 1", 1), 1)
    table.play(FoundGang("Force 2"), 2)
    assert looks(table) == [(1, 1), (2, 2)]


def test_two_that_were_stored_alike_can_still_be_renamed_and_no_undo_may_make_more():
    table = seated(2, (1, 2))
    table.arrange(lambda game: game.change_gang(2, colours=0))
    table.play(RenameGang("Renamed", 0, 0), 2)
    assert "Renamed has the colour and emblem of another" in invariants.of_state(table.look())
