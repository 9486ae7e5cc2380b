"""The 25-point builder."""

import pytest

from rules.games.underhive.roster.building import (
    ChangeTerritory,
    Disband,
    Dismiss,
    FoundGang,
    Muster,
    Recruit,
    Unmuster,
)
from rules.games.underhive.roster.shop import BuyGear, MoveGear, ReturnGear
from rules.games.underhive.turn.rounds import StartCampaign
from tests.rules.games.underhive.scenes import Scene


def recruit(scene, *ranks):
    for rank in ranks:
        scene.play(Recruit(rank), 1)
    return scene.sheet(1).cards


def buy(scene, gear, rank):
    [card] = (card for card in scene.sheet(1).cards if card.title.lower().startswith(rank))
    return BuyGear(gear, card.key)


def test_members_and_weapons_come_from_one_pool_of_25():
    scene = Scene.draft()
    recruit(scene, "leader", "heavy", "ganger", "juve")  # 13
    for gear, rank in (("power-sword", "leader"), ("heavy-bolter", "heavy"), ("knife", "juve")):  # 11½
        scene.play(buy(scene, gear, rank), 1)

    assert scene.sheet(1).figures[0].value == "½"
    assert scene.refusal(buy(scene, "autogun", "ganger"), 1) == "Autogun costs 1 pt, and the gang has ½ pt."
    scene.play(buy(scene, "musket", "ganger"), 1)
    assert scene.has(1, "points") == 0


@pytest.mark.parametrize("half", ["½", "1/2", "0.5", "0,5"])
def test_what_is_left_is_split_between_fame_and_credits(half):
    scene = Scene.draft("delaque")
    recruit(scene, "leader")

    for impossible in (-1, 20):
        assert "from 0 to 19 Fame" in scene.refusal(Muster(impossible), 1)
    scene.play(Muster(half), 1)

    assert [scene.has(1, each) for each in ("fame", "credits", "experience", "points")] == [0.5, 18.5, 0, 0]


def test_one_leader_and_two_heavies():
    scene = Scene.draft()
    assert scene.refusal(Muster(), 1) == "A gang needs a Leader."

    recruit(scene, "leader", "heavy", "heavy")

    assert scene.refusal(Recruit("leader"), 1) == "A gang may have 1 Leader."
    assert scene.refusal(Recruit("heavy"), 1) == "A gang may have 2 Heavies."


def test_one_juve_for_each_ganger():
    scene = Scene.draft()
    recruit(scene, "leader", "juve", "ganger", "juve")
    assert scene.sheet(1).problems == ("A gang may have one Juve for each Ganger.",)
    assert "one Juve for each Ganger" in scene.refusal(Muster(), 1)

    recruit(scene, "ganger")
    scene.play(Muster(), 1)

    assert scene.gang(1).status == "ready"


@pytest.mark.parametrize(
    ("faction", "rank", "allowed"),
    [
        ("orlocks", "leader", "knife stub-gun autogun"),
        ("orlocks", "heavy", "knife stub-gun autogun heavy-stub"),
        ("orlocks", "ganger", "knife stub-gun autogun"),
        ("orlocks", "juve", "knife stub-gun"),
        ("cawdor", "juve", "knife stub-gun autogun"),
    ],
)
def test_weapon_classes_go_by_rank(faction, rank, allowed):
    scene = Scene.draft(faction)
    [card] = recruit(scene, rank)
    for gear in ("knife", "stub-gun", "autogun", "heavy-stub"):
        if gear in allowed:
            scene.play(BuyGear(gear, card.key), 1)
        else:
            assert "cannot use" in scene.refusal(BuyGear(gear, card.key), 1)
            assert "cannot use" in scene.refusal(MoveGear(scene.give(1, gear), card.key), 1)

    assert scene.gear(1, card.key) == sorted(allowed.split())


def on_sale(faction, *headings):
    shelves = {offer.label: offer.fields[0].options for offer in Scene.draft(faction).offers(1, "buy-gear")}
    return [option.value for heading in headings for option in shelves.get(f"Buy {heading.lower()}", ())]


@pytest.mark.parametrize("faction", ["scavvy", "mutant"])
def test_primitive_gangs(faction):
    guns = on_sale(faction, "Basic weapons", "Heavy weapons")

    assert guns == ["crossbow", "musket", "shotgun", "automusket", "flamer"]
    assert len(on_sale(faction, "Melee weapons", "Pistols")) == 12 + 10
    assert scene_refusal(faction, "lasgun") == "A Primitive gang cannot use the Lasgun."


def scene_refusal(faction, gear):
    return Scene.draft(faction).refusal(BuyGear(gear), 1)


def test_the_storm_bolter_is_for_brats_and_techs():
    assert "storm-bolter" in on_sale("brat", "Basic weapons")
    assert "storm-bolter" in on_sale("tech", "Basic weapons")
    assert (
        scene_refusal("van-saar", "storm-bolter")
        == "The Storm Bolter is rare: only Brat and Tech gangs have it."
    )


@pytest.mark.parametrize("faction", ["brat", "psyker"])
def test_no_heavies(faction):
    assert "has no Heavies" in Scene.draft(faction).refusal(Recruit("heavy"), 1)
    assert on_sale(faction, "Heavy weapons") == []


def test_goliath_leaders_and_heavies_have_another_hit():
    cards = recruit(Scene.draft("goliaths"), "leader", "heavy", "ganger")

    assert [card.stats[1].value for card in cards] == ["6", "3", "1"]


def test_a_heavy_weapon_slows_its_heavy():
    scene = Scene.draft()
    scene.play(Recruit("heavy", "Big"), 1)
    assert scene.stats(1, "Big") == ("1", "2", "6")

    scene.play(buy(scene, "flamer", "heavy"), 1)

    assert scene.stats(1, "Big") == ("1", "2", "6 (4)")


@pytest.mark.parametrize(("faction", "experience"), [("orlocks", 2), ("nomad", 2), ("escher", 0)])
def test_starting_experience_is_given_once_however_often_the_roster_is_reopened(faction, experience):
    scene = Scene.draft(faction)
    recruit(scene, "leader")
    scene.play(Muster(5), 1)
    scene.play(Unmuster(), 1)
    assert scene.has(1, "points") == 19

    scene.play(Muster(), 1)

    assert [scene.has(1, each) for each in ("experience", "fame", "credits")] == [experience, 0, 19]


def test_a_brat_gangs_two_credits_buy_weapons_but_not_members():
    scene = Scene.draft("brat")
    recruit(scene, "leader", *["ganger"] * 9, "juve")  # 25

    assert "buy weapons, not members" in scene.refusal(Recruit("juve"), 1)
    assert "from 0 to 0 Fame" in scene.refusal(Muster(1), 1)
    scene.play(buy(scene, "bolter", "leader"), 1)
    assert scene.has(1, "points") == 0


def test_psykers_and_mutants_start_with_a_skill():
    scene = Scene(2)
    for seat, faction in enumerate(("psyker", "mutant"), 1):
        scene.play(FoundGang(faction, faction), seat)
        scene.play(Recruit("leader"), seat)
        scene.play(Muster(), seat)
    scene.play(StartCampaign())

    scene.answer(1, text="Mind Spike")
    scene.answer(2, text="Extra Arm")

    assert [(skill.kind, skill.name) for seat in (1, 2) for skill in scene.gang(seat).skills] == [
        ("psy", "Mind Spike"),
        ("mutant", "Extra Arm"),
    ]


def test_refunds_are_of_what_was_paid():
    scene = Scene.draft(territory="garage")
    [card] = recruit(scene, "leader")
    scene.play(BuyGear("bolter", card.key), 1)
    scene.play(BuyGear("bronco"), 1)
    assert scene.has(1, "points") == 25 - 6 - 2 - 8
    assert "Put back the vehicles" in scene.refusal(ChangeTerritory("habs"), 1)

    scene.play(Dismiss(card.key), 1)
    scene.play(ReturnGear(scene.items(1)[0].key), 1)
    scene.play(ChangeTerritory("habs"), 1)

    assert (scene.has(1, "points"), scene.items(1), scene.held(1)) == (25, [], ["habs"])
    scene.play(BuyGear("bronco"), 1)
    assert "lower price" in scene.refusal(ChangeTerritory("garage"), 1)


def test_a_molotov_costs_a_fuel_chit():
    scene = Scene.draft()
    scene.switch("fuel-price", 2)
    scene.play(BuyGear("fuel"), 1)

    scene.play(BuyGear("molotov"), 1)
    assert (scene.gear(1), scene.has(1, "points")) == (["molotov"], 23)
    scene.play(BuyGear("molotov"), 1)
    assert scene.has(1, "points") == 21


def test_starting_again_frees_the_territory():
    scene = Scene.draft(territory="habs")
    scene.play(Disband(), 1)

    scene.play(FoundGang("Again", "escher", "habs"), 1)

    assert (scene.has(1, "points"), scene.held(1)) == (25, ["habs"])
