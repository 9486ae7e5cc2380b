"""The stores on a gang's sheet."""

import pytest

from rules.games.wasteland.roster import equipment
from rules.games.wasteland.roster.presence import present
from rules.kit import gear
from tests.trade_center.scenes import at_the_build_step

pytestmark = pytest.mark.django_db


def test_the_stores_list_each_thing_once_and_any_number_of_it_can_be_moved():
    club = at_the_build_step()
    for paid, count in ((10, 2), (20, 1), (30, 3)):
        club.arrange(lambda game, paid=paid, count=count: equipment.give(game, 1, "knife", count, paid=paid))

    def knives():
        return [note for note in club.look().ruleset.sheet(club.look(), 1).stores if "Knife" in note.name]

    [note], fighter = knives(), present(club.look(), 1)[0]
    assert note.name == "Knife ×6"
    club.give("player", equipment.MoveGear(note.item, fighter.key, 4))
    assert [note.name for note in knives()] == ["Knife ×2"]
    assert [item.paid for item in gear.stored(club.look(), 1) if item.gear == "knife"] == [30]
