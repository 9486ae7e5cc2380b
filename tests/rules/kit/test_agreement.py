"""A result stands only when all sides agree to that very report, or an organizer settles it."""

from random import Random

import pytest

from rules.core.records import Battle
from rules.core.values import replace
from rules.games.registry import IDS
from rules.kit import battles, turns
from rules.kit.battles import ConfirmReport, DisputeReport, SettleBattle
from rules.kit.ending import EndCampaign
from rules.kit.results import CorrectResult
from rules.kit.seats import DropOut, GoAway
from rules.kit.turns import MoveOn
from rules.simulation import Simulation
from tests.rules.table import Table, in_rounds


class Fight(Table):
    """Two gangs with a battle to report, and two reports of it that differ."""

    def __init__(self, ruleset_id):
        super().__init__(ruleset_id)
        in_rounds(self)
        bots = Simulation(self, 1)
        bots.seat_bots(2)
        for game in bots.moves():
            drafts = [game.ruleset.bot(game, 1, Random(seed)) for seed in range(8) if battles.current(game)]
            reports = [command for command in drafts if command and command.place == "report"]
            if other := next((each for each in reports if each != reports[0]), None):
                self.first, self.second, self.key = reports[0], other, other.battle
                return

    @property
    def battle(self):
        return battles.find(self.look(), self.key, Battle)

    @property
    def with_the_organizer(self):
        return (0, f"Settle {battles.title(self.look(), self.battle)}") in turns.holdups(self.look())

    def tally(self, seat):
        gang = self.look().gang(seat)
        return gang.won + gang.drawn + gang.lost


@pytest.fixture(params=IDS)
def fight(request):
    return Fight(request.param)


def test_a_report_against_a_player_who_is_away_waits_for_an_organizer(fight):
    fight.arrange(lambda game: game.put(replace(game.state, held=True)))  # or its only battle ends the round
    fight.play(GoAway(), 2)
    fight.play(fight.first, 1)
    assert (fight.battle.status, fight.with_the_organizer) == ("reported", True)

    fight.play(SettleBattle(fight.key))
    assert fight.battle.status == "settled"


def test_going_away_accepts_no_report(fight):
    fight.play(fight.first, 1)
    assert not fight.with_the_organizer

    fight.play(GoAway(), 2)

    assert (fight.battle.status, fight.with_the_organizer) == ("reported", True)


def test_no_deadline_accepts_a_report_that_replaced_an_absent_sides_own(fight):
    fight.play(fight.first, 1)
    claimed = fight.battle.outcome
    fight.play(GoAway(), 1)

    fight.play(fight.second, 2)

    assert "need a decision" in fight.refusal(MoveOn(at_deadline=True))
    assert (fight.battle.status, fight.with_the_organizer) == ("reported", True)
    assert {side.seat: side.claim for side in fight.battle.sides} == {1: claimed, 2: ""}


def test_a_deadline_accepts_a_report_that_nobody_has_contradicted(fight):
    fight.play(fight.first, 1)

    fight.play(MoveOn(at_deadline=True))

    assert fight.battle.status == "settled"


def test_sending_the_same_report_as_the_other_side_agrees_to_it(fight):
    fight.play(fight.first, 1)

    fight.play(fight.first, 2)

    assert fight.battle.status == "settled"


@pytest.mark.parametrize("again", ["first", "second"])
def test_sending_a_disputed_report_again_leaves_the_dispute(fight, again):
    fight.play(fight.first, 1)
    fight.play(DisputeReport(fight.key, reason="Not so"), 2)

    fight.play(getattr(fight, again), 1)

    assert (fight.battle.status, fight.battle.objection) == ("disputed", f"{fight.look().name(2)}: Not so")
    assert bool(turns.task(fight.look(), 2)) == (again == "second")  # a changed report is to be read
    fight.play(ConfirmReport(fight.key), 2)
    assert (fight.battle.status, fight.battle.objection) == ("settled", "")


def test_the_objector_takes_a_dispute_back_by_sending_a_report_of_its_own(fight):
    fight.play(fight.first, 1)
    fight.play(DisputeReport(fight.key, reason="Not so"), 2)

    fight.play(fight.second, 2)

    assert (fight.battle.status, fight.battle.objection) == ("reported", "")


def test_a_stored_dispute_that_names_no_side_is_kept_too(fight):
    fight.play(fight.first, 1)
    fight.put(replace(fight.battle, status="disputed", objection="Them: Not so"))

    fight.play(fight.second, 1)

    assert fight.battle.status == "disputed"


def test_dropping_out_leaves_a_report_to_be_settled_and_counted(fight):
    fight.play(fight.first, 1)

    fight.play(DropOut(), 2)
    assert (fight.battle.status, fight.with_the_organizer) == ("reported", True)

    fight.play(SettleBattle(fight.key))
    while fight.prompt(1):
        fight.take_default(1)
    assert (fight.tally(1), fight.tally(2), fight.look().gang(2).status) == (1, 1, "retired")


def test_one_who_drops_out_is_marked_and_listed_last(fight):
    fight.play(DropOut(), 1)

    assert [(row.rank, row.seat, row.left) for row in turns.standings(fight.look())] == [
        (1, 2, False),
        (2, 1, True),
    ]


@pytest.mark.parametrize(("decision", "status"), [("settle", "settled"), ("call-off", "called-off")])
def test_ending_has_the_organizer_decide_what_is_unsettled(fight, decision, status):
    fight.play(fight.first, 1)
    assert battles.title(fight.look(), fight.battle) in fight.refusal(EndCampaign())

    fight.play(EndCampaign({str(fight.key): decision}))

    assert (fight.battle.status, fight.look().state.phase) == (status, "ended")


def test_a_result_can_be_voided_and_given_again_even_after_the_end(fight):
    fight.play(fight.first, 1)
    assert "not settled yet" in fight.refusal(CorrectResult(battle=fight.key, result="void", reason="Oops"))
    fight.play(EndCampaign({str(fight.key): "settle"}))

    fight.play(CorrectResult(battle=fight.key, result="void", reason="Wrong table"))
    assert (fight.tally(1), fight.tally(2)) == (0, 0)

    fight.play(CorrectResult(battle=fight.key, winners=(2,), reason="It was the right one"))
    assert (fight.look().gang(2).won, fight.tally(1), fight.tally(2)) == (1, 1, 1)
