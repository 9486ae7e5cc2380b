import signal
import socket
import sys
import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connections

from accounts.commands import DatabaseCommand
from rules.games import registry


class Command(DatabaseCommand):
    help = "Resolve turns, keep deadlines and send notices, for a site that has REDIS_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--threads", type=int, default=4, help="jobs at once (default: %(default)s)")

    def handle(self, *args: Any, threads: int, **options: Any) -> None:
        from campaigns.jobs import start_runner

        if not 1 <= threads <= 16:
            raise CommandError("--threads runs from 1 to 16. For more, start another worker.")
        connections.close_all()
        registry.load_everything()
        start_runner()  # it sweeps by the database alone, so turns still resolve while Redis is down
        self.stdout.write("The worker is running. Press Ctrl-C to stop.")
        self.stdout.flush()
        if settings.REDIS_URL:
            self._listen(threads)
            return
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            while True:
                time.sleep(60)

    def _listen(self, threads: int) -> None:
        from aftermath.celery import app

        worker: Any = app.Worker(
            hostname=f"aftermath@{socket.gethostname()}",
            pool_cls="threads",  # a process that is sweeping cannot safely fork
            concurrency=threads,
            prefetch_multiplier=16,  # a thread's acknowledgement can lag by a second
            without_mingle=True,
            without_gossip=True,
            without_heartbeat=True,
            quiet=True,
        )
        worker.start()
        sys.exit(worker.exitcode)
