"""Chromium against a real `aftermath serve`. A test fails if any of its pages throws or logs an error."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import tunnel
from tests.processes import Server

_NAMES = ("chromium", "chromium-browser", "google-chrome")
# Chromium and htmx log every 4xx, but a refusal is an answer. The tests check those that they cause.
_REFUSAL = (
    "Failed to load resource: the server responded with a status of 4",
    "Response Status Error Code 4",
)
_NO_NETWORK = ("Failed to load resource: net::", "htmx:sendError", "htmx:afterRequest", "htmx:timeout")
# Whether or not Chromium would log them itself.
_REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
  console.error(`Against the policy's ${event.effectiveDirective}: ${event.blockedURI} ${event.sample}`))"""


@pytest.fixture(scope="module")  # Playwright's event loop must end before any other test uses the database
def chromium():
    setting = os.environ.get("AFTERMATH_CHROMIUM")
    path = next(filter(None, map(shutil.which, [setting] if setting else _NAMES)), None)
    if path is None:
        pytest.skip("needs Chromium: put it on PATH, or name it in AFTERMATH_CHROMIUM")
    with sync_playwright() as playwright:
        options = ["--disable-quic", f"--ignore-certificate-errors-spki-list={tunnel.fingerprint()}"]
        browser = playwright.chromium.launch(executable_path=path, args=options)
        yield browser
        browser.close()


@pytest.fixture
def server(chromium, serve):
    """A site with an empty database."""
    return serve()


@pytest.fixture(scope="module")
def demo(chromium, tmp_path_factory):
    """The demo site, shared by the tests of one file."""
    server = Server(tmp_path_factory.mktemp("demo"), "--demo")
    yield server
    server.stop()
    assert "Traceback" not in server.output, server.output


@pytest.fixture
def device(chromium):
    """Open a page with cookies of its own. Keywords go to Playwright's `new_context`.

    With `drops_out`, requests may fail for want of a network. Nothing excuses a script that throws, or a
    violation of the Content-Security-Policy.
    """
    contexts, errors = [], []

    def note(message, drops_out):
        is_missing_file = message.text.startswith("Failed to load") and "/static/" in message.location["url"]
        is_refusal = message.text.startswith(_REFUSAL) and not is_missing_file
        is_outage = drops_out and message.text.startswith(_NO_NETWORK)
        if message.type == "error" and not (is_refusal or is_outage):
            errors.append(f"{message.location['url']}: {message.text}")

    def open_page(width, height, drops_out=False, **options):
        options = {"color_scheme": "dark", "reduced_motion": "reduce", "service_workers": "block", **options}
        context = chromium.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.add_init_script(_REPORT_VIOLATIONS)
        context.on("console", lambda message: note(message, drops_out))
        context.on("weberror", lambda failure: errors.append(str(failure.error)))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def phone(device):
    """`phone()` is one more person's phone."""
    return lambda **options: device(390, 844, is_mobile=True, has_touch=True, **options)


@pytest.fixture
def laptop(device):
    return lambda **options: device(1280, 800, **options)
