from rules.core.records import Seat
from rules.games.underhive.battle.report import ReportFight
from rules.games.underhive.turn.rounds import EndRound
from rules.kit import battles, tonight
from rules.kit.battles import ConfirmReport
from rules.kit.matches import StartBattle
from rules.kit.tonight import StartTonight
from tests.rules.games.underhive.scenes import Scene
from tests.rules.kit.league.scenes import ENCLAVE, ZOMBIES, hand_in, pairs, started, win_breakthrough


def suggested(table, *here):
    return sorted(sorted(team[0] for team in each.teams) for each in tonight.plan(table.look(), here).tables)


def start(table, *here):
    table.play(StartTonight(here, tuple(each.teams for each in tonight.plan(table.look(), here).tables)))


def play(table, winner, loser):
    table.play(StartBattle(against=(loser,)), winner)
    win_breakthrough(table, winner)


def test_fewest_meetings_come_first_and_then_the_closest_rating():
    table = started(*[ZOMBIES] * 5, schedule="open")
    play(table, 1, 2)
    play(table, 3, 4)
    assert suggested(table, 1, 2, 3, 4) == [[1, 3], [2, 4]]  # the winners meet

    play(table, 1, 3)
    assert suggested(table, 1, 2, 3, 4) == [[1, 4], [2, 3]]


def test_whoever_has_played_most_waits_and_tables_are_not_shared():
    table = started(*[ZOMBIES] * 6, schedule="open")
    play(table, 1, 2)
    play(table, 1, 3)
    assert [*tonight.plan(table.look(), (1, 4, 5)).waiting] == [1]

    start(table, 1, 4, 5)
    start(table, 1, 2, 4, 5)
    assert [(battle.table, sorted(battle.seats)) for battle in battles.current(table.look())] == [
        (1, [4, 5]),
        (2, [1, 2]),
    ]


def test_an_odd_number_makes_a_three_where_the_game_allows_and_the_absent_pass():
    scene = Scene.started("delaque", "cawdor", "orlocks", "goliaths")
    start(scene, 1, 2, 4)
    assert (sorted(scene.last_fight().seats), scene.last_fight().teams) == ([1, 2, 4], ())

    scene.play(ReportFight(1), 1)
    for seat in (2, 4):
        scene.play(ConfirmReport(1), seat)
    scene.pass_prompts()
    for seat in (1, 2, 4):
        scene.play(EndRound(), seat)
    assert scene.look().turn == 2


def test_a_round_that_was_paired_at_home_is_paired_again_without_the_absent():
    table = started(*[ZOMBIES] * 7)
    (one, _), (other, _), kept = pairs(table)
    here = one, other, *kept
    assert "did not come" in " ".join(tonight.plan(table.look(), here).first)
    start(table, *here)

    assert pairs(table) == sorted([tuple(sorted((one, other))), kept])
    assert [battle.table for battle in battles.current(table.look())] == [1, 2]
    assert [seat.byes for seat in table.look().scan(Seat)] == [()] * 7


def test_a_round_that_waits_for_lists_goes_on_with_those_who_are_here():
    table = started(*[ZOMBIES, ENCLAVE] * 3)
    for first, _ in pairs(table):
        win_breakthrough(table, first)
    hand_in(table, 1, 2, 3, 4)
    start(table, 1, 2, 3, 5)

    [pair], game = pairs(table), table.look()
    assert {*pair, *(seat.key for seat in game.scan(Seat) if seat.byes)} == {1, 2, 3}
    assert [game.gang(seat).status for seat in (4, 5, 6)] == ["ready", "draft", "draft"]


def test_whoever_has_the_bye_is_told_and_then_paired_with_the_first_to_finish():
    table = started(*[ZOMBIES] * 5)
    [resting], (winner, loser) = {*range(1, 6)}.difference(*pairs(table)), pairs(table)[0]
    assert "suggested again" in tonight.plan(table.look(), range(1, 6)).waiting[resting]

    win_breakthrough(table, winner)
    [pair] = suggested(table, *range(1, 6))
    assert resting in pair
    assert {*pair} - {resting} < {winner, loser}
