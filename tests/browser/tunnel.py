"""A stand-in for Tailscale Funnel: it ends TLS, and passes requests on with the headers that Funnel sets."""

import base64
import hashlib
import ssl
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import trustme
from cryptography.hazmat.primitives import serialization

NAME = "laptop.localhost"  # Chromium takes any name under localhost for this machine
_CERTIFICATE = trustme.CA().issue_cert(NAME)


def fingerprint():
    """By which Chromium is told to trust the certificate. A service worker starts under no other."""
    key = serialization.load_pem_private_key(_CERTIFICATE.private_key_pem.bytes(), None).public_key()
    packed = key.public_bytes(serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo)
    return base64.b64encode(hashlib.sha256(packed).digest()).decode()


class Forwarder(BaseHTTPRequestHandler):
    def forward(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        added = {
            "X-Forwarded-Host": self.headers["Host"],
            "X-Forwarded-Proto": "https",
            "X-Forwarded-For": self.client_address[0],
        }
        with closing(HTTPConnection("127.0.0.1", self.server.leads_to)) as site:
            site.request(self.command, self.path, body, dict(self.headers) | added)
            reply = site.getresponse()
            self.send_response_only(reply.status)
            for name, value in reply.getheaders():
                if name not in ("Transfer-Encoding", "Connection"):
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(reply.read())

    do_GET = do_POST = forward

    def handle(self):
        with suppress(OSError):  # a browser hangs up when it likes
            super().handle()


class Tunnel(ThreadingHTTPServer):
    """`leads_to` is the site's port."""

    leads_to, request_queue_size = None, 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Forwarder)
        _CERTIFICATE.configure_cert(tls := ssl.create_default_context(ssl.Purpose.CLIENT_AUTH))
        self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.url = f"https://{NAME}:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *failure):
        self.shutdown()
        self.server_close()
