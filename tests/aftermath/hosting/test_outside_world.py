"""Settings that other programs have to agree with: browsers, Redis, mail servers and proxies."""

import json
import socket
import ssl
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import trustme
import urllib3
from aiosmtpd.controller import Controller
from django.core.mail import send_mail

from aftermath.hosting import environment as env
from aftermath.hosting import tls
from tests.aftermath.api.club import Club
from tests.faults.scenes import muster
from tests.faults.services import free_port
from tests.processes import ROOT, environment


def in_django(folder, code, **variables):
    command = [sys.executable, ROOT / "manage.py", "shell", "--verbosity=0", "--command", code]
    return subprocess.run(
        command, env=environment(folder, **variables), capture_output=True, text=True, timeout=120
    )


@pytest.mark.parametrize(
    ("variable", "more"),
    [
        ("AFTERMATH_HSTS_SUBDOMAINS", "includeSubDomains"),
        ("AFTERMATH_HSTS_PRELOAD", "includeSubDomains; preload"),
    ],
)
def test_hsts_for_more_than_this_name_is_the_owners_choice(serve, variable, more):
    server = serve(AFTERMATH_URL="https://club.example", **{variable: "1"})
    reply = urllib3.request("GET", f"{server.url}/healthz", headers={"X-Forwarded-Proto": "https"})
    assert reply.headers["Strict-Transport-Security"] == f"max-age=31536000; {more}"


def certified(name, folder):
    """A server's TLS context. Its authority is in `ca.pem`."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name).configure_cert(context)
    authority.cert_pem.write_to_path(folder / "ca.pem")
    return context


@pytest.mark.parametrize(
    ("name", "trusted", "is_told"),
    [("127.0.0.1", True, True), ("127.0.0.1", False, False), ("a.test", True, False)],
)
def test_the_brokers_password_goes_only_to_a_certified_server(tmp_path, name, trusted, is_told):
    context, heard = certified(name, tmp_path), []

    def listen():
        try:
            with context.wrap_socket(listener.accept()[0], server_side=True) as client:
                heard.append(client.recv(1000))
        except OSError:
            heard.append(b"")
        listener.close()

    listener = socket.create_server(("127.0.0.1", 0))
    (thread := threading.Thread(target=listen, daemon=True)).start()
    in_django(
        tmp_path,
        "from aftermath.celery import app; app.connection_for_write().ensure_connection(max_retries=0)",
        REDIS_URL=f"rediss://:hunter2@127.0.0.1:{listener.getsockname()[1]}/0",
        **({"SSL_CERT_FILE": str(tmp_path / "ca.pem")} if trusted else {}),
    )
    thread.join(30)
    assert [b"hunter2" in said for said in heard] == [is_told]


@pytest.mark.parametrize(
    ("url", "port", "from_the_start"),
    [
        ("smtps://mail.example:465", 465, True),
        ("smtps://mail.example", 465, True),
        ("smtp+tls://mail.example:465", 465, True),
        ("smtps://mail.example:587", 587, False),
        ("smtp+tls://mail.example:587", 587, False),
    ],
)
def test_port_465_speaks_tls_from_the_start(monkeypatch, url, port, from_the_start):
    monkeypatch.setenv("EMAIL_URL", url)
    config = env.mail("EMAIL_URL")
    found = config["EMAIL_PORT"], config.get("EMAIL_USE_SSL", False), config["EMAIL_USE_TLS"]
    assert found == (port, from_the_start, not from_the_start)


def test_mail_reaches_a_server_that_speaks_tls_from_the_start(tmp_path, monkeypatch, settings):
    letters, port = [], free_port()

    async def keep(server, session, envelope):
        letters.append(envelope.rcpt_tos)
        return "250 OK"

    context = certified("127.0.0.1", tmp_path)
    server = Controller(
        SimpleNamespace(handle_DATA=keep), "127.0.0.1", port, ssl_context=context, server_hostname="a.test"
    )
    monkeypatch.setattr(env, "SMTPS_PORT", port)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    monkeypatch.setenv("EMAIL_URL", f"smtps://127.0.0.1:{port}")
    for name, value in env.mail("EMAIL_URL").items():
        setattr(settings, name, value)
    server.start()
    try:
        send_mail("Hello", "Bring dice.", None, ["player@club.example"])
    finally:
        server.stop()
    assert letters == [["player@club.example"]]


def test_a_python_with_no_root_certificates_has_mozillas(monkeypatch, tmp_path):
    for variable in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(variable, str(tmp_path / "nothing"))
    assert not ssl.create_default_context().get_ca_certs()
    assert "ISRG Root X1" in str(tls.context().get_ca_certs())


def test_gunicorn_keeps_a_connection_for_longer_than_caddy_does(tmp_path):
    shown = in_django(tmp_path, "from aftermath.gunicorn_config import keepalive; print(keepalive)")
    assert int(shown.stdout) > 2 * 60


def test_under_gunicorn_a_chunked_body_is_read_and_processes_share_the_rate_limit(site):
    club = muster(Club(), (1, 2))
    site.variables.update(AFTERMATH_API_RATE="120", AFTERMATH_WEB_PROCESSES="3")
    site.start_web()
    site.wait_until_it_serves()

    def send(caller, method, path, **options):
        headers = {"Authorization": f"Bearer {caller.token}", "Content-Type": "application/json"}
        with urllib3.PoolManager() as pool:  # a new connection, which any process may take
            return pool.request(
                method, f"{site.url}/api/v1/{path}", headers=headers, retries=False, **options
            )

    body = json.dumps({"command": "rename-gang", "name": "Rust Dogs"}).encode()
    send(
        club.player,
        "POST",
        f"campaigns/{club.campaign.pk}/commands/",
        body=iter([body[:9], body[9:]]),
        chunked=True,
    )
    assert club.look().name(1) == "Rust Dogs"

    with socket.create_connection(("127.0.0.1", site.port)) as upload:
        upload.sendall(
            b"POST /campaigns/import/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000001\r\n\r\n"
        )
        assert upload.recv(12) == b"HTTP/1.1 413"

    with ThreadPoolExecutor(6) as pool:
        statuses = list(pool.map(lambda _: send(club.rival, "GET", "me/").status, range(150)))
    assert 118 <= statuses.count(200) <= 120  # two of the processes may each be left holding one
    assert set(statuses) == {200, 429}
