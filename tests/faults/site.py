"""The site as it runs in production, gunicorn and workers, with people playing on it."""

import json
import signal
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import psycopg
import urllib3

from tests.faults.services import free_port
from tests.processes import AFTERMATH, Process, environment, run_aftermath, wait_until

GUNICORN = (sys.executable, "-m", "gunicorn", "--config", "python:aftermath.gunicorn_config")


class Site(ExitStack):
    """Use it in a `with` block, which stops all that it has started. Keywords are environment variables."""

    def __init__(self, folder, **variables):
        super().__init__()
        self.folder, self.port, self.processes = folder, free_port(), []
        self.url, self.data = f"http://127.0.0.1:{self.port}", folder / "data"
        self.variables = {"AFTERMATH_API_RATE": "0", **variables}

    def run(self, *arguments):
        result = run_aftermath(self.data, *arguments, **self.variables)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def start(self, role, *command, **options):
        """PostgreSQL knows its connections by its `role`."""
        name = f"{role}-{len(self.processes)}"
        env = environment(self.data, PGAPPNAME=name, **self.variables)
        process = Process(command, env=env, log=self.folder / f"{name}.log", **options)
        self.processes.append(process)
        self.callback(process.kill)
        return process

    def start_web(self):
        return self.start("web", *GUNICORN, "--bind", f"127.0.0.1:{self.port}")

    def start_worker(self):
        return self.start("worker", *AFTERMATH, "worker")

    def health(self):
        """Empty while nothing answers."""
        with suppress(urllib3.exceptions.HTTPError):
            return urllib3.request("GET", f"{self.url}/healthz", retries=False, timeout=30).json()
        return {}

    def wait_until_it_serves(self):
        wait_until(lambda: self.health().get("database") == "ok", "the site answers")

    def query(self, sql, *values):
        with psycopg.connect(self.variables["DATABASE_URL"], autocommit=True) as connection:
            cursor = connection.execute(sql, values)
            return cursor.fetchall() if cursor.description else []

    @property
    def logs(self):
        return "".join(f"--- {process.log.stem}\n{process.output}" for process in self.processes)


def children(process):
    """The ids of the processes that it has forked."""
    pid = process.process.pid
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


class Players:
    """Bots in another process, who play over HTTP until `finish()`. See players.py."""

    def __init__(self, site, campaigns=2):
        self.site, self.journal = site, site.folder / f"journal-{len(site.processes)}"
        self.journal.touch()
        arguments = [site.url, self.journal, str(campaigns)]
        self.process = site.start("players", sys.executable, "-m", "tests.faults.players", *arguments)

    @property
    def acknowledged(self):
        """Each command that the site has confirmed, so far."""
        return [json.loads(line) for line in self.journal.read_text().split("\n")[:-1]]

    def wait_for_commands(self, count):
        enough = len(self.acknowledged) + count
        wait_until(lambda: len(self.acknowledged) >= enough, "commands are acknowledged")

    def wait_for_a_turn(self):
        """Until some campaign's turn has been closed, which only a job does."""
        count = "SELECT count(*) FROM campaigns_turn WHERE standings IS NOT NULL AND number > 0"
        self.process.wait_for("Playing.")
        before = self.site.query(count)

        def closed():
            assert self.process.process.poll() is None, self.site.logs
            return self.site.query(count) > before

        wait_until(closed, "a turn closes", pause=0.3)

    def finish(self):
        """Stop playing, and check the database against the journal. Gives the figures and the `faults`."""
        self.process.process.send_signal(signal.SIGTERM)
        assert self.process.process.wait(900) == 0, self.site.logs
        return json.loads(self.process.output.splitlines()[-1])
