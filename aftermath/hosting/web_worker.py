"""gunicorn's threaded worker, made to share connections out evenly, and its logger."""

import time
from socket import socket

from gunicorn.glogging import Logger
from gunicorn.workers.gthread import ThreadWorker

PAUSE_A_CONNECTION, LONGEST_PAUSE = 1e-5, 0.01  # in seconds


class EvenWorker(ThreadWorker):  # type: ignore[misc]
    def accept(self, listener: socket) -> None:
        """A connection stays with its process, and the same one would win nearly all. The emptiest should."""
        time.sleep(min(self.nr_conns * PAUSE_A_CONNECTION, LONGEST_PAUSE))
        super().accept(listener)


class WithoutAccessLog(Logger):  # type: ignore[misc]
    def access(self, *request: object) -> None:
        """Invite and reset links are addresses, so no line is written, or even put together."""
