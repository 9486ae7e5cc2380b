"""Behind an HTTPS proxy; limits on signing in; settings; and what reaches the log."""

import logging
import re
import secrets
import subprocess
import sys
from datetime import timedelta

import pytest
import urllib3
from django.conf import settings
from django.db import connection
from django.utils import timezone

from accounts import one_time
from accounts.models import User
from aftermath.api.models import Token
from aftermath.hosting.logs import ScrubbingFormatter, scrub
from campaigns.models import Campaign, Job
from campaigns.models.campaigns import link_token
from tests.platform.visitor import Visitor
from tests.processes import ROOT, environment, run_aftermath

HTTPS = {"AFTERMATH_URL": "https://club.example"}


def test_djangos_deployment_check_is_clean(tmp_path):
    command = [sys.executable, ROOT / "manage.py", "check", "--deploy", "--fail-level", "DEBUG"]
    result = subprocess.run(command, env=environment(tmp_path, **HTTPS), capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("System check identified no issues (2 silenced).\n", "")


def test_serve_behind_a_proxy(serve):
    server = serve(**HTTPS)
    path = re.search(r"https://club.example(/site/setup/\S+)", server.output)[1]
    proxied = {"Host": "club.example", "X-Forwarded-Proto": "https", "X-Forwarded-For": "203.0.113.9"}

    def send(method, path, headers, **more):
        return urllib3.request(method, server.url + path, headers=headers, redirect=False, timeout=60, **more)

    assert send("GET", "/", {"Host": "club.example"}).headers["Location"] == "https://club.example/"
    own_port = send("GET", "/accounts/", {}).headers
    assert (own_port["Location"], own_port["Cache-Control"]) == ("https://club.example/accounts/", "no-store")
    assert send("GET", "/healthz", {}).status == 200
    assert send("GET", "/", {**proxied, "Host": "other.example"}).status == 400
    form = send("GET", path, proxied)
    assert form.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert "default-src 'self'" in form.headers["Content-Security-Policy"]

    token = re.search(r"csrftoken=(\w+)", form.headers["Set-Cookie"])[1]
    fields = {"csrfmiddlewaretoken": token, "username": "Olga", "password1": "rust and ruin"}
    browser = {**proxied, "Cookie": f"csrftoken={token}", "Origin": "https://club.example"}
    cookies = send("POST", path, browser, fields=fields).headers.getlist("Set-Cookie")
    assert sorted(cookie.partition("=")[0] for cookie in cookies) == ["aftermath_session", "csrftoken"]
    assert all("; Secure" in cookie for cookie in cookies)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (["--url", "laptop.example"], "--url must look like https://club.example"),
        (["--url=https://laptop.example/join/"], "nothing after the host"),
        (["--url"], "expected one argument"),
        (["--demo", "--url", "https://laptop.example"], "takes no --url"),
    ],
)
def test_a_bad_address_for_serve_is_named(tmp_path, options, says):
    result = run_aftermath(tmp_path, "serve", "--port", "0", *options)
    assert result.returncode
    assert says in result.stderr


def test_guesses_at_a_password_are_counted_across_processes(site, client):
    User.objects.create_user("Olga", "rust and ruin")
    for port in range(5):  # a new Host each time, and in this process
        guess = {"login": "OLGA", "password": "wrong"}
        assert "do not match" in client.post("/accounts/login/", guess, HTTP_HOST=f"localhost:{port}").text

    site.start_web()
    site.wait_until_it_serves()
    assert "Too many failed" in Visitor(site).submit("/accounts/login/", login="Olga", password="wrong").text
    assert "do not match" in Visitor(site).submit("/accounts/login/", login="Pia", password="wrong").text


@pytest.mark.parametrize(("proxies", "is_limited"), [(0, True), (1, False)])
def test_a_forwarded_address_counts_only_behind_a_proxy(db, client, settings, proxies, is_limited):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    for number in range(31):
        guess, sender = {"login": f"user {number}", "password": "wrong"}, f"203.0.113.{number}"
        page = client.post("/accounts/login/", guess, headers={"X-Forwarded-For": sender})
    assert ("Too many failed" in page.text) == is_limited


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("AFTERMATH_API_RATE", "-1"),
        ("AFTERMATH_DEBUG", "maybe"),
        ("AFTERMATH_DEBUG", "1"),
        ("AFTERMATH_HOSTS", "https://club.example"),
        ("AFTERMATH_PROXIES", "nginx"),
        ("AFTERMATH_SECRET_KEY", "hunter2"),
        ("AFTERMATH_URL", "club.example"),
        ("AFTERMATH_URL", "https://club.example/games"),
        ("AFTERMATH_WEB_PROCESSES", "0"),
        ("DATABASE_URL", "postgres://club:hunter2/x@127.0.0.1/club"),
        ("DATABASE_URL", "postgres://club:hunter2@127.0.0.1"),
        ("EMAIL_URL", "pop3://club:hunter2@127.0.0.1"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1/zero"),
    ],
)
def test_a_bad_setting_stops_start_up_in_one_line(tmp_path, name, value):
    result = run_aftermath(tmp_path, "--version", **{**HTTPS, name: value})
    assert result.returncode == 1
    assert re.fullmatch(f"aftermath: {name} must .*\n", result.stderr)
    assert "hunter2" not in result.stderr


def test_healthz_tells_how_long_the_oldest_job_has_waited(db, client):
    campaign, now = Campaign.objects.create(name="Dust", ruleset_id="wasteland"), timezone.now()
    campaign.jobs.create(kind="deadline", due=now + timedelta(days=1))
    campaign.jobs.create(kind="advance", due=now - timedelta(days=1), status=Job.Status.FAILED)
    broker = "ok" if settings.REDIS_URL else "none"
    health = client.get("/healthz").json()
    assert (health["database"], health["oldest_due_job_seconds"]) == ("ok", None)
    assert health["broker"] == broker

    campaign.jobs.create(kind="advance", due=now - timedelta(hours=1))
    response = client.get("/healthz")
    assert (response.status_code, response.json()["status"]) == (200, "degraded")
    assert 3600 <= response.json()["oldest_due_job_seconds"] < 4000


def test_a_read_only_database_is_named_and_can_still_be_read(transactional_db, client):
    olga = User.objects.create_user("Olga", is_owner=True)
    token = {"Authorization": f"Bearer {Token.issue(olga, 'Bot', writes=True)}"}
    client.raise_request_exception = False
    switch = (
        "PRAGMA query_only = %s"
        if connection.vendor == "sqlite"
        else "SET default_transaction_read_only = %s"
    )
    connection.cursor().execute(switch % "on")
    try:
        health = client.get("/healthz")
        sign_in = client.post("/accounts/login/", {"login": "Olga", "password": "a guess"})
        read = client.get("/api/v1/me/", headers=token)
        new = {"name": "Dust", "ruleset": "wasteland"}
        write = client.post("/api/v1/campaigns/", new, "application/json", headers=token)
    finally:
        connection.cursor().execute(switch % "off")
    assert (health.status_code, health.json()["database"], read.status_code) == (503, "unwritable", 200)
    assert "full or read-only" in sign_in.text
    assert "full or read-only" in write.json()["message"]


def test_an_error_at_a_secret_address_is_logged_without_it(db, client, caplog, monkeypatch):
    def fail(token):
        raise LookupError(f"No luck with {token}")

    monkeypatch.setattr(one_time, "opens_setup", fail)
    client.raise_request_exception = False
    assert client.get(one_time.setup_path()).status_code == 500

    (handler,) = (each for each in logging.getLogger().handlers if each.name == "stderr")
    assert isinstance(handler.formatter, ScrubbingFormatter)
    logged = handler.format(caplog.records[-1])
    assert "Internal Server Error: /site/setup/[hidden]/" in logged
    assert "LookupError: No luck with [hidden]" in logged


def test_every_kind_of_secret_is_hidden_and_code_is_not(db):
    user = User.objects.create_user("Olga")
    reset = one_time.reset_path(user).split("/")[-2]
    for secret in (link_token(), Token.issue(user, "Bot"), reset, secrets.token_hex(32), settings.SECRET_KEY):
        assert scrub(f"at /x/{secret}/") == "at /x/[hidden]/"
    assert scrub("redis://:p@ss@cache:6379/0 is down") == "redis://:[hidden]@cache:6379/0 is down"
    assert (
        scrub("null value\nDETAIL:  Failing row contains (1, attack B2).") == "null value\nDETAIL: [hidden]"
    )
    code = "in _get_login_attempts_cache_key: AFTERMATH_WEB_PROCESSES 0002_turn_sealed_again"
    assert scrub(code) == code
