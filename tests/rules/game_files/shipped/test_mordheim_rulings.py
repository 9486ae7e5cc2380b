"""The sequence after a battle, and the places where two rules meet."""

import pytest

from rules.core.values import replace
from rules.game_files.format.document import ExampleStep
from rules.kit import departures
from tests.rules.game_files.shipped.mordheim import ABSENT, DOWN, Scene, warband
from tests.rules.game_files.shipped.scenes import act, command, enter, fighter, run

AFTER, VETERANS = run("after-battle"), (1, 1)
RESTING = fighter("mercenary-captain", last=ABSENT)
CAPTURED = run("injuries", "Ann"), (6, 1)


def ransomed(price=0):
    return act("ransom", "Ann", by="rival"), enter(price), "Accept"


def test_a_whole_sequence():
    side = warband(
        last={"won": 1},
        Ann=fighter("champion", "haggle", last={"kills": 1}),
        Men=fighter("warrior", models=2, last={"kills": 3}),
        Ogre=fighter("ogre-bodyguard", last={"kills": 1}),
    )
    scene = Scene(side).play(AFTER, (1, 2, 4), enter(2), "Pay him", (3, 4))

    assert scene.changes() == {
        "Boss.xp": 2,
        "Ann.xp": 2,
        "Men.xp": 1,
        "Ogre.xp": 1,
        "gold": 55 - 30,
        "veterans": 7,
    }
    assert (scene.value("sum(searches)"), scene.value("sum(haggles)")) == (2, 1)


def test_a_recorded_battle_goes_by_the_ratings_and_the_heroes_before_it():
    side = warband("reikland", "grave-robbers", "tunnels", Ann=fighter("champion", "old-battle-wound"))
    rival = warband("sisters", Boss=fighter("sigmarite-matriarch", xp=90), Zed=fighter("augur"))
    scene = Scene(side, rival).record(
        {"Ann": DOWN, "Zed": DOWN},
        scenario="chance-encounter",
        winner=1,
        sides={"1": {"started-with": 3}, "2": {"started-with": 2}},
    )

    scene.play((1, 1))

    assert scene.value("xp", "Boss") == 20 + 1 + 1 + 1
    assert scene.value("shards") == 3 - 1 + 1
    assert not scene.value("has('grave-robbers', 'tunnels')")


@pytest.mark.parametrize(
    ("answers", "xp"), [({"far-edge": 1}, 2), ({"chest": 1}, 3), ({"wyrdstone": 3}, 4), ({"through": 1}, 2)]
)
def test_a_scenarios_experience(answers, xp):
    scene = Scene(warband(Ann=fighter("champion", last=answers)))

    assert scene.play(run("experience", "Ann")).changes() == {"Ann.xp": xp}


@pytest.mark.parametrize(
    ("scenario", "last", "dice", "expected"),
    [
        ("hidden-treasure", {}, [], {}),
        ("hidden-treasure", {"won": 1}, [(1, 2, 3), 4, 3, 2, 4], {"gold": 6}),
        (
            "hidden-treasure",
            {"won": 1},
            [(1, 2, 3), 5, 2, 4, 3, 5, 3],
            {"gold": 6, "shards": 2, "light-armour": 1, "sword": 1, "gems": 3},
        ),
        ("wyrdstone-hunt", {}, [], {"shards": 2}),
        ("defend-the-find", {"heroes-inside": 4}, [], {"shards": 3}),
        ("chance-encounter", {"started-with": 3, "heroes-down": 1}, [], {"shards": 2}),
        (
            "chance-encounter",
            {"heroes-down": 2, "enemy-heroes-down": 3, "enemy-shards": 2},
            [],
            {"shards": 2},
        ),
    ],
)
def test_a_scenarios_loot(scenario, last, dice, expected):
    bearer = fighter("mercenary-captain", xp=90, last={"wyrdstone": 2})
    scene = Scene(warband(last={"scenario": scenario, **last}, Boss=bearer)).play(AFTER, *dice)

    assert scene.waiting(scene.game()).prompt.title == "Exploration"
    assert +scene.roster()[0] == expected


def test_one_who_sits_out_gains_nothing():
    scene = Scene(
        warband(Boss=RESTING, Ann=fighter("champion", "haggle", last=ABSENT), Bo=fighter("champion"))
    )

    assert scene.play(AFTER, 1, enter(0), VETERANS).changes() == {"Bo.xp": 1, "shards": 1, "veterans": 2}
    assert scene.value("searches + haggles", "Ann") == 0


@pytest.mark.parametrize("dice", [(1, 1, 2, 3, 4, 5), (1,) * 6])
def test_one_who_sat_out_goes_down_no_well_or_pit(dice):
    scene = Scene(warband(heroes=6, last={"won": 1}, Boss=RESTING))

    assert set(scene.play(run("exploration"), dice).options()) - {"Nobody"} == {"H2", "H3", "H4", "H5", "H6"}


def test_one_who_sat_out_has_no_xp_from_exploration():
    side = warband("possessed", heroes=4, Boss=fighter("magister", last=ABSENT))

    assert Scene(side).play(run("exploration"), (4, 4, 1)).changes() == {"shards": 2}
    assert Scene(side).play(run("exploration"), (3, 3, 3), 2).options() == ["H2", "H3", "H4"]


def test_the_next_in_line_takes_an_absent_leaders_test():
    scene = Scene(warband(heroes=4, Boss=RESTING)).play(run("exploration"), (1, 1, 1), (4, 4), 2)

    assert scene.value("gold") == 2


def test_a_hero_who_falls_ill_in_the_well_still_searches():
    scene = Scene(warband(heroes=2)).play(AFTER, (1, 1), "H2", 6, enter(0), VETERANS)

    assert scene.value("misses", "H2") == 1
    scene.play(act("rare-search", "H2"))


@pytest.mark.parametrize(("recorded", "dice", "misses"), [(0, [1], 1), (0, [2], 0), (1, [], 0)])
def test_an_old_battle_wound(recorded, dice, misses):
    scene = Scene(warband(last={"recorded": recorded}, Ann=fighter("champion", "old-battle-wound")))

    assert scene.play(run("before-battle"), *dice).changes() == ({"Ann.misses": 1} if misses else {})


@pytest.mark.parametrize(
    ("item", "dice", "lost", "effects"),
    [
        ("garlic", [], True, {}),
        ("mad-cap-mushrooms", [1], True, {"Boss.stupidity": 1}),
        ("mad-cap-mushrooms", [2], True, {}),
        ("mandrake-root", [(1, 2)], True, {"Boss.mandrake-sickness": 1, "Boss.t": -1}),
        ("mandrake-root", [(2, 2)], True, {}),
        ("cathayan-silk-clothes", [3], True, {}),
        ("cathayan-silk-clothes", [4], False, {}),
        ("wardog", [2], True, {}),
        ("wardog", [3], False, {}),
    ],
)
def test_gear_after_a_battle(item, dice, lost, effects):
    scene = Scene(warband(Boss=fighter("mercenary-captain", item, last={"down": 1, "dogs-down": 1})))

    scene.play(run("wear-and-tear", "Boss"), *dice)

    assert scene.changes() == effects | ({f"Boss.{item}": -1} if lost else {})


def test_an_augur_ignores_a_lost_eye():
    scene = Scene(warband("sisters", Ann=fighter("augur")))

    assert scene.play(run("injuries", "Ann"), (3, 1)).changes() == {}


def with_a_captor(faction="skaven", **counters):
    ann = fighter("champion", "sword", last=DOWN, **counters)
    return Scene(warband(funds={"gold": 40}, Boss=RESTING, Ann=ann), warband(faction))


def test_a_ransomed_captive_comes_home_with_his_gear():
    scene = with_a_captor().play(*CAPTURED, *ransomed(35))

    assert scene.changes() == {"gold": -35, "Ann.xp": 1}
    assert scene.value("gold", seat=2) == 35


@pytest.mark.parametrize(
    ("faction", "action", "dice", "gain"),
    [
        ("skaven", "sell-a-captive", [4], "gold == 20"),
        ("undead", "raise-a-captive", [], "count(has('zombie')) == 1"),
        ("possessed", "sacrifice-a-captive", [], "leader.xp == 21"),
    ],
)
def test_a_captor_who_does_away_with_a_captive_keeps_the_gear(faction, action, dice, gain):
    scene = with_a_captor(faction).play(*CAPTURED, act(action, "Ann", by="rival"), *dice)

    assert scene.changes() == {"Ann": "gone"}
    assert scene.value(f"{gain} and has('sword')", seat=2)


def test_captives_are_swapped():
    scene = Scene(warband(Ann=fighter("champion")), warband("skaven", Zed=fighter("black-skaven")))
    scene.play(*CAPTURED, ExampleStep(run="injuries", subject="Zed", side="rival"), (6, 1))

    scene.play(act("swap", "Zed"), "Accept")

    assert scene.value("count(captive) + rival.count(captive)") == 0


def test_a_captive_rolls_the_advance_that_the_battle_earned():
    scene = with_a_captor(xp=10).play(*CAPTURED, (3, 4), "WS +1")

    assert scene.value("ws", "Ann") == 5


def test_a_ransomed_captive_has_no_search_left_over_and_explores_after_his_next_battle():
    scene = with_a_captor(searches=1).play(AFTER, (6, 1), VETERANS, *ransomed())
    assert scene.value("searches", "Ann") == 0
    game = scene.game()
    game.put(replace(scene.member(game, "Ann", 1).fighter, last={"fought": 1}))
    scene.keep(game)

    scene.play(AFTER, 6, enter(0), VETERANS)

    assert (scene.value("shards"), scene.value("xp", "Ann"), scene.value("searches", "Ann")) == (2, 10, 1)


def test_a_captive_who_is_freed_during_the_injuries_gains_his_xp_once():
    side = warband(Boss=RESTING, Ann=fighter("champion", last=DOWN), Bo=fighter("champion", last=DOWN))
    scene = Scene(side, warband("skaven")).play(AFTER, (6, 1))
    game = scene.game()
    departures.come_home(game, scene.member(game, "Ann", 1).fighter)
    scene.keep(game)

    assert scene.play((4, 4), VETERANS).changes() == {"Ann.xp": 1, "Bo.xp": 1, "veterans": 2}


def test_a_captive_leader_is_not_replaced():
    side = warband(Boss=fighter("mercenary-captain", last=DOWN), Ann=fighter("champion", last=ABSENT))
    scene = Scene(side, warband("skaven")).play(AFTER, (6, 1), VETERANS)

    assert scene.value("is_leader and captive", "Boss")
    assert scene.value("rating") == 26 + 13


@pytest.mark.parametrize("last", [{}, ABSENT])
def test_a_necromancer_who_fought_raises_a_dead_hero(last):
    side = warband(Ann=fighter("champion", "sword", "lantern", "mighty-blow"))
    scene = Scene(side, warband("undead", Zed=fighter("necromancer", "spell-of-awakening", last=last)))

    scene.play(run("injuries", "Ann"), (1, 1), *["Accept"] * (not last))

    assert scene.changes() == {"Ann": "gone"}
    raised = "has('awakened') and has('sword') and ws == 4 and own_rating == 13 and not has('misc', 'skill')"
    assert scene.value(f"count({raised})", seat=2) == (not last)


def test_a_leader_who_dies_in_the_pit_is_succeeded():
    scene = Scene(warband(heroes=5, Ann=fighter("marksman", rank="hero", xp=3)))

    scene.play(run("exploration"), (1,) * 6, "Boss", 1)

    assert scene.value("is_leader and 'halberd'.listed and not 'haggle'.listed", "Ann")


def test_the_first_leader_is_neither_dismissed_nor_hired_again():
    Scene(warband(heroes=2, funds={"gold": 100})).play(
        command("let-go", fighter="Boss", refused="cannot be dismissed"),
        *[run("injuries", "Boss"), (1, 1)],
        command("recruit", profile="mercenary-captain", refused="cannot be hired again"),
    )


@pytest.mark.parametrize(("faction", "profile"), [("witch-hunters", "flagellant"), ("undead", "dreg")])
def test_a_warband_with_no_heir_ends(faction, profile):
    scene = Scene(warband(faction, Ann=fighter(profile, rank="hero"))).play(run("injuries", "Boss"), (1, 1))

    assert scene.game().gang(1).status == "retired"


def test_a_necromancer_leads_until_a_vampire_is_hired_after_the_next_battle():
    scene = Scene(warband("undead", funds={"gold": 110}, Ann=fighter("necromancer", last=ABSENT)))

    scene.play(run("injuries", "Boss"), (1, 1), command("recruit", profile="vampire", refused="next battle"))
    assert scene.value("is_leader", "Ann")
    scene.play(AFTER, VETERANS, command("recruit", profile="vampire", name="Bo"))

    assert scene.value("is_leader", "Bo")
    assert not scene.value("has('command')", "Ann")


def test_a_cults_heir_may_take_a_ritual_for_an_advance():
    scene = Scene(warband("possessed", Ann=fighter("mutant", advances=1)))

    scene.play(run("injuries", "Boss"), (1, 1), run("all-advances"), "Take up prayers or rituals instead", 2)

    assert scene.value("has('eye-of-god') and has('caster') and not has('called-to-magic')", "Ann")


def advancing(profile, *has, **more):
    return Scene(warband(Ann=fighter(profile, *has, advances=1), **more)).play(run("all-advances"))


def test_a_hero_with_both_of_a_pair_at_their_maximum_raises_any_other_stat():
    scene = advancing("champion", "more-s", *["more-a"] * 3).play((3, 3), 1)

    assert scene.options() == [f"{stat} +1" for stat in ("WS", "BS", "T", "W", "I", "Ld")]


def test_a_lost_point_can_be_won_back():
    assert advancing("champion", "more-t", "chest-wound").play((4, 5), 6).value("t", "Ann") == 4


def test_a_group_raises_each_stat_once():
    scene = advancing("warrior", "more-i", "more-ws").play((1, 1), (3, 4))

    assert scene.changes() == {"Ann.more-bs": 1, "Ann.bs": 1}


def test_a_group_with_nothing_left_to_gain_loses_the_advance():
    risen = [f"more-{stat}" for stat in ("i", "s", "ws", "bs", "a", "ld")]

    assert advancing("warrior", *risen, heroes=6).changes() == {}


@pytest.mark.parametrize(("down", "explores"), [(1, True), (2, False)])
def test_a_promoted_henchman_keeps_his_share_of_the_gear(down, explores):
    side = warband(Men=fighter("swordsman", "sword", models=2, advances=1, sidelined=down))
    scene = Scene(side).play(run("all-advances"), (6, 6), "Combat", "Speed", (3, 4), "BS +1", (4, 4))

    assert scene.value("count(has('hero') and has('sword') and bs == 4 and a == 1)") == 1
    assert (scene.value("owns('sword')"), scene.value("count(explorer)")) == (2, 1 + explores)


def test_a_spell_that_is_rolled_twice_gets_easier_or_is_rolled_again():
    scene = Scene(warband("undead", Ann=fighter("necromancer", "re-animation")))

    scene.play(*[run("new-spell", "Ann"), 2, "Lower its difficulty by 1"] * 3, run("new-spell", "Ann"), 2, 3)

    assert scene.changes() == {"Ann.re-animation": 3, "Ann.death-vision": 1}


def test_a_tome_teaches_one_spell():
    scene = Scene(warband("reikland", "tome-of-magic", Ann=fighter("champion", "arcane-lore")))

    scene.play(act("read-a-tome", "Ann"), 5)

    assert scene.value("has('luck-of-shemtek') and not owns('tome-of-magic')", "Ann")


def test_the_order_of_exploration():
    side = warband(
        "sisters", "stragglers-tip", "catacomb-entrance", Ann=fighter("augur"), Elf=fighter("elf-ranger")
    )
    scene = Scene(side).play(run("exploration"), (1, 6, 2, 3), "Drop the 1", "Drop the 2")

    scene.play("Reroll the 3", 5, "Turn a 5 into a 6", 4)

    assert scene.changes() == {"shards": 3, "gold": 4, "stragglers-tip": -1}


def test_a_free_zombie_joins_a_group_that_had_a_model_out_of_action():
    side = warband("undead", heroes=2, Dead=fighter("zombie", models=2, last=DOWN))

    assert Scene(side).play(AFTER, 6, (4, 4), enter(0), VETERANS).value("models", "Dead") == 3


def test_a_free_model_needs_room():
    groups = {name: fighter("zombie", models=n) for name, n in {"A": 5, "B": 5, "C": 3}.items()}

    assert Scene(warband("undead", heroes=2, **groups)).play(run("exploration"), (4, 4)).changes() == {
        "shards": 2
    }


def test_a_favour_has_no_upkeep_in_the_same_sequence():
    scene = Scene(warband(heroes=3)).play(AFTER, (6, 6, 6), "Freelancer", enter(0), VETERANS)

    assert scene.changes()["new freelancer"] == 1


def test_an_artefact_that_a_rival_found_is_rolled_again():
    scene = Scene(warband(heroes=6), warband("skaven", "found-boots"))

    assert scene.play(run("exploration"), (6,) * 6, 5, 1, 4).changes() == {"shards": 7, "bow-of-seeking": 1}


def test_an_elf_and_a_dwarf_ask_twice_the_upkeep_and_go_unpaid():
    pair = {"Elf": fighter("elf-ranger"), "Dwarf": fighter("troll-slayer")}

    paid = Scene(warband(funds={"gold": 60}, **pair)).play(run("upkeep"), "Pay him", "Pay him")
    assert paid.changes() == {"gold": -60}
    assert Scene(warband(**pair)).play(run("upkeep")).changes() == {"Elf": "gone", "Dwarf": "gone"}


def test_a_recruit_pays_list_prices_for_common_gear_and_buys_nothing_rare():
    scene = Scene(warband("possessed", funds={"gold": 100}))
    scene.play(
        command("recruit", profile="brethren", name="Men"), command("equip", fighter="Men", gear=["bow"])
    )
    assert scene.value("gold") == 100 - 25 - 15

    Scene(warband(funds={"gold": 100})).play(
        command("recruit", profile="champion", name="Ann"),
        command("equip", fighter="Ann", gear=["pistol"], refused="not on sale"),
    )


def test_a_veteran_needs_the_pool_and_rare_gear_from_the_stash():
    def side(*stash, pool):
        men = fighter("warrior", "pistol", xp=3)
        return Scene(warband("reikland", *stash, funds={"gold": 99}, counters={"veterans": pool}, Men=men))

    side("pistol", pool=2).play(command("reinforce", fighter="Men", refused="from the pool"))
    side(pool=3).play(command("reinforce", fighter="Men", refused="not on sale"))
    scene = side("pistol", pool=3).play(command("reinforce", fighter="Men"))

    assert scene.changes() == {"gold": -31, "pistol": -1, "veterans": -3, "Men.models": 1}


@pytest.mark.parametrize(
    ("faction", "searcher", "item", "needs"),
    [
        ("reikland", ["champion"], "Holy relic", 8),
        ("sisters", ["augur"], "Holy relic", 6),
        ("skaven", ["night-runner"], "Black lotus", 7),
        ("marienburg", ["champion", "streetwise", "jewels"], "Elf bow", 8),
    ],
)
def test_a_hero_searches_once(faction, searcher, item, needs):
    def searching(total):
        scene = Scene(warband(faction, Ann=fighter(*searcher, searches=1)))
        return scene.play(act("rare-search", "Ann"), item, (total // 2, total - total // 2))

    searching(needs - 1).play(act("rare-search", "Ann", refused="cannot be done"))
    found = searching(needs)
    assert f"for {item}" in found.waiting(found.game()).prompt.title


def test_one_search_buys_a_brace():
    scene = Scene(warband(funds={"gold": 60}, Ann=fighter("champion", searches=1)))

    scene.play(act("rare-search", "Ann"), "Duelling pistol", (5, 5), "Buy a brace")

    assert scene.changes() == {"gold": -60, "duelling-pistol": 2}


def test_haggling_stops_at_one_crown():
    scene = Scene(warband(funds={"gold": 5}, Ann=fighter("champion", haggles=1)))

    scene.play(act("haggle-for-common", "Ann"), "Axe", "Haggle", (6, 6), "Buy it")

    assert scene.changes() == {"gold": -1, "axe": 1}
    scene.play(act("haggle-for-common", "Ann", refused="cannot be done"))


def test_blessed_water_is_common_for_the_devout():
    scene = Scene(warband("sisters", funds={"gold": 40}, counters={"water-sellers": 1}))

    assert scene.play(act("buy-blessed-water"), (1, 2, 3), enter(2)).changes() == {
        "gold": -32,
        "blessed-water": 2,
    }
