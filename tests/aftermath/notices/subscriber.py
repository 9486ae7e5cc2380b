"""A browser's end of web push, worked from RFC 8291 and 8292 and not with the library that sends."""

import base64
import hmac
import json
import re
import secrets

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def _point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


def _derive(salt, secret, purpose, length):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), purpose + b"\1", "sha256")[:length]


class Subscriber:
    def __init__(self, service, host=None):
        self.service, self.path = service, f"/push/{secrets.token_hex(8)}"
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.public = self.key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        self.fields = {
            "endpoint": f"https://{host or service.host}{self.path}",
            "p256dh": encoded(self.public),
            "auth": encoded(self.secret),
        }

    @property
    def subscription(self):
        """As a browser's `PushSubscription.toJSON()` gives it."""
        keys = {name: self.fields[name] for name in ("p256dh", "auth")}
        return {"endpoint": self.fields["endpoint"], "expirationTime": None, "keys": keys}

    @property
    def requests(self):
        return [each for each in self.service.received if each.path == self.path]

    @property
    def messages(self):
        return [json.loads(self.decrypt(each.body)) for each in self.requests]

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self.key.exchange(ec.ECDH(), _point(sender))
        secret = _derive(self.secret, shared, b"WebPush: info\0" + self.public + sender, 32)
        key = _derive(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
        padded = AESGCM(key).decrypt(_derive(salt, secret, b"Content-Encoding: nonce\0", 12), sealed, None)
        assert padded.rstrip(b"\0").endswith(b"\2")
        return padded.rstrip(b"\0")[:-1]


def claims(request, site_key):
    """Those of its VAPID token, which has to be signed with the key that the browser was given."""
    signed, signature, key = re.fullmatch(
        r"vapid t=(.+)\.(.+), k=(.+)", request.headers["authorization"]
    ).groups()
    header, body = (json.loads(decoded(part)) for part in signed.split("."))
    assert (key, header["alg"]) == (site_key, "ES256")
    halves = int.from_bytes(decoded(signature)[:32]), int.from_bytes(decoded(signature)[32:])
    _point(decoded(key)).verify(
        utils.encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256())
    )
    return body
