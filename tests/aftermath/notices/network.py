"""A receiver on loopback. The `names` fixture lets no webhook connect to anything else."""

import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import trustme

PUBLIC = "93.184.216.34"  # only ever checked


def certified(name, folder):
    """What a server of that name needs for TLS, and a file of its authority for SSL_CERT_FILE."""
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name).configure_cert(tls)
    authority.cert_pem.write_to_path(file := folder / f"{name}.pem")
    return tls, str(file)


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append(Received(self.path, dict(self.headers), body))
        reply = self.server.replies.pop(0) if self.server.replies else (204, {}, b"")
        if callable(reply):
            reply(self.wfile)
            return
        status, headers, content = reply
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


class Receiver(ThreadingHTTPServer):
    """It gives each of `replies` (a status, headers and body; or a function that writes), then 204."""

    ports = set()

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.received, self.replies = [], []
        self.host = f"receiver.test:{self.server_port}"
        self.url = f"{'https' if tls else 'http'}://{self.host}/hook?key=hush"

    def __enter__(self):
        self.ports.add(self.server_port)
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *failure):
        self.ports.discard(self.server_port)
        self.shutdown()
        self.server_close()

    def texts(self, event):
        return [each.json["data"]["text"] for each in self.received if each.json["type"] == event]
