from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules.core.errors import Refused
from tests.rules.game_files.files import Scene


def pool(options, *faces):
    scene = Scene(f"[{{{options}}}, {{say: '{{sum_of_dice}} {{set_size}} {{set_face}}'}}]").run()
    if faces:
        scene.roll(1, *faces)
    return scene


@pytest.mark.parametrize(
    ("faces", "result"),
    [((1, 2, 3, 4, 6), "16 0 0"), ((2, 5, 2, 5, 1), "15 2 5"), ((1, 6, 1, 6, 1), "15 3 1")],
)
def test_the_largest_set_counts_and_then_the_higher(faces, result):
    assert pool("pool: 5", *faces).said[-1] == result


def test_a_pool_has_from_0_to_20_dice():
    assert pool("pool: -1, drop: 1, reroll: 1").said[-1] == "0 0 0"
    assert pool("pool: 1000000, sides: 10").prompt(1).dice.name == "20d10"


def test_the_stages_come_in_order():
    scene = pool("pool: 4, twice: 1, drop: 1, reroll: 1, nudge: 1, keep: 2", 1, 4, 2, 3, 6)
    with pytest.raises(Refused, match="one of the pair"):
        scene.take("Drop the 2")
    scene.take("Drop the 1").take("Drop the 2").take("Reroll the 3").roll(1, 5)
    scene.take("Turn a 5 into a 6").take("Drop the 4")
    assert (scene.said[-1], scene.over) == ("12 2 6", True)


def test_no_die_is_rerolled_twice_and_none_has_to_be():
    scene = pool("pool: 2, reroll: 5", 1, 4)
    scene.take("Reroll the 1").roll(1, 2)
    with pytest.raises(Refused, match="rerolled already"):
        scene.take("Reroll the 2")
    assert scene.take("Leave them as they are").said[-1] == "6 0 0"


def test_a_nudge_stays_on_the_die():
    assert pool("pool: 2, nudge: 1", 1, 6).options()[:-1] == ["Turn a 1 into a 2", "Turn a 6 into a 5"]


def test_a_reroll_shows_what_it_would_bring_with_its_odds():
    scene = pool("pool: 3, reroll: 1, shows: '{sum_of_dice / 6} shards'", 4, 4, 1).take("Reroll the 1")
    assert scene.odds() == [
        ("1–3", "1 shards, 2 × 4", "1/2"),
        ("4", "2 shards, 3 × 4", "1/6"),
        ("5–6", "2 shards, 2 × 4", "1/3"),
    ]


D4 = icepool.d4
PAIR = icepool.highest(D4, D4)


@pytest.mark.parametrize(
    ("options", "figure", "oracle"),
    [
        ("pool: 3, keep: 2", 0, D4.pool(3).highest(2).sum()),
        ("pool: 3, drop: 2", 0, D4.pool(3).highest(1).sum()),
        ("pool: 2, twice: 1", 0, D4.pool(2).highest(1).sum() + D4),
        ("pool: 3", 1, D4.pool(3).largest_count().map({1: 0})),
    ],
)
def test_with_the_defaults_every_fall_of_the_dice_agrees_with_icepool(options, figure, oracle):
    scene, found = pool(f"{options}, sides: 4"), Counter()
    for faces in product(range(1, 5), repeat=3):
        scene.roll(1, *faces)
        while not scene.over:
            scene.take_default(1)
        found[int(scene.said[-1].split()[figure])] += Fraction(1, 64)
        scene.run()
    assert found == {total: oracle.probability(total) for total in oracle.outcomes()}


@pytest.mark.parametrize(
    ("options", "oracle"),
    [
        ("pool: 3", 3 @ D4),
        ("pool: 5, keep: 3", D4.pool(5).highest(3).sum()),
        ("pool: 3, twice: 1, reroll: 1", PAIR + 2 @ D4),
        (
            "pool: 4, twice: 2, drop: 1",
            icepool.Pool([PAIR, PAIR, D4, D4]).highest(3).sum(),
        ),
    ],
)
def test_the_first_roll_has_the_odds_of_keeping_the_best(options, oracle):
    scene = pool(f"{options}, sides: 4, shows: '{{sum_of_dice}}'")
    assert scene.odds() == [(str(n), str(n), str(oracle.probability(n))) for n in oracle.outcomes()]


def test_the_first_roll_says_what_its_odds_are_for():
    scene = pool("pool: 7, keep: 6, reroll: 1, shows: '{sum_of_dice / 6} shards'")
    assert scene.prompt(1).detail == "The odds are for keeping the best 6, before any die is changed."


@pytest.mark.parametrize(
    "options", ["pool: 3", "pool: 3, shows: '{set_size}'", "pool: 20, sides: 20, keep: 10, shows: 'Some'"]
)
def test_odds_that_would_mislead_or_take_long_are_left_out(options):
    assert pool(options).odds() == []
