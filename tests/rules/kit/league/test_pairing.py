from collections import Counter, defaultdict
from itertools import combinations, product
from random import Random

import pytest

from rules.kit.pairing import BYE, Player, round_robin, swiss


def season(method, size, rounds, chance):
    met, points = defaultdict(list), Counter()
    camps = {seat: chance.choice(["humans", "zombies"]) for seat in range(1, size + 1)}
    for _ in range(rounds):
        order = sorted(camps, key=lambda seat: -points[seat])
        pairs = method([Player(seat, points[seat], tuple(met[seat]), camps[seat]) for seat in order])
        assert sorted(seat for pair in pairs for seat in pair if seat) == sorted(camps)
        for first, second in pairs:
            met[first].append(second)
            met[second].append(first)
            points[chance.choice([first, second or first])] += 3
    return met


def every_pairing(seats):
    if not seats:
        yield []
    for other in seats[1:]:
        for rest in every_pairing([seat for seat in seats[1:] if seat != other]):
            yield [(seats[0], other), *rest]


@pytest.mark.parametrize("size", range(2, 13))
def test_a_round_robin_has_everyone_meet_once_before_anyone_meets_twice(size):
    cycle = size if size % 2 else size - 1
    for cycles in (1, 2):
        met = season(round_robin, size, cycles * cycle, Random(size))
        for seat in range(1, size + 1):
            others = [other for other in range(0 if size % 2 else 1, size + 1) if other != seat]
            assert sorted(met[seat]) == sorted(others * cycles)


def test_a_round_robin_that_somebody_has_joined_late_still_avoids_rematches():
    players = [Player(1, met=(2, 3)), Player(2, met=(1, 4)), Player(3, met=(4, 1)), Player(4, met=(3, 2))]
    pairs = round_robin([*players, Player(5), Player(6)])
    assert not {(1, 2), (1, 3), (2, 4), (3, 4)} & set(pairs)


def test_swiss_pairs_players_on_the_same_points():
    assert swiss([Player(3, 6), Player(1, 6), Player(4, 0), Player(2, 0)]) == [(3, 1), (4, 2)]


def test_swiss_breaks_up_the_top_table_to_save_the_bottom_one_a_rematch():
    players = [Player(1, 6), Player(2, 6), Player(3, 0, (4,)), Player(4, 0, (3,))]
    assert (3, 4) not in swiss(players)


def test_zombies_meet_humans_before_points_are_matched_but_not_at_the_price_of_a_rematch():
    players = [Player(1, 9, (), "z"), Player(2, 9, (), "z"), Player(3, 0, (), "h"), Player(4, 0, (), "h")]
    assert (1, 2) not in swiss(players)
    met = [player._replace(met=(3, 4) if player.camp == "z" else (1, 2)) for player in players]
    assert swiss(met) == [(1, 2), (3, 4)]


def test_the_bye_goes_to_the_lowest_player_who_has_had_none():
    assert swiss([Player(1, 6), Player(2, 3), Player(3, 0)]) == [(1, 2), (3, BYE)]
    assert swiss([Player(1, 6), Player(2, 3), Player(3, 3, (BYE,))]) == [(1, 3), (2, BYE)]


@pytest.mark.parametrize("method", [swiss, round_robin])
@pytest.mark.parametrize("size", [3, 5, 7, 9])
def test_nobody_has_a_second_bye_before_everyone_has_had_one(method, size):
    assert sorted(season(method, size, size, Random(size))[BYE]) == list(range(1, size + 1))


@pytest.mark.parametrize("seed", range(30))
def test_swiss_has_as_few_rematches_and_mirror_matches_as_brute_force(seed):
    chance, seats = Random(seed), list(range(1, 9))
    played = {pair for pair in combinations(seats, 2) if chance.random() < 0.55}
    camps = {seat: chance.choice("hz") for seat in seats}
    players = [
        Player(
            seat,
            chance.randrange(10),
            tuple(sum(pair) - seat for pair in played if seat in pair),
            camps[seat],
        )
        for seat in seats
    ]

    def faults(pairs):
        return sum(pair in played for pair in pairs), sum(camps[a] == camps[b] for a, b in pairs)

    assert faults(swiss(players)) == min(map(faults, every_pairing(seats)))


@pytest.mark.parametrize("method", [swiss, round_robin])
def test_one_player_has_the_bye_and_none_need_no_pairs(method):
    assert (method([Player(4)]), method([])) == ([(4, BYE)], [])


@pytest.mark.parametrize("size", range(4, 11))
def test_whoever_drops_out_and_whenever_the_rest_have_all_met_when_the_schedule_ends(size):
    cycle = size if size % 2 else size - 1
    for leaver, leaves_after in product((1, 2, size), range(cycle)):
        met = defaultdict(list)
        for number in range(cycle):
            everyone = [Player(seat, met=tuple(met[seat])) for seat in range(1, size + 1)]
            gone = [everyone.pop(leaver - 1)] if number >= leaves_after else []
            for first, second in round_robin(everyone, gone):
                met[first].append(second)
                met[second].append(first)

        rest = [seat for seat in range(1, size + 1) if seat != leaver]
        meetings = [met[one].count(other) for one, other in combinations(rest, 2)]
        assert min(meetings) == 1, (leaver, leaves_after)
        if size % 2 == 0:  # or two would be left idle, and they play again rather than not at all
            assert max(meetings) == 1, (leaver, leaves_after)
