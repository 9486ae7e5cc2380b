import socket
import sys
from datetime import UTC, datetime
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.core.cache import caches
from django.db import connection
from django.utils import timezone

from aftermath.notices import targets
from tests.aftermath.notices.network import PUBLIC, Receiver
from tests.club import forget_read_caches
from tests.faults.services import Postgres
from tests.faults.site import Site
from tests.processes import Process, Server, environment

DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}
DATABASE_MARKERS = ("django_db", "postgres", "redis")
# These run only when asked for: by `-m`, or by a path with the marker's name in it.
SLOW_SUITES = {
    "browser": "drives Chromium",
    "faults": "starts its own servers",
    "packaging": "downloads packages",
}


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def pytest_xdist_auto_num_workers(config):
    """Named files and tests, and any run with `-s`, stay in this process. `-n 2` overrules that."""
    if config.option.capture == "no" or all(".py" in path for path in config.args):
        return 0
    return None


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(config, items):
    asked = " ".join([config.option.markexpr, *config.args])
    lacking = {
        "postgres": not settings.DATABASE_URL and "needs PostgreSQL: set DATABASE_URL",
        "redis": not settings.REDIS_URL and "needs Redis: set REDIS_URL",
        **{suite: f"{why}: run with -m {suite}" for suite, why in SLOW_SUITES.items() if suite not in asked},
    }
    for item in items:
        fixtures = getattr(item, "fixturenames", ())
        if "worker" in fixtures:
            item.add_marker("postgres")
            item.add_marker("redis")
        if DATABASE_FIXTURES.intersection(fixtures) or any(map(item.get_closest_marker, DATABASE_MARKERS)):
            item.add_marker("database")
        if "own_postgres" in fixtures:
            item.add_marker("faults")
        if "chromium" in fixtures:
            item.add_marker("browser")
        for marker, reason in lacking.items():
            if reason and item.get_closest_marker(marker):
                item.add_marker(pytest.mark.skip(reason=reason))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _forbid_skip((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _forbid_skip((yield), collector.config)


def _forbid_skip(report, config):
    if report.skipped and config.getoption("--no-skips") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped in this run. {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def _forget_other_tests():
    caches["rates"].clear()
    forget_read_caches()


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """What each name resolves to. A test fails if it would connect to any but a running receiver."""
    known, connect = {"league.example": [PUBLIC], "receiver.test": ["127.0.0.1"]}, targets._connect

    def resolve(host, port):
        if host not in known:
            raise socket.gaierror
        return known[host]

    def connect_to_a_receiver(target):
        if target.addresses != ["127.0.0.1"] or target.port not in Receiver.ports:
            pytest.fail(f"It tried to connect to {target}.")
        return connect(target)

    monkeypatch.setattr(targets, "resolve", resolve)
    monkeypatch.setattr(targets, "_connect", connect_to_a_receiver)
    return known


class Clock:
    """Stands still until it is set. It starts on a Monday, six days before Europe's clocks go forward."""

    def __init__(self):
        self.now = datetime(2031, 3, 24, 12, tzinfo=UTC)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()

    class Stopped(datetime):
        @classmethod
        def now(cls, tz=None):
            return clock.now.astimezone(tz)

    monkeypatch.setattr(timezone, "datetime", Stopped)
    return clock


@pytest.fixture
def serve(tmp_path):
    """Start `aftermath serve OPTIONS` on this test's scratch folder. Keywords are environment variables."""
    servers = []

    def start(*options, **keywords):
        servers.append(Server(tmp_path, *options, **keywords))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
    for server in servers:
        assert "Traceback" not in server.output, server.output


@pytest.fixture
def test_database_url(transactional_db):
    """The PostgreSQL database of this test, for another process to use."""
    return urlsplit(settings.DATABASE_URL)._replace(path=f"/{connection.settings_dict['NAME']}").geturl()


@pytest.fixture
def site(transactional_db, tmp_path, request):
    """Real processes on this test's database, whichever kind it is. See `Site`."""
    variables = (
        {"DATABASE_URL": request.getfixturevalue("test_database_url")} if settings.DATABASE_URL else {}
    )
    with Site(tmp_path, AFTERMATH_SECRET_KEY=settings.SECRET_KEY, **variables) as site:
        if not variables:
            site.data.mkdir()
            (site.data / "aftermath.sqlite3").symlink_to(connection.settings_dict["NAME"])
        yield site
        print(site.logs)  # shown when the test fails


@pytest.fixture(scope="session")
def own_postgres():
    """One that a test may stop. A test that uses it is marked `faults`."""
    with Postgres(password="a-scratch-password") as postgres:
        yield postgres


@pytest.fixture
def worker(test_database_url, tmp_path):
    """A real Celery worker on this test's database. A test that uses it is marked `postgres` and `redis`."""
    from aftermath.celery import app

    app.control.purge()  # wake-up calls left by earlier tests
    env = environment(
        tmp_path,
        DJANGO_SETTINGS_MODULE="tests.settings",
        DATABASE_URL=test_database_url,
        REDIS_URL=settings.REDIS_URL,
        AFTERMATH_TEST_QUEUE=settings.CELERY_TASK_DEFAULT_QUEUE,
    )
    options = [
        "--concurrency=2",
        "--loglevel=INFO",
        "--include=tests.tasks",
        "--without-mingle",
        "--without-gossip",
    ]
    command = [sys.executable, "-m", "celery", "--app=aftermath.celery", "worker", *options]
    process = Process(command, env=env, log=tmp_path / "worker.log")
    process.wait_for(" ready.")
    yield process
    process.stop()
    print(process.output)  # shown when the test fails
