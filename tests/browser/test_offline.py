"""Saved pages. The connection is cut at a relay, so that the service worker loses it as a page does."""

import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.acting import open_tab, tap
from tests.browser.checks import assert_accessible, assert_fits_a_phone
from tests.browser.hall import HOST, proxy_to
from tests.browser.wifi import WiFi

ALL_SAVED = """async () => {
  const list = await caches.match(document.querySelector("link[rel=saved-pages]").href);
  return Boolean(list) && (await list.json()).pages.every((page) => page.stamp);
}"""
PERSONAL_CACHES = "async () => (await caches.keys()).filter((name) => name.startsWith('saved:'))"


@pytest.fixture
def wifi(demo):
    relay = WiFi(demo)
    yield relay
    relay.close()


@pytest.fixture
def installed(phone):
    page = phone(service_workers="allow", drops_out=True, color_scheme="light")
    page.context.set_default_timeout(30_000)
    return page


def open_roster(page, url):
    page.goto(url)
    tap(page, "Enter as player")
    page.locator("a.card", has_text="Wasteland at the club").click()
    open_tab(page, "Gang")
    return page.url


def until(page, script, *arguments):
    for _ in range(300):
        if page.evaluate(script, *arguments):
            return
        page.wait_for_timeout(200)
    raise AssertionError(f"This never came true: {script}")


def saved_copy(page):
    return page.locator("#saved-copy")


def heading(page):
    return page.get_by_role("heading", level=1)


def sign_out(page):
    page.locator(".menu summary").click()
    tap(page, "Sign out")


def test_the_roster_briefing_tracker_and_reference_open_with_no_connection(installed, wifi):
    page = installed
    roster = open_roster(page, wifi.url)
    names = page.locator(".card .roster bdi").all_text_contents()
    until(page, ALL_SAVED)
    expect(saved_copy(page)).to_have_count(0)

    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    wifi.state = "down"
    page.reload()
    expect(saved_copy(page)).to_contain_text("Saved copy from")
    expect(saved_copy(page)).to_be_in_viewport(ratio=1)
    assert page.locator(".card .roster bdi").all_text_contents() == names
    assert page.evaluate("getComputedStyle(document.querySelector('.pinned')).position") == "sticky"
    assert_accessible(page)
    for number in (0, len(names) - 1):  # neither was opened before
        page.locator(".card .roster a").nth(number).click()
        expect(heading(page)).to_have_text(names[number])
        page.go_back()

    page.goto(wifi.url)  # where the installed app starts
    expect(heading(page)).to_have_text("No connection")
    expect(page.get_by_role("link", name="Rules reference")).to_be_visible()
    assert_accessible(page)
    assert_fits_a_phone(page)
    tap(page, "Rules reference", "link")
    page.locator(".rows a").first.click()
    expect(page.locator("table").first).to_be_visible()
    expect(saved_copy(page)).to_be_visible()
    page.goto(wifi.url)
    tap(page, "Briefing:", "link")
    expect(page.locator("main")).to_contain_text("Victory")
    expect(saved_copy(page)).to_be_visible()

    page.goto(wifi.url)
    tap(page, "Tracker:", "link")
    before = page.locator("#turn").text_content()
    page.locator("[data-control=turn] button").click()
    expect(page.locator("#turn")).not_to_have_text(before)
    turn = f'id="turn">{page.locator("#turn").text_content()}<'
    page.reload()
    expect(page.locator("#waiting")).to_contain_text("1 tap waiting")
    wifi.state = "up"
    expect(page.locator("#waiting")).to_be_hidden(timeout=30_000)
    expect(saved_copy(page)).to_have_count(0, timeout=30_000)
    # The copy follows what was sent, so that the next reload does not invite the same tap again.
    until(page, "async (turn) => (await (await caches.match(location.href)).text()).includes(turn)", turn)

    wifi.state = "silent"
    page.goto(roster)
    expect(saved_copy(page)).to_be_visible()


def test_signing_out_clears_the_copies_and_so_does_another_person(installed, wifi):
    page = installed

    def saving_starts():
        until(page, "async () => Boolean(await caches.match(location.href))")

    def nothing_is_left():
        assert page.evaluate(PERSONAL_CACHES) == []
        wifi.state = "down"
        page.goto(roster)
        expect(page.get_by_text("Nothing is saved on this device")).to_be_visible()
        wifi.state = "up"

    roster = open_roster(page, wifi.url)
    saving_starts()
    sign_out(page)  # while the rest is still on its way
    nothing_is_left()

    open_roster(page, wifi.url)
    saving_starts()
    wifi.state = "down"
    sign_out(page)
    expect(page.get_by_text("you are still signed in")).to_be_visible()
    nothing_is_left()

    page.goto(roster)
    saving_starts()
    page.context.clear_cookies()  # the session ends unseen, and no signed-out page is ever shown
    page.request.get(f"{wifi.url}/accounts/login/")
    [token] = [cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken"]
    page.request.post(f"{wifi.url}/accounts/demo/organizer/", form={"csrfmiddlewaretoken": token})
    page.goto(wifi.url)
    expect(page.get_by_label("Account: organizer")).to_be_visible()
    until(page, f"async () => !(await ({PERSONAL_CACHES})()).length")
    nothing_is_left()


def test_plain_http_has_no_service_worker_and_no_errors(serve, phone):
    page = phone(proxy=proxy_to(serve(AFTERMATH_HOSTS=HOST)))
    page.goto(f"http://{HOST}/rules/wasteland/")
    assert page.evaluate("[isSecureContext, 'serviceWorker' in navigator, 'caches' in window]") == [False] * 3
    expect(page.locator("script[data-worker]")).to_have_count(1)
    page.locator(".rows a").first.click()
    expect(page.locator("table").first).to_be_visible()


def test_printing_from_a_phone(demo, phone):
    page = phone()
    open_roster(page, demo.url)
    names = page.locator(".card .roster bdi").all_text_contents()
    app = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (app["errors"], app["manifest"]["display"]) == ([], "kStandalone")

    tap(page, "Print", "link", exact=True)
    assert_accessible(page)
    assert_fits_a_phone(page)
    link = page.get_by_role("link", name="Fighter cards on Letter").get_attribute("href")
    assert page.request.get(demo.url + link).body().startswith(b"%PDF")
    printed = "".join(sheet.extract_text() for sheet in PdfReader(BytesIO(page.pdf())).pages)
    printed = re.sub(r"\s", "", printed).upper()
    assert all(name.replace(" ", "").upper() in printed for name in names)
    assert "PRINTTHISPAGE" not in printed

    page.locator(".menu summary").click()
    tap(page, "Print and download", "link")
    assert_accessible(page)
    assert_fits_a_phone(page)
