"""Working special sites, and clearing Apocalypse Sites."""

import pytest

from rules.games.wasteland.map.bases import BuildOutpost
from rules.games.wasteland.map.orders import GiveOrder
from tests.rules.games.wasteland.scenes import BLUES, RAIDERS, REDS, Scene
from tests.rules.games.wasteland.towns import FUNDS, Town

FIVE = ("swat", "cadet", "cadet", "cadet", "cadet", "cadet")
ALL_FIVE = dict.fromkeys(("Ada", "Abe", "Amy", "Ash", "Ava"), "salvage:A2")


@pytest.mark.parametrize(("dice", "pool"), [((1, 1, 1), 1000), ((6, 2), 500), ((1, 2), 0)])
def test_an_army_base_and_a_train_yard_are_found_with_their_pools(dice, pool):
    scene = Scene()
    scene.load_dice(*dice)
    scene.move({REDS: "A2"})

    assert scene.block("A2").salvage == pool


def test_five_fighters_take_500_of_an_army_base_s_1000_until_it_is_tapped_out():
    """The book's example."""
    town = Town(FIVE, RAIDERS)
    town.hold(REDS, "A2", site="army-base", salvage=1000)
    town.play(town.sending(**ALL_FIVE), REDS)
    assert (town.funds(REDS), town.block("A2").salvage) == (FUNDS + 500, 500)

    town.hold(REDS, "A2", site="army-base", salvage=200)
    town.next_build_step()
    before = town.funds(REDS)
    town.play(town.sending(**ALL_FIVE), REDS)

    assert (town.funds(REDS), town.block("A2").salvage) == (before + 200, 0)


@pytest.mark.parametrize("winner", [REDS, BLUES])
def test_an_owner_who_loses_there_cannot_salvage_and_empties_a_jail(winner):
    scene = Town()
    scene.next_turn()
    scene.hold(BLUES, "B1", site="jail", salvage=500, slaves=True, captives=2)
    scene.attack()
    scene.fight(winner=winner)
    scene.finish_aftermath()
    block = scene.block("B1")

    if winner == REDS:
        assert "lost a battle there" in scene.refusal(scene.sending(Bob="salvage:B1"), BLUES)
        assert (block.slaves, block.captives) == (False, 0)
    else:
        assert "fought over" in scene.refusal(scene.sending(Bob="salvage:B1"), BLUES)
        assert (block.slaves, block.captives) == (True, 2)


def test_one_fighter_a_turn_rounds_up_1d6_workers():
    town = Town()
    town.hold(REDS, "A2", site="apartments")
    town.send("Abe", "recruit:A2", 5)

    assert town.block("A2").workers == 5
    assert "one fighter a turn" in town.refusal(town.sending(Amy="recruit:A2"), REDS)


def test_the_theater_inspires_for_the_next_turn_only():
    town, inspired = Town(), []
    town.hold(REDS, "A2", site="theater")
    town.play(town.sending(Abe="watch:A2", Amy="watch:A2"), REDS)
    for _ in range(2):
        town.next_turn()
        inspired.append("inspired" in town.marks("Amy"))

    assert inspired == [True, False]


def test_every_row_of_the_clearing_table():
    rows = {
        1: (False, "Melee", 0),
        2: (False, "", 0),
        3: (True, "Melee", 0),
        4: (True, "Missile", 0),
        5: (True, "", 0),
        6: (True, "", 100),
    }
    missed = set(Scene().rows_missed("apocalypse-clearing"))

    for roll, (cleared, wound, found) in rows.items():
        scene = Scene()
        scene.hold(None, "A2", site="apocalypse", infestation="rad-ghoul")
        scene.play(GiveOrder("clear", "A2"), REDS)
        scene.all_pass()
        before = scene.funds(REDS)
        scene.load_dice(*[2] * bool(wound))
        scene.roll(REDS, roll)

        assert (scene.block("A2").infestation == "") == cleared
        assert [scene.fighter(name).threshold for name in ("Ada", "Abe", "Amy")] == [5, 5, 5]
        if wound:
            assert scene.prompt(REDS).title.startswith(f"Abe: {wound}")
        else:
            assert scene.funds(REDS) == before + found + 200  # with the turn's income
        missed -= scene.rows_reached

    assert not missed


def test_a_gang_clears_its_own_site_but_not_a_rival_s_or_a_distant_one():
    scene = Scene()
    for seat, key in ((REDS, "A2"), (BLUES, "B1"), (None, "F6")):
        scene.hold(seat, key, site="apocalypse", infestation="rad-ghoul")
    for key in ("B1", "F6", "A1"):
        assert "Apocalypse Site" in scene.refusal(GiveOrder("clear", key), REDS)

    scene.play(GiveOrder("clear", "A2"), REDS)
    scene.all_pass()
    scene.roll(REDS, 5)

    assert (scene.block("A2").infestation, scene.block("A2").owner) == ("", REDS)


JOBS = [("army-base", "salvage"), ("apartments", "recruit"), ("hospital", "search"), ("theater", "watch")]


@pytest.mark.parametrize(("site", "job"), JOBS)
def test_a_site_is_worked_from_the_turn_after_its_outpost_is_built(site, job):
    town = Town()
    town.next_turn()
    town.hold(None, "A2", site=site, salvage=1000)
    town.move({REDS: "A2"})
    town.play(BuildOutpost("A2"), REDS)
    assert "still being built" in town.refusal(town.sending(Abe=f"{job}:A2"), REDS)

    town.next_build_step()

    assert town.send("Abe", f"{job}:A2")


@pytest.mark.parametrize(("site", "job"), JOBS)
def test_after_an_assault_is_beaten_off_only_an_army_base_yields_anything(site, job):
    town = Town()
    town.next_turn()
    town.hold(BLUES, "B1", site=site, salvage=1000)
    town.attack("assault")
    town.fight(winner=BLUES)
    town.finish_aftermath()

    if site == "army-base":
        town.send("Bob", "salvage:B1")
        assert town.block("B1").salvage == 900
    else:
        assert "fought over" in town.refusal(town.sending(Bob=f"{job}:B1"), BLUES)


@pytest.mark.parametrize(("outposts", "gross"), [((), 0), (("D1",), 300)], ids=["built", "promoted"])
def test_a_stronghold_on_a_free_block_pays_from_the_next_turn(outposts, gross):
    scene = Scene()
    scene.hold(REDS, "B1")
    scene.hold(BLUES if outposts else None, "D1")
    scene.attack(block="C1")
    scene.fight(winner=REDS)
    scene.skip_to(BLUES, "Stronghold")
    scene.choose(BLUES, "D1")
    scene.finish_aftermath()
    assert f"Blues collects income: {gross} gross" in scene.log

    scene.next_turn()
    scene.lines.clear()
    scene.all_pass()

    assert "Blues collects income: 300 gross" in scene.log
