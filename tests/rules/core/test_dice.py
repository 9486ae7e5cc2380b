import hashlib
import hmac
from fractions import Fraction

import icepool
import pytest

from rules.core import dice
from rules.core.charts import Chart, Row, threshold_stakes
from rules.core.dice import D6, D10, TWO_D6, Roll, SecretDice
from rules.core.errors import BadData, Refused
from rules.games.registry import IDS, ruleset

SECRET = b"a secret for one turn"


def chances(die):
    return {total: die.probability(total) for total in die.outcomes()}


@pytest.mark.parametrize(
    ("notation", "oracle"),
    [
        ("d3", icepool.d(3)),
        ("d8", icepool.d8),
        ("2d6", 2 @ icepool.d6),
        ("3d6", 3 @ icepool.d6),
        ("9d20", 9 @ icepool.d20),
        ("d66", 10 * icepool.d6 + icepool.d6),
        ("d100", icepool.d100 - 1),
    ],
)
def test_odds_agree_with_icepool(notation, oracle):
    assert dice.odds(dice.parse(notation)) == chances(oracle)


@pytest.mark.parametrize("ruleset_id", IDS)
def test_every_charts_odds_agree_with_icepool(ruleset_id):
    for chart in ruleset(ruleset_id).charts.values():
        each = [icepool.Die(die.faces) for die in chart.dice.dice]
        oracle = chances(10 * each[0] + each[1] if chart.dice.as_digits else sum(each))

        assert [Fraction(stake.chance) for stake in chart.stakes] == [
            sum(oracle.get(total, 0) for total in range(row.low, row.high + 1)) for row in chart.rows
        ], chart.id


@pytest.mark.parametrize("notation", ["", "d1", "0d6", "d21", "2d66", "d6+1", "six"])
def test_unknown_notation_is_bad_data(notation):
    with pytest.raises(BadData, match="is not a roll"):
        dice.parse(notation)


def test_anyone_can_recompute_app_dice_from_the_secret():
    def face(counter, sides):
        return int(hmac.new(SECRET, b"%d:0" % counter, hashlib.sha256).hexdigest(), 16) % sides + 1

    source = SecretDice(SECRET)
    rolls = [source.roll(each) for each in (TWO_D6, D10) * 20]

    assert [(roll.counter, roll.faces) for roll in rolls] == [
        expected
        for first in range(0, 60, 3)
        for expected in ((first, (face(first, 6), face(first + 1, 6))), (first + 2, (face(first + 2, 10),)))
    ]
    assert dice.commitment(SECRET) == hashlib.sha256(SECRET).hexdigest()


def test_a_digest_that_would_bias_the_die_is_skipped():
    sides = 2**255 + 1  # only one whole multiple fits, so about half of all digests are past it
    for counter in range(20):
        digests = (hmac.new(SECRET, b"%d:%d" % (counter, n), "sha256").hexdigest() for n in range(99))
        first_that_fits = next(int(digest, 16) for digest in digests if int(digest, 16) < sides)

        assert SecretDice(SECRET, counter).draw(sides) == first_that_fits


def test_a_forged_roll_does_not_agree_with_the_secret():
    roll = SecretDice(SECRET, 5).roll(D6)

    assert dice.agrees(roll, SECRET)
    assert not dice.agrees(Roll(D6, (roll.faces[0] % 6 + 1,), 5), SECRET)
    assert dice.agrees(Roll(D6, (6,)), SECRET)  # table dice claim nothing


@pytest.mark.parametrize(
    ("notation", "faces", "total"), [("2d6", (6, 1), 7), ("d66", (6, 1), 61), ("d100", (0, 0), 0)]
)
def test_typed_dice_are_added_or_read_as_digits(notation, faces, total):
    dice.parse(notation).check(faces)

    assert dice.parse(notation).total(faces) == total


@pytest.mark.parametrize(
    ("notation", "faces", "message"),
    [
        ("2d6", (7,), "enter 2 dice, not 1"),
        ("d6", (), "enter 1 die, not 0"),
        ("2d6", (7, 1), "A d6 cannot show 7"),
        ("d6", (0,), "A d6 cannot show 0"),
        ("d100", (10, 0), "A d10 cannot show 10"),
    ],
)
def test_impossible_typed_dice_are_refused(notation, faces, message):
    with pytest.raises(Refused, match=message):
        dice.parse(notation).check(faces)


@pytest.mark.parametrize(
    ("spans", "message"),
    [
        ([(1, 2), (4, 6)], "3 hits 0 rows"),
        ([(1, 3), (3, 6)], "3 hits 2 rows"),
        ([(1, 6), (7, 8)], "cannot reach"),
    ],
)
def test_every_roll_must_hit_exactly_one_row(spans, message):
    with pytest.raises(BadData, match=message):
        Chart("chart", "Chart", "d6", tuple(Row(low, high, "Row") for low, high in spans))


@pytest.mark.parametrize(
    ("needed", "expected"),
    [
        (5, [("1–4", "miss", "2/3"), ("5–6", "hit", "1/3")]),
        (6, [("1–5", "miss", "5/6"), ("6", "hit", "1/6")]),
        (7, [("1–6", "miss", "1")]),
        (-2, [("1–6", "hit", "1")]),
    ],
)
def test_the_stakes_of_a_threshold(needed, expected):
    stakes = threshold_stakes(D6, needed, "hit", "miss")

    assert [(stake.span, stake.name, stake.chance) for stake in stakes] == expected


@pytest.mark.parametrize(
    ("notation", "oracle"),
    [
        ("d3", icepool.d(3)),
        ("D6 x 10", icepool.d6 * 10),
        ("2d6×5", (2 @ icepool.d6) * 5),
        ("10+3d6", 10 + 3 @ icepool.d6),
        ("d20-2", icepool.d20 - 2),
        ("5+d6*10+1", icepool.d6 * 10 + 6),
        ("d66", icepool.d6 * 10 + icepool.d6),
    ],
)
def test_a_throw_has_the_odds_of_its_notation(notation, oracle):
    throw = dice.Throw.read(notation)
    assert {throw.amount(total): chance for total, chance in dice.odds(throw.dice).items()} == chances(oracle)


@pytest.mark.parametrize("text", ["", "7", "gold", "d", "d6+gold", "d6+d6", "d6x", "d٦"])
def test_other_text_is_not_a_throw(text):
    assert dice.Throw.read(text) is None


@pytest.mark.parametrize("notation", ["d1", "d21", "0d6", "10d6", "2d66"])
def test_a_throw_of_dice_that_cannot_be_rolled_is_bad_data(notation):
    with pytest.raises(BadData):
        dice.Throw.read(notation)
