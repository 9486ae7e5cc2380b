"""Every row of the wound charts, and the wounds that last."""

import pytest

from rules.games.wasteland.battle.scenarios import AddBattle
from rules.games.wasteland.book.loading import book
from rules.games.wasteland.post_game.wounds import TreatGangrene
from rules.games.wasteland.records import Showing, Skill
from tests.rules.games.wasteland.scenes import BLUES, RAIDERS, REDS, Scene

PRISONER = {"status": "captive", "gear": "captured"}
DEAD = {"status": "dead", "gear": "stored"}
LAME = {"Move": "5″", "marks": ["leg-wound"]}
# What each roll, with any second roll, does to a SWAT Sergeant, who is C in every class and has no skill.
MISSILE = {
    (2,): {"marks": ["one-eye"]},
    (3,): PRISONER,
    (5,): {"gear": "one lost"},
    **{(total,): {} for total in (4, 6, 7, 8, 9)},
    (10,): {"marks": ["lodged-in-bone"]},
    (11,): DEAD,
    (12,): {"status": "dead", "gear": "gone"},
}
HEAVY = {
    (2,): {"status": "retired", "gear": "stored"},
    (3,): PRISONER,
    **{(total,): {} for total in (4, 6, 7, 9)},
    (5,): {"marks": ["phobia"]},
    (8, 1): {"MAC": "D"},
    (8, 2): {"RAC": "D"},
    **{(8, face): LAME for face in (3, 4, 5, 6)},
    (10,): {"marks": ["disfigured"]},
    (11,): DEAD,
    (12,): DEAD,
}
MELEE = {
    (2,): {"DC": "D", "RAC": "D", "marks": ["severed-arm"]},
    (3,): PRISONER,
    (4, 1): {"marks": ["gangrene"]},
    **{(total,): {} for total in (5, 6, 7, 8)},
    **{(9, face): {stat: "D"} for face, stat in enumerate(("MAC", "MAC", "RAC", "RAC", "DC", "DC"), 1)},
    **{(total,): DEAD for total in (10, 11, 12)},
}
KIT = 10  # two guns, six loads of ammunition and two grenades
WHERE_THE_KIT_IS = {
    (KIT, 0, 0): "carried",
    (KIT - 1, 0, 0): "one lost",
    (0, KIT, 0): "stored",
    (0, 0, KIT): "captured",
    (0, 0, 0): "gone",
}


@pytest.fixture
def scene():
    return Scene()


def wound(scene, harm, total, *more, name="Ada"):
    scene.fight({name: harm})
    scene.roll(REDS, total // 2, total - total // 2)
    for face in more:
        scene.roll(REDS, face)
    scene.finish_aftermath()


def marks(scene, name="Ada"):
    return [modifier.id for modifier in scene.fighter(name).modifiers if modifier.text]


def condition(scene):
    kit = tuple(
        sum(place.values()) for place in (scene.carried("Ada"), scene.stores(REDS), scene.stores(BLUES))
    )
    found = {"status": scene.fighter("Ada").status, "gear": WHERE_THE_KIT_IS[kit], "marks": marks(scene)}
    return scene.stats("Ada") | found


def test_every_row_of_every_wound_chart():
    unhurt, missed = condition(Scene()), set(Scene().rows_missed(*book().wound_charts))

    for harm, chart in {"missile": MISSILE, "heavy": HEAVY, "magic": HEAVY, "melee": MELEE}.items():
        for rolls, effect in chart.items():
            wound(scene := Scene(), harm, *rolls)

            assert condition(scene) == unhurt | effect, (harm, rolls)
            missed -= scene.rows_reached

    assert not missed


@pytest.mark.parametrize("showing", ["routed", Showing("melee", stabilised=True)])
def test_the_routed_and_the_stabilised_roll_no_wound(showing):
    scene = Scene(("remnant", "private", "corpsman"), RAIDERS)

    scene.fight({"Ada": showing})

    assert scene.prompt(REDS).title == "Ada: advancement"


def test_a_second_eye_ends_the_fighters_campaign(scene):
    wound(scene, "missile", 2)
    wound(scene, "missile", 2)

    assert scene.fighter("Ada").status == "retired"


def test_pure_luck_takes_a_gun_only_when_there_is_nothing_else(scene):
    for _ in range(2):  # a Cadet has a pistol, one load and one grenade
        wound(scene, "missile", 5, name="Abe")
    assert scene.carried("Abe") == {"pistol": 1}

    for _ in range(2):
        wound(scene, "missile", 5, name="Abe")
    assert scene.carried("Abe") == {}


def test_a_tentacle_is_never_lost_or_handed_over():
    scene = Scene(("elder-things", "spawn", "spawn"), RAIDERS)

    wound(scene, "missile", 5)
    wound(scene, "missile", 3)

    assert (scene.carried("Ada"), scene.stores(BLUES)) == ({"tentacle": 1}, {})


def test_stat_losses_stack_down_to_e_and_conditions_do_not(scene):
    for _ in range(3):
        wound(scene, "melee", 2)

    assert (scene.stats("Ada")["DC"], scene.stats("Ada")["RAC"]) == ("E", "E")
    assert marks(scene) == ["severed-arm"]


def test_leg_wounds_retire_a_fighter_at_no_move():
    scene = Scene(base_move=2)

    wound(scene, "heavy", 8, 3)
    assert (scene.fighter("Ada").status, scene.stats("Ada")["Move"]) == ("active", "1″")

    wound(scene, "heavy", 8, 3)
    assert scene.fighter("Ada").status == "retired"


def test_a_lobotomy_takes_a_random_skill_if_there_is_one(scene):
    scene.change("Ada", skills=(Skill("duck", 9), Skill("parry", 7)))
    scene.fight({"Ada": "melee"})
    scene.load_dice(2)

    scene.roll(REDS, 4, 5)

    assert scene.fighter("Ada").skills == (Skill("duck", 9),)
    assert scene.prompt(REDS).title == "Ada: advancement"


def test_a_phobia_names_its_cause_once(scene):
    for cause in ("Incinerators", "incinerators"):
        scene.fight({"Ada": "heavy"})
        scene.roll(REDS, 2, 3)
        scene.answer(REDS, text=cause)
        scene.finish_aftermath()

    assert [modifier.name for modifier in scene.fighter("Ada").modifiers] == ["Phobia of Incinerators"]


@pytest.mark.parametrize(("face", "move"), [(4, "6″"), (5, "5″")])
def test_a_lodged_bullet_may_slow_the_fighter_for_one_battle(scene, face, move):
    wound(scene, "missile", 10)
    scene.load_dice(face)

    scene.play(AddBattle(REDS, BLUES))
    assert scene.stats("Ada")["Move"] == move

    scene.fight()
    assert scene.stats("Ada")["Move"] == "6″"


def test_gangrene_kills_when_its_turns_have_run_out(scene):
    wound(scene, "melee", 4, 2)  # in turn 1, with turns 2 and 3 left

    scene.next_turn()
    scene.next_turn()
    assert scene.fighter("Ada").status == "active"
    assert "end of turn 3" in " ".join(note.text for note in scene.ruleset.reminders(scene.look(), REDS))

    scene.next_turn()
    assert scene.fighter("Ada").status == "dead"


@pytest.mark.parametrize("faces", [(2, 5), (5, 2)])
def test_gangrene_twice_keeps_the_shorter_clock(scene, faces):
    for face in faces:
        wound(scene, "melee", 4, face)

    assert [modifier.last_turn for modifier in scene.fighter("Ada").modifiers] == [3]


def test_a_medkit_cures_gangrene_and_no_other_wound(scene):
    wound(scene, "heavy", 8, 3)
    wound(scene, "melee", 4, 1)
    treat = TreatGangrene(scene.fighter("Ada").key)
    assert "no Medkit" in scene.refusal(treat, REDS)

    scene.give(REDS, "medkit", 2)
    scene.play(treat, REDS)

    assert (marks(scene), scene.stats("Ada")["Move"]) == (["leg-wound"], "5″")
    assert scene.stores(REDS) == {"medkit": 1}
    assert "does not have gangrene" in scene.refusal(treat, REDS)
