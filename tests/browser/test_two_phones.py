"""Nothing that a player taps or types is lost, hidden or doubled, though the Wi-Fi drops and a rival acts."""

import json
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from tests.browser.acting import agree_to_warnings, settle, tap, unfold
from tests.browser.checks import assert_accessible, assert_fits_a_phone
from tests.browser.hall import HOST, Hall
from tests.browser.wifi import WiFi

SCENES = ("skirmish 1", "skirmish 2", "skirmish 3", "brawl", "two_shops", "penniless", "draft", "every_page")
SAFARI_15 = "delete AbortSignal.timeout; delete HTMLFormElement.prototype.requestSubmit;"
NOTE_PERSISTENCE = "navigator.storage.persist = async () => (window.askedToKeep = true);"
BATTLE_IS_SAVED = "async (url) => Boolean(await caches.match(url, { ignoreVary: true }))"
# Neither the browser's checks nor the page's own values stand between this form and a refusal.
SPOIL = """(form) => {
  form.noValidate = true;
  form.removeAttribute("hx-confirm");
  for (const field of form.querySelectorAll("input:not([type]), [type=text]")) field.value = "";
  form.insertAdjacentHTML("beforeend", '<input type="hidden" name="_action" value="nonsense">');
  form.closest("details")?.setAttribute("open", "");
  form.requestSubmit();
}"""
SEND_UNHEARD = "() => fetch('', { method: 'POST', body: new FormData(document.forms[1]) }).catch(() => {})"


@pytest.fixture(scope="module")
def hall(chromium, tmp_path_factory):
    with Hall(tmp_path_factory.mktemp("hall"), *SCENES) as hall:
        yield hall


@pytest.fixture
def wifi(hall):
    relay = WiFi(hall.server)
    yield relay
    relay.close()


def row(page, title):
    return page.get_by_role("group", name=title, exact=True)


def fate(page, name, option):
    return row(page, name).get_by_role("radio", name=option)


def fate_button(tracker, name, option):
    return row(tracker, f"{name}: Fate").get_by_role("button", name=option, exact=True)


def track(page, gang, name, option):
    row(page, "Show").get_by_role("button", name=gang).tap()
    unfold(page, name)
    fate_button(page, name, option).tap()


def alert(page):
    return page.locator("main").get_by_role("alert")


def account(page):
    return page.locator("#result .notes li")


# A refusal is always seen


def test_refusals_that_name_no_field(hall, phone):
    page = hall.open(phone, "player", "penniless", "town/")

    def refused(button, words):
        button.click()
        expect(alert(page)).to_contain_text(words)
        expect(alert(page)).to_be_in_viewport()

    unfold(page, "Send somebody else")
    refused(page.locator("#send-them"), "Everyone is staying home.")
    armory = page.get_by_role("form", name="Buy: The Armory")
    armory.get_by_role("button", name="One more").first.click()
    refused(armory.get_by_role("button", name="Buy", exact=True), "The basket costs")
    armory.get_by_role("button", name="One less").first.click()
    expect(armory.locator(".refusal")).to_have_count(0)

    page.goto(page.url.replace("town/", "gangs/1/bases/"))
    unfold(page, "Replace a door with a gate")
    gate = page.locator("details[open] form", has_text="Replace a door with a gate")
    gate.evaluate(
        "(form) => form.room.options ? (form.room.selectedIndex = 1) : (form.room[0].checked = true)"
    )
    refused(gate.get_by_role("button"), "costs")

    page = hall.open(phone, "organizer", "penniless", "manage/")
    refused(page.locator("[id^=change-settings]"), "No setting was changed.")


def test_every_page_with_a_form_shows_a_refusal(hall, phone):
    people, tried = {name: hall.open(phone, name, "penniless", "") for name in ("player", "organizer")}, 0
    for name, url in hall.scenes["every_page"]:
        page = people[name]
        page.goto(f"http://{HOST}{url}")
        forms = page.locator(
            "main form:not([hidden], [role=search]):is([hx-post], :has(input:not([type=hidden])))"
        )
        if forms.count():
            forms.first.evaluate(SPOIL)
            expect(page.locator("main [role=alert], .error").first, url).to_be_in_viewport()
            tried += 1
    assert tried >= 20


# A form knows what it was drawn from


def test_a_basket_shows_a_new_price_first_and_outlives_a_purchase_next_door(hall, phone):
    page, organizer = (
        hall.open(phone, "player", "two_shops", "town/"),
        hall.open(phone, "organizer", "two_shops", "house-rules/"),
    )
    armory, bazaar = (page.get_by_role("form", name=f"Buy: The {shop}") for shop in ("Armory", "Bazaar"))
    funds = page.locator(".figures dd").first
    before = int(funds.inner_text().replace(",", ""))
    armory.locator("[id$=buy-guns] > summary").click()
    armory.get_by_role("button", name="One more Pistol", exact=True).click()
    expect(armory.get_by_role("status")).to_contain_text("1 item for 200")

    tap(organizer, "Change a price", "link")
    organizer.locator("[name=item]").select_option("armory/pistol")
    organizer.locator("[name=price]").fill("900")
    tap(organizer, "Change a price")
    with page.expect_request(lambda sent: sent.method == "POST" and "_action" not in sent.post_data) as sent:
        armory.get_by_role("button", name="Buy", exact=True).click()
    fields = parse_qs(sent.value.post_data, keep_blank_values=True)
    assert [name for name in fields if name.startswith("basket.")] == ["basket.pistol"]
    assert [key for key in json.loads(fields["_basis"][0]) if key.endswith("=")] == ["basket.pistol="]
    expect(alert(page).locator("li")).to_contain_text("Pistol 200 pts (house) → 900 pts (house)")
    expect(armory.get_by_role("status")).to_contain_text("1 item for 900")
    expect(funds).to_have_text(f"{before:,}")
    assert_accessible(page)
    assert_fits_a_phone(page)

    bazaar.get_by_role("button", name="One more").first.click()
    armory.get_by_role("button", name="Buy", exact=True).click()
    expect(funds).to_have_text(f"{before - 900:,}")
    expect(armory.get_by_role("spinbutton", name="Pistol", exact=True)).to_have_value("")
    expect(bazaar.get_by_role("status")).to_contain_text("1 item for")


def test_two_blank_reports_become_one_that_has_both(hall, phone):
    reds, blues = (hall.open(phone, name, "skirmish 1", "") for name in ("player", "rival"))
    for page, name, option in (
        (reds, "Bob", "Shot"),
        (reds, "Ada", "Routed"),
        (blues, "Abe", "Melee"),
        (blues, "Ada", "Shot"),
    ):
        fate(page, name, option).click()
    tap(reds, "Send the report")
    tap(blues, "Send the report")

    expect(alert(blues)).to_contain_text("Bob, Blues · Fate Standing → Shot")
    expect(alert(blues)).to_contain_text("Standing → Routed Yours would replace it: Shot")
    for name, option in (("Bob", "Shot"), ("Abe", "Melee"), ("Ada", "Shot")):
        expect(fate(blues, name, option)).to_be_checked()
    expect(alert(blues)).to_be_in_viewport()
    tap(blues, "Drop my entries")
    expect(fate(blues, "Ada", "Routed")).to_be_checked()
    fate(blues, "Abe", "Melee").click()
    tap(blues, "Send the report")
    expect(account(blues)).to_have_text(
        ["Ada, Reds Routed.", "Abe, Reds Cut down in melee.", "Bob, Blues Shot down."]
    )


def test_an_older_list_shows_the_unit_that_another_phone_added(hall, phone):
    older, newer = (hall.open(phone, "player", "draft", "lines/") for _ in range(2))
    unfold(newer, "Add a line")
    newer.locator("[name='1-name']").fill("Scout")
    newer.locator("[name='1-cost']").fill("40")
    tap(newer, "Save the roster")
    older.get_by_label("Roster name").fill("Renamed")
    tap(older, "Save the roster")
    expect(alert(older)).to_contain_text("Scout costs 40")
    tap(older, "Save the roster")
    expect(older.get_by_role("heading", level=1)).to_have_text("Renamed")
    expect(older.locator(".roster")).to_contain_text("Scout")


# The report holds every tap


def test_a_saved_blank_report_does_not_send_a_draw(hall, phone, wifi):
    page = hall.sign_in(phone(service_workers="allow", drops_out=True), "player", wifi.url)
    battle = wifi.url + hall.scenes["skirmish 2"]
    page.add_init_script(SAFARI_15 + NOTE_PERSISTENCE)
    page.goto(f"{battle}tracker/")
    while not page.evaluate(BATTLE_IS_SAVED, battle):
        page.wait_for_timeout(100)
    page.evaluate("ServiceWorker.prototype.postMessage = () => {}")  # the cut comes before it is saved again
    track(page, "Blues", "Bob", "Shot")
    expect(page.locator("#latest")).to_contain_text("Bob · Fate: Shot")
    assert page.evaluate("askedToKeep")

    wifi.state = "down"
    tap(page, "End the battle", "link")
    expect(fate(page, "Bob", "Standing")).to_be_checked()
    wifi.state = "up"
    fate(page, "Bud", "Routed").click()
    expect(page.locator(".send [role=status]")).to_contain_text("has changed since you opened it")
    expect(page.locator("#saved-copy")).to_be_visible()
    tap(page, "Send the report")

    expect(alert(page)).to_contain_text("Bob, Blues · Fate Standing → Shot")
    expect(page.locator("#saved-copy")).to_have_count(0)
    tap(page, "Send the report")
    expect(page.locator("#result h2")).to_have_text("Reds wins, with losses of 0 to 2.")


def test_waiting_taps_go_from_any_page_and_nobody_confirms_past_them(hall, phone, wifi):
    reds = hall.open(phone, "player", "skirmish 3", "")
    tracker = hall.open(phone, "rival", "skirmish 3", through=wifi, drops_out=True)
    fate(reds, "Bob", "Shot").click()
    tap(reds, "Send the report")
    blues = tracker.context.new_page()
    blues.goto(reds.url)

    wifi.state = "down"
    track(tracker, "Reds", "Ada", "Melee")
    expect(tracker.locator("#waiting")).to_contain_text("No connection. 1 tap waiting.")
    expect(blues.locator("#waiting-taps")).to_contain_text("1 tap waiting.")
    unfold(agree_to_warnings(blues), "1 tap waiting")
    tap(blues, "Leave them out")
    expect(fate_button(tracker, "Ada", "Standing")).to_have_attribute("aria-pressed", "true")
    fate_button(tracker, "Ada", "Melee").tap()
    tracker.close()
    expect(blues.locator("#waiting-taps")).to_contain_text("1 tap waiting. No connection.")
    assert blues.evaluate("navigator.onLine")
    tap(blues, "Confirm")
    expect(alert(blues)).to_have_text("No connection. This has to wait for 1 tap on this phone.")
    assert_accessible(blues)
    assert_fits_a_phone(blues)

    blues.goto("about:blank")
    wifi.state = "up"
    blues.goto(f"http://{HOST}/")
    expect(reds.locator("#left-out")).to_contain_text("Ada, Reds · Fate Standing → Melee", timeout=15_000)
    expect(blues.locator("#waiting-taps")).to_be_hidden()
    blues.goto(reds.url)
    expect(blues.get_by_role("button", name="Confirm, without those taps")).to_be_visible()
    assert_accessible(blues)
    tap(blues, "Put them in the report")
    tap(blues, "Send the report")
    expect(account(blues)).to_have_text(["Ada, Reds Cut down in melee.", "Bob, Blues Shot down."])


def test_one_players_two_devices_clash_and_four_gangs_are_told_apart(hall, phone, wifi):
    first = hall.open(phone, "player", "brawl")
    second = hall.open(phone, "player", "brawl", through=wifi, drops_out=True)
    for tab in row(first, "Show").locator(".gang-name").all():
        expect(tab).to_be_in_viewport(ratio=1)
        assert tab.evaluate("(name) => name.scrollWidth <= name.clientWidth")

    wifi.state = "down"
    for page, gang in ((first, "Dogs of War"), (second, "Dogs of the Sump")):
        unfold(page, "Kid")
        page.get_by_role("button", name="Killed", exact=True).tap()
        page.get_by_role("button", name=f"Boss ({gang})").tap()
    expect(first.locator("#latest")).to_contain_text("Brought down by: Boss (Dogs of War)")
    wifi.state = "up"
    expect(alert(first)).to_contain_text(
        "Dogtown Saints, on another device, had entered: "
        "Kid (Dogtown Saints) · Brought down by: Boss (Dogs of War)",
        timeout=15_000,
    )
    assert_fits_a_phone(first)


# A second tap makes nothing new


def test_a_second_tap_and_a_reload_make_nothing_new(hall, phone, wifi):
    page = agree_to_warnings(hall.open(phone, "organizer", "penniless", "", through=wifi, drops_out=True))
    other = hall.open(phone, "organizer", "penniless", "")
    page.goto(f"http://{HOST}/campaigns/new/")
    page.get_by_label("Campaign name").fill("Just the one")
    wifi.state = "deaf"
    page.evaluate(SEND_UNHEARD)
    wifi.state = "up"
    page.get_by_role("button", name="Create the campaign").dblclick()
    expect(page.locator("#toasts")).to_contain_text("had been sent already")
    other.goto(f"http://{HOST}/")
    expect(other.get_by_role("link", name="Just the one")).to_have_count(1)

    page.goto(f"http://{HOST}/accounts/tokens/")
    page.get_by_label("What is it for?").fill("Bot")
    page.get_by_role("button", name="Make token").dblclick()
    expect(page.get_by_role("heading", name="Your new token")).to_be_visible()
    page.reload()
    settle(page)
    expect(page.get_by_role("button", name="Revoke Bot")).to_have_count(1)
