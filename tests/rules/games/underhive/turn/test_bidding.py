"""Bidding out, Out Points, and the next campaign."""

import pytest

from rules.games.registry import ruleset
from rules.games.underhive.records import Score, Showing
from rules.games.underhive.roster.building import FoundGang
from rules.games.underhive.turn.bidding import BidOut
from rules.kit import turns
from rules.kit.seasons import Heir, Inheritance
from rules.kit.seats import AddSeat, GoAway
from rules.kit.turns import MoveOn
from rules.simulation import MemoryTable, Simulation
from tests.rules.games.underhive.scenes import FIVE, Scene


def survive(scene, *difficulties):
    for difficulty in difficulties:
        scene.fight(terms={"difficulty": difficulty})
        scene.next_round()
    return scene


def points(scene, seat):
    return {line.name: line.points for line in scene.gang(seat).scores}


def test_a_bid_needs_a_hard_scenario_and_25_credits():
    scene = survive(Scene.started(), "medium")
    scene.fund(1, credits=25)
    assert "survive a hard scenario" in scene.refusal(BidOut(), 1)

    survive(scene, "hard")
    scene.fund(1, credits=24.75)

    assert scene.refusal(BidOut(), 1) == "To bid out takes 25 cr in cash, and the gang has 24¾ cr."


def test_a_gang_that_is_wiped_out_has_not_survived():
    scene = Scene.started()

    scene.fight({(1, name): Showing("killed") for name in FIVE}, terms={"difficulty": "hard"})

    assert (scene.gang(1).survived, scene.gang(2).survived) == ((), ("hard",))


def test_a_complete_bid_out():
    scene = survive(Scene.started(), "hard", "painful", "aaagh")
    scene.teach(1, *["stealth"] * 5)
    scene.grant(1, "habs")
    scene.give(1, "heavy-bolter", "Big")  # 7
    scene.give(1, "power-glove", "Boss")  # 6
    scene.give(1, "bronco", damage=3)  # 7
    scene.give(1, "fuel")
    scene.give(1, "card", name="Lamp", value=4)
    scene.fund(1, credits=30.75)
    [estimate] = (section for section in scene.sheet(1).sections if "If you left" in section.title)
    assert estimate.title == "If you left now: 17 Out Points"  # an average bid of 22 leaves 15¾ credits

    scene.play(BidOut(), 1)
    scene.roll(1, 3, 0)

    # 30¾ less 23, and 3 for each of two territories, and 1 for the card.
    assert scene.has(1) == 14.75
    assert points(scene, 1) == {"Hard scenarios": 1 + 2 + 4, "Members": 3, "Skills": 2, "Cash": 2, "Guns": 2}
    assert (scene.gang(1).status, scene.held(1)) == ("retired", [])
    assert turns.task(scene.look(), 1).title == "You are out, with 16 Out Points"
    assert turns.standings(scene.look())[0].figures[0] == 16
    assert "has bid out" in scene.refusal(FoundGang("Again", "escher"), 1)


@pytest.mark.parametrize(("skills", "consolation"), [(8, 2), (10, None)])
def test_a_total_under_10_gets_2_more(skills, consolation):
    scene = survive(Scene.started(), "hard")
    scene.teach(1, *["stealth"] * skills)
    scene.fund(1, credits=25)
    scene.play(BidOut(), 1)

    scene.roll(1, 0, 0)  # 1 for the scenario, 3 for members, 1 for 8 credits, and 4 or 5 for skills

    assert points(scene, 1).get("Consolation") == consolation


def test_a_gang_that_cannot_pay_stays_in_until_after_its_next_fight():
    scene = survive(Scene.started(), "hard")
    scene.fund(1, credits=25)
    scene.play(BidOut(), 1)
    assert scene.prompt(1).stakes[-1].chance == "1/36"

    scene.roll(1, 3, 3)

    assert (scene.has(1), scene.gang(1).status) == (25, "active")
    assert "after its next fight" in scene.refusal(BidOut(), 1)
    survive(scene, "easy").play(BidOut(), 1)


def test_the_campaign_ends_when_the_last_gang_is_out():
    scene = survive(Scene.started(), "hard")
    for seat in (2, 1):
        assert scene.look().state.phase != "ended"
        scene.fund(seat, credits=30)
        scene.play(BidOut(), seat)
        scene.roll(seat, 1, 1)

    assert (scene.look().state.phase, scene.gang(2).out, scene.gang(1).out) == ("ended", 1, 2)


@pytest.mark.parametrize(("floor", "expected"), [(10, [10, 10, 14, 14]), (12, [12, 12, 14, 14])])
def test_heirs_choose_from_the_lowest_up_and_the_first_out_wins_a_tie(floor, expected):
    scene = Scene.started(*["escher"] * 4)
    if floor != 10:
        scene.switch("out-points-floor", floor)
    for seat, out, total in ((1, 3, 14), (2, 1, 14), (4, 2, 7)):
        scene.change(seat, out=out, scores=(Score("All", "", total),))

    heirs = scene.ruleset.part(Inheritance).heirs(scene.look())

    assert [heir.seat for heir in heirs] == [4, 3, 2, 1]
    assert [heir.points for heir in heirs] == expected


@pytest.fixture
def sequel():
    scene = Scene(3)
    scene.play(scene.ruleset.part(Inheritance).hand_over((Heir(2, 10, ""), Heir(3, 12, ""), Heir(1, 17, ""))))
    return scene


def test_the_next_campaign_is_built_on_out_points_in_order(sequel):
    assert "2 players to go" in sequel.refusal(FoundGang("Ash", "escher"), 1)

    for seat in (2, 3, 1):
        sequel.play(FoundGang(f"Gang {seat}", "escher"), seat)

    assert [sequel.has(seat, "points") for seat in (1, 2, 3)] == [17, 10, 12]


def test_nobody_waits_for_a_player_who_is_away_or_is_moved_on(sequel):
    sequel.play(GoAway(), 2)
    sequel.play(MoveOn())

    sequel.play(FoundGang("Ash", "escher"), 1)
    sequel.play(FoundGang("Crow", "escher"), 3)

    assert sequel.has(3, "points") == 12


@pytest.mark.parametrize(("seed", "gangs"), [(1, 2), (2, 5)])
def test_bots_play_until_every_gang_is_out(seed, gangs):
    table = MemoryTable(ruleset("underhive"), seed)
    bots = Simulation(table, seed)
    bots.seat_bots(gangs)

    assert bots.play_turns(60).violations == []
    assert table.look().state.phase == "ended"
    assert sorted(gang.out for gang in table.look().gangs()) == list(range(1, gangs + 1))


@pytest.mark.parametrize("floor", [10, 12])
def test_a_newcomer_to_the_next_campaign_gets_the_floor(sequel, floor):
    if floor != 10:
        sequel.switch("out-points-floor", floor)
    sequel.play(AddSeat())

    for seat in (2, 3, 1, 4):
        sequel.play(FoundGang(f"Gang {seat}", "escher"), seat)

    assert sequel.has(4, "points") == floor
