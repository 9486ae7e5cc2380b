"""gunicorn's threaded worker, made to share connections out evenly."""

import time
from socket import socket

from gunicorn.workers.gthread import ThreadWorker

PAUSE_A_CONNECTION, LONGEST_PAUSE = 1e-5, 0.01  # in seconds


class EvenWorker(ThreadWorker):  # type: ignore[misc]
    def accept(self, listener: socket) -> None:
        """A connection stays with its process, and the same one would win nearly all. The emptiest should."""
        time.sleep(min(self.nr_conns * PAUSE_A_CONNECTION, LONGEST_PAUSE))
        super().accept(listener)
