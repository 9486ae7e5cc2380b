"""Subways, leads, rescues and hostages."""

import pytest

from rules.games.wasteland.battle.scenarios import AddBattle
from rules.games.wasteland.map import orders
from rules.games.wasteland.map.bases import BuildOutpost
from rules.games.wasteland.map.orders import GiveOrder
from rules.kit.unplayed import ResolveUnplayed
from tests.rules.games.wasteland.scenes import BLUES, GREENS, RAIDERS, REDS, SWAT, Scene
from tests.rules.games.wasteland.towns import FUNDS, TROUBLE, Town


def missions(scene, seat):
    return [(order.kind, order.block) for order in orders.missions(scene.look(), seat)]


@pytest.fixture
def subway():
    """Each gang has a station, and two more stand empty far away."""
    scene = Scene()
    for seat, key in ((REDS, "A2"), (BLUES, "D1"), (None, "F5"), (None, "F6")):
        scene.hold(seat, key, subway=True)
    return scene


def test_the_subway_takes_a_station_of_one_s_own():
    scene = Scene()
    scene.hold(None, "F6", subway=True)

    assert "by subway" in scene.refusal(GiveOrder("explore", "F6"), REDS)
    assert "station" in scene.refusal(GiveOrder("ambush"), REDS)


def test_travellers_who_roll_differently_both_arrive(subway):
    subway.load_dice(3, 4)
    subway.move({REDS: "F5", BLUES: "F6"})
    subway.play(BuildOutpost("F5"), REDS)
    subway.play(BuildOutpost("F6"), BLUES)

    assert (subway.block("F5").owner, subway.block("F6").owner) == (REDS, BLUES)


def test_travellers_who_roll_alike_fight_in_the_dark_and_neither_arrives(subway):
    subway.load_dice(3, 3)
    subway.move({REDS: "F5", BLUES: "F6"})
    battle = subway.battle()
    assert (battle.scenario, battle.night, battle.block, battle.monsters) == ("skirmish", True, "", {})

    subway.fight(winner=REDS)
    subway.finish_aftermath()

    assert "entered and held" in subway.refusal(BuildOutpost("F5"), REDS)


@pytest.mark.parametrize(("second_roll", "arrives"), [(3, False), (4, True)])
def test_a_gang_that_is_met_in_the_subway_clears_no_site(subway, second_roll, arrives):
    subway.hold(None, "F5", subway=True, infestation="rad-ghoul")
    subway.play(GiveOrder("clear", "F5"), REDS)
    subway.load_dice(3, second_roll)
    subway.move({BLUES: "F6"})

    assert (subway.prompt(REDS) is not None) == arrives


@pytest.mark.parametrize(("roll", "caught"), [(4, False), (5, True)])
def test_an_ambush_catches_a_later_traveller_on_5_or_6(subway, roll, caught):
    subway.play(GiveOrder("ambush"), REDS)
    subway.load_dice(roll)
    subway.move({BLUES: "F6"})

    assert subway.look().seat(BLUES).entered == ("" if caught else "F6")
    if caught:
        assert (subway.battle().scenario, subway.battle().attacker, subway.battle().night) == (
            "ambush",
            REDS,
            True,
        )


def test_a_rival_s_station_can_be_attacked_by_subway(subway):
    subway.load_dice(1, 2, 1)
    subway.move({REDS: "D1"})

    assert (subway.battle().block, subway.battle().scenario) == ("D1", "advance")


def test_overheard_information_allows_an_assault_anywhere_next_turn_only():
    town = Town()
    town.hold(BLUES, "F6")
    assert "lead" in town.refusal(GiveOrder("assault", "F6"), REDS)
    town.send("Abe", "bazaar", TROUBLE, 5)
    town.next_turn()
    assert missions(town, REDS) == [("assault", "C1"), ("assault", "F6")]

    town.next_turn()

    assert (missions(town, REDS), town.gang(REDS).leads) == ([], ())


def test_an_assault_on_a_lead_takes_the_outpost():
    town = Town()
    town.hold(BLUES, "F6")
    town.send("Abe", "bazaar", TROUBLE, 5)
    town.play(GiveOrder("assault", "F6"), REDS)  # given early
    town.next_turn()
    town.all_pass()
    town.fight(winner=REDS)

    assert town.block("F6").owner == REDS


def test_inside_information_waits_for_the_next_outpost():
    town = Town()
    town.hold(BLUES, "C2", built_turn=1)
    town.send("Abe", "grub-pub", TROUBLE, 3, "pay", 3)
    town.next_turn()
    assert missions(town, REDS) == []

    town.load_dice(1, 2)
    town.move({BLUES: "D1"})
    town.play(BuildOutpost("D1"), BLUES)
    town.next_turn()

    assert missions(town, REDS) == [("assault", "D1")]


@pytest.mark.parametrize(("winner", "incomes"), [(REDS, [400, 0]), (BLUES, [200, 200])])
def test_a_raid_on_a_shipment_is_for_that_turn_s_net_income(winner, incomes):
    town = Town()
    town.send("Abe", "happy-place", 4)
    town.next_turn()
    before = [town.funds(seat) for seat in (REDS, BLUES)]
    town.play(GiveOrder("raid", "C1"), REDS)
    town.all_pass()
    town.fight(winner=winner)
    town.finish_aftermath()

    assert [town.funds(seat) - had for seat, had in zip((REDS, BLUES), before, strict=True)] == incomes
    assert town.gang(BLUES).robbed_by == 0


@pytest.fixture
def rescue():
    """The Blues captured Abe in turn 1, and the Reds have come for him."""
    town = Town()
    town.fight({"Abe": "melee"}, winner=BLUES)
    town.roll(REDS, 1, 2)
    town.next_turn()
    assert "Rescue Mission" in town.refusal(GiveOrder("rescue", "C1", prisoner=town.key("Amy")), REDS)
    town.play(GiveOrder("rescue", "C1", prisoner=town.key("Abe")), REDS)
    town.load_dice(4)
    town.all_pass()
    return town


def test_a_rescue_frees_the_prisoner_without_gear_and_leaves_the_base(rescue):
    assert "4 guards" in rescue.battle().briefing[1].text

    rescue.fight(winner=REDS)

    assert (rescue.fighter("Abe").status, rescue.carried("Abe"), rescue.block("C1").owner) == (
        "active",
        {},
        BLUES,
    )


def test_after_a_failed_rescue_the_captor_may_execute_and_keeps_the_body(rescue):
    rescue.fight(winner=BLUES)
    rescue.skip_to(BLUES, "What becomes of Abe")
    rescue.choose(BLUES, "execute")

    assert (rescue.fighter("Abe").status, rescue.gang(BLUES).bodies) == ("dead", ("Abe",))


def test_a_prisoner_is_safe_while_the_rescue_is_postponed(rescue):
    rescue.play(ResolveUnplayed(rescue.battle().key, how="postpone"))

    assert rescue.prompt(BLUES) is None


def hostage_taking(winner):
    town = Town(SWAT, RAIDERS, RAIDERS)
    town.play(AddBattle(REDS, BLUES, "hostage-taking", reward=700))
    town.fight(winner=winner)
    town.finish_aftermath()
    return town


def test_stopping_a_kidnapping_earns_the_reward():
    town = hostage_taking(REDS)

    assert (town.funds(REDS), town.gang(BLUES).hostage) == (FUNDS + 700, None)
    assert "Only a hostage scenario" in town.refusal(AddBattle(REDS, BLUES, reward=5))


def test_a_hostage_whom_nobody_comes_for_is_ransomed_after_a_turn():
    town = hostage_taking(BLUES)
    town.next_turn()
    town.next_turn()

    assert (town.funds(BLUES), missions(town, GREENS)) == (FUNDS + 200 + 700, [])


@pytest.mark.parametrize(("winner", "paid"), [(GREENS, [0, 700]), (BLUES, [700, 0]), ("draw", [0, 0])])
def test_any_gang_may_try_to_free_the_hostage(winner, paid):
    town = hostage_taking(BLUES)
    town.next_turn()
    town.play(GiveOrder("free-hostage", "C1"), GREENS)
    town.all_pass()
    town.fight(winner=winner)
    town.next_turn()

    assert [town.funds(seat) - FUNDS - 200 for seat in (BLUES, GREENS)] == paid


def test_a_raided_gang_cannot_empty_its_stores_before_the_raiders_pick():
    scene = Scene()
    scene.give(BLUES, "rope")
    scene.attack("raid")
    scene.fight(winner=REDS)
    scene.skip_to(BLUES)
    assert scene.look().busy("gang:2")

    scene.skip_to(REDS)

    assert (scene.stores(REDS), scene.look().busy("gang:2")) == ({"rope": 1}, False)
