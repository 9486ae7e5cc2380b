"""Signing, upkeep, retainers, release and poaching."""

import pytest

from rules.engine.invariants import of_state
from rules.games.wasteland.book.loading import book
from rules.games.wasteland.roster.equipment import MoveGear
from rules.games.wasteland.roster.presence import available
from rules.games.wasteland.roster.recruiting import NameLeader
from rules.games.wasteland.roster.retirement import RetireFighter
from rules.games.wasteland.trade.mercenaries import HireMercenary, ReleaseMercenary
from rules.kit.seats import DropOut
from tests.rules.games.wasteland.scenes import BLUES, REDS
from tests.rules.games.wasteland.towns import FUNDS, QUIET, TROUBLE, Town

# Cost, then the signing, maintenance and retainer fees, then RAC, MAC, DC, DMG, Hits, MP and Speed.
PRINTED = {
    "gloria": (2000, 2000, 200, 100, "B A B 2 4 5 5"),
    "el-rojo": (1055, 1055, 110, 50, "C D D 2 2 7 3"),
    "desiree-dark": (1825, 1825, 185, 120, "B B C 5 5 6 5"),
    "hanna": (1200, 1200, 120, 60, "B D D 2 3 5 4"),
    "briggs": (915, 950, 100, 50, "D C D 2 2 6 3"),
    "asp": (1275, 1300, 150, 75, "C A B 4 3 6 5"),
    "burt-jackson": (1200, 1200, 120, 60, "C D C 3 4 7 3"),
    "hubert": (1285, 1350, 150, 75, "B B D 4 3 5 3"),
    "kali": (1570, 1575, 150, 100, "B D D 1 4 6 4"),
}


@pytest.fixture
def town():
    """The Reds have just signed Briggs, and Bob of the Blues is in the pub too."""
    town = Town()
    town.play(HireMercenary(town.send("Abe", "grub-pub", QUIET), "briggs"), REDS)
    town.send("Bob", "grub-pub", QUIET)
    return town


def blues_hire(town):
    return HireMercenary(town.visit("Bob").key, "briggs")


def battle(town, **fates):
    before = town.funds(REDS)
    town.fight(fates, winner=BLUES)
    town.finish_aftermath()
    return before - town.funds(REDS)


def test_the_nine_are_as_printed():
    found = {
        each.id: (
            each.cost,
            each.signing,
            each.maintenance,
            each.retainer,
            " ".join(map(str, each.stats.values())),
        )
        for each in book().mercenaries.values()
    }
    assert found == PRINTED


def test_there_is_one_of_each(town):
    assert town.funds(REDS) == FUNDS - 950
    assert town.carried("Briggs") == {"auto-shotgun": 1, "auto-shotgun-ammo": 3, "frag-grenade": 2}
    assert (town.card("Briggs").value, town.fighter("Briggs").advancement) == ("915", "swat")
    assert town.refusal(blues_hire(town), BLUES) == "Briggs is under contract to Reds."
    assert "under contract" in town.refusal(HireMercenary(town.visit("Abe").key, "briggs"), REDS)


def test_a_mercenary_neither_leads_nor_retires_nor_gives_up_its_kit(town):
    town.set_gang(REDS, leader=None)
    key = town.key("Briggs")

    assert "cannot lead" in town.refusal(NameLeader(key), REDS)
    assert "let go" in town.refusal(RetireFighter(key), REDS)
    assert "keeps the kit" in town.refusal(MoveGear(town.item("Briggs", "frag-grenade").key), REDS)


def test_maintenance_is_due_after_each_battle_and_not_in_a_quiet_turn(town):
    assert [battle(town), battle(town, Briggs="absent")] == [100, 100]

    town.next_build_step()

    assert town.funds(REDS) == FUNDS - 950 - 200 + 200  # 300 gross for four fighters pays 200


def test_an_unpaid_mercenary_leaves_lent_gear_behind_and_takes_levels_and_wounds_along(town):
    town.give(REDS, "rope", to="Briggs")
    town.change("Briggs", level=3, threshold=9)
    town.set_funds(REDS, 99)
    town.fight({"Briggs": "missile"}, winner=BLUES)
    town.roll(REDS, 1, 1)
    town.finish_aftermath()
    assert (town.fighter("Briggs").status, town.stores(REDS), town.funds(REDS)) == (
        "retired",
        {"rope": 1},
        99,
    )

    town.play(blues_hire(town), BLUES)

    briggs = town.fighter("Briggs")
    assert (briggs.seat, briggs.level, briggs.threshold, briggs.advancement) == (BLUES, 3, 8, "raiders")
    assert (town.marks("Briggs"), town.funds(BLUES)) == ({"one-eye": None}, FUNDS - 950)
    assert not list(of_state(town.look()))


def test_after_ten_battles_only_the_retainer_is_paid_and_only_when_used(town):
    town.change("Briggs", served=8)

    assert [battle(town), battle(town), battle(town), battle(town, Briggs="absent")] == [100, 100, 50, 0]

    town.set_funds(REDS, 49)
    assert "Briggs" not in [fighter.name for fighter in available(town.look(), REDS)]
    assert (battle(town), town.fighter("Briggs").status) == (0, "active")


def test_a_retained_mercenary_who_sat_out_can_be_poached_for_double(town):
    town.change("Briggs", served=10)
    battle(town)
    assert "under contract" in town.refusal(blues_hire(town), BLUES)
    battle(town, Briggs="absent")

    town.play(blues_hire(town), BLUES)

    assert (town.fighter("Briggs").seat, town.fighter("Briggs").served, town.funds(BLUES)) == (
        BLUES,
        0,
        FUNDS - 1900,
    )
    assert len(available(town.look(), REDS)) == 3


@pytest.mark.parametrize(
    "leaving", [lambda town: ReleaseMercenary(town.key("Briggs")), lambda town: DropOut()]
)
def test_a_mercenary_who_is_let_go_is_for_hire_again(town, leaving):
    town.play(leaving(town), REDS)
    town.play(blues_hire(town), BLUES)

    assert (town.fighter("Briggs").seat, town.funds(BLUES)) == (BLUES, FUNDS - 950)


def test_a_dead_mercenary_is_gone(town):
    town.fight({"Briggs": "melee"}, winner=BLUES)
    town.roll(REDS, 6, 6)
    town.finish_aftermath()

    assert town.refusal(blues_hire(town), BLUES) == "Briggs is gone for good."


def test_a_good_boast_halves_one_fee_of_1200_or_less():
    town = Town()
    visit = town.send("Abe", "grub-pub", TROUBLE, 4, 2)
    for mercenary in ("asp", "el-rojo", "hanna"):
        town.play(HireMercenary(visit, mercenary), REDS)

    assert town.funds(REDS) == FUNDS - 1300 - 528 - 1200


def test_one_purse_does_not_cover_two_retainers(town):
    town.play(HireMercenary(town.visit("Abe").key, "hanna"), REDS)
    for name in ("Briggs", "Hanna"):
        town.change(name, served=10)

    def fielded(funds):
        town.set_funds(REDS, funds)
        return [fighter.name for fighter in available(town.look(), REDS)][3:]

    assert [fielded(50 + 60 - 1), fielded(50 + 60)] == [["Briggs"], ["Briggs", "Hanna"]]


def test_being_let_go_does_not_cure_gangrene(town):
    town.fight({"Briggs": "melee"}, winner=BLUES)
    town.reply(REDS, (2, 2), 1)  # gangrene, with one turn to live
    town.finish_aftermath()
    town.play(ReleaseMercenary(town.key("Briggs")), REDS)
    for _ in range(2):
        town.next_build_step()
    town.send("Bob", "grub-pub", QUIET)

    assert town.refusal(blues_hire(town), BLUES) == "Briggs is gone for good."
