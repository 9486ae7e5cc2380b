import pytest

from rules.core.records import Fighter
from rules.games.apocalypse_z.report import ReportBattle, human_units
from rules.games.apocalypse_z.scenarios import PickScenario
from rules.games.apocalypse_z.units import AddUnit, ChangeUnit
from rules.games.registry import ruleset
from rules.kit import turns
from rules.kit.battles import DisputeReport
from rules.kit.freeform.commands import RemoveLine
from rules.kit.league.lists import ChangeFaction, FoundGang, Muster, Unmuster
from rules.kit.league.rounds import PairByHand, PairTheRest, StartCampaign
from rules.kit.seats import AddSeat, ComeBack, DropOut, GoAway
from rules.kit.settings import ChangeSettings
from rules.kit.unplayed import ResolveUnplayed
from rules.simulation import MemoryTable, Simulation
from tests.rules.kit.league.scenes import (
    ENCLAVE,
    ZOMBIES,
    agree_on,
    battle_of,
    entered,
    hand_in,
    pairs,
    refused,
    settings,
    sheet,
    standings,
    started,
    win_breakthrough,
)

FOUR = (ZOMBIES, ZOMBIES, ENCLAVE, ENCLAVE)


def second_round(*factions):
    table = started(*factions)
    for first, _ in pairs(table):
        win_breakthrough(table, first)
    assert table.look().turn == 2
    return table


def test_a_league_starts_with_two_lists_and_is_paired_once_the_last_is_in():
    table = entered("apocalypse-z", ZOMBIES, ZOMBIES, ZOMBIES)
    for seat in (1, 2, 3):
        table.play(AddUnit(profile="zombie-horde"), seat)
    hand_in(table, 1)
    with refused("two lists"):
        table.play(StartCampaign())
    hand_in(table, 2)
    table.play(StartCampaign())
    assert turns.holdups(table.look()) == [(3, "Hand in your list for round 1")]
    assert pairs(table) == []
    hand_in(table, 3)
    assert pairs(table) == [(1, 2)]


def test_an_illegal_list_cannot_be_handed_in_and_one_that_is_in_can_be_taken_back():
    table = entered("apocalypse-z", ZOMBIES)
    with refused("at least one unit"):
        hand_in(table)
    table.play(AddUnit(profile="zombie-horde"), 1)
    hand_in(table)
    with refused("Take it back"):
        table.play(AddUnit(profile="zombie-horde"), 1)
    table.play(Unmuster(), 1)
    table.play(AddUnit(profile="zombie-horde"), 1)
    assert len(sheet(table).cards) == 2


def test_a_list_is_locked_for_the_round():
    table = started(ZOMBIES, ENCLAVE)
    unit = sheet(table).cards[0].key
    for command in (
        AddUnit(profile="zombie-horde"),
        ChangeUnit(fighter=unit, models=11),
        RemoveLine(unit),
        ChangeFaction(ENCLAVE),
    ):
        with refused("locked until round 1 is over"):
            table.play(command, 1)
    with refused("only between"):
        table.play(Unmuster(), 1)


def test_each_round_starts_with_a_copy_and_the_old_list_is_kept():
    table = second_round(ZOMBIES, ENCLAVE)
    table.play(ChangeUnit(fighter=sheet(table).cards[0].key, models=15), 1)
    assert [unit.models for unit in table.look().scan(Fighter, 1)] == [10, 15]
    assert sheet(table).sections[-1].title == "The list for round 1"


def test_a_player_can_change_faction_between_rounds_and_keeps_their_points():
    table = second_round(ZOMBIES, ENCLAVE)
    table.play(ChangeFaction(ENCLAVE), 1)
    assert (sheet(table).faction, sheet(table).cards) == ("The Enclave", ())
    assert standings(table)[0] == (1, 1, 3, 0, 1)


def test_zombies_are_paired_with_humans_and_then_with_the_other_humans():
    table = started(*FOUR)
    first = pairs(table)
    for seat in (1, 2):
        win_breakthrough(table, seat)
    hand_in(table)
    assert sorted(first + pairs(table)) == [(1, 3), (1, 4), (2, 3), (2, 4)]


def test_players_level_on_every_tie_break_share_a_place():
    table = started(*FOUR, pairing="by hand")
    for meetings in ([(1, 3), (2, 4)], [(1, 2), (3, 4)]):
        hand_in(table)
        for winner, loser in meetings:
            table.play(PairByHand(winner, loser))
        for winner, _ in meetings:
            win_breakthrough(table, winner)
    assert standings(table) == [(1, 1, 6, 6, 2), (2, 2, 3, 6, 1), (2, 3, 3, 6, 1), (4, 4, 0, 6, 0)]


def test_a_bye_is_worth_a_win_but_a_win_that_was_fought_for_ranks_higher():
    table = started(ZOMBIES, ENCLAVE, ENCLAVE)
    win_breakthrough(table, 1)
    assert standings(table) == [(1, 1, 3, 0, 1), (2, 3, 3, 0, 0), (3, 2, 0, 3, 0)]
    assert turns.standings(table.look())[1].record == "0–0–0, 1 bye"


def test_a_stronger_opponent_breaks_a_tie():
    table = started(*FOUR, scenario="extraction", pairing="by hand", loss_points=1)
    table.play(PairByHand(1, 3))
    table.play(PairByHand(2, 4))
    agree_on(table, ReportBattle(1, "wrecked"))
    agree_on(table, ReportBattle(2, "stranded"))
    assert standings(table) == [(1, 1, 3, 1, 1), (2, 3, 1, 3, 0), (3, 2, 1, 1, 0), (3, 4, 1, 1, 0)]


def test_pairing_by_hand():
    table = started(*FOUR, ENCLAVE, pairing="by hand")
    assert turns.holdups(table.look()) == [(0, "Pair round 1")]
    with refused("two different"):
        table.play(PairByHand(1, 1))
    table.play(PairByHand(1, 2))
    for taken in (2, 9):
        with refused("still waiting"):
            table.play(PairByHand(3, taken))
    table.play(PairTheRest())
    assert pairs(table) == [(1, 2), (3, 4)]
    assert "Ember has the bye, which is worth 3 points." in table.log
    with refused("Nobody is waiting"):
        table.play(PairByHand(3, 4))


def test_moving_on_hands_in_legal_lists_and_leaves_out_the_rest():
    table = second_round(*FOUR)
    table.play(RemoveLine(sheet(table, 4).cards[0].key), 4)
    assert turns.MoveOn.effects(table.look())[0].startswith("For 4 players still writing, hands in the list")
    table.play(turns.MoveOn())
    assert [table.look().gang(seat).status for seat in (1, 2, 3, 4)] == ["active"] * 3 + ["draft"]
    assert len(pairs(table)) == 1


def test_a_lower_limit_sends_back_a_list_that_was_handed_in():
    table = second_round(ZOMBIES, ENCLAVE)
    table.play(AddUnit(profile="zombie-horde"), 1)
    hand_in(table, 1)
    settings(table, points_limit=199)
    hand_in(table, 2)
    assert pairs(table) == []
    assert sheet(table).problems == ("The army is 1 point over the limit of 199.",)


def test_the_away_and_the_departed_are_not_paired_and_the_away_can_come_back():
    table = second_round(*FOUR)
    table.play(GoAway(), 1)
    table.play(DropOut(), 4)
    hand_in(table, 2, 3)
    assert pairs(table) == [(2, 3)]
    win_breakthrough(table, 2)
    table.play(ComeBack(), 1)
    assert turns.task(table.look(), 1).title == "Hand in your list for round 3"


def test_a_latecomer_writes_a_list_for_the_next_round_without_holding_up_this_one():
    table = started(ZOMBIES, ENCLAVE)
    table.play(AddSeat())
    table.play(FoundGang("Late", ZOMBIES), 3)
    table.play(AddUnit(profile="zombie-horde"), 3)
    assert 3 not in dict(turns.holdups(table.look()))
    table.play(Muster(), 3)
    win_breakthrough(table, 1)
    hand_in(table, 1, 2)
    assert pairs(table) == [(2, 3)]


def test_a_postponed_battle_keeps_the_lists_that_it_was_set_with():
    table = started(ZOMBIES, ENCLAVE, scenario="resource-patrol")
    table.play(ResolveUnplayed(battle=1, how="postpone"))
    table.play(AddUnit(profile="militia-squad"), 2)
    assert len(human_units(table.look(), battle_of(table, 2))) == 1
    assert agree_on(table, ReportBattle(1)).outcome == "Bolt wins, 60 to 0 victory points."


def test_a_forfeit_is_a_full_win_even_after_a_minor_one_was_reported():
    table = started(ZOMBIES, ENCLAVE, scenario="extraction")
    table.play(ReportBattle(1, "scientist"), 2)
    table.play(DisputeReport(battle=1, reason="We never played"), 1)
    table.play(ResolveUnplayed(battle=1, how="forfeit", absent=1))
    assert standings(table)[0] == (1, 2, 3, 0, 1)


def test_the_scenario_can_be_picked_only_for_a_round_whose_lists_are_open():
    table = started(ZOMBIES, ENCLAVE)
    with refused("round 2"):
        table.play(PickScenario("extraction", round=1))
    table.play(PickScenario("extraction", round=2))
    win_breakthrough(table, 1)
    assert "Round 2 opens. Extraction: up to 1,500 points, and no vehicles." in table.log


@pytest.mark.parametrize("game", ["apocalypse-z", "punkapocalyptic"])
@pytest.mark.parametrize("pairing", ["swiss", "round robin", "by hand"])
def test_bots_play_a_league(game, pairing):
    simulation = Simulation(MemoryTable(ruleset(game), 7), 7)
    simulation.give(ChangeSettings(switches={"pairing": pairing, "points-limit": 700}))
    simulation.seat_bots(5)
    result = simulation.play_turns(4)
    assert (result.turns, result.battles, result.violations) == (4, 8, [])
