from itertools import count

import pytest

from rules.game_files import trying
from rules.game_files.evaluator import OutOfTime
from tests.rules.game_files.files import SIDES, parsed, real_files, source, tutorial


def told(*overrides):
    return " ".join(map(str, trying.check(source(*overrides)).faults))


@pytest.mark.parametrize("name", real_files())
def test_real_files_are_sound(name):
    verdict = trying.check(real_files()[name])
    assert verdict.faults == []
    assert verdict.examples or name == "any-game"  # which has no rules to work out
    assert verdict.battles


def test_a_faulty_file_is_readable_and_one_that_is_not_yaml_is_not():
    assert trying.check(source("format: 2")).readable
    assert not trying.check(b"{").readable


def test_an_example_that_fails_has_its_line_and_what_was_found():
    text = tutorial().replace(b"scrap == 40", b"scrap == 41")
    [fault] = trying.check(text).faults
    assert (fault.line, fault.path) == (text.count(b"\n"), "examples.1.steps.5")
    assert fault.message.endswith("“scrap == 41” does not hold: scrap is 40.")


def test_an_example_cannot_reach_stored_editions():
    step = {"command": {"command": "take-up-edition", "edition": "0" * 64}}
    assert "cannot take up another edition" in told({"examples": [parsed(SIDES) | {"steps": [step]}]})


def test_a_game_with_no_legal_roster():
    assert "None could build a legal roster" in told("limits: [{needs: 0, says: Never., holds: founding}]")


def test_a_procedure_that_loops():
    assert "circles at procedures.after-battle.1" in told("procedures: {after-battle: [{while: 1, do: []}]}")


def test_a_procedure_that_asks_for_ever(monkeypatch):
    monkeypatch.setattr(trying, "MOST_INPUTS", 200)
    assert "never ended" in told("procedures: {after-battle: [{while: 1, do: [{enter: n}]}]}")


def test_a_page_that_is_too_much_work(monkeypatch):
    monkeypatch.setattr("rules.game_files.evaluator.MOST_EFFORT", 5_000)
    assert "Its pages could not be drawn." in told({"worth": "{" + "sum(" * 20 + "1" + ")" * 20 + "}"})


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("EXAMPLE_SECONDS", "seconds to play"),
        ("BOT_SECONDS", "too long to get through"),
        ("PAGE_SECONDS", "pages"),
    ],
)
def test_each_part_stops_when_its_time_is_up(limit, message, monkeypatch):
    monkeypatch.setattr(trying, limit, -1)
    [fault] = trying.check(tutorial()).faults
    assert message in fault.message


def test_bots_that_got_going_may_be_cut_short(monkeypatch):
    moves = count()

    def require_time():
        if next(moves) > 120:
            raise OutOfTime

    monkeypatch.setattr(trying, "require_time", require_time)
    verdict = trying.check(tutorial())
    assert (verdict.faults, verdict.cut_short) == ([], True)
