"""The battle report: what it may say, the result that follows, and agreeing on it."""

from random import Random

import pytest

from rules.core.errors import Refused
from rules.engine.parsing import parse_command
from rules.games.wasteland.battle.report import ReportBattle
from rules.games.wasteland.battle.scenarios import AddBattle
from rules.games.wasteland.book.house_rules import AddHouseScenario
from rules.games.wasteland.records import Find, Objective, Showing
from rules.games.wasteland.roster.equipment import MoveGear
from rules.kit import turns
from rules.kit.battles import ConfirmReport, DisputeReport, SettleBattle
from rules.kit.turns import MoveOn
from tests.rules.games.wasteland.scenes import BLUES, GREENS, NAMES, RAIDERS, REDS, SWAT, Scene
from tests.rules.monkey import filled_in

REDS_DOWN, BLUES_DOWN = (dict.fromkeys(NAMES[seat][:3], "melee") for seat in (REDS, BLUES))


@pytest.fixture
def scene():
    scene = Scene(SWAT, RAIDERS, RAIDERS)
    scene.attack()
    return scene


@pytest.mark.parametrize(
    ("scenario", "fates", "fields", "winners"),
    [
        ("skirmish", {}, {}, ()),
        ("skirmish", {"Bob": "melee"}, {}, (REDS,)),
        ("skirmish", {"Bob": "melee", "Abe": "routed"}, {}, ()),
        ("skirmish", {"Bob": "melee", "Abe": "routed", "Amy": "heavy"}, {}, (BLUES,)),
        ("skirmish", {"Abe": "absent"}, {}, ()),
        (
            "skirmish",
            {"Abe": "melee", "Amy": "melee", "Bea": "melee", "Bob": "absent", "Bud": "absent"},
            {},
            (REDS,),
        ),
        ("skirmish", {"Abe": "routed", "Bob": "melee", "Bud": "melee"}, {"towel": REDS}, (BLUES,)),
        ("assault", BLUES_DOWN, {}, (REDS,)),
        ("assault", REDS_DOWN | BLUES_DOWN, {}, ()),
        ("patrol", {"Abe": "melee"}, {"winner": REDS}, (REDS,)),
        ("skirmish", REDS_DOWN | BLUES_DOWN | {"Bud": "absent"}, {}, (BLUES,)),  # 2 losses to 3
        ("ambush", REDS_DOWN | {"Bea": "melee", "Bob": "routed"}, {}, (REDS,)),  # 1 escape at most
        ("ambush", REDS_DOWN | {"Bea": "melee"}, {"objective": Objective(exited=2)}, (BLUES,)),
        ("advance", {"Abe": "melee"}, {"objective": Objective(exited=1)}, (REDS,)),
        ("advance", REDS_DOWN, {}, (BLUES,)),
        ("patrol", BLUES_DOWN, {"objective": Objective(markers=1)}, (BLUES,)),
        ("raid", {"Abe": "melee"}, {"objective": Objective(prize="out")}, (REDS,)),
        ("raid", REDS_DOWN, {}, (BLUES,)),
    ],
)
def test_the_result(scenario, fates, fields, winners):
    scene = Scene()
    scene.attack(scenario)

    scene.fight(fates, **fields)

    assert scene.battle().winners == winners
    reds = scene.gang(REDS)
    assert (reds.won, reds.drawn, reds.lost) == (winners == (REDS,), not winners, winners == (BLUES,))


def test_a_scenario_with_an_objective_needs_its_winner_named():
    scene = Scene()
    scene.attack("patrol")

    with pytest.raises(Refused, match="say who won"):
        scene.report({"Bob": "melee"})


def test_a_patrol_is_won_on_markers_even_by_a_side_that_is_wiped_out():
    scene = Scene()
    scene.attack("patrol")
    with pytest.raises(Refused, match="Markers that the attacker took"):
        scene.report(REDS_DOWN)

    scene.report(REDS_DOWN, objective=Objective(markers=2))

    assert scene.battle().outcome == "Reds wins, 10 points to 5, with losses of 3 to 0."


def test_a_result_named_against_the_figures_says_so_to_whoever_confirms_it(scene):
    scene.report({"Bob": "melee"}, winner=BLUES)

    assert scene.battle().account[0].text == "By the scenario's own rule: Reds wins."


def test_a_game_drawn_by_the_hostages_death_is_played_out_for_captures():
    scene = Scene()
    scene.play(AddBattle(REDS, BLUES, "free-the-hostage"))

    scene.fight({"Abe": Showing(abandoned=True)}, objective=Objective(prize="killed"))
    scene.finish_aftermath()

    assert (scene.battle().winners, scene.fighter("Abe").held_by) == ((), BLUES)


BAD_REPORTS = {
    "can have left the table": lambda scene: scene.report(objective=Objective(exited=1)),
    "can have stayed in the barracks": lambda scene: scene.report(objective=Objective(reserves=1)),
    "cannot end that way": lambda scene: scene.report(objective=Objective(markers=1)),
    "only after a casualty or a rout": lambda scene: scene.report({"Bob": "melee"}, towel=REDS),
    "throws in the towel loses": lambda scene: scene.report({"Abe": "melee"}, towel=REDS, winner=REDS),
    "one of the two sides": lambda scene: scene.report(winner=GREENS),
    "Only those who fought": lambda scene: scene.report(by=GREENS),
    "neither gang can field": lambda scene: scene.report({"Cal": "melee"}),
    "fielded nobody": lambda scene: scene.report(dict.fromkeys(BLUES_DOWN, "absent")),
    "has to be an enemy": lambda scene: scene.report({"Abe": Showing("melee", scene.ref("Ada"))}),
    "enemy who took part": lambda scene: scene.report(
        {"Abe": Showing("melee", scene.ref("Bob")), "Bob": "absent"}
    ),
    "No Medic": lambda scene: scene.report({"Abe": Showing("melee", stabilised=True)}),
    "does not have that skill": lambda scene: scene.report({"Abe": Showing(skills=("parry",))}),
    "Only the losing side": lambda scene: scene.report({"Abe": Showing(abandoned=True)}, winner=REDS),
    "leaves fighters behind": lambda scene: scene.report({"Abe": Showing(abandoned=True)}, winner="draw"),
    "carries 1 of that": lambda scene: scene.report(
        {"Abe": Showing(spent={str(scene.item("Abe", "pistol-ammo").key): 2})}
    ),
    "Monster kills run from 0": lambda scene: scene.report({"Abe": Showing(monsters={"melee": -1})}),
    "Pick the loot": lambda scene: scene.report(loot={"1": Find("tentacle", scene.ref("Abe"))}),
    "Say who found": lambda scene: scene.report(loot={"1": Find("rope", scene.ref("Cal"))}),
    "A find is of 1": lambda scene: scene.report(loot={"1": Find("rope", scene.ref("Abe"), 0)}),
    "scenario modifier": lambda scene: scene.report(conditions={str(REDS): 7}),
}


@pytest.mark.parametrize("message", BAD_REPORTS)
def test_a_report_that_cannot_be_true_is_refused(scene, message):
    with pytest.raises(Refused, match=message):
        BAD_REPORTS[message](scene)

    assert scene.battle().status == "open"


def test_spent_gear_goes_and_loot_shares_its_finders_fate(scene):
    spent = {str(scene.item("Ada", "assault-rifle-ammo").key): 2}
    loot = {"1": Find("rope", scene.ref("Ada"), 2), "2": Find("medkit", scene.ref("Abe"))}

    scene.fight({"Ada": Showing(spent=spent), "Abe": "missile"}, loot=loot)
    scene.roll(REDS, 1, 2)  # Abe is taken prisoner

    assert scene.carried("Ada").items() >= {"assault-rifle-ammo": 3, "rope": 2}.items()
    assert scene.stores(BLUES)["medkit"] == 1


def test_nothing_happens_until_the_other_side_confirms(scene):
    scene.report({"Bob": "melee"})

    assert (scene.prompt(BLUES), scene.gang(REDS).won) == (None, 0)
    assert turns.task(scene.look(), BLUES).title == "Confirm the report"
    assert "waiting for the other side" in scene.refusal(ConfirmReport(1), REDS)
    assert "settled first" in scene.refusal(MoveGear(scene.item("Bob", "club").key), BLUES)

    scene.play(ConfirmReport(1), BLUES)

    assert scene.prompt(BLUES).title == "Bob: Melee wounds"
    assert "has been settled" in scene.refusal(ConfirmReport(1), BLUES)
    assert "has been settled" in scene.refusal(ReportBattle(1), BLUES)


def test_nobody_confirms_a_report_that_changed_after_they_read_it(scene):
    scene.report({"Abe": "melee"})
    [offer] = scene.offers(BLUES, "confirm-report")

    scene.report({"Bob": "melee"})

    assert "has changed since" in scene.refusal(ConfirmReport(**offer.fixed), BLUES)


def test_a_counter_report_goes_back_to_the_first_side(scene):
    scene.report({"Bob": "melee"})

    scene.report({"Abe": "melee"}, by=BLUES)
    scene.play(ConfirmReport(1), REDS)

    assert scene.battle().winners == (BLUES,)


def test_the_form_sent_back_untouched_is_the_same_report(scene):
    spent = {str(scene.item("Bea", "frag-grenade").key): 2}
    fates = {
        "Abe": Showing("heavy", scene.ref("Bea"), "smaller", abandoned=True),
        "Bea": Showing(spent=spent),
    }
    scene.report(fates, towel=REDS, loot={"1": Find("rope", scene.ref("Bob"), 2)}, conditions={"2": -1})
    first, [form] = scene.battle().report, scene.offers(BLUES, "report-battle")

    scene.play(parse_command(scene.ruleset, filled_in(form, Random(1))), BLUES)

    assert scene.battle().report == first


def test_a_dispute_waits_for_an_organizer_even_when_things_are_moved_on(scene):
    scene.report({"Bob": "melee"})
    scene.play(DisputeReport(1, reason="Bob ducked"), BLUES)
    scene.play(MoveOn())

    assert (scene.battle().status, scene.battle().objection) == ("disputed", "Blues: Bob ducked")
    assert [holdup.seat for holdup in turns.holdups(scene.look())] == [0]

    scene.play(SettleBattle(1))
    assert (scene.battle().status, scene.battle().winners) == ("settled", (REDS,))


def test_moving_on_accepts_an_unconfirmed_report(scene):
    scene.report({"Bob": "melee"})

    scene.play(MoveOn())

    assert (scene.battle().status, scene.battle().winners) == ("settled", (REDS,))


def test_a_house_scenario_is_not_scored_by_its_casualties():
    scene = Scene()
    scene.play(house := AddHouseScenario(name="Convoy", text="Stop the lorry."))
    scene.play(AddBattle(REDS, BLUES, house.id))

    with pytest.raises(Refused, match="say who won"):
        scene.report({"Bob": "melee"})
