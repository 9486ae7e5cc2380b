"""SIGKILL for workers and web processes, at random moments while they are writing."""

import os
import signal
import time
from collections import Counter
from contextlib import suppress
from random import Random

import psycopg

from tests.faults.site import children
from tests.processes import wait_until

# gunicorn replaces one lost process at once. The whole server takes long to start again, so that is rare.
VICTIMS = ("worker", "web process", "worker", "web server", *("worker", "web process") * 18)
LONGEST_DELAY = 0.03  # about one transaction, so that kills fall before, on and after its commit

_WRITERS = """
    SELECT DISTINCT application_name FROM pg_stat_activity
    WHERE backend_xid IS NOT NULL AND datname = current_database()
"""
_RESOLVERS = """
    SELECT application_name FROM pg_stat_activity JOIN campaigns_job ON backend_xid = campaigns_job.xmax
    WHERE kind = 'advance'
"""  # whoever holds the lock on a turn's job


class Killer:
    """Starts the site's processes, and replaces each one that it kills."""

    def __init__(self, site, seed, workers=2):
        self.site, self.chance = site, Random(seed)
        self.web, self.workers = site.start_web(), [site.start_worker() for _ in range(workers)]
        self.kills = Counter()
        self.database = site.enter_context(psycopg.connect(site.variables["DATABASE_URL"], autocommit=True))

    def kill_one(self):
        victim = VICTIMS[self.kills.total() % len(VICTIMS)]
        if victim == "worker":
            worker = self._catch(self.workers, _RESOLVERS)
            worker.kill()
            self.workers[self.workers.index(worker)] = self.site.start_worker()
        elif victim == "web process":
            self._catch([self.web], _WRITERS)
            with suppress(ProcessLookupError):
                os.kill(self.chance.choice(children(self.web)), signal.SIGKILL)
        else:
            self._catch([self.web], _WRITERS).kill()
            self.web = self.site.start_web()
        self.kills[victim] += 1

    def _catch(self, processes, busy):
        def writer():
            names = {name for (name,) in self.database.execute(busy)}
            writing = [process for process in processes if process.name in names]
            return writing and self.chance.choice(writing)

        process = wait_until(writer, f"{processes[0].name} or its like writes", pause=0.01)
        time.sleep(self.chance.uniform(0, LONGEST_DELAY))
        return process
