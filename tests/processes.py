"""Real processes for tests: `aftermath` commands, servers and workers."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
AFTERMATH = (sys.executable, "-c", "from aftermath.cli import main; main()")


def environment(data, **extra):
    """What a user's shell would hold: the real settings, SQLite and no Redis, unless `extra` says so."""
    ours = ("AFTERMATH_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_", "PYTHONPATH")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**inherited, "AFTERMATH_DATA": str(data), **extra}


def run_aftermath(data, *arguments, **extra_environment):
    env = environment(data, **extra_environment)
    return subprocess.run([*AFTERMATH, *arguments], env=env, capture_output=True, text=True, timeout=300)


def wait_until(condition, what, seconds=240, pause=0.1):
    """Gives the first true value of `condition()`. The limit is generous, for a busy machine."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s in vain until {what}."
        time.sleep(pause)
    return value


class Process:
    """Runs in the background, with its output in a file."""

    def __init__(self, command, *, env, log, cwd=ROOT, stdin=None):
        self.log = log
        with log.open("w") as output:
            self.process = subprocess.Popen(
                command,
                env=env,
                cwd=cwd,
                stdin=stdin,
                stdout=output,
                stderr=subprocess.STDOUT,
                process_group=0,
            )

    @property
    def output(self):
        return self.log.read_text()

    def wait_for(self, text, seconds=180):
        deadline = time.monotonic() + seconds
        while text not in self.output:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise AssertionError(f"The process never printed {text!r}:\n{self.output}")
            time.sleep(0.05)

    def stop(self):
        """Send SIGTERM, and return the exit status."""
        self.process.terminate()
        try:
            return self.process.wait(20)
        except subprocess.TimeoutExpired:
            return self.kill()

    def kill(self):
        """Send SIGKILL, to its children too."""
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        return self.process.wait()


class Server(Process):
    """`aftermath serve` on a free port. `url` has no final slash. With an owner, `setup_url` is None."""

    def __init__(self, folder, *options, program=AFTERMATH, **extra_environment):
        self.data = folder / "data"
        env = environment(self.data, **extra_environment)
        super().__init__(
            [*program, "serve", "--port", "0", *options], env=env, log=folder / "log", cwd=folder
        )
        self.wait_for("Ctrl-C")
        self.url, port = re.search(r"running at (http://\S+:(\d+))/", self.output).groups()
        self.port = int(port)
        link = re.search(r"https?://\S+/site/setup/\S+", self.output)
        self.setup_url = link and link.group()

    def run(self, *arguments):
        """Run another command on this server's data folder."""
        return run_aftermath(self.data, *arguments)
