from fractions import Fraction

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from rules.core.errors import Refused
from rules.kit.rosters import cells, columns


@pytest.mark.parametrize(
    ("amount", "spellings"),
    [
        (
            1250,
            ["1250", "1,250", "1.250", "1 250", "1\u202f250", "1'250", "1,250.00", "1.250,00", "1.25E+03"],
        ),
        (350, ["350 pts", "350pts", "350 Points", "350.0", "+350", "３５０", "350."]),
        (Fraction(1, 2), ["½", "1/2", "0.5", "0,5", ".5", "0.500", "½ cr"]),
        (Fraction(3, 2), ["1½", "1 ½", "1 1/2", "1,5"]),
        (3, ["x3", "3x", "×3", "3 models"]),
        (-3, ["-3", "−3"]),
        (None, ["", "many", "1,2,3", "1/0", "3-5", "nan", "1e999", "2024-01-02", "9" * 50]),
    ],
)
def test_numbers_are_read_as_people_write_them(amount, spellings):
    assert {text: cells.number(text) for text in spellings} == dict.fromkeys(spellings, amount)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Axe + Knife; Rope, Hook\nLamp", ["Axe", "Knife", "Rope", "Hook", "Lamp"]),
        ("Bomb (smoke, gas)+Axe", ["Bomb (smoke, gas)", "Axe"]),
        ("Plate 4+, Shield 6+ + Axe", ["Plate 4+", "Shield 6+", "Axe"]),
        ('"Axe, rusty" + 12" chain', ["Axe, rusty", '12" chain']),
        (" - ", []),
    ],
)
def test_lists_are_split_at_their_joints_alone(text, parts):
    assert cells.split(text) == parts


NAMES = (
    st.text("ab1 +;,()\"'=-", min_size=1, max_size=8).map(lambda text: " ".join(text.split())).filter(bool)
)


@seed(5)
@settings(max_examples=300, database=None, deadline=None)
@given(st.lists(NAMES, max_size=3))
def test_what_is_joined_or_marked_comes_back_the_same(names):
    assert cells.split(cells.written(cells.picks(names))) == names
    assert cells.split(cells.written(cells.picks(names), "; "), joints=";,") == names
    assert [columns.unmarked(columns.marked(name)) for name in names] == names


@pytest.mark.parametrize("text", ["2 Axes", "2x axe", "2 × AXE", "Axe x2", "Axe ×2", "Axe (2)", "axe*2"])
def test_a_count_can_stand_on_either_side(text):
    assert cells.listed(text, {"Axe": "axe"}, "gear") == [("axe", 2)]


def test_a_name_that_starts_with_a_number_is_not_a_count():
    known = {"12 Gauge": "gun"}
    assert cells.listed("12 gauge, 2 12 Gauge", known, "gear") == [("gun", 1), ("gun", 2)]


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(Refused, match=r"“Lasgn” is not gear\. The nearest is “Lasgun”"):
        cells.listed("Lasgn", {"Las Pistol": 1, "Lasgun": 2, "Axe": 3}, "gear")
