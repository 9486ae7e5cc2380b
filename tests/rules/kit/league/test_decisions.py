"""Leavers, those who sit out, corrections and an early end, in a league's table."""

from contextlib import suppress
from itertools import combinations

import pytest

from rules.core.errors import Refused
from rules.games.apocalypse_z.report import ReportBattle
from rules.games.apocalypse_z.scenarios import PickScenario
from rules.games.apocalypse_z.units import AddUnit
from rules.kit import turns
from rules.kit.freeform.commands import RemoveLine
from rules.kit.league.decisions import CorrectPoints, CorrectResult, EndCampaign
from rules.kit.league.records import Battle
from rules.kit.seats import AddSeat, DropOut, GoAway
from tests.rules.kit.league.scenes import (
    ENCLAVE,
    ZOMBIES,
    entered,
    hand_in,
    pairs,
    refused,
    sheet,
    standings,
    started,
    win_breakthrough,
)


def points(table):
    return {row.seat: row.figures[0] for row in turns.standings(table.look())}


def play_a_round(table):
    """The lower seat wins each battle."""
    if table.look().state.phase == "lists":
        with suppress(Refused):  # it is this round's already
            table.play(PickScenario("breakthrough"))
        hand_in(table)
    for first, _ in pairs(table):
        win_breakthrough(table, first)


def test_a_leaver_forfeits_an_unplayed_battle():
    table = started(ZOMBIES, ENCLAVE)

    table.play(DropOut(), 1)

    assert points(table) == {2: 3, 1: 0}


def test_an_absent_players_battle_can_be_reported_for_one_more_round_and_is_then_called_off():
    table = started(ZOMBIES, ENCLAVE, ZOMBIES, ENCLAVE)
    win_breakthrough(table, 1)
    absent = pairs(table)[0][0]

    table.play(GoAway(), absent)
    assert (table.look().turn, table.look().peek(Battle, 2, 2).status) == (2, "open")

    hand_in(table, *{1, 2, 3, 4} - {absent})
    win_breakthrough(table, pairs(table)[0][0])
    assert (table.look().turn, table.look().peek(Battle, 2, 2).status) == (3, "called-off")


def test_a_leader_who_drops_out_is_not_named_first():
    table = started(ZOMBIES, ENCLAVE)
    win_breakthrough(table, 1)

    table.play(DropOut(), 1)
    table.play(EndCampaign())

    assert table.log.endswith("First place: Bolt.")


def test_a_round_robin_of_six_that_loses_a_player_still_has_the_rest_meet_once_each():
    table = started(*[ZOMBIES, ENCLAVE] * 3, pairing="round robin")
    for number in range(1, 6):
        if number == 3:
            table.play(DropOut(), 1)
        play_a_round(table)

    met = sorted(tuple(sorted(battle.seats)) for battle in table.look().everything(Battle))
    assert [pair for pair in met if 1 not in pair] == list(combinations(range(2, 7), 2))


@pytest.mark.parametrize(
    ("decision", "byes", "expected"),
    [
        ("settle", "", {1: 3, 2: 0, 3: 3}),
        ("settle", "strike", {1: 3, 2: 0, 3: 0}),
        ("call-off", "", {1: 0, 2: 0, 3: 0}),
        ("call-off", "keep", {1: 0, 2: 0, 3: 3}),
    ],
)
def test_ending_in_mid_round_has_the_organizer_decide_on_the_bye_too(decision, byes, expected):
    table = started(ZOMBIES, ENCLAVE, ENCLAVE)
    table.play(ReportBattle(1, "held"), 1)
    [offer] = table.offers(0, "end-campaign", organizer=True)
    assert [field.name for field in offer.fields] == ["battles.1", "byes"]

    table.play(EndCampaign({"1": decision}, byes))

    assert points(table) == expected


def test_the_first_rounds_result_is_corrected_with_the_later_rounds_left_standing():
    table = started(ZOMBIES, ENCLAVE)
    for _ in range(3):
        play_a_round(table)

    table.play(CorrectResult(battle=1, winners=(2,), reason="Sides swapped"))
    assert (table.look().turn, standings(table)) == (4, [(1, 1, 6, 9, 2), (2, 2, 3, 18, 1)])

    table.play(CorrectResult(battle=1, result="minor-win", winners=(2,), reason="Only just"))
    assert points(table) == {1: 6, 2: 2}
    with refused("already"):
        table.play(CorrectResult(battle=1, result="minor-win", winners=(2,), reason="Twice"))
    for winners in ((), (1, 2), (3,)):
        with refused("side that won"):
            table.play(CorrectResult(battle=1, winners=winners, reason="Who?"))


def test_league_points_are_given_and_taken_and_the_table_says_so():
    table = started(ZOMBIES, ENCLAVE)
    win_breakthrough(table, 1)

    table.play(CorrectPoints("Illegal list", -2), 1)
    table.play(CorrectPoints("Best painted", 2), 2)

    assert points(table) == {2: 2, 1: 1}
    assert turns.standings(table.look())[1].record == "1–0–0, −2 by correction"


def test_a_player_left_out_of_a_round_is_told_so_and_writes_for_the_next():
    table = started(ZOMBIES, ENCLAVE, ENCLAVE)
    win_breakthrough(table, 1)
    table.play(RemoveLine(sheet(table, 3).cards[0].key), 3)
    table.play(turns.MoveOn())
    assert turns.task(table.look(), 3).title == "Hand in your list for round 3"

    table.play(AddUnit(profile="militia-squad"), 3)
    hand_in(table, 3)

    assert [note.name for note in table.ruleset.reminders(table.look(), 3)] == [
        "You sit out round 2",
        "Your list for round 3 is in",
    ]
    assert table.log.endswith("Cinder hands in its list for round 3.")


def test_starting_mentions_a_player_who_has_no_army_yet():
    table = entered("apocalypse-z", ZOMBIES)
    table.play(AddSeat())

    [offer] = table.offers(0, "start-campaign", organizer=True)

    assert "Not ready: Ash and 1 player with no army yet." in offer.detail
