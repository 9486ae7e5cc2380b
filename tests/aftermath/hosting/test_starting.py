"""Starting on machines that are not like the developer's, and at awkward moments."""

import re
import resource
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest
import urllib3

from tests.platform.visitor import Visitor
from tests.processes import AFTERMATH, Process, environment, run_aftermath


def after(code):
    """The `aftermath` command, with some Python run first."""
    return (sys.executable, "-c", f"{code}\n{AFTERMATH[-1]}")


def test_two_first_starts_at_once(tmp_path):
    options = {
        "env": environment(tmp_path),
        "stdout": subprocess.PIPE,
        "stderr": subprocess.STDOUT,
        "text": True,
    }
    starts = [subprocess.Popen([*AFTERMATH, "upgrade"], **options) for _ in range(2)]
    assert [each.communicate(timeout=300)[0] for each in starts] == ["The database is up to date.\n"] * 2


SWALLOWING = """
import signal
from django.db.models.signals import pre_migrate

def like_a_callback_from_sqlite(**signalled):
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        pass

pre_migrate.connect(like_a_callback_from_sqlite)
"""


def test_ctrl_c_during_the_first_migration_stops_it_with_the_database_whole(tmp_path):
    command = [*after(SWALLOWING), "serve", "--port", "0"]
    server = Process(command, env=environment(tmp_path), log=tmp_path / "log")
    try:
        server.wait_for("Stopped.", seconds=60)
    finally:
        server.stop()
    assert "is running" not in server.output
    assert "Traceback" not in server.output
    assert "/site/setup/" in run_aftermath(tmp_path, "setup-link").stdout


def test_redirected_output_is_utf_8_whatever_the_code_page(tmp_path):
    (roster := tmp_path / "roster.csv").write_text("Name,Cost\n山田,5\n", encoding="utf-8")
    command = [*AFTERMATH, "roster", "--ruleset", "punkapocalyptic", roster]
    result = subprocess.run(
        command, env=environment(tmp_path, PYTHONIOENCODING="cp1252"), capture_output=True
    )
    assert "山田" in result.stdout.decode()


def test_sqlite_needs_no_postgresql_library(serve):
    server = serve(program=after("import sys; sys.modules['psycopg'] = None"))
    assert Visitor(server).get("/api/v1/rulesets/").status == 200


@pytest.mark.parametrize("hard", [256, 4096])
def test_with_few_descriptors_many_phones_cause_no_error(serve, hard):
    server = serve(
        program=after(f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard}))")
    )
    with ExitStack() as phones:
        for _ in range(300):
            phones.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        if hard > 256:
            assert Visitor(server).get("/healthz").status == 200
        else:
            server.wait_for("reached the connection limit")
    assert Visitor(server).get("/healthz").status == 200
    assert "Too many open files" not in server.output


@pytest.mark.skipif(sys.platform != "linux", reason="sets the limits of another process")
def test_a_full_disk_is_named_by_the_health_check_and_by_signing_in(tmp_path, request):
    """A limit on the size of files stands for it."""
    command = [*AFTERMATH, "serve", "--port", "0"]
    server = subprocess.Popen(
        command, env=environment(tmp_path), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    )
    request.addfinalizer(lambda: (server.kill(), server.communicate()))
    server.port = int(re.search(r":(\d+)/", server.stdout.readline())[1])

    def observe():
        health = urllib3.request("GET", f"http://127.0.0.1:{server.port}/healthz", retries=False)
        page = Visitor(server).submit("/accounts/login/", login="Olga", password="a guess")
        return health.status, health.json()["database"], page.status, "disk is full" in page.text

    assert observe() == (200, "ok", 200, False)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    assert observe() == (503, "unwritable", 503, True)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert observe() == (200, "ok", 200, False)

    with closing(sqlite3.connect(tmp_path / "aftermath.sqlite3")) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert Visitor(server).get("/healthz").status == 200
