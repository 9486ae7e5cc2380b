"""SIGKILL for workers and web processes, at random moments while they are writing."""

import os
import signal
import subprocess
import sys
import time
from collections import Counter
from random import Random

import psycopg

from tests.faults.site import children
from tests.processes import wait_until

# gunicorn replaces one lost process at once. The whole server takes long to start again, so that is rare.
VICTIMS = ("worker", "web process", "worker", "web server", *("worker", "web process") * 23)
WORKERS = 2
LONGEST_DELAY = 0.1  # about one transaction, so that kills fall before, on and after its commit

_WRITERS = """
    SELECT application_name FROM pg_stat_activity
    WHERE backend_xid IS NOT NULL AND datname = current_database() AND application_name LIKE 'web%'
"""
_RESOLVERS = """
    SELECT application_name FROM pg_stat_activity JOIN campaigns_job ON backend_xid = campaigns_job.xmax
    WHERE kind = 'advance' AND application_name LIKE 'worker %'
"""  # whoever holds the lock on a turn's job


class Killer:
    """Starts the site's processes, and replaces each one that it kills."""

    def __init__(self, site, seed):
        self.site, self.chance, self.kills = site, Random(seed), Counter()
        self.web = site.start_web()
        self.nursery = site.start(
            "workers", sys.executable, "-m", "tests.faults.nursery", stdin=subprocess.PIPE
        )
        site.callback(self.nursery.process.stdin.close)
        for _ in range(WORKERS):
            self._start_worker()
        self.database = site.enter_context(psycopg.connect(site.variables["DATABASE_URL"], autocommit=True))
        self._killed = set()

    def kill_one(self):
        victim = VICTIMS[self.kills.total() % len(VICTIMS)]
        if victim == "worker":
            self._kill(_RESOLVERS, lambda name: {int(name.split()[1])} & set(children(self.nursery)))
            self._start_worker()
        elif victim == "web process":  # any one of them, so it may be a bystander
            self._kill(_WRITERS, lambda name: set(children(self.web)))
        else:
            self._kill(_WRITERS, lambda name: {self.web.process.pid})
            self.web.kill()
            self.web = self.site.start_web()
        self.kills[victim] += 1

    def _start_worker(self):
        self.nursery.process.stdin.write(b"worker\n")
        self.nursery.process.stdin.flush()

    def _kill(self, busy, processes_behind):
        def candidates():
            names = [name for (name,) in self.database.execute(busy)]
            return sorted({pid for name in names for pid in processes_behind(name)} - self._killed)

        pid = self.chance.choice(wait_until(candidates, "the next victim is at work", pause=0.02))
        time.sleep(self.chance.uniform(0, LONGEST_DELAY))
        os.kill(pid, signal.SIGKILL)
        self._killed.add(pid)
