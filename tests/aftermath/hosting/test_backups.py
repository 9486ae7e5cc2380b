import gzip
import json
import re
import shlex
import sqlite3
import subprocess
from contextlib import closing

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from accounts.models import User
from aftermath.api.models import Allowance, Token
from aftermath.hosting.backups import file
from aftermath.models import CacheEntry
from campaigns.audit import audit
from campaigns.models import Campaign
from tests.aftermath.photos.pictures import add
from tests.club import Club
from tests.faults.scenes import muster
from tests.platform.visitor import Visitor
from tests.processes import AFTERMATH, ROOT, environment, run_aftermath


def everything():
    models = [
        model for model in apps.get_models(include_auto_created=True) if model not in (CacheEntry, Allowance)
    ]
    return {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in models}


def rewritten(backup, change):
    lines = [json.loads(line) for line in gzip.decompress(backup).splitlines()]
    change(lines)
    return gzip.compress("".join(f"{json.dumps(line)}\n" for line in lines).encode())


def first_row(lines, model):
    at = next(at for at, line in enumerate(lines) if isinstance(line, dict) and line.get("model") == model)
    return lines[at + 1]


@pytest.fixture
def club(transactional_db):
    club = muster(Club(), (1, 2)).play_until(lambda game: game.turn == 1)
    add(club, "player", seat=1)
    Token.issue(User.objects.create_user("Łucja \u2028 \"'%s"), "Bot")
    return club


@pytest.fixture
def backup(club, tmp_path):
    call_command("backup", tmp_path / "club.backup")
    return tmp_path / "club.backup"


def test_every_row_comes_back_and_what_was_replaced_is_kept(club, backup, settings, tmp_path):
    settings.DATA_DIR, then = tmp_path, everything()
    club.play_until(lambda game: game.state.phase == "battles")
    later = everything()
    with pytest.raises(CommandError, match="add --replace"):
        call_command("restore", backup)
    assert everything() == later

    call_command("restore", backup, replace=True)
    assert everything() == then
    assert backup.stat().st_mode & 0o777 == 0o600
    assert audit(muster(Club(), (1, 2)).campaign) == []  # new rows get free ids

    call_command("restore", *(tmp_path / "backups").iterdir(), replace=True)
    assert everything() == later


def test_a_bad_file_is_refused_and_nothing_is_lost(backup, settings, tmp_path):
    good, settings.DATA_DIR, before = backup.read_bytes(), tmp_path, everything()
    middle = len(good) // 2
    for refusal, content in [
        ("not a backup", b""),
        ("not a backup", b"Dear club,"),
        ("not a backup", gzip.compress(b'{"format": 1}')),
        ("cut short", good[:middle]),
        ("damaged", good[:middle] + bytes([good[middle] ^ 1]) + good[middle + 1 :]),
        ("rows are missing", rewritten(good, lambda lines: lines.remove(first_row(lines, "accounts.user")))),
        ("tables are missing", rewritten(good, lambda lines: lines.pop(1))),
        ("newer Aftermath", rewritten(good, lambda lines: lines[0].update(format=file.FORMAT + 1))),
        (
            "newer Aftermath",
            rewritten(good, lambda lines: lines[0]["migrations"].append(["campaigns", "9_x"])),
        ),
        # Found only after the old tables have been dropped: its members now point at no user.
        (
            "refuses a row",
            rewritten(good, lambda lines: first_row(lines, "accounts.user").__setitem__(0, 10**6)),
        ),
    ]:
        backup.write_bytes(content)
        with pytest.raises(CommandError, match=refusal):
            call_command("restore", backup, replace=True)
        assert everything() == before


def test_a_backup_overwrites_only_another(backup, tmp_path):
    call_command("backup", backup)
    (notes := tmp_path / "notes.txt").write_text("Mine.")
    for refusal, path in [
        ("only an earlier", notes),
        ("not a file", tmp_path),
        ("Cannot write", tmp_path / "a/b"),
    ]:
        with pytest.raises(CommandError, match=refusal):
            call_command("backup", path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["club.backup", "notes.txt"]
    assert notes.read_text() == "Mine."


@pytest.mark.postgres
def test_a_club_moves_to_sqlite_and_back_to_postgresql_through_a_pipe(backup, test_database_url, tmp_path):
    before = everything()
    assert run_aftermath(tmp_path / "laptop", "restore", backup).returncode == 0
    call_command("flush", interactive=False)
    assert (connection.vendor, Campaign.objects.count()) == ("postgresql", 0)

    piped = subprocess.check_output([*AFTERMATH, "backup", "-"], env=environment(tmp_path / "laptop"))
    server = environment(tmp_path / "server", DATABASE_URL=test_database_url)
    subprocess.run([*AFTERMATH, "restore", "-"], input=piped, env=server, check=True)

    assert everything() == before
    assert audit(Campaign.objects.get()) == []


def test_serve_backs_up_before_it_migrates_and_that_older_backup_restores(serve, tmp_path):
    data, older = tmp_path / "data", ["manage.py", "migrate", "accounts", "0001"]
    subprocess.run([AFTERMATH[0], *older], cwd=ROOT, env=environment(data), check=True)
    with closing(sqlite3.connect(data / "aftermath.sqlite3")) as database, database:
        columns = "username, password, is_owner, is_active, date_joined"
        database.execute(f"INSERT INTO accounts_user ({columns}) VALUES ('Olga', '', 1, 1, '2026-01-01')")

    server = serve()

    (backup,) = (data / "backups").iterdir()
    assert str(backup) in server.output
    assert file.header(backup).migrations == [("accounts", "0001_initial")]
    assert server.run("restore", "--replace", backup).returncode == 0  # while it serves
    assert "Olga" in Visitor(server).get(server.run("reset-password").stdout.split()[-1]).text

    with closing(sqlite3.connect(data / "aftermath.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (NULL, 'campaigns', '9_x', '2036-01-01')")
    assert "made by a newer Aftermath" in server.run("audit").stderr


def test_the_manuals_command_keeps_the_last_backup_when_the_database_cannot_be_read(tmp_path):
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    (line,) = re.findall(r"^docker compose exec -T web aftermath (backup .*)", manual, re.MULTILINE)

    def back_up():
        command = f"{shlex.join(AFTERMATH)} {line}"
        return subprocess.run(
            command, shell=True, cwd=tmp_path, env=environment(tmp_path / "data")
        ).returncode

    run_aftermath(tmp_path / "data", "upgrade")
    assert back_up() == 0
    (tmp_path / "data" / "aftermath.sqlite3").write_text("This is no database. " * 100)
    assert back_up() == 1
    assert list(file.contents(tmp_path / "club.backup"))
