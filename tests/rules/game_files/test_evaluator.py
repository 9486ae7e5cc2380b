import pytest

from rules.core.errors import Refused
from rules.game_files import evaluator
from rules.game_files.evaluator import OutOfTime, time_limit
from tests.rules.game_files.files import Scene


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("2 + 3 * 4 - 1", 13),
        ("7 / 2", 3),
        ("-7 / 2", -4),
        ("7 % 4", 3),
        ("7 / 0", 0),
        ("7 % 0", 0),
        ("true + true + false", 2),
        ("1 < 2 <= 2", 1),
        ("3 > 2 >= 3", 0),
        ("'sword' == 'sword' != 'knife'", 1),
        ("'sword' * 9 + 1", 1),
        ("-'sword'", 0),
        ("'sword' < 1", 1),
        ("0 or 5", 5),
        ("3 and 0", 0),
        ("not 3", 0),
        ("'sword' if 0 else 'knife'", "knife"),
        ("min(4, 2, 9) + max(4, 'sword')", 6),
        ("1000000000 * 1000000000", 1_000_000_000),
        ("0 - 1000000000 - 1000000000", -1_000_000_000),
    ],
)
def test_arithmetic(expression, value):
    assert Scene().value(expression) == value


@pytest.mark.parametrize(
    "costly",
    ["sum(" * 7 + "1" + ")" * 7, "sum(sum(sum(" + "1+" * 40 + "1)))", "f9"],
    ids=["sums", "numbers alone", "formulas"],
)
def test_all_work_counts_towards_the_limit(costly, monkeypatch):
    monkeypatch.setattr(evaluator, "MOST_EFFORT", 1_000)
    doubling = {"f0": 1} | {f"f{n + 1}": f"f{n} + f{n}" for n in range(9)}
    with pytest.raises(Refused, match="takes too long"):
        Scene(parts={"formulas": doubling}).value(costly)


def test_a_time_limit_holds_only_within_its_block():
    scene = Scene()
    with pytest.raises(OutOfTime), time_limit(-1):
        scene.value("1")
    assert scene.value("1") == 1
