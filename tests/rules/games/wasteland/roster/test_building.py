"""Building a gang, moving its gear, and recruiting and retiring later on."""

import pytest

from rules.core.errors import Refused
from rules.core.values import replace
from rules.engine.parsing import parse_command
from rules.games.wasteland.book.loading import book
from rules.games.wasteland.roster import equipment
from rules.games.wasteland.roster.equipment import MoveGear, SwapGear
from rules.games.wasteland.roster.recruiting import (
    ChangeFaction,
    Dismiss,
    FoundGang,
    Muster,
    NameLeader,
    Recruit,
)
from rules.games.wasteland.roster.retirement import RetireFighter
from rules.games.wasteland.roster.spells import BuySpell, NameSpell
from rules.kit import turns
from rules.kit.corrections import RemoveFighter
from rules.kit.founding import Unmuster
from rules.kit.roster import RenameGang
from rules.kit.seats import AddSeat
from tests.rules.games.wasteland.scenes import BLUES, RAIDERS, REDS, SWAT, Scene


def draft(*roster, **switches):
    scene = Scene(start=False, **switches)
    scene.join(*roster)
    return scene


def value(scene, seat=REDS):
    """The gang's value, which has to be the same wherever it is shown, and the sum of its cards."""
    game = scene.look()
    sheet, total = scene.ruleset.sheet(game, seat), equipment.gang_value(game, seat)
    columns = [column.id for column in scene.ruleset.standing_columns]
    [standing] = [row for row in turns.standings(game) if row.seat == seat]
    assert standing.figures[columns.index("value")] == total
    assert {stat.label: stat.value for stat in sheet.figures}["Gang value"] == f"{total:,}"
    assert sum(int(card.value.replace(",", "")) for card in sheet.cards) == total
    return total


def test_every_profile_can_be_hired_at_its_cost_with_its_gear():
    profiles = [(faction.id, profile) for faction in book().factions.values() for profile in faction.profiles]
    for faction, profile in profiles:
        scene = draft(faction, profile.id)

        assert (scene.funds(REDS), value(scene)) == (10_000 - profile.cost, profile.cost)
        assert scene.carried("Ada") == profile.gear
    assert len(profiles) == 61


def test_the_budget_can_be_spent_to_the_last_point_and_no_further():
    scene = draft("remnant", *["sergeant"] * 5)
    assert scene.funds(REDS) == 0

    scene.set_funds(REDS, 299)
    why = scene.refusal(Recruit("raw-recruit"), REDS)

    assert why == "Raw Recruit costs 300 pts, and the gang has 299 pts."
    assert scene.offers(REDS, "recruit")[0].fields[0].options[-1].refusal == why


def test_a_gang_may_be_worth_32000_and_no_more():
    scene = draft("remnant", *["sergeant"] * 16, starting_points=40_000)
    scene.give(REDS, "pistol-ammo")
    [ammunition] = scene.ruleset.sheet(scene.look(), REDS).stores

    assert value(scene) == 32_000
    assert "worth 32,300 pts; the force maximum is 32,000" in scene.refusal(Recruit("raw-recruit"), REDS)
    assert "worth 32,003" in scene.refusal(MoveGear(ammunition.item, scene.fighter("Ada").key), REDS)

    scene.switch(force_maximum=32_300)
    scene.play(Recruit("raw-recruit"), REDS)


def test_a_gang_hires_from_its_own_list_at_the_apps_price():
    scene = draft("swat")

    assert "its own faction's list" in scene.refusal(Recruit("thug"), REDS)
    with pytest.raises(Refused, match="takes no “cost”"):
        parse_command(scene.ruleset, {"command": "recruit", "profile": "cadet", "cost": 1})


def test_a_price_edit_leaves_hired_fighters_as_they_were(monkeypatch):
    scene, swat = draft("swat", "cadet"), book().factions["swat"]
    dearer = tuple(replace(each, cost=999, stats=each.stats | {"hits": 9}) for each in swat.profiles)
    monkeypatch.setitem(book().factions, "swat", replace(swat, profiles=dearer))

    assert (value(scene), scene.stats("Ada")["Hits"]) == (300, "1")
    scene.play(Dismiss(scene.fighter("Ada").key), REDS)
    assert scene.funds(REDS) == 10_000


def test_a_player_has_one_gang_with_a_name_of_its_own():
    scene = draft("swat")
    scene.play(AddSeat())

    assert "has a gang already" in scene.refusal(FoundGang("Again", "swat"), REDS)
    assert "Another gang is called" in scene.refusal(FoundGang("REDS", "swat"), BLUES)
    assert "factions that are listed" in scene.refusal(FoundGang("Flies", "dragonflies"), BLUES)
    scene.play(FoundGang("Blues", "swat"), BLUES)
    assert "Another gang is called" in scene.refusal(RenameGang("Blues"), REDS)


def test_mustering_takes_a_fighter_and_fixes_the_roster_until_it_is_reopened():
    scene = draft("swat")
    assert "at least one fighter" in scene.refusal(Muster(), REDS)

    scene.play(Recruit("cadet", "Ada"), REDS)
    scene.play(Muster(), REDS)
    assert "roster is fixed" in scene.refusal(Dismiss(scene.fighter("Ada").key), REDS)

    scene.play(Unmuster(), REDS)
    scene.play(ChangeFaction("raiders"), REDS)
    assert (scene.funds(REDS), value(scene), scene.stores(REDS)) == (10_000, 0, {})


def test_a_refund_takes_back_gear_that_was_handed_on():
    scene = draft(*SWAT)
    scene.play(MoveGear(scene.item("Ada", "assault-rifle").key, scene.fighter("Abe").key), REDS)
    scene.play(MoveGear(scene.item("Abe", "tear-gas-grenade").key, scene.fighter("Ada").key), REDS)

    scene.play(Dismiss(scene.fighter("Ada").key), REDS)

    assert scene.funds(REDS) == 9_400
    assert scene.carried("Abe") == {"pistol": 1, "pistol-ammo": 1}
    assert scene.stores(REDS) == {"tear-gas-grenade": 1}


def test_the_leader_is_the_dearest_unless_named_and_changes_only_when_lost():
    scene = draft(*SWAT)
    assert scene.card("Ada").leader
    scene.play(NameLeader(scene.fighter("Abe").key), REDS)
    scene.play(Recruit("cadet", "Ash"), REDS)
    scene.play(Dismiss(scene.fighter("Ash").key), REDS)
    scene.play(Muster(), REDS)
    assert scene.card("Abe").leader
    assert "lost the last" in scene.refusal(NameLeader(scene.fighter("Amy").key), REDS)

    scene.play(RemoveFighter("Fell", scene.fighter("Abe").key, "dead"), REDS)
    scene.play(NameLeader(scene.fighter("Amy").key), REDS)

    assert [scene.card(name).leader for name in ("Ada", "Abe", "Amy")] == [False, False, True]


def test_deep_ones_buy_one_caster_in_six():
    scene = draft("deep-ones", "leader", *["hybrid"] * 5)
    spell = BuySpell(scene.fighter("Abe").key, "Combust", 150)
    assert "6 fighters allow 1" in scene.refusal(spell, REDS)

    scene.play(Recruit("hybrid"), REDS)
    scene.play(spell, REDS)
    assert value(scene) == 10_000 - scene.funds(REDS) == 850 + 6 * 325 + 150

    scene.play(Recruit("leader"), REDS)
    assert "8 fighters allow 2" in scene.refusal(Muster(), REDS)


def test_spells_are_for_those_who_have_them_coming_and_only_with_magic_on():
    scene = draft("pyramid", "sydney-greenspan", magic=False)
    spell = NameSpell(scene.fighter("Ada").key, "Combust")
    assert "without magic" in scene.refusal(spell, REDS)

    scene.switch(magic=True)
    scene.play(spell, REDS)

    assert scene.fighter("Ada").spells == ("Combust",)
    assert "no spell left" in scene.refusal(spell, REDS)
    assert "Only Deep Ones" in scene.refusal(BuySpell(spell.fighter, "Mist", 0), REDS)


def test_only_a_mi_go_soldier_swaps_its_gun():
    scene = draft("mi-go", "leader", "soldier")

    scene.play(SwapGear(scene.item("Abe", "electric-gun").key), REDS)

    assert scene.carried("Abe") == {"mist-projector": 1, "mi-go-charge": 4}
    assert "where its profile allows" in scene.refusal(SwapGear(scene.item("Ada", "electric-gun").key), REDS)


def test_kit_adds_nothing_in_a_comrades_hands_and_stacks_join_again():
    scene = Scene()
    ada, abe = scene.fighter("Ada").key, scene.fighter("Abe").key

    scene.play(MoveGear(scene.item("Ada", "assault-rifle-ammo").key, abe, count=2), REDS)
    assert (scene.item("Ada", "assault-rifle-ammo").count, value(scene)) == (3, 2_110)

    scene.play(MoveGear(scene.item("Abe", "assault-rifle-ammo").key, ada), REDS)
    assert (scene.item("Ada", "assault-rifle-ammo").count, value(scene)) == (5, 2_110)

    scene.play(MoveGear(scene.item("Ada", "assault-rifle").key), REDS)
    assert (scene.stores(REDS), value(scene)) == ({"assault-rifle": 1}, 2_110)


def test_gear_that_cannot_move():
    scene = Scene(SWAT, ("elder-things", "spawn"))
    ammunition = scene.item("Ada", "assault-rifle-ammo").key
    scene.play(RemoveFighter("Fell", scene.fighter("Amy").key, "dead"), REDS)

    assert "from 1 to 5" in scene.refusal(MoveGear(ammunition, count=6), REDS)
    assert "from 1 to 5" in scene.refusal(MoveGear(ammunition, count=0), REDS)
    assert "Amy is dead" in scene.refusal(MoveGear(ammunition, scene.fighter("Amy").key), REDS)
    assert "part of the fighter" in scene.refusal(MoveGear(scene.item("Bea", "tentacle").key), BLUES)

    scene.fight({"Ada": "missile"})
    assert "open rolls" in scene.refusal(MoveGear(ammunition), REDS)  # or it could dodge the wound roll


def test_recruits_are_hired_after_the_battle_and_the_income():
    scene = Scene()
    assert "once it has had its income" in scene.refusal(Recruit("cadet"), REDS)
    scene.attack()
    assert "after its battle" in scene.refusal(Recruit("cadet"), REDS)
    scene.fight()
    scene.finish_aftermath()
    before = scene.funds(REDS)

    scene.play(Recruit("cadet"), REDS)

    assert (scene.funds(REDS), value(scene)) == (before - 300, 2_410)


def test_a_fighter_retires_with_one_weapon_and_stops_counting():
    scene = Scene()
    scene.all_pass()
    abe, knife = scene.fighter("Abe").key, scene.give(REDS, "knife")
    assert "takes a weapon" in scene.refusal(RetireFighter(abe), REDS)

    scene.play(RetireFighter(abe, knife.key), REDS)

    assert scene.stores(REDS) == {"pistol": 1, "pistol-ammo": 1, "tear-gas-grenade": 1}
    assert (scene.fighter("Abe").status, value(scene)) == ("retired", 1_810)


def test_with_no_weapon_to_give_a_fighter_retires_without():
    scene = Scene(("machines", "asd-mk1", "asd-mk1"), RAIDERS)
    scene.all_pass()

    scene.play(RetireFighter(scene.fighter("Abe").key), REDS)

    assert scene.fighter("Abe").status == "retired"
