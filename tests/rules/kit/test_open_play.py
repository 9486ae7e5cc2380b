"""Battles that players start, teams, and rounds that nobody waits for."""

from random import Random

import pytest

from rules.core.records import Battle, Fighter, Modifier
from rules.core.values import replace
from rules.engine.secrets import Viewer, shown
from rules.games.apocalypse_z.bot import made_up_report
from rules.games.apocalypse_z.records import Showing
from rules.games.apocalypse_z.report import ReportBattle as ReportEnding
from rules.games.apocalypse_z.report import human_units
from rules.games.punkapocalyptic.gangs import AddLine, TypedModel
from rules.games.punkapocalyptic.records import Model
from rules.games.punkapocalyptic.report import ReportBattle
from rules.games.punkapocalyptic.reveals import Deploy
from rules.games.underhive.battle.fights import RollOff
from rules.games.underhive.battle.report import ReportFight
from rules.games.underhive.records import Conduct
from rules.games.underhive.records import Showing as Fate
from rules.games.underhive.turn.rounds import EndRound
from rules.games.wasteland.battle.report import ReportBattle as ReportSkirmish
from rules.games.wasteland.post_game.scavenging import Scavenge
from rules.games.wasteland.roster.presence import available
from rules.kit import battles, turns
from rules.kit.battles import ConfirmReport
from rules.kit.league.lists import Muster, Unmuster
from rules.kit.league.rounds import StartCampaign
from rules.kit.matches import AcceptBattle, AddBattle, DeclineBattle, PlayAfterAll, StartBattle
from rules.kit.open_play import CloseRound
from rules.kit.seats import DropOut, GoAway
from rules.kit.settings import ChangeSettings
from rules.kit.unplayed import ResolveUnplayed
from rules.simulation import Simulation
from tests.rules.games.underhive.scenes import Scene
from tests.rules.kit.league.scenes import (
    ENCLAVE,
    ZOMBIES,
    battle_of,
    entered,
    hand_in,
    standings,
    started,
    win_breakthrough,
)
from tests.rules.table import Table


def open_league(*factions, **switches):
    return started(*factions or (ZOMBIES, ENCLAVE, ZOMBIES, ENCLAVE), schedule="open", **switches)


def open_underhive(gangs=3):
    scene = Scene.started(*("delaque", "cawdor", "orlocks", "goliaths")[:gangs])
    scene.switch("schedule", "open")
    return scene


def settle(table, report):
    first, *others = battles.find(table.look(), report.battle, Battle).seats
    table.play(report, first)
    for seat in others:
        table.play(ConfirmReport(report.battle), seat)
    return battles.find(table.look(), report.battle, Battle)


def draw(scene, seat, rival):
    scene.play(StartBattle(against=(rival,)), seat)
    settle(scene, ReportFight(scene.last_fight().key))
    scene.pass_prompts()


def test_a_pair_plays_twice_while_the_others_do_nothing():
    table = open_league()
    assert battles.unsettled(table.look()) == []
    for winner in (1, 1):
        table.play(StartBattle(((1,), (2,))), 2)
        win_breakthrough(table, winner)

    assert standings(table)[0] == (1, 1, 6, 0, 2)
    assert (table.look().turn, turns.holdups(table.look())) == (1, [])
    assert [gang.status for gang in table.look().gangs()] == ["ready"] * 4


def test_who_can_be_in_a_battle():
    table = open_league()
    table.play(Unmuster(), 4)

    assert "has to be in one" in table.refusal(StartBattle(((1,), (2,))), 3)
    assert "twice" in table.refusal(StartBattle(((1, 2), (2,))), 1)
    assert "at least one opponent" in table.refusal(StartBattle(), 1)
    assert "scored for 2 sides" in table.refusal(StartBattle(((1,), (2,), (3,))), 1)
    assert "Dross has not handed in" in table.refusal(StartBattle(against=(4,)), 1)
    assert "in the campaign" in table.refusal(StartBattle(against=(9,)), 1)
    table.play(StartBattle(against=(2,)), 1)
    assert "Bolt has a battle to finish" in table.refusal(StartBattle(against=(2,)), 3)


def test_in_rounds_players_start_nothing():
    assert "an organizer sets up" in started(ZOMBIES, ENCLAVE, ZOMBIES).refusal(StartBattle(against=(2,)), 1)


def test_declining_leaving_or_going_away_costs_nobody_anything():
    for command in (DeclineBattle(1), GoAway(), DropOut()):
        table = open_league()
        table.play(StartBattle(against=(2,)), 1)
        table.play(command, 2)

        assert battles.find(table.look(), 1, Battle).status == "called-off"
        assert {row[2] for row in standings(table)} == {0}
        table.play(StartBattle(against=(3,)), 1)


def test_an_accepted_report_or_a_scheduled_battle_cannot_be_declined():
    table = open_league()
    table.play(StartBattle(against=(2, 4), allies=(3,)), 1)
    table.play(AcceptBattle(1), 2)
    table.play(ReportEnding(1, "held"), 1)
    assert "dispute the report" in table.refusal(DeclineBattle(1), 3)  # bound by its teammate
    assert "dispute the report" in table.refusal(DeclineBattle(1), 2)
    assert "part of the schedule" in started(ZOMBIES, ENCLAVE).refusal(DeclineBattle(1), 2)


def test_a_team_wins_as_one_once_all_four_agree():
    table = open_league()
    table.play(StartBattle(against=(2, 4), allies=(3,)), 1)
    battle = battle_of(table, 1)
    assert battles.title(table.look(), battle) == "Breakthrough: Bolt and Dross v Ash and Cinder"
    assert [side.role for side in battle.sides] == ["humans", "humans", "zombies", "zombies"]

    table.play(ReportEnding(1, "through"), 2)
    table.play(ConfirmReport(1), 4)
    table.play(ConfirmReport(1), 1)
    assert battle_of(table, 1).status == "reported"
    table.play(ConfirmReport(1), 3)
    assert {row[1]: row[2] for row in standings(table)} == {1: 0, 2: 3, 3: 0, 4: 3}


def test_resource_patrol_scores_each_teammates_units():
    table = open_league(scenario="resource-patrol")
    table.play(StartBattle(((1, 3), (2, 4))), 1)
    first, second = human_units(table.look(), battle_of(table, 1))
    assert first.key != second.key

    # One squad is destroyed, which is its cost to the zombies; the other is unharmed, its cost to the humans.
    settled = settle(table, ReportEnding(1, units={str(second.key): Showing(lost=second.models)}))
    assert settled.outcome == f"A draw, {first.cost} to {second.cost} victory points."


def punks(count):
    table = entered("punkapocalyptic", *[""] * count, schedule="open", described_only=True)
    for seat in range(1, count + 1):
        table.play(AddLine(TypedModel(name="Boss", cost=50, bullets=2, bullets_cost=20)), seat)
    hand_in(table)
    table.play(StartCampaign())
    return table


def test_punkapocalyptic_scores_a_team_under_its_first_player():
    table = punks(4)
    table.play(StartBattle(((1, 2), (3, 4))), 2)
    settled = settle(table, ReportBattle(1, wiped_out=1))

    assert settled.winners == (3, 4)
    assert settled.outcome == "Cinder and Dross win, 0 to 0: Ash and Bolt were wiped out."


def in_view(table, seat):
    return [model.name for model in table.look().of(Model, seat) if shown(model, Viewer())]


def test_starting_and_withdrawing_shows_no_list_and_rolls_no_new_scenario():
    table, scenarios = punks(2), set()
    for key in range(1, 9):
        table.play(StartBattle(against=(2,)), 1)
        scenarios.add(battle_of(table, 1).scenario)
        assert in_view(table, 2) == []
        table.play(DeclineBattle(key), 1)
    assert (len(scenarios), in_view(table, 2)) == (1, [])

    table.play(StartBattle(against=(2,)), 1)
    table.play(AcceptBattle(9), 2)
    assert in_view(table, 1) == in_view(table, 2) == ["Boss"]


def test_a_list_whose_secrets_are_out_is_not_handed_in_for_its_player():
    table = punks(2)
    table.play(StartBattle(against=(2,)), 1)
    settle(table, ReportBattle(1))
    table.play(Muster(), 1)

    assert "Bolt has not handed in" in table.refusal(StartBattle(against=(2,)), 1)


@pytest.mark.parametrize("declining", [1, 2])
def test_no_result_is_forced_on_somebody_who_is_at_home(declining):
    table = open_league()
    table.play(StartBattle(against=(2,)), 1)
    table.play(ReportEnding(1, "held"), 1)
    table.play(StartBattle(against=(4,)), 3)
    table.play(turns.MoveOn(at_deadline=True))
    assert [battle.status for battle in table.look().everything(Battle)] == ["reported", "called-off"]

    [ending] = table.offers(0, "end-campaign", organizer=True)
    assert ending.fields[0].value is None

    table.play(DeclineBattle(1), declining)
    assert battles.unsettled(table.look()) == []
    assert "though it was reported as: Ash wins" in table.log


def test_a_declined_battle_gives_no_bullets_away():
    table = punks(2)
    table.play(StartBattle(against=(2,)), 1)
    table.play(AcceptBattle(1), 2)
    for seat in (1, 2):
        table.play(DeclineBattle(1), seat)

    assert [model.declared for model in table.look().of(Model, 2)] == [None, None]


def status(table, key=1):
    return battles.find(table.look(), key, Battle).status


def lists_shown(count=2):
    table = punks(count)
    table.play(StartBattle((tuple(range(1, count + 1, 2)), tuple(range(2, count + 1, 2)))), 1)
    for seat in range(2, count + 1):
        table.play(AcceptBattle(1), seat)
    return table


@pytest.mark.parametrize(("first", "second"), [(1, 2), (2, 1)])
def test_once_lists_are_shown_it_takes_both_to_call_it_off(first, second):
    table = lists_shown()
    assert [offer.label for offer in table.offers(first, "decline-battle")] == ["Ask to call it off"]
    table.play(DeclineBattle(1), first)

    assert status(table) == "open"
    assert "has asked already" in table.refusal(DeclineBattle(1), first)
    assert [offer.label for offer in table.offers(second, "decline-battle")] == ["Agree to call it off"]
    table.play(DeclineBattle(1), second)
    assert status(table) == "called-off"


def test_two_teammates_are_not_both_sides():
    table = lists_shown(4)
    table.play(DeclineBattle(1), 1)
    assert "has asked already" in table.refusal(DeclineBattle(1), 3)
    table.play(GoAway(), 3)
    assert status(table) == "open"

    table.play(DeclineBattle(1), 4)
    assert status(table) == "called-off"


def test_an_organizer_can_still_call_it_off():
    table = lists_shown()
    table.play(ResolveUnplayed(1, how="call-off"))

    assert status(table) == "called-off"


def test_a_battle_that_an_organizer_starts_shows_the_lists_and_binds_at_once():
    table = punks(2)
    table.play(AddBattle((1,), (2,)))
    table.play(DeclineBattle(1), 2)

    assert status(table) == "open"


@pytest.mark.parametrize("answer", [DeclineBattle(1), GoAway()])
def test_going_away_only_asks(answer):
    table = lists_shown()
    table.play(GoAway(), 1)
    assert status(table) == "open"

    table.play(answer, 2)
    assert status(table) == "called-off"


def test_asking_can_be_taken_back_and_a_report_ends_it():
    table = lists_shown()
    table.play(DeclineBattle(1), 1)
    assert "not asked" in table.refusal(PlayAfterAll(1), 2)
    table.play(PlayAfterAll(1), 1)
    table.play(DeclineBattle(1), 2)
    assert status(table) == "open"

    table.play(ReportBattle(1, wiped_out=1), 2)
    assert "dispute the report" in table.refusal(DeclineBattle(1), 1)


def test_a_list_whose_late_model_was_seen_is_not_handed_in_though_the_battle_is_called_off():
    table = punks(2)
    table.play(Unmuster(), 1)
    table.play(AddLine(TypedModel(name="Lurker", cost=50, deploys_late=True)), 1)
    table.play(Muster(), 1)
    table.play(AddBattle((1,), (2,)))
    table.play(Deploy(1, table.look().of(Model, 1)[-1].key), 1)
    table.play(ResolveUnplayed(1, how="call-off"))

    assert [gang.status for gang in table.look().gangs()] == ["draft", "ready"]


def test_a_forfeit_does_not_tell_that_a_list_has_secrets():
    table = lists_shown()
    table.play(ResolveUnplayed(1, how="forfeit", absent=2))

    assert [gang.status for gang in table.look().gangs()] == ["ready", "ready"]


def test_withdrawing_is_no_way_to_roll_off_for_the_scenario_again():
    table = punks(2)
    table.play(ChangeSettings(switches={"described-only": False}))
    table.load_dice(1, 3, 8)  # winner's choice, and Bolt's 8 beats Ash's 3
    table.play(StartBattle(against=(2,)), 1)
    table.play(DeclineBattle(1), 1)
    table.load_dice(2, 8, 3)
    table.play(StartBattle(against=(2,)), 1)

    assert (table.prompt(1), table.prompt(2).title) == (None, "Choose the scenario")


def test_apocalypse_z_shows_and_rolls_nothing_so_either_side_can_call_it_off():
    table = open_league()
    units = table.look().of(Fighter, 2)
    assert [shown(unit, Viewer()) for unit in units] == units != []  # before any battle
    table.play(StartBattle(against=(2,)), 1)
    [accepted] = table.play(AcceptBattle(1), 2)
    table.play(DeclineBattle(1), 1)

    assert (accepted.revealed, [line.rolls for line in accepted.lines]) == (False, [()])
    assert status(table) == "called-off"


def test_playing_again_and_again_earns_no_more_credits():
    scene = open_underhive()
    for _ in range(3):
        draw(scene, 1, 2)
    assert [scene.has(seat) for seat in (1, 2, 3)] == [1, 1, 0]  # one territory, once
    assert scene.look().turn == 1

    scene.play(CloseRound(1))
    assert "closed already" in scene.refusal(CloseRound(1))
    draw(scene, 1, 2)
    assert [scene.has(seat) for seat in (1, 2, 3)] == [2, 2, 0]


def test_a_round_closes_once_everyone_has_played_and_not_for_being_away():
    scene = open_underhive()
    scene.play(GoAway(), 3)
    draw(scene, 1, 2)
    assert scene.look().turn == 1
    assert "nobody waits" in scene.refusal(EndRound(), 1)

    scene = open_underhive()
    draw(scene, 1, 2)
    draw(scene, 3, 2)
    assert scene.look().turn == 2


def test_a_fight_under_way_outlasts_its_round():
    scene = open_underhive()
    scene.play(StartBattle(against=(2,)), 1)
    scene.play(ReportFight(1, winners=(1,)), 1)
    scene.play(GoAway(), 2)
    scene.play(CloseRound())

    assert scene.last_fight().status == "reported"


def test_underhive_opponents_fight_for_themselves_unless_they_are_a_team():
    scene = open_underhive()
    scene.play(StartBattle(against=(2, 3)), 1)
    assert scene.last_fight().parties == ((1,), (2,), (3,))

    scene = open_underhive(4)
    scene.play(StartBattle(against=(3, 4), allies=(2,)), 1)
    by_a_friend = {scene.ref(1, "One"): Fate("killed", by=scene.ref(2, "Boss"))}
    assert "Only a rival" in scene.refusal(ReportFight(1, by_a_friend), 1)
    assert "wins as one" in scene.refusal(ReportFight(1, winners=(1, 3)), 1)
    leaving = {str(seat): Conduct(left_early=True) for seat in (2, 3, 4)}
    assert settle(scene, ReportFight(1, gangs=leaving)).winners == (1, 2)


def test_the_schedule_changes_only_in_a_lull():
    table = started(ZOMBIES, ENCLAVE)
    assert "only while nobody is paired" in table.refusal(ChangeSettings(switches={"schedule": "open"}))
    win_breakthrough(table, 1)
    table.play(ChangeSettings(switches={"schedule": "open"}))
    hand_in(table)
    table.play(StartBattle(against=(2,)), 1)
    assert battle_of(table, 2).turn == 2


def test_an_added_battle_takes_the_place_of_a_bye():
    table = started(ZOMBIES, ENCLAVE, ZOMBIES, ENCLAVE, ZOMBIES)
    [resting] = [seat for seat in range(1, 6) if not table.look().seat(seat).battles]
    winner = battles.unsettled(table.look())[0].seats[0]
    assert "to finish first" in table.refusal(AddBattle((resting,), (winner,)))
    win_breakthrough(table, winner)
    table.play(AddBattle((resting,), (winner,)))
    table.play(ResolveUnplayed(battle_of(table, resting).key, how="call-off"))
    assert table.look().seat(resting).byes == (1,)
    table.play(AddBattle((resting,), (winner,)))
    win_breakthrough(table, winner)

    points = {row[1]: row[2] for row in standings(table)}
    assert (points[winner], points[resting]) == (6, 0)


def two_free_in_the_wasteland():
    bots = Simulation(table := Table("wasteland"), 1)
    bots.seat_bots(3)
    for game in bots.moves():
        if game.state.phase == "battles" and all(
            turns.task(game, seat) and not game.seat(seat).battles for seat in (1, 2)
        ):
            break
    return table


def test_an_extra_skirmish_is_no_way_to_farm_loot():
    table = two_free_in_the_wasteland()
    table.play(StartBattle(against=(2,)), 1)
    key = battle_of(table, 1).key
    search = Scavenge(key, available(table.look(), 1)[0].key)
    assert "has to accept it first" in table.refusal(search, 1)

    table.play(AcceptBattle(key), 2)
    table.play(search, 1)
    table.play(DeclineBattle(key), 1)
    assert status(table, key) == "open"
    while table.prompt(1):
        table.take_default(1)
    settle(table, ReportSkirmish(key, result="draw"))
    while waiting := [seat for seat in (1, 2) if table.prompt(seat)]:
        table.take_default(waiting[0])
    assert "has had its extra battle" in table.refusal(StartBattle(against=(2,)), 1)


def test_nor_is_agreeing_to_call_it_off_after_a_search():
    table = two_free_in_the_wasteland()
    table.play(StartBattle(against=(2,)), 1)
    key = battle_of(table, 1).key
    table.play(AcceptBattle(key), 2)
    table.play(Scavenge(key, available(table.look(), 1)[0].key), 1)
    for seat in (1, 2):
        table.play(DeclineBattle(key), seat)
    while waiting := [seat for seat in (1, 2) if table.prompt(seat)]:
        table.take_default(waiting[0])

    assert "has had its extra battle" in table.refusal(StartBattle(against=(2,)), 1)


@pytest.mark.parametrize(("wounded", "left_as"), [(True, "open"), (False, "called-off")])
def test_an_old_wound_that_acts_up_is_no_reason_to_start_again(wounded, left_as):
    table = two_free_in_the_wasteland()
    wounds = (Modifier(key=1, id="lodged-in-bone", name="Lodged in bone"),) * wounded
    table.put(replace(available(table.look(), 1)[0], modifiers=wounds))
    table.play(StartBattle(against=(2,)), 1)
    key = battle_of(table, 1).key
    table.load_dice(6)
    table.play(AcceptBattle(key), 2)
    table.play(DeclineBattle(key), 1)

    assert status(table, key) == left_as


def test_wasteland_players_agree_an_extra_skirmish_unless_it_is_switched_off():
    table = two_free_in_the_wasteland()
    assert "one a side" in table.refusal(StartBattle(against=(2, 3)), 1)
    table.play(StartBattle(against=(2,)), 1)
    battle = battle_of(table, 1)
    assert (battle.scenario, battle.additional, battle.block) == ("skirmish", True, "")

    table.play(DeclineBattle(battle.key), 2)
    table.play(ChangeSettings(switches={"extra-battles": False}))
    assert "an organizer sets up" in table.refusal(StartBattle(against=(2,)), 1)


def test_a_deadline_accepts_what_is_unconfirmed_and_closes_the_round():
    table = open_league()
    assert table.refusal(turns.MoveOn()) == "There is nothing to move on."
    table.play(turns.MoveOn(at_deadline=True))
    for seat in (1, 3):
        table.play(StartBattle(against=(seat + 1,)), seat)
        table.play(AcceptBattle(battle_of(table, seat).key), seat + 1)
    table.play(made_up_report(table.look(), battle_of(table, 1), Random(1)), 1)
    table.play(turns.MoveOn(at_deadline=True))

    game = table.look()
    assert (game.turn, [battle.status for battle in game.everything(Battle)]) == (3, ["settled", "open"])


def test_losing_the_roll_off_is_no_reason_to_start_again():
    scene = open_underhive()
    scene.play(StartBattle(against=(2,)), 1)
    scene.play(AcceptBattle(1), 2)
    scene.play(RollOff(1), 1)

    scene.play(DeclineBattle(1), 1)
    assert status(scene) == "open"
    scene.play(DeclineBattle(1), 2)
    assert status(scene) == "called-off"
