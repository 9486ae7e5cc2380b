"""What happens between games, and the places where two rules meet."""

import pytest

from tests.rules.game_files.shipped.frostgrave import ABSENT, DOWN, Scene, warband
from tests.rules.game_files.shipped.scenes import act, command, fighter, run

BEFORE, AFTER = run("before-battle"), run("after-battle")
THUGS = {f"Thug{n}": fighter("thug") for n in range(8)}


def wizard(*has, **more):
    return {"Wizard": fighter("wizard", *has, **more)}


@pytest.mark.parametrize(
    ("school", "spell", "has", "first", "needs", "then", "expected"),
    [
        ("witch", "animal-companion", [], ["Bear"], 10, [], {"new bear": 1}),
        ("enchanter", "animate-construct", [], ["Small Construct"], 10, [], {"new small-construct": 1}),
        ("enchanter", "animate-construct", [], ["Medium Construct"], 13, [], {"new medium-construct": 1}),
        (
            *("enchanter", "animate-construct", ["enchanters-workshop"], ["Large Construct"], 15, []),
            {"new large-construct": 1},
        ),
        ("witch", "brew-potion", ["giant-cauldron"], [], 11, ["Poison"], {"poison": 1}),
        ("witch", "familiar", [], [], 10, [], {"Wizard.has-a-familiar": 1, "Wizard.h": 2}),
        ("soothsayer", "reveal-secret", ["tower", "crystal-ball"], [], 9, [], {"secrets": 1}),
        ("soothsayer", "awareness", ["tower"], [], 10, [], {"aware": 1}),
        ("witch", "raise-zombie", ["crypt"], [], 10, [], {"new zombie": 1}),
        ("illusionist", "illusionary-soldier", [], [], 12, ["Knight"], {"new illusion": 1}),
    ],
)
def test_a_spell_before_a_game(school, spell, has, first, needs, then, expected):
    side = warband(*has, school=school, **wizard(spell))

    assert Scene(side).play(BEFORE, *first, needs - 1).changes() == {}
    assert Scene(side).play(BEFORE, *first, needs, *then).changes() == expected


@pytest.mark.parametrize(
    ("school", "spell", "has", "needs", "then", "expected"),
    [
        ("sigilist", "absorb-knowledge", [], 12, [], {"xp": 40}),
        ("sigilist", "write-scroll", ["scriptorium", "grimoire-fog"], 11, ["Scroll: Fog"], {"scroll-fog": 1}),
        ("enchanter", "embed-enchantment", ["enchanters-workshop"], 13, ["Bow +1 Shoot"], {"bow-1-shoot": 1}),
    ],
)
def test_a_spell_after_a_game(school, spell, has, needs, then, expected):
    side = warband(*has, school=school, last={"enchanted": 1}, **wizard(spell))

    assert Scene(side).play(AFTER, needs - 1).changes() == {}
    assert Scene(side).play(AFTER, needs, *then).changes() == expected


@pytest.mark.parametrize(("running", "steps"), [(1, []), (2, [16, "Bow +1 Shoot"])])
def test_each_caster_can_embed_an_enchantment_of_its_own(running, steps):
    casters = {**wizard("embed-enchantment"), "Ann": fighter("apprentice")}
    scene = Scene(warband(school="enchanter", last={"enchanted": running}, **casters))

    assert scene.play(AFTER, 14, "Bow +1 Shoot", *steps).changes() == {"bow-1-shoot": running}


@pytest.mark.parametrize(("has", "needs"), [([], 12), (["staff-of-familiar"], 11), (["staff-of-fog"], 12)])
def test_an_apprentice_casts_at_two_less_and_a_staff_helps_its_bearer(has, needs):
    side = warband(**wizard("familiar", "has-a-familiar"), Ann=fighter("apprentice", *has))

    assert [Scene(side).play(BEFORE, die).value("h", "Ann") for die in (needs - 1, needs)] == [12, 14]


@pytest.mark.parametrize(("die", "brewed"), [(15, {}), (16, {"shrinking-potion": 1})])
def test_a_greater_potions_ingredients_are_paid_first(die, brewed):
    scene = Scene(warband(funds={"gold": 200}, **wizard("brew-potion")))

    assert (
        scene.play(BEFORE, "A greater potion", "Shrinking Potion", die).changes() == {"gold": -200} | brewed
    )


def test_a_summoning_circle_takes_both_spells():
    has = "summoning-circle", "arcane-candle", "summoning-candle"
    side = warband(*has, school="summoner", **wizard("summon-demon", "control-demon"))

    assert Scene(side).play(BEFORE, 10).changes() == Scene(side).play(BEFORE, 11, 8).changes() == {}
    assert Scene(side).play(BEFORE, 11, 9).changes() == {"bound-demon": 1}


def test_a_companion_needs_a_place_and_a_caster_without_one():
    assert Scene(warband(**wizard("animal-companion"), Ann=fighter("bear"))).play(BEFORE).changes() == {}
    assert Scene(warband(**wizard("animal-companion"), **THUGS)).play(BEFORE).changes() == {}
    kennelled = Scene(warband("kennel", **wizard("animal-companion"), **THUGS))
    assert kennelled.play(BEFORE).options() == ["Do not cast it", "Wolf"]


def test_a_temporary_figure_takes_no_place_and_never_rolls():
    assert Scene(warband(**wizard("raise-zombie"), **THUGS)).play(BEFORE, 12).changes() == {"new zombie": 1}
    assert Scene(warband(Ann=fighter("zombie", last=DOWN))).play(AFTER).changes() == {"Ann": "gone"}


def test_a_recorded_game_has_only_the_spells_that_last():
    side = warband(**wizard("raise-zombie", "awareness", "brew-potion"), Ann=fighter("apprentice"))
    scene = Scene(side, warband()).record({"Ann": {"down": "absent"}}, sides={"1": {"tokens": 1}})

    assert scene.play(12, "Poison", 1).changes() == {"poison": 1, "xp": 80, "gold": 50}


@pytest.mark.parametrize("recorded", [0, 1])
@pytest.mark.parametrize(("die", "xp"), [(8, 50 + 40), (7, 40 - 30)])
def test_the_bottle_of_dreams_and_nightmares(recorded, die, xp):
    bottle = "bottle-of-dreams-and-nightmares"
    scene = Scene(warband(bottle, last={"recorded": recorded, "wizard-played": 1}))

    assert scene.play(BEFORE, "Drink it", die, AFTER).changes() == {bottle: -1, "xp": xp}


def test_a_wizard_who_sits_out_casts_nothing_and_gains_only_the_other_xp():
    resting = wizard("brew-potion", "absorb-knowledge", last=ABSENT, misses=1)
    scene = Scene(warband(last={"spells-cast": 2, "backfires": 1, "creatures": 3}, **resting))

    assert scene.play(BEFORE, AFTER).changes() == {"xp": 20 + 5 + 15}


@pytest.mark.parametrize(("last", "kept"), [({}, True), ({"familiar-lost": 1}, False)])
def test_a_familiar_lasts_until_its_caster_falls(last, kept):
    assert (
        Scene(warband(**wizard("has-a-familiar", last=last))).play(AFTER).value("leader.h") == 14 + 2 * kept
    )


@pytest.mark.parametrize(("injuries", "cost", "health"), [(1, 30, 11), (2, 40, 10)])
def test_a_niggling_injury(injuries, cost, health):
    side = warband(funds={"gold": 40}, **wizard(*["niggling-injury"] * injuries))

    assert Scene(side).play(BEFORE, "Pay for treatment").changes() == {"gold": -cost}
    scene = Scene(side).play(BEFORE, f"Start at −{14 - health} Health")
    assert scene.value("leader.h") == health
    assert scene.play(AFTER).changes() == {}


@pytest.mark.parametrize(
    ("die", "options"),
    [
        (2, ["Add 1: Permanent Injury", "Leave it: Dead"]),
        (6, ["Leave it: Badly Wounded", "Add 1: Close Call"]),
        (8, ["Add 1: Full Recovery", "Leave it: Close Call"]),
    ],
)
def test_a_wizards_extra_point_is_the_first_choice_but_on_a_six(die, options):
    assert Scene(warband(**wizard(last=DOWN))).play(AFTER, die).options() == options


def test_a_sarcophagus_heals_only_the_wizard():
    side = warband("sarcophagus-of-healing", **wizard(last=DOWN), Ann=fighter("apprentice", last=DOWN))

    assert Scene(side).play(AFTER, 5, 5, "Miss the next game").changes() == {"Ann.misses": 1}


def test_with_every_injury_twice_there_is_no_new_one():
    injuries = "lost-toes smashed-leg crushed-arm lost-fingers never-quite-as-strong psychological-scars "
    injuries += "niggling-injury smashed-jaw lost-eye"
    scene = Scene(warband(Ann=fighter("apprentice", *injuries.split() * 2)))

    assert scene.play(run("survival", "Ann"), 3).changes() == {}


def test_in_debt_a_warband_only_sells_and_hires_for_nothing():
    scene = Scene(warband("poison", Ann=fighter("apprentice", last=DOWN))).play(AFTER, 5, "Pay a healer")

    scene.play(
        command("buy", basket={"poison": 1}, refused="costs"),
        command("recruit", profile="war-hound", refused="costs"),
        command("recruit", profile="thug"),
        command("sell-item", item="poison"),
    )

    assert scene.changes() == {"gold": -120, "new thug": 1, "poison": -1}


def healer(*has, **more):
    return Scene(warband(school="thaumaturge", **wizard("miraculous-cure", *has), **more))


def test_a_cure_comes_before_the_healers_fee():
    assert healer(Ann=fighter("apprentice", last=DOWN)).play(AFTER, 5, 16).changes() == {}


def test_the_revived_keep_their_items():
    assert healer(Ann=fighter("thug", "poison", last=DOWN)).play(AFTER, 1, 20).changes() == {}


def test_a_blind_wizard_can_try_the_cure():
    scene = healer("lost-eye", "lost-eye").play(AFTER, 16)

    assert scene.changes() == {"Wizard.lost-eye": -2}
    assert healer("lost-eye", "lost-eye").play(AFTER, 15).game().gang(1).status == "retired"


def test_a_dead_wizard_casts_nothing_but_an_elixir_works():
    scene = Scene(warband("elixir-of-life", **wizard("miraculous-cure", "write-scroll", last=DOWN)))

    assert scene.play(AFTER, 1, "Use an Elixir of Life").changes() == {"elixir-of-life": -1}


def test_a_body_keeps_for_five_games_and_takes_no_place():
    scene = Scene(warband("potion-of-preservation", Ann=fighter("thug", "dying", last=ABSENT)))

    scene.play(AFTER, "Use a Potion of Preservation", *[AFTER] * 4)
    assert (scene.value("soldiers"), scene.value("count(has('preserved'))")) == (0, 1)

    assert scene.play(AFTER).changes() == {"Ann": "gone", "potion-of-preservation": -1}


def test_a_preserved_apprentice_blocks_another():
    Scene(warband(funds={"gold": 100}, Ann=fighter("apprentice", "preserved"))).play(
        command("recruit", profile="apprentice", refused="at most")
    )


@pytest.mark.parametrize(("profile", "refused"), [("thug", "cannot be done"), ("war-hound", "")])
def test_the_revived_need_a_place_such_as_the_kennel(profile, refused):
    scene = Scene(warband("kennel", "elixir-of-life", Ann=fighter(profile, "preserved"), **THUGS))

    assert scene.play(act("bring-back", "Ann", refused=refused)).value("fit", "Ann") == (not refused)


@pytest.mark.parametrize(("level", "has"), [(5, []), (6, ["preserved"])])
def test_a_warband_ends_with_its_wizard(level, has):
    side = warband(counters={"level": level}, **wizard(last=DOWN), Ann=fighter("apprentice", *has, keeps=5))

    assert Scene(side).play(AFTER, 1).game().gang(1).status == "retired"


def test_an_heir():
    side = warband(
        *("crypt", "poison"),
        counters={"level": 6, "xp": 70},
        **wizard("mud", "mud", "lost-fingers", "fate-stone", last=DOWN),
        Ann=fighter("apprentice", "crushed-arm", "wand-of-light"),
    )
    scene = Scene(side).play(AFTER, 1, "The apprentice takes over")

    assert scene.changes() == {"Wizard": "gone", "level": -6, "Ann.mud": 2}
    assert scene.value("is_leader and slots == 5 and cn_of('mud') == 9 and not has('apprentice')", "Ann")
    scene.play(command("recruit", profile="wizard", refused="began with"))


def levelling(*has, vault=()):
    return Scene(warband(*vault, counters={"xp": 900}, **wizard(*has))).play(run("levels", "Wizard"))


def test_stats_and_casting_numbers_have_their_limits():
    capped = [
        *["more-fight"] * 3,
        *["more-shoot"] * 5,
        *["more-will"] * 4,
        *["more-health"] * 6,
        *["fog"] * 4,
    ]

    assert levelling(*capped, "crushed-arm").changes() == {}
    for id, stat in {"more-fight": "f", "more-shoot": "s", "more-will": "w", "more-health": "h"}.items():
        (one_short := [*capped]).remove(id)
        assert levelling(*one_short).play("Raise a stat").changes()[f"Wizard.{stat}"] == 1
    assert levelling(*capped[:-1]).play("Lower a spell's CN by 1").value("cn_of('fog')") == 5


def test_a_spell_that_was_just_learned_is_not_improved():
    scene = levelling(vault=["grimoire-fog"]).play("Learn a spell from a grimoire")

    assert scene.options() == ["Keep the XP for later", "Raise a stat"]


def test_a_grimoire_that_is_found_waits_for_the_next_game():
    scene = Scene(warband(counters={"xp": 60}, last={"tokens": 1})).play(AFTER)

    assert scene.options() == ["Keep the XP for later", "Raise a stat"]
    assert scene.play("Keep the XP for later", 14, 12, 1).changes() == {"xp": 40, "grimoire-mud": 1}


def test_a_secret_is_not_for_the_central_token_and_does_not_keep():
    scene = Scene(warband(counters={"secrets": 2}, last={"tokens": 1, "central": 1}))

    assert scene.play(run("treasure"), 1, "Keep it: 50 gc").changes() == {"gold": 50, "secrets": -2}


def test_a_staff_of_casting_has_its_spell_rolled():
    assert Scene(warband(last={"tokens": 1})).play(AFTER, 11, 6, 12, 1).changes() == {
        "xp": 40,
        "staff-of-mud": 1,
    }


def test_the_black_market():
    scene = Scene(warband("crypt", funds={"gold": 1000}), settings={"black-market": True})

    assert scene.play(AFTER, 3, 5, 10, 19, 19, 13, 18, 1).changes() == {}
    scene.play(
        command("buy", basket={"potion-of-healing": 1}, refused="not on sale"),
        command("buy", basket={"elixir-of-life": 1}, refused="not on sale"),
        command("buy", basket={"poison": 2}, refused="only"),
        command("buy", basket={"poison": 1, "scriptorium": 1}),
        command("buy", basket={"poison": 1}, refused="not on sale"),
        *[AFTER, 1, 1, 1, 1],
        command("buy", basket={"fate-stone": 1}, refused="not on sale"),
    )
    assert scene.changes() == {"gold": -300, "poison": 1, "scriptorium": 1}


def test_moving_loses_the_resources_and_needs_a_warband_that_fits():
    scene = Scene(warband("crypt", "kennel")).play(act("take-a-base"), "Tower")

    assert scene.changes() == {"crypt": -1, "kennel": -1, "tower": 1}
    assert Scene(warband("inn", Ann=fighter("thug"), **THUGS)).play(act("take-a-base")).changes() == {}


def test_construct_oil_works_once():
    scene = Scene(warband("construct-oil", "construct-oil", Ann=fighter("small-construct")))

    scene.play(act("oil-a-construct", "Ann"), act("oil-a-construct", "Ann", refused="cannot be done"))

    assert scene.changes() == {"construct-oil": -1, "Ann.oiled": 1, "Ann.m": 1}


def test_a_potion_of_restoration_clears_every_injury():
    scene = Scene(warband("potion-of-restoration", **wizard("smashed-leg", "crushed-arm")))

    assert scene.play(act("restore", "Wizard")).stats("Wizard") == [6, 2, 0, 10, 4, 14]


def test_an_empty_orb_cannot_be_sold():
    Scene(warband("orb-of-power-6")).play(
        act("drain-an-orb"), command("sell-item", item="empty-orb", refused="cannot be sold")
    )


def test_a_dismissed_soldier_leaves_its_item():
    scene = Scene(warband(Ann=fighter("apothecary", "poison"))).play(command("let-go", fighter="Ann"))

    assert scene.changes() == {"Ann": "gone", "poison": 1}
