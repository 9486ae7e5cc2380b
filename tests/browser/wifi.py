"""A relay between a phone and the test's server, where the network can be cut behind the browser's back."""

import socket
import threading
from contextlib import suppress


class WiFi:
    """Its `state` is "up", "down", "silent" (a weak signal), or "deaf": only the replies are lost."""

    def __init__(self, server):
        self.server, self.state, self.sockets = server, "up", []
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = (self.listener.accept()[0], socket.create_connection(("127.0.0.1", self.server.port)))
                self.sockets += ends
                for way in ((*ends, "down"), (*ends[::-1], "down", "deaf")):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, target, *cut_when):
        with suppress(OSError):
            while (data := source.recv(65536)) and self.state not in cut_when:
                if self.state != "silent":
                    target.sendall(data)
        for end in (source, target):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.listener.shutdown(socket.SHUT_RDWR)
        for each in (self.listener, *self.sockets):
            each.close()
