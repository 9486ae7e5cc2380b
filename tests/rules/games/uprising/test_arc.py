"""The three games played alone, with rewards worked out from the book."""

import pytest

from rules.core.errors import Refused
from rules.core.records import Battle
from rules.games.uprising.book import book
from rules.games.uprising.campaign import EndTurn
from rules.games.uprising.games import Deeds
from rules.kit import turns
from rules.kit.seats import GoAway
from rules.kit.settings import ChangeSettings
from rules.kit.turns import MoveOn
from rules.kit.unplayed import ResolveUnplayed
from tests.rules.games.uprising.scenes import Arc


def test_the_mutants():
    found = [(each.name, *each.stats.values(), each.melee, each.points) for each in book().mutants.values()]

    assert found == [("Mutant", 6, 1, 1, "OOO", 3), ("Biggun'", 6, 1, 3, "OOOOO+P", 10)]


@pytest.mark.parametrize(
    ("players", "game", "counts"),
    [
        (1, 1, ["2 bogus blips", "8 random blips", "3 entry points"]),
        (4, 1, ["8 bogus blips", "32 random blips", "12 entry points"]),
        (3, 2, ["30 random blips"]),
        (2, 3, ["20 random blips", "2 exits"]),
    ],
)
def test_set_up_scales_with_the_players(players, game, counts):
    set_up = Arc(players, game).battle.briefing[1].text

    assert [part.partition(" (")[0] for part in set_up.split("; ")] == counts


def test_entry_points_and_kills():
    table = Arc(3)

    table.report(Deeds(shut=5, mutants=3), Deeds(shut=3, mutants=4, bigguns=1), Deeds(shut=1, mutants=4))

    assert [table.tallies(seat) for seat in (1, 2, 3)] == [(2, 0, 1), (1, 2, 0), (0, 1, 0)]
    assert (table.battle.outcome, table.battle.winners) == (
        "The mutants are beaten: 9 of 9 entry points shut.",
        (1, 2, 3),
    )


@pytest.mark.parametrize(("shared", "shut", "exp"), [(True, 2, 1), (False, 2, 0), (True, 0, 0)])
def test_a_tie_for_the_most_entry_points(shared, shut, exp):
    table = Arc()
    table.play(ChangeSettings(table_dice=False, switches={"shared-exp": shared}))

    table.report(Deeds(shut=shut), Deeds(shut=shut))

    assert [table.tallies(seat)[2] for seat in (1, 2)] == [exp, exp]
    assert table.look().gang(1).lost == 1  # some of the six are still open


def test_the_rate_for_kills_is_a_switch():
    table = Arc(1)
    table.play(ChangeSettings(switches={"kill-points": 4}))

    table.report(Deeds(mutants=3))

    assert table.tallies(1) == (0, 2, 0)


@pytest.mark.parametrize(("faces", "loy"), [((0, 0, 0), 0), ((0, 1, 0), 1), ((2, 1, 2), 2)])
def test_a_white_die_for_each_captive_and_2_at_most(faces, loy):
    table = Arc(1, game=2)
    table.report(Deeds(captives=3))
    assert [stake.chance for stake in table.prompt(1).stakes] == ["8/27", "2/9", "13/27"]

    table.roll(1, *faces)

    assert table.tallies(1) == (0, loy, 0)


def test_every_three_civilians_are_worth_loy_or_cap():
    table = Arc(game=3)
    table.report(Deeds(civilians=8), Deeds(civilians=2))
    assert [option.label for option in table.prompt(1).options] == ["2 LOY", "1 LOY and 1 CAP", "2 CAP"]

    table.choose(1, 1)

    assert (table.tallies(1), table.tallies(2), table.prompt(2)) == ((1, 1, 0), (0, 0, 0), None)


@pytest.mark.parametrize(
    ("deeds", "why"),
    [
        ((Deeds(shut=4), Deeds(shut=3)), "there were only 6"),
        ((Deeds(mutants=-1),), "from 0 to"),
        ((Deeds(civilians=3),), "does not count civilians"),
        ((Deeds(),) * 3, "those who played"),
    ],
)
def test_reports_that_cannot_be_true(deeds, why):
    with pytest.raises(Refused, match=why):
        Arc().report(*deeds)


def test_tallies_are_carried_through_the_three_games_to_the_standings():
    table = Arc(1)
    table.report(Deeds(shut=3, mutants=4))
    table.play(EndTurn(), 1)
    table.report(Deeds(captives=1))
    table.roll(1, 2)
    table.play(EndTurn(), 1)
    table.report(Deeds(civilians=3))
    table.choose(1, 0)

    table.play(EndTurn(), 1)

    game = table.look()
    assert [battle.name for battle in game.everything(Battle)] == [
        "Plug the Hole",
        "The Usual Suspects",
        "Fire Trap",
    ]
    assert (game.state.phase, turns.standings(game)[0].figures) == ("ended", (6, 2, 3, 1))


@pytest.mark.parametrize("put_off", [(GoAway(), 2), (ResolveUnplayed(1, how="call-off"), 0)])
def test_a_game_that_is_not_played_is_set_up_again(put_off):
    table = Arc()

    table.play(*put_off)
    table.play(MoveOn())

    assert (table.battle.key, table.battle.name) == (2, "Plug the Hole")
    assert table.battle.seats == ((1,) if put_off[1] else (1, 2))
