"""Where a webhook may point, and posting to it.

An organizer names the address and our server connects, so without a guard a webhook could reach whatever the
server can: the club's router, or a database. The connection goes to the very address that was checked.
"""

import socket
import threading
from collections.abc import Mapping
from contextlib import closing, suppress
from http.client import HTTPException
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

from django.conf import settings
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError
from urllib3.util import parse_url

from aftermath.hosting import tls
from rules.core.errors import Refused

SECONDS = 10  # to connect, and again for the whole exchange
LONGEST_URL = 1000
MOST_REPLY_BYTES = 2000
MOST_ADDRESSES = 3

_PORTS = {"http": 80, "https": 443}
_NAT64 = ip_network("64:ff9b::/96")


class Unreachable(Exception):
    """It may work later. The message is for the delivery log."""


class Target(NamedTuple):
    secure: bool
    host: str
    port: int
    authority: str
    path: str
    addresses: list[str]


class Reply(NamedTuple):
    status: int
    retry_after: str
    body: bytes


def resolve(host: str, port: int) -> list[str]:
    return list(
        dict.fromkeys(str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    )


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        if inner := address.ipv4_mapped or address.sixtofour or translated:
            return is_public(inner)
        if address.is_site_local:
            return False
    return address.is_global and not address.is_multicast and not address.is_reserved


def check(url: str) -> Target:
    """Raises `Refused` for an address that is not allowed, and `Unreachable` if its name does not resolve."""
    try:
        parts = parse_url(url) if len(url) <= LONGEST_URL and url.isprintable() else None
    except HTTPError:
        parts = None
    if not parts or parts.scheme not in _PORTS or not parts.host or parts.auth is not None:
        message = "Enter an address that starts with https:// or http://, with no name or password in it."
        raise Refused(message, field="url")
    host, port = parts.host.strip("[]"), parts.port or _PORTS[parts.scheme]
    try:
        addresses = resolve(host, port)
    except (OSError, UnicodeError):
        raise Unreachable(f"The name {host} was not found.") from None
    allowed = {parts.host, f"{parts.host}:{port}"} & {entry.lower() for entry in settings.WEBHOOK_HOSTS}
    if not allowed and not all(is_public(ip_address(address)) for address in addresses):
        raise Refused(
            f"{host} is a private address. The site's owner can allow it in AFTERMATH_WEBHOOK_HOSTS.",
            field="url",
        )
    return Target(parts.scheme == "https", host, port, parts.netloc or host, parts.request_uri, addresses)


def post(target: Target, body: bytes, headers: Mapping[str, str]) -> Reply:
    """It follows no redirect and uses no proxy."""
    with closing(_connect(target)) as connection:
        # A timeout is for one read, so a receiver that dribbles its reply could keep us for ever.
        alarm = threading.Timer(SECONDS, _hang_up, [connection.sock])
        alarm.start()
        try:
            sent = {"Host": target.authority, **headers}
            connection.request("POST", target.path, body, sent, preload_content=False, decode_content=False)
            with connection.getresponse() as response:
                said = response.read(MOST_REPLY_BYTES) if response.status == 429 else b""
                return Reply(response.status, response.headers.get("Retry-After", ""), said)
        except (OSError, HTTPException, HTTPError):
            raise Unreachable("It gave no proper reply in time.") from None
        finally:
            alarm.cancel()


def _connect(target: Target) -> HTTPConnection:
    problem = "No connection could be made."
    for address in target.addresses[:MOST_ADDRESSES]:
        connection = (
            HTTPSConnection(
                address, target.port, timeout=SECONDS, server_hostname=target.host, ssl_context=tls.context()
            )
            if target.secure
            else HTTPConnection(address, target.port, timeout=SECONDS)
        )
        try:
            connection.connect()
            return connection
        except (OSError, HTTPError, ValueError) as error:
            connection.close()
            if isinstance(error, ValueError):  # as every fault in a certificate is
                problem = "Its certificate is not valid."
    raise Unreachable(problem)


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
