"""Where `serve` listens, and how phones find it."""

import errno
import os
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

EVERY_INTERFACE = "0.0.0.0"

_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "tailscale")
_VIRTUAL_ON_WINDOWS = ("virtual", "vmware", "vpn")


class CannotListen(Exception):
    pass


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CannotListen(f"--port must be between 0 and 65535, not {port}.")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = f"Port {port} is already in use. Stop what is using it, or pick another with --port."
        else:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
            advice = f"Cannot listen on {host}, port {port}: {cause}. Check --host and --port."
        raise CannotListen(advice) from error


def lan_addresses() -> list[str]:
    """This machine's addresses, as the system lists them. Nothing is sent."""
    return likeliest_first(
        (adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)  # IPv4, which a person can type
    )


def likeliest_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Of (interface name, address) pairs, the addresses that a phone might reach: a home router's first."""

    def rank(interface: tuple[str, str]) -> tuple[bool, bool, bool]:
        name, address = interface[0].lower(), interface[1]
        is_virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_ON_WINDOWS)
        return is_virtual, not IPv4Address(address).is_private, not address.startswith("192.168.")

    addresses = (IPv4Address(address) for _name, address in sorted(interfaces, key=rank))
    return [str(address) for address in addresses if not (address.is_loopback or address.is_link_local)]
