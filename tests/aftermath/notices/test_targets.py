"""The guard is tested on what a stubbed resolver says. Nothing that it refuses is ever connected to."""

import time

import pytest

from aftermath.notices import targets
from rules.core.errors import Refused
from tests.aftermath.notices.network import PUBLIC, Receiver, certified

PRIVATE = [
    *("127.0.0.1", "127.8.9.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1"),
    *("100.64.0.1", "198.18.0.1", "224.0.0.1", "240.0.0.1", "255.255.255.255"),
    *("::1", "::", "fe80::1", "fe80::1%2", "fc00::1", "fec0::1", "ff0e::1"),
    *("::ffff:127.0.0.1", "::127.0.0.1", "64:ff9b::10.0.0.1", "2002:c0a8:101::1"),  # IPv4, dressed up
]


@pytest.mark.parametrize("address", PRIVATE)
def test_a_name_with_any_private_address_is_refused(names, address):
    names["sly.example"] = [PUBLIC, address]
    with pytest.raises(Refused, match="is a private address"):
        targets.check("https://sly.example/")


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:220:1::1", f"64:ff9b::{PUBLIC}"])
def test_a_public_address_is_kept_for_the_connection(names, address):
    names["xn--bcher-kva.example"] = [address]
    target = targets.check("HTTPS://XN--BCHER-KVA.example:8443/a b?c=d#e")
    assert target[1:] == (
        "xn--bcher-kva.example",
        8443,
        "xn--bcher-kva.example:8443",
        "/a%20b?c=d",
        [address],
    )


@pytest.mark.parametrize(
    "url",
    [
        *("", "league.example", "ftp://league.example/", "file:///notes", "https://", "https://[::1"),
        *(
            "https://me:hush@league.example/",
            "https://league.example:99999/",
            "https://league.example/\r\nX: y",
        ),
        pytest.param("https://league.example/" + "a" * 1000, id="long"),
    ],
)
def test_only_a_plain_web_address_will_do(url):
    with pytest.raises(Refused, match="Enter an address"):
        targets.check(url)


def test_the_owner_allows_a_host_or_one_of_its_ports(names, settings):
    names |= {"bot.lan": ["192.168.1.9"], "nas.lan": ["192.168.1.8"], "not.bot.lan": ["192.168.1.7"]}
    settings.WEBHOOK_HOSTS = ["Bot.lan", "nas.lan:9000"]
    assert [targets.check(url).port for url in ("http://bot.lan:1234/", "http://nas.lan:9000/")] == [
        1234,
        9000,
    ]
    for url in ("http://nas.lan/", "http://not.bot.lan/"):
        with pytest.raises(Refused):
            targets.check(url)


def test_the_connection_goes_to_the_address_that_was_checked(receiver, names):
    target = targets.check(receiver.url)
    names.clear()
    assert targets.post(target, b"{}", {}).status == 204
    assert (receiver.received[0].path, receiver.received[0].headers["Host"]) == (
        "/hook?key=hush",
        receiver.host,
    )


@pytest.mark.parametrize(("name", "works"), [("receiver.test", True), ("127.0.0.1", False)])
def test_a_certificate_has_to_be_for_the_name(settings, monkeypatch, tmp_path, name, works):
    tls, authority = certified(name, tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", authority)
    with Receiver(tls) as receiver:
        settings.WEBHOOK_HOSTS = [receiver.host]
        if works:
            assert targets.post(targets.check(receiver.url), b"{}", {}).status == 204
        else:
            with pytest.raises(targets.Unreachable, match="certificate"):
                targets.post(targets.check(receiver.url), b"{}", {})
        assert len(receiver.received) == works


def test_a_receiver_that_dribbles_is_hung_up_on(receiver, monkeypatch):
    def dribble(output):
        try:
            for byte in b"HTTP/1.1 200 " + b"OK\r\n\r\n":
                output.write(bytes([byte]))
                time.sleep(0.2)
        except OSError:
            pass

    monkeypatch.setattr(targets, "SECONDS", 0.6)
    receiver.replies = [dribble]
    with pytest.raises(targets.Unreachable, match="in time"):
        targets.post(targets.check(receiver.url), b"{}", {})
