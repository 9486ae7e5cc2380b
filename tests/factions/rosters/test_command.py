import io
import json

import pytest
from django.core.management import call_command


@pytest.fixture
def roster(tmp_path):
    """Gives the exit status, and what was printed. It has no database, so it can save nothing."""

    def run(content, *arguments):
        path, out = tmp_path / "Rust_Dogs.csv", io.StringIO()
        if content is not None:
            path.write_text(content)
        try:
            call_command("roster", str(path), *arguments, stdout=out, stderr=io.StringIO())
        except SystemExit as stop:
            return stop.code, out.getvalue()
        return 0, out.getvalue()

    return run


def test_500_points_are_legal_at_the_usual_limit_and_501_are_not(roster):
    status, printed = roster("Name,Count,Cost\nRunt,5,100", "--ruleset=punkapocalyptic", "--json")
    assert (status, json.loads(printed)) == (
        0,
        {"cost": 500, "models": 5, "legal": True, "problems": [], "warnings": []},
    )
    assert roster("Name,Cost\nBoss,501", "--ruleset=punkapocalyptic")[0] == 1
    assert roster("Name,Cost\nBoss,501", "--ruleset=punkapocalyptic", "--limit=501")[0] == 0


def test_it_prints_each_line_and_the_verdict(roster):
    status, printed = roster("Profile,Gear\nLeader,Knife\nGanjer,", "--ruleset=underhive", "--faction=escher")
    assert status == 1
    assert printed.splitlines() == [
        "Rust Dogs",
        "      6½ pt  Leader · Knife",
        "          ?  Ganjer",
        "Problem: Row 3: “Ganjer” is not a rank. The nearest is “Ganger”.",
        "6.5 of 25 points, 1 model: not legal.",
    ]


@pytest.mark.parametrize(
    ("content", "argument", "reason"),
    [
        (None, "--limit=", "Cannot open"),
        ("<roster", "--limit=", "damaged"),
        ("Profile\nSniper", "--faction=swot", "The nearest is “SWAT”"),
        ("Profile\nSniper", "--limit=0", "The limit is “0”"),
    ],
)
def test_what_cannot_be_read_exits_2_and_still_prints_json(roster, content, argument, reason):
    status, printed = roster(content, "--ruleset=wasteland", argument, "--json")
    assert (status, json.loads(printed)["legal"]) == (2, False)
    assert reason in json.loads(printed)["problems"][0]
