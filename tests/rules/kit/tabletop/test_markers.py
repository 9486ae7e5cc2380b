"""Markers keep the books' distances, which are measured here without the code's own check."""

from itertools import combinations
from math import hypot

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.dice import SecretDice
from rules.core.errors import Refused
from rules.kit.tabletop.scripts import script
from tests.rules.games.punkapocalyptic.scenes import ATTACK, BITE_THE_BULLET, facing
from tests.rules.kit.tabletop.phones import Phones

seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)
d100s = st.lists(st.integers(0, 99), min_size=9, max_size=9)


def shuffled(game, scenario, totals):
    return script(game, scenario).markers.shuffled(lambda dice: totals.pop())


def too_close(layout):
    pairs = combinations(layout.items(), 2)
    return [{one, other} for (one, (x, y)), (other, (u, v)) in pairs if hypot(x - u, y - v) < 12]


def off_the_edges(layout):
    return all(6 <= figure <= 42 for point in layout.values() for figure in point)


def norths(layout, prefix):
    return [y for name, (_, y) in layout.items() if name.startswith(prefix)]


@seeded
@given(d100s)
def test_toxic_effect(totals):
    layout = shuffled("punkapocalyptic", "toxic-effect", totals)
    pools = [name for name in layout if "pool" in name]

    assert (len(layout), layout["centre"], off_the_edges(layout)) == (9, (24, 24), True)
    assert all(pair in [{"centre", pool} for pool in pools] for pair in too_close(layout))
    assert all(17 <= figure <= 31 for pool in pools for figure in layout[pool])
    assert max(norths(layout, "a-pool")) <= 24 <= min(norths(layout, "b-pool"))
    assert max(norths(layout, "a-zone")) <= 12
    assert min(norths(layout, "b-zone")) >= 36


@seeded
@given(d100s)
def test_attack(totals):
    layout = shuffled("punkapocalyptic", "attack", totals)

    assert (len(layout), too_close(layout), off_the_edges(layout)) == (6, [], True)
    assert max(norths(layout, "a-zone")) <= 12 < min(norths(layout, "middle"))
    assert max(norths(layout, "middle")) < 36 <= min(norths(layout, "b-zone"))


@seeded
@given(d100s)
def test_patrol(totals):
    layout = shuffled("wasteland", "patrol", totals)

    assert (len(layout), too_close(layout)) == (3, [])
    assert all(0 <= x <= 48 and 0 <= y <= 72 for x, y in layout.values())


@seeded
@given(st.binary(min_size=8, max_size=8), st.integers(1, 6))
def test_scattered_objectives(secret, count):
    dice = SecretDice(secret)
    layout = script("punkapocalyptic", "splash").markers.scattered(lambda each: dice.roll(each).total, count)

    assert (len(layout), too_close(layout), off_the_edges(layout)) == (count, [], True)


def test_different_dice_give_different_layouts():
    layouts = {
        tuple(shuffled("punkapocalyptic", "attack", [total] * 6).values()) for total in (0, 30, 60, 99)
    }

    assert len(layouts) == 4


def test_a_scattered_marker_is_pushed_outward_and_rolled_again_if_it_leaves_the_table():
    phones = Phones(facing(BITE_THE_BULLET))
    # 4″ east; 6″ east, pushed to 16″; 20″ north, which is 4″ from the edge; then 12″ south.
    phones.tap("layout.roll", answers={"count": 3}, roll=(2, 3, 3, 3, 10, 12, 6, 6))

    assert phones.notes("Markers") == {
        "Marker A": "20″ from the east edge, 24″ from the north.",
        "Marker B": "8″ from the east edge, 24″ from the north.",
        "Marker C": "24″ from the west edge, 12″ from the south.",
    }


def test_dice_that_never_find_room_are_refused():
    with pytest.raises(Refused, match="no room"):
        script("punkapocalyptic", "splash").markers.scattered(lambda dice: len(dice.dice[0].faces), 1)


@pytest.mark.parametrize(
    ("x", "y", "faults", "faulty"),
    [
        (20, 24, [], ""),
        (21, 24, ["A and B are 11″ apart, and have to be 12″."], "AB"),
        (5, 24, ["A has to be 6″ or more from every edge."], "A"),
        (24, 12, ["A has to be between the deployment zones."], "A"),
    ],
)
def test_a_marker_placed_by_hand_is_checked(x, y, faults, faulty):
    phones = Phones(facing(ATTACK))
    phones.tap("layout.move", answers={"marker": "middle-1", "x": x, "y": y})

    assert phones.badges("layout") == faults
    assert "".join(shape.label for shape in phones.briefing().drawing.shapes if shape.faulty) == faulty
    phones.tap("layout.suggest")
    assert phones.badges("layout") == []


@pytest.mark.parametrize("x", ["49", "-1", "1.5", "", "²"])
def test_a_place_that_is_not_on_the_table_is_refused(x):
    why = Phones(facing(ATTACK)).refusal("layout.move", answers={"marker": "middle-1", "x": x, "y": 9})

    assert why == "“Inches from the west edge” is a whole number from 0 to 48."
