"""The book's own examples. For those about play on the table, the card has to carry the figures."""

import re

import pytest

from rules.games.wasteland.book.loading import book
from rules.games.wasteland.map.orders import GiveOrder
from rules.games.wasteland.records import Showing, Skill
from rules.games.wasteland.turn.sequence import StartCampaign
from tests.rules.games.wasteland.scenes import (
    BLUES,
    GREENS,
    HOMES,
    NAMES,
    PLAIN_BLOCK,
    RAIDERS,
    REDS,
    SWAT,
    Scene,
)


def skill_note(skill, level):
    scene = Scene()
    scene.change("Ada", skills=(Skill(skill, level),))
    notes = (note for section in scene.card("Ada").sections for note in section.notes)
    return next(note for note in notes if note.name.startswith(book().skills[skill].name))


def test_truck_driver_5_passes_on_five_or_better():
    [skills] = [chapter for chapter in Scene().ruleset.reference() if chapter.id == "skills"]

    assert skill_note("truck-driver", 5).name == "Truck Driver 5+"
    assert "or more, on 2d6" in skills.text


@pytest.mark.parametrize(
    ("skill", "figures"),
    [
        ("rapid-fire", "an extra damage die on the first shot"),  # four dice become five; a burst stays 3, 2
        ("florentine", "a second attack"),
        ("heavy-weapons-specialist", "3+ instead of 4+"),
    ],
)
def test_table_skills_carry_their_figures(skill, figures):
    assert figures in skill_note(skill, 9).text


def test_two_attacks_of_three_dice_are_shown_as_such():
    assert Scene(("elder-things", "senior"), RAIDERS).stats("Ada")["DMG"] == "2×3"


def test_mabel_ambushes_fred_while_joey_sits_out():
    fred, joey, mabel = REDS, BLUES, GREENS
    scene = Scene(SWAT, RAIDERS, RAIDERS, start=False)
    scene.load_dice(1, 4, 3)
    scene.play(StartCampaign())
    for seat in (joey, mabel, fred):
        scene.load_dice(*PLAIN_BLOCK)
        scene.choose(seat, HOMES[seat])
    scene.hold(fred, "A2")

    scene.play(GiveOrder("pass"), joey)
    scene.play(GiveOrder("attack", "A2"), mabel)
    scene.load_dice(3)
    scene.play(GiveOrder("pass"), fred)

    battle = scene.battle()
    assert scene.look().state.initiative == (joey, mabel, fred)
    assert (battle.name, battle.block, battle.attacker, battle.defender) == ("Ambush", "A2", mabel, fred)
    assert scene.look().seat(joey).battles == ()


@pytest.mark.parametrize(("faction", "freed", "kept"), [("swat", "Ada", "Abe"), ("pyramid", "Abe", "Ada")])
def test_a_sniper_is_exchanged_for_the_prisoner_closest_in_cost(faction, freed, kept):
    """The book names the Paladin (1,400), which is right only for the Pyramid Sniper (1,300).

    The SWAT Sniper of its example (1,220) is closer to the Recon Cleric (1,100).
    """
    scene = Scene(("iron-brethren", "recon-cleric", "paladin"), (faction, "sniper"))
    scene.fight({"Ada": "melee", "Abe": "melee", "Bea": "melee"})

    for seat in (REDS, REDS, BLUES):
        scene.roll(seat, 1, 2)

    assert [scene.fighter(name).status for name in ("Bea", freed, kept)] == ["active", "active", "captive"]


def frank_against_bill():
    scene = Scene(("remnant", *["raw-recruit"] * 5), ("raiders", *["thug"] * 5))
    for name, level in zip(NAMES[REDS] + NAMES[BLUES], (3, 1, 1, 0, 0, 3, 2, 2, 1, 1), strict=True):
        scene.change(name, level=level)
    return scene


@pytest.mark.parametrize(("winner", "points"), [(REDS, 4), (BLUES, 2)])
def test_franks_handicap(winner, points):
    scene = frank_against_bill()

    scene.fight(winner=winner)

    assert scene.prompt(REDS).total == points


def test_frank_spends_his_handicap_on_one_roll_only():
    scene = frank_against_bill()
    for name, threshold in zip(NAMES[REDS], (6, 6, 4, 5, 4), strict=True):
        scene.change(name, threshold=threshold)
    scene.fight(winner=REDS)  # Crow's level and his leading cancel out

    scene.answer(REDS, shares={str(scene.fighter(name).key): 2 for name in NAMES[REDS][:2]})
    asked = []
    while prompt := scene.prompt(REDS):
        asked.append(int(re.match(r"Roll over (\d)", prompt.detail)[1]))
        scene.roll(REDS, 1)

    assert asked == [4, 4, 4, 5, 4]
    assert [scene.fighter(name).threshold for name in NAMES[REDS]] == [5, 5, 3, 4, 3]


def test_skull_improves_his_parry():
    scene = Scene()
    scene.change("Abe", skills=(Skill("parry", 9),))
    scene.fight({"Abe": Showing(skills=("parry",))})

    assert [stake.span for stake in scene.skip_to(REDS, "Parry").stakes] == ["1", "2–10"]
    scene.roll(REDS, 7)

    assert scene.fighter("Abe").skills == (Skill("parry", 8),)


def test_a_known_skill_can_be_advanced_instead_of_learning_a_new_one():
    scene = Scene()
    scene.change("Ada", skills=(Skill("parry", 10),))
    scene.fight({"Bob": Showing("melee", scene.ref("Ada"))})
    scene.roll(REDS, 6)
    scene.roll(REDS, 4)  # a melee skill

    scene.choose(REDS, "parry")

    assert scene.fighter("Ada").skills == (Skill("parry", 9),)
