"""A new price leaves alone what a gang has, or tells its player."""

from rules.games.underhive.roster import arms
from rules.games.underhive.roster.shop import SellGear
from rules.kit.house_rules.prices import SetHousePrice
from tests.rules.games.underhive.scenes import Scene
from tests.rules.kit.league.scenes import ENCLAVE, ZOMBIES, hand_in, sheet, started, win_breakthrough


def test_an_underhive_weapon_keeps_its_worth_and_a_member_its_fame():
    scene = Scene.started()
    lasgun = scene.give(1, "lasgun")
    [listed] = [item.value for item in scene.items(1)]
    scene.fight()
    scene.pass_prompts()
    figures, credits = scene.sheet(1).figures, scene.has(1)

    scene.play(SetHousePrice("gear/lasgun", 20))
    scene.play(SetHousePrice("ranks/ganger", 5))

    assert (scene.sheet(1).figures, arms.guns_value(scene.look(), 1)) == (figures, listed)
    scene.play(SellGear(lasgun), 1)
    assert scene.has(1) == credits + listed / 4


def test_a_renewed_list_says_which_units_have_a_new_price():
    table = started(ZOMBIES, ENCLAVE)
    table.play(SetHousePrice("units/militia-squad", 75))
    assert sheet(table, 2).cards[0].value == "60"

    win_breakthrough(table, 2)

    change = "Militia Squad cost 60 pts last round, and costs 75 at today's prices."
    assert f"Bolt: {change}" in table.log
    assert change in [note.text for note in sheet(table, 2).sections[0].notes]
    assert [[note.text for note in table.ruleset.reminders(table.look(), seat)] for seat in (1, 2)] == [
        [],
        [change],
    ]
    hand_in(table)
    assert not list(table.ruleset.reminders(table.look(), 2))
