from datetime import date, timedelta

from playwright.sync_api import expect

from tests.aftermath.notices.network import Receiver
from tests.browser.acting import become_owner, join, open_demo, open_tab, start_campaign, tap, unfold
from tests.browser.checks import assert_accessible, assert_fits_a_phone

SOON = date.today() + timedelta(days=20)


def check(page):
    assert_accessible(page)
    assert_fits_a_phone(page)


def open_from_menu(page, name):
    page.locator(".menu > summary").click()
    tap(page, name, "link")


def test_an_organizer_sets_up_discord_a_deadline_and_an_announcement(serve, laptop, phone):
    with Receiver() as receiver:
        address = f"127.0.0.1:{receiver.server_port}"
        organizer = become_owner(laptop(timezone_id="Asia/Tokyo"), serve(AFTERMATH_WEBHOOK_HOSTS=address))
        player = join(phone(), start_campaign(organizer, "Dust @everyone", "wasteland"), "Ash")

        open_tab(organizer, "Manage")
        tap(organizer, "Discord and webhooks", "link")
        organizer.get_by_label("Address").fill(f"ftp://{address}/")
        tap(organizer, "Add it")
        expect(organizer.get_by_role("alert")).to_contain_text("starts with https://")
        organizer.get_by_label("Address").fill(f"http://{address}/")
        tap(organizer, "Add it")
        organizer.get_by_role("button", name="Send a test").click()
        expect(organizer.get_by_text("Delivered")).to_be_visible(timeout=15_000)
        assert receiver.received[0].json["content"].startswith("**Dust @\u200beveryone** · This is a test.")
        check(organizer)

        (other_tab := organizer.context.new_page()).goto(organizer.url)
        for page, event in ((organizer, "A turn opens"), (other_tab, "A fighter dies")):
            unfold(page, "Events: 10 of 10")
            page.locator("[id^=fold-events]").get_by_label(event).uncheck()
        tap(other_tab, "Save the events")
        tap(organizer, "Save the events")
        expect(organizer.locator(".refusal.changed")).to_contain_text("A fighter dies")
        tap(organizer, "Save the events")
        expect(organizer.get_by_text("Events: 8 of 10")).to_be_visible()

        open_tab(organizer, "Dashboard")
        tap(organizer, "Deadlines and announcement", "link")
        organizer.get_by_label("Deadline", exact=True).fill(f"{SOON}T20:00")
        tap(organizer, "Set the deadline")
        organizer.get_by_label("Pinned on").fill("Bring <b>dice</b>.")
        tap(organizer, "Pin it")
        expect(organizer.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
        organizer.get_by_label("Bases: day").select_option(label="Fridays")
        tap(organizer, "Save the usual times")
        organizer.reload()
        expect(organizer.get_by_label("Bases: day")).to_have_value("4")
        check(organizer)

    open_tab(player, "Now")
    expect(player.locator("#pinned")).to_contain_text("Bring <b>dice</b>.")
    expect(player.locator("#pinned time")).to_have_attribute("datetime", f"{SOON}T11:00:00+00:00")
    check(player)


def test_a_player_dates_a_battle_and_follows_the_calendar(demo, phone):
    page = open_demo(phone(timezone_id="UTC"), demo, "player", "Wasteland at the club")
    tap(page, "Open the battle", "link")
    unfold(page, "Set a date")
    page.get_by_label("When").fill(f"{SOON}T19:30")
    page.get_by_label("Where").fill("Table 2")
    tap(page, "Save the date")
    expect(page.locator("#fold-date summary")).to_contain_text("19:30 UTC · Table 2")

    open_from_menu(page, "Notifications and dates")
    expect(page.get_by_role("link", name="Table 2")).to_be_visible()
    tap(page, "Make my calendar link")
    feed = phone().request.get(page.get_by_label("Link", exact=True).input_value())
    assert f"DTSTART:{SOON:%Y%m%d}T193000Z" in feed.text()
    check(page)


def scroll_to(page, summary):
    """Only the operations near the window are drawn, since there are so many."""
    found = page.get_by_text(summary, exact=True)
    page.evaluate("scrollTo(0, 0)")
    for _ in range(100):
        page.wait_for_timeout(100)
        if found.count():
            break
        page.evaluate("scrollBy(0, 600)")
    return found


def test_a_token_is_made_used_and_revoked_and_the_docs_work_with_no_other_site(demo, laptop):
    page = open_demo(laptop(), demo, "player", "Wasteland at the club")
    open_from_menu(page, "Your account")
    tap(page, "API tokens", "link")
    page.get_by_label("What is it for?").fill("League site")
    tap(page, "Make token")
    headers = {"Authorization": f"Bearer {page.get_by_label('Token', exact=True).input_value()}"}
    check(page)
    program = laptop().request
    assert program.get(f"{demo.url}/api/v1/me/", headers=headers).json()["name"] == "player"
    tap(page, "Revoke League site")
    assert program.get(f"{demo.url}/api/v1/me/", headers=headers).status == 401

    asked = []
    page.on("request", lambda request: asked.append(request.url))
    tap(page, "The API's docs", "link")
    expect(page.locator(".opblock").first).to_be_visible()
    scroll_to(page, "Start a campaign").click()
    starting = page.locator(".opblock", has_text="Start a campaign")
    starting.get_by_role("button", name="Try it out").click()
    starting.get_by_role("button", name="Execute").click()
    expect(starting.locator(".live-responses-table")).to_contain_text("201")
    scroll_to(page, "Give a command").click()
    expect(page.locator(".opblock.is-open", has_text="Give a command")).to_contain_text("Request body")
    assert all(url.startswith((demo.url, "data:")) for url in asked)
