import os
import sqlite3
import subprocess
from contextlib import closing

from tests.processes import AFTERMATH, environment, run_aftermath


def test_help_lists_our_commands_alone_and_touches_no_database(tmp_path):
    result = run_aftermath(tmp_path, "--help")
    commands = [line.split()[0] for line in result.stdout.splitlines() if line.startswith("  ")]
    assert commands[0] == "serve"
    assert "reset-password" in commands
    assert "makemigrations" not in commands
    assert not list(tmp_path.glob("*.sqlite3"))


def test_an_unknown_command_gets_the_list(tmp_path):
    result = run_aftermath(tmp_path, "sevre")
    assert result.returncode == 2
    assert "no command 'sevre'" in result.stderr
    assert "serve" in result.stderr


def test_a_command_migrates_the_embedded_database_in_silence(tmp_path):
    result = run_aftermath(tmp_path, "reset-password")
    assert result.stdout == ""
    assert "no owner yet" in result.stderr
    with closing(sqlite3.connect(tmp_path / "aftermath.sqlite3")) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert database.execute("PRAGMA page_size").fetchone() == (1024,)


def test_a_bad_setting_is_named(tmp_path):
    (tmp_path / "file").touch()
    for variable, result in {
        "AFTERMATH_DATA": run_aftermath(tmp_path / "file", "serve"),
        "DATABASE_URL": run_aftermath(tmp_path, "serve", DATABASE_URL="mysql:///club"),
    }.items():
        assert result.returncode == 1
        assert result.stderr.startswith(f"aftermath: {variable} must")


def test_a_damaged_database_is_named(tmp_path):
    (tmp_path / "aftermath.sqlite3").write_text("This is no database. " * 100)
    result = run_aftermath(tmp_path, "reset-password")
    assert "Cannot open the database" in result.stderr
    assert "Traceback" not in result.stderr


def test_a_slow_command_shows_progress_in_a_terminal_alone(tmp_path):
    screen, terminal = os.openpty()
    command = [*AFTERMATH, "backup", tmp_path / "club.backup"]
    assert run_aftermath(tmp_path, "upgrade").stderr == ""

    subprocess.run(command, env=environment(tmp_path), stderr=terminal, check=True, timeout=300)

    os.close(terminal)
    shown = os.read(screen, 10_000)
    os.close(screen)
    assert shown.startswith(b"Backing up... 0 s\r")
    assert shown.endswith(b"  \r")
    assert run_aftermath(tmp_path, *command[-2:]).stderr == ""
