"""A PostgreSQL and a Redis of our own, on free loopback ports, to stop, freeze and start again."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

from tests.processes import Process, wait_until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    if not (found := shutil.which(name) or (debian and debian[-1])):
        raise RuntimeError(f"{name} is not installed.")
    return found


class _Service:
    """Use it in a `with` block, which starts it, and afterwards removes every trace."""

    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="aftermath-service-")), free_port()
        self.prepare()
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def prepare(self):
        pass


class Postgres(_Service):
    """It syncs to disk, as a real one does. With a `password`, it asks for it."""

    def __init__(self, password=""):
        self.password = password

    def prepare(self):
        if os.geteuid() == 0:
            shutil.chown(self.folder, "postgres")
        options = ["--auth=trust"]
        if self.password:
            (self.folder / "password").write_text(self.password)
            options = ["--auth=scram-sha-256", "--pwfile=password"]
        self._run("initdb", "-Ddata", "-Uaftermath", "-EUTF8", "--locale=C", "--no-sync", *options)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        self._run("pg_ctl", "start", "-Ddata", "--wait", "--timeout=180", "--log=log", "-o", options)

    def stop(self, mode="immediate"):
        """An "immediate" stop is a crash, which the next start recovers from. A "fast" one is orderly."""
        if (self.folder / "data/postmaster.pid").exists():
            self._run("pg_ctl", "stop", "-Ddata", "--wait", "--timeout=180", f"--mode={mode}")

    def url(self, database="postgres"):
        password = self.password and f":{self.password}"
        return f"postgres://aftermath{password}@127.0.0.1:{self.port}/{database}"

    def create_database(self, name=None):
        """Gives its URL."""
        name = name or f"club_{uuid.uuid4().hex[:8]}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, name, *arguments):
        user = {"user": "postgres", "group": "postgres"} if os.geteuid() == 0 else {}  # it refuses root
        command = [_program(name), *arguments]
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **user)


class Redis(_Service):
    """It keeps nothing over a restart."""

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [_program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self._server = Process(command, env=os.environ, log=self.folder / "log", cwd=self.folder)
        wait_until(self._answers, "Redis answers")

    def stop(self):
        self._server.kill()

    def freeze(self):
        """It still accepts connections, and never answers."""
        self._server.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._server.process.send_signal(signal.SIGCONT)

    def _answers(self):
        with suppress(redis.RedisError), redis.Redis.from_url(self.url, socket_timeout=5) as client:
            return client.ping()
        return False
