"""`aftermath game`, the tutorial, and a path in place of a ruleset's id."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.campaigns.games.files import STEPS, source
from tests.processes import run_aftermath

FAULTY = source(("give: limp", "give: lmp"), ("rank: crowd", "rank: crwod"))


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "scrapyard.yaml").write_bytes(source())
    return path


def run(*arguments):
    """The exit status, and what was printed."""
    try:
        call_command(*map(str, arguments), stdout=(printed := io.StringIO()), stderr=io.StringIO())
    except SystemExit as stop:
        return stop.code, printed.getvalue()
    return 0, printed.getvalue()


@pytest.mark.parametrize("steps", range(2, len(STEPS) + 1))
def test_the_tutorial_is_sound_after_each_step(file, steps):
    file.write_text("\n".join(STEPS[:steps]))
    status, printed = run("game", "check", file)
    assert status == 0, printed
    assert printed.startswith("Scrapyard is sound")


@pytest.mark.parametrize(
    ("content", "status", "faults"),
    [(source(), 0, 0), (FAULTY, 1, 2), (b"a: [", 2, 1), (None, 2, 1)],
    ids=["sound", "faulty", "not YAML", "missing"],
)
def test_the_exit_status_says_how_a_file_is(file, content, status, faults):
    file.write_bytes(content) if content else file.unlink()
    exited, printed = run("game", "check", file, "--json")
    verdict = json.loads(printed)
    assert (exited, verdict["sound"], len(verdict["faults"])) == (status, not status, faults)
    assert run("game", "check", file)[0] == status


def test_the_real_command_lists_faults_and_touches_no_database(file, tmp_path):
    file.write_bytes(FAULTY)
    result = run_aftermath(tmp_path, "game", "check", str(file))
    assert result.returncode == 1
    assert [line.split()[0] for line in result.stdout.splitlines()[:-1]] == ["Line", "Line"]
    assert not list(tmp_path.glob("*.sqlite3"))


def test_the_schema_is_printed():
    assert "GameFile" in json.loads(run("game", "schema")[1])["$defs"]


def test_a_path_stands_for_an_id(file, tmp_path):
    assert json.loads(run("ruleset", file)[1])["id"] == "scrapyard"
    (sheet := tmp_path / "crew.csv").write_text("Profile,Count\nBoss,1\nHand,2")
    status, printed = run("roster", sheet, "--ruleset", file, "--faction", "wreckers", "--json")
    assert (status, json.loads(printed)["cost"]) == (0, 90)

    asked = "simulate", "--ruleset", str(file), "--gangs=3", "--turns=2", "--json"
    saved = json.loads(run_aftermath(tmp_path, *asked, "--save").stdout)
    assert (saved["digest"], saved["violations"]) == (json.loads(run(*asked)[1])["digest"], [])
    file.unlink()
    assert run_aftermath(tmp_path, "audit").returncode == 0


def test_a_path_that_will_not_do_is_explained(file):
    file.write_bytes(FAULTY)
    for argument, why in {file: r"cannot be played.\nLine", "wastland": "Choose from: .*wasteland"}.items():
        with pytest.raises(CommandError, match=why) as caught:
            run("simulate", "--ruleset", argument)
        assert caught.value.returncode == 2
    status, printed = run("roster", "crew.csv", "--ruleset", file, "--json")
    assert (status, json.loads(printed)["legal"]) == (2, False)
