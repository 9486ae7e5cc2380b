"""Notifications, behind a tunnel. Only the browser's dealings with its push service are stood in for."""

import json

import pytest
from playwright.sync_api import expect

from tests.aftermath.notices.network import Receiver, certified
from tests.aftermath.notices.subscriber import Subscriber, claims
from tests.browser.acting import PASSWORD, become_owner, join, start_campaign, tap
from tests.browser.checks import assert_accessible, assert_fits_a_phone
from tests.browser.tunnel import NAME, Tunnel
from tests.processes import wait_until

SUBSCRIBING = """({ endpoint, ...keys }) => {
  const unsubscribe = () => localStorage.removeItem("key");
  const subscription = { endpoint, toJSON: () => ({ endpoint, keys }), unsubscribe };
  PushManager.prototype.getSubscription = async () => (localStorage.getItem("key") ? subscription : null);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.setItem("key", applicationServerKey);
    return subscription;
  };
}"""
WATCH_UNSUBSCRIBING = """() => {
  self.unsubscribed = false;
  PushManager.prototype.getSubscription = async () => ({ unsubscribe: () => (self.unsubscribed = true) });
}"""
# Chromium forgets a notification if it is asked for the list while that one is on its way to the screen.
WATCH_SHOWING = """() => {
  const show = ServiceWorkerRegistration.prototype.showNotification;
  self.showing = false;
  registration.showNotification = (...all) => show.apply(registration, all).then(() => (showing = true));
}"""
SHOWN = "async () => (await registration.getNotifications()).map(({ title, body }) => [title, body])"
# No script can make a real tap, without which a worker may not open a window.
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  clients.openWindow = async (url) => url;
  const event = new NotificationEvent("notificationclick", { notification });
  return new Promise((resolve) => dispatchEvent(Object.assign(event, { waitUntil: resolve })));
}"""
AN_IPHONES_TAB = "delete window.PushManager; delete window.Notification; navigator.standalone = false"


def open_notifications(page):
    page.locator(".menu > summary").click()
    tap(page, "Notifications and dates", "link")


def deliver(page, origin, data):
    """As the push service would, once it is decrypted."""
    tools, found = page.context.new_cdp_session(page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda event: found.extend(event["registrations"]))
    tools.send("ServiceWorker.enable")
    wait_until(lambda: page.wait_for_timeout(50) or found, "the worker is listed", 15)
    message = {"origin": origin, "registrationId": found[0]["registrationId"], "data": data}
    tools.send("ServiceWorker.deliverPushMessage", message)


@pytest.fixture
def service(tmp_path):
    tls, authority = certified("127.0.0.1", tmp_path)
    with Receiver(tls) as service:
        service.host = f"127.0.0.1:{service.server_port}"
        service.allowed = {"AFTERMATH_WEBHOOK_HOSTS": service.host, "SSL_CERT_FILE": authority}
        yield service


@pytest.fixture
def tunnel():
    with Tunnel() as tunnel:
        yield tunnel


def test_from_a_laptop_behind_a_tunnel_to_a_notification(serve, tunnel, service, laptop, phone):
    server = serve("--url", f"{tunnel.url}/", **service.allowed)
    tunnel.leads_to = server.port
    organizer = become_owner(laptop(), server)
    invite = start_campaign(organizer, "Dust", "wasteland")
    assert invite.startswith(f"{tunnel.url}/join/")
    organizer.goto(server.url)
    assert organizer.url.startswith(tunnel.url)

    page, subscriber = phone(service_workers="allow"), Subscriber(service)
    page.context.grant_permissions(["notifications"])
    page.context.add_init_script(f"({SUBSCRIBING})({json.dumps(subscriber.fields)})")
    open_notifications(join(page, invite, "Ash"))
    notifications = page.url

    def turn_on():
        tap(page, "Turn on notifications")
        expect(page.get_by_text("Notifications are on.")).to_be_visible()

    turn_on()
    page.reload()
    tap(page, "Send a test")
    (request,) = wait_until(lambda: subscriber.requests, "the test arrives", 30)
    assert claims(request, page.evaluate("localStorage.getItem('key')"))["sub"] == f"mailto:aftermath@{NAME}"
    assert_accessible(page)
    assert_fits_a_phone(page)

    (worker,) = page.context.service_workers

    def show():
        worker.evaluate(WATCH_SHOWING)
        deliver(page, tunnel.url, subscriber.decrypt(request.body).decode())
        wait_until(lambda: worker.evaluate("showing"), "it is shown", 15)
        return worker.evaluate(SHOWN)

    assert show() == [["Dust", "This is a test. You will be told here when it is your move."]]
    assert worker.evaluate(TAP) == notifications.removesuffix("notices/")

    tap(page, "Turn off")
    turn_on()

    def sign_out():
        page.locator(".menu > summary").click()
        tap(page, "Sign out")

    for leave in (sign_out, page.context.clear_cookies):
        show()
        worker.evaluate(WATCH_UNSUBSCRIBING)
        leave()
        page.goto(notifications)
        wait_until(lambda: worker.evaluate("unsubscribed") and not worker.evaluate(SHOWN), "it stops", 15)
        page.get_by_label("Name").fill("Ash")
        page.get_by_label("Password").fill(PASSWORD)
        tap(page, "Sign in")
        turn_on()


def test_it_says_why_it_cannot_and_takes_a_discord_id(server, laptop, phone):
    invite = start_campaign(become_owner(laptop(), server), "Dust", "wasteland")
    page = join(phone(), invite, "Ash")
    open_notifications(page)
    page.get_by_label("Your Discord id").fill("ash#1234")
    tap(page, "Save the id")
    expect(page.get_by_role("alert")).to_contain_text("17 to 19 digits")
    page.get_by_label("Your Discord id").fill("123456789012345678")
    tap(page, "Save the id")
    tap(page, "Stop the mentions")
    expect(page.get_by_label("Your Discord id")).to_have_value("")

    for browser, says in {
        "Object.defineProperty(Notification, 'permission', { value: 'denied' })": "are blocked",
        "delete window.PushManager": "cannot take notifications",
        AN_IPHONES_TAB: "Add to Home Screen",
        "Object.defineProperty(window, 'isSecureContext', { value: false })": "plain HTTP",
    }.items():
        page.add_init_script(browser)
        page.reload()
        expect(page.locator("#push [data-when]:visible")).to_contain_text(says)
