"""Objectives turn by turn, and secrets. Ash (seat 1) has the north edge, and Bolt the south."""

import pytest

from rules.games.punkapocalyptic.records import Model
from rules.games.punkapocalyptic.reveals import Deploy
from rules.kit.league.rounds import StartCampaign
from tests.rules.games.punkapocalyptic.scenes import ATTACK, BITE_THE_BULLET, TOXIC_EFFECT, add, facing
from tests.rules.kit.league.scenes import entered, hand_in
from tests.rules.kit.tabletop.phones import Phones


class Game(Phones):
    def __init__(self, scene):
        super().__init__(scene)
        self.north, self.south = self.table().tracker.battle.seats

    def hold(self, seat, *objectives, **more):
        for objective in objectives:
            self.tap(f"held.{objective}", seat, **more)

    def model(self, seat, name="Scrapper"):
        return next(f"{seat}-{each.key}" for each in self.scene.look().scan(Model, seat) if each.name == name)


@pytest.mark.parametrize(
    ("scenario", "north", "south", "scores", "winner"),
    [
        (TOXIC_EFFECT, ["centre", "a-zone-1"], ["a-pool-1", "b-zone-2"], ["24", "18"], "north"),
        (TOXIC_EFFECT, ["b-zone-1"], ["b-pool-2"], ["6", "12"], "south"),
        (TOXIC_EFFECT, ["centre"], ["b-pool-1", "b-zone-1"], ["18", "18"], ""),
        (ATTACK, ["b-zone-1"], ["middle-1", "middle-2", "b-zone-2"], ["18", "12"], "north"),
        (ATTACK, ["a-zone-1", "middle-1"], ["a-zone-2"], ["6", "18"], "south"),
        (ATTACK, ["middle-1"], ["middle-2"], ["6", "6"], ""),
    ],
)
def test_objectives_held_for_six_turns(scenario, north, south, scores, winner):
    game = Game(facing(scenario))
    game.hold(game.north, *north)
    game.hold(game.south, *south)
    game.tap("turn", times=6)

    assert (game.scores(), game.view().ending) == (scores, "The last turn is over.")
    assert game.refusal("turn") == "The game lasts 6 turns."
    assert game.end().winners == ((getattr(game, winner),) if winner else ())


@pytest.mark.parametrize("scenario", [TOXIC_EFFECT, ATTACK])
def test_a_gang_that_is_wiped_out_loses_whatever_the_score(scenario):
    game = Game(facing(scenario))
    game.hold(game.north, "b-zone-1")
    game.tap("turn", times=2)
    game.tap(f"{game.model(game.north)}.down", "on")

    assert game.scores() == ["2" if scenario == TOXIC_EFFECT else "6", "0"]
    assert game.end().winners == (game.south,)


def test_an_objective_scores_as_each_turn_ends_for_whoever_holds_it_then():
    game = Game(facing(TOXIC_EFFECT))
    game.hold(game.north, "centre")
    assert game.scores() == ["0", "0"]
    game.tap("turn", times=2)
    game.hold("", "centre")
    game.tap("turn")
    game.hold(game.south, "centre")
    game.tap("turn")

    assert game.scores() == ["6", "3"]


def test_a_tap_from_a_phone_that_was_offline_counts_in_the_turn_that_it_was_made():
    game = Game(facing(TOXIC_EFFECT))
    game.tap("turn", times=2, by=2)
    game.hold(game.south, "centre", by=2)
    game.tap("turn", by=2)

    game.hold(game.north, "centre", turn=1, seen="")

    assert game.scores() == ["6", "3"]
    assert game.value("held.centre") == str(game.south)


def test_a_scenario_that_is_only_named_is_scored_by_hand():
    game = Game(facing(BITE_THE_BULLET))
    game.tap(f"points.{game.south}", 1, times=3)
    game.tap("turn")
    game.tap(f"points.{game.south}", -1)
    game.tap(f"points.{game.north}", 1)

    battle = game.end()

    assert "publisher's book" in game.briefing().summary
    assert (battle.winners, game.scores()) == ((game.south,), ["1", "2"])
    assert battle.report.turns["1"].points == {str(game.south): 2}


def test_before_the_scenario_is_chosen_there_is_nothing_to_score():
    game = Game(facing(1, 9, 2))

    assert game.warnings() == ["No scenario yet"]
    assert (game.view().set_up, game.view().result) == ((), "The scenario has not been chosen yet.")


@pytest.fixture
def secretive():
    scene = entered("punkapocalyptic", "", "")
    add(scene, 1, "Gunner", bullets=7)
    add(scene, 1, "Lurker", deploys_late=True)
    add(scene, 2)
    hand_in(scene)
    scene.load_dice(ATTACK)
    scene.play(StartCampaign())
    return Game(scene)


def test_bullets_and_their_taps_are_their_owners_alone(secretive):
    bullets, before = f"{secretive.model(1, 'Gunner')}.bullets", secretive.view(2)
    fired = secretive.send(bullets, -1)
    secretive.tap(bullets, -1)
    secretive.tap("take-back", fired.key)

    assert secretive.value(bullets) == 6
    assert secretive.view(2) == before
    assert bullets not in secretive.controls(2)
    assert secretive.refusal(bullets, -1, by=2) == secretive.refusal("1-9.bullets", -1, by=2)
    assert secretive.refusal("take-back", fired.key, by=2) == "There is no such tap."


def test_a_late_model_joins_the_rivals_tracker_when_it_deploys(secretive):
    assert "Lurker" in repr(secretive.view(1))
    assert "Lurker" not in repr((secretive.view(2), secretive.briefing(2)))

    secretive.scene.play(Deploy(secretive.key, int(secretive.model(1, "Lurker").partition("-")[2])), 1)

    assert secretive.tap(f"{secretive.model(1, 'Lurker')}.down", "on", by=2) == "Lurker · Down: yes"
