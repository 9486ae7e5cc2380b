"""Print each notice that a campaign posts to it, after checking its signature.

pip install standardwebhooks
WEBHOOK_SECRET=whsec_... python receive_webhooks.py PORT
"""

import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

from standardwebhooks import Webhook, WebhookVerificationError


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            notice = Webhook(os.environ["WEBHOOK_SECRET"]).verify(body, dict(self.headers))
        except WebhookVerificationError:
            self.send_error(401)
            return
        print(f"{notice['type']}: {notice['data']['text']}", flush=True)
        self.send_response(204)
        self.end_headers()


server = HTTPServer(("127.0.0.1", int(sys.argv[1])), Receiver)
print(f"Listening on port {server.server_port}.", flush=True)
server.serve_forever()
