"""House rules on the charts that a briefing or a tracker rolls on."""

import msgspec
import pytest
import yaml

from rules.core.data import FIXTURES
from rules.core.values import plain, replace
from rules.games import registry
from rules.kit.house_rules import books
from rules.kit.house_rules.rows import SetHouseRow
from rules.kit.house_rules.withdrawing import WithdrawHouseRule
from rules.kit.tabletop.taps import Tap
from tests.rules.games.wasteland.fights import Fight
from tests.rules.games.wasteland.scenes import RAIDERS

BLOWS_UP = SetHouseRow("machine-damage", 1, 1, "Blows up", does={"destroys": True})
WRECKED = ["Ada has no hits left"]


def chart_ids(tree):
    if isinstance(tree, dict):
        if {"dice", "rows"} <= tree.keys():
            yield tree["id"]
        tree = list(tree.values())
    for branch in tree if isinstance(tree, list) else ():
        yield from chart_ids(branch)


@pytest.mark.parametrize("game", registry.IDS)
def test_house_rules_reach_every_chart_in_a_games_files(game):
    ruleset, files = registry.ruleset(game), (FIXTURES / game.replace("-", "_")).glob("*.yaml")
    written = {key for file in files for key in chart_ids(yaml.safe_load(file.read_bytes()))}

    assert written <= ruleset.charts.keys()
    assert {chart.id for _, chart in books.charts(ruleset.book)} == ruleset.charts.keys()


@pytest.fixture
def fight():
    return Fight("skirmish", ("machines", "csd-mk1"), RAIDERS)


def damage(fight):
    return fight.badges(fight.scene.ref("Ada"))


def lapsed(phones):
    return [each.why for each in phones.view().history if each.status == "lapsed"]


def test_the_tracker_rolls_on_the_changed_chart(fight):
    fight.scene.play(replace(BLOWS_UP, text="Stand well back."))
    said = fight.tap(f"{fight.scene.ref('Ada')}.damage", roll=(1,))

    assert said == "Damage to Ada: Blows up (house) – Stand well back."
    assert said in fight.scene.log
    assert (damage(fight), fight.warnings()) == (["Blows up (house)"], WRECKED)


def test_a_roll_made_before_the_change_keeps_its_result(fight):
    fight.on("Ada", "damage", roll=(1,))
    fight.on("Ada", "damage", roll=(2,))
    fight.scene.play(BLOWS_UP)
    fight.scene.play(SetHouseRow("machine-damage", 2, 2, "Worse", does={"then": "machine-deep-hit"}))

    assert (damage(fight), fight.warnings(), lapsed(fight)) == (["−1″ Move", "−1 to hit"], [], [])


def test_a_roll_on_a_house_row_outlasts_the_rule(fight):
    fight.scene.play(BLOWS_UP)
    fight.on("Ada", "damage", roll=(1,))
    fight.scene.play(WithdrawHouseRule(1))
    fight.on("Ada", "damage", roll=(1,))
    fight.taps = [msgspec.convert(plain(tap), Tap) for tap in fight.taps]

    assert (damage(fight), fight.warnings()) == (["Blows up (house)", "−1″ Move"], WRECKED)


def test_a_tap_that_the_release_stored_still_replays(fight):
    fight.on("Ada", "damage", roll=(4, 4))
    stored = plain(fight.taps[0])
    del stored["house_rows"]
    fight.taps = [msgspec.convert(stored, Tap)]
    fight.scene.play(SetHouseRow("machine-damage", 4, 4, "A dent"))

    assert damage(fight) == ["Gun jammed"]


@pytest.mark.parametrize("change", [{"explodes": True}, {"destroys": False, "then": "gone"}])
def test_a_kept_row_that_no_longer_fits_lapses(fight, change):
    fight.scene.play(BLOWS_UP)
    fight.on("Ada", "damage", roll=(1,))
    [tap] = fight.taps
    fight.taps = [replace(tap, house_rows={"1": tap.house_rows["1"] | change})]

    assert lapsed(fight) == ["It was rolled on a house rule that no longer fits the game."]


def test_a_further_roll_is_asked_for_and_marked(fight):
    control = f"{fight.scene.ref('Ada')}.damage"
    assert fight.controls()[control].dice == "a d6, and another on a 4 or 6"
    fight.scene.play(SetHouseRow("machine-damage", 1, 2, "Stuck", does={"then": "machine-jam"}))

    assert fight.controls()[control].dice == "a d6, and another on a 1–2 or 4 or 6"
    assert fight.tap(control, roll=(2, 5)) == "Damage to Ada: Gun jammed (house)."


def test_terrain_that_is_placed_stays_and_the_rest_follows_the_new_chart(fight):
    fight.tap("terrain.count", roll=(1, 1, 1, 1))
    fight.tap("terrain.next", roll=(6,))
    fight.tap("terrain.next", roll=(1,))
    fight.scene.play(SetHouseRow("placement", 6, 6, "from the centre", does={"drifts": True}))
    assert "to place on a 6, also 2d6" in fight.controls()["terrain.next"].dice
    fight.tap("terrain.next", roll=(6, 3, 4, 9))

    notes = fight.notes("Terrain")
    assert notes["Reds, piece 1"] == "Anywhere at all; then it stays put."
    assert notes["Blues, piece 1"] == "From the centre (house) 7″ toward 9 o'clock."


@pytest.mark.parametrize(
    ("does", "why"),
    [
        ({"then": "machine-damage"}, "round in a circle"),
        ({"then": "wounds-melee"}, "one of those that are listed"),
        ({"then": "machine-deep-hit", "destroys": True}, "no effect of its own"),
    ],
)
def test_a_row_that_could_not_be_played_is_refused(fight, does, why):
    assert why in fight.scene.refusal(SetHouseRow("machine-jam", 1, 1, "Odd", does=does))
