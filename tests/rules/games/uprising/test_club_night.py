"""Seating those who have come at the one table."""

import pytest

from rules.core.records import ENDED, Battle
from rules.core.values import replace
from rules.games.uprising.campaign import EndTurn, ReportGame
from rules.games.uprising.forces import FoundGang, Muster
from rules.games.uprising.games import Deeds
from rules.kit import battles, one_table
from rules.kit.freeform.commands import AddLine
from rules.kit.freeform.lines import Typed
from rules.kit.one_table import StartTogether
from rules.kit.seats import AddSeat, GoAway
from rules.kit.turns import MoveOn
from rules.kit.unplayed import ResolveUnplayed
from tests.rules.games.uprising.scenes import Arc
from tests.rules.table import Table


def seated(arc):
    [battle] = battles.unsettled(arc.look())
    return battle.name, battle.seats, battle.table


def raise_a_force(table, seat, *, ready=True):
    table.play(AddSeat())
    table.play(FoundGang(f"Force {seat}"), seat)
    table.play(AddLine(Typed(name="Trooper", cost=4)), seat)
    if ready:
        table.play(Muster(), seat)


def test_the_game_is_set_for_those_who_came_and_the_absent_miss_only_that():
    arc = Arc(players=3)
    arc.play(StartTogether((1, 2)))
    assert seated(arc) == ("Plug the Hole", (1, 2), 1)
    assert "6 entry points" in arc.battle.briefing[1].text  # 3 each, for 2

    arc.report(Deeds(shut=4), Deeds(shut=2))
    for seat in (1, 2):
        arc.play(EndTurn(), seat)
    assert battles.unsettled(arc.look()) == [], "the others cannot put the absent in the next game"
    arc.play(EndTurn(), 3)
    absent = arc.look().gang(3)
    assert seated(arc) == ("The Usual Suspects", (1, 2, 3), 0)
    assert (absent.won, absent.lost, arc.tallies(3), arc.look().seat(3).presence) == (
        0,
        0,
        (0, 0, 0),
        "present",
    )


def test_with_everyone_there_the_same_game_gets_its_table_once():
    arc = Arc()
    arc.play(StartTogether((2, 1)))
    assert (arc.battle.key, arc.battle.table) == (1, 1)
    assert arc.refusal(StartTogether((1, 2))) == "Plug the Hole is at table 1 already."


def test_it_starts_the_campaign_and_leaves_out_a_roster_that_is_not_ready():
    table = Table("uprising")
    for seat in (1, 2, 3):
        raise_a_force(table, seat, ready=seat != 3)
    assert table.refusal(StartTogether((3,))) == "It takes one player who is here and ready."
    assert list(one_table.sitting(table.look(), (1, 3)).waiting) == [3]

    table.play(StartTogether((1, 3)))
    assert seated(table) == ("Plug the Hole", (1,), 1)
    assert [gang.status for gang in table.look().gangs()] == ["active", "active", "draft"]


def test_it_starts_the_next_game_without_waiting_for_the_absent_or_rolling_for_them():
    arc = Arc(game=2)
    arc.report(Deeds(), Deeds(captives=2))
    assert arc.refusal(StartTogether((1, 2))) == "Open questions have to be answered first, by Force 2."

    arc.play(StartTogether((1,)))
    assert (seated(arc), arc.look().turn) == (("Fire Trap", (1,), 1), 3)
    assert arc.prompt(2).title == "Interrogate 2 captured mutants"


def test_a_latecomer_is_seated_and_then_waited_for():
    arc = Arc()
    arc.play(StartTogether((1,)))
    raise_a_force(arc, 3)
    arc.play(StartTogether((1, 2, 3)))
    arc.report()
    for seat in (1, 3):
        arc.play(EndTurn(), seat)
    assert (arc.look().turn, [gang.lost for gang in arc.look().gangs()]) == (1, [1, 1, 1])


def test_a_game_that_has_begun_keeps_its_players():
    arc = Arc()
    raise_a_force(arc, 3)
    game = arc.look()
    game.under_way = lambda key: True
    planned = one_table.sitting(game, (1, 3))
    assert (planned.seats, planned.keeps_it, planned.left_out) == ((1, 2), True, ())
    assert planned.waiting == {3: "Plug the Hole has begun without Force 3."}


def test_a_report_is_never_thrown_out():
    arc = Arc()
    arc.play(ReportGame(1), 1)
    assert arc.refusal(StartTogether((1,))) == "The report of Plug the Hole has to be settled first."


def test_a_repeat_does_not_start_the_game_after():
    arc = Arc()
    arc.play(command := StartTogether((1,), after=1))
    arc.report()
    assert arc.refusal(command) == "The campaign has moved on since you looked."


@pytest.mark.parametrize(("here", "stand_ins"), [((1,), [False, True]), ((1, 2), [False, False])])
def test_a_stand_in_keeps_its_place_until_its_player_comes(here, stand_ins):
    arc = Arc(players=3)
    arc.play(ResolveUnplayed(1, how="stand-in", absent=2))
    arc.play(StartTogether(here))
    assert [side.stand_in for side in arc.battle.sides] == stand_ins


def test_a_game_that_was_put_off_is_played_by_those_who_stayed():
    arc = Arc()
    arc.play(GoAway(), 2)
    arc.play(StartTogether((1,)))
    assert seated(arc) == ("Plug the Hole", (1,), 1)
    assert [battle.status for battle in arc.look().everything(Battle)] == ["called-off", "open"]


def test_nothing_starts_on_hold_or_after_the_last_game():
    arc = Arc(game=3)
    arc.put(replace(arc.look().state, held=True))
    assert "on hold" in arc.refusal(StartTogether((1,)))
    arc.put(replace(arc.look().state, held=False))
    arc.play(StartTogether((1,)))
    arc.report()
    assert arc.refusal(StartTogether((1, 2))) == "The last game has been played."
    arc.play(MoveOn())
    assert arc.look().state.phase == ENDED
