"""Two phones at one table, on plain HTTP, as a club's own network serves it."""

import pytest
from playwright.sync_api import expect

from tests.browser import acting
from tests.browser.checks import assert_accessible, assert_fits_a_phone
from tests.browser.hall import Hall

OTHERS = ("rescue", "underhive", "uprising", "apocalypse-z", "punkapocalyptic")
LOSE_ONE_REPLY = """{
  const real = fetch;
  window.fetch = async (url, options) => {
    const response = await real(url, options);
    if (options?.method !== "POST" || window.lost) return response;
    window.lost = response.status;
    throw new TypeError("The reply never came.");
  };
}"""


@pytest.fixture(scope="module")
def hall(chromium, tmp_path_factory):
    with Hall(tmp_path_factory.mktemp("hall"), "skirmish", "patrol", *OTHERS) as hall:
        yield hall


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def row(page, title):
    return page.get_by_role("group", name=title, exact=True)


def choose(page, control, option):
    tap(row(page, control), option)


def show(page, panel):
    tap(row(page, "Show"), panel)


def hits(page, name):
    return row(page, name).locator(".quick b")


def test_two_phones_track_a_battle_with_one_offline_and_back(hall, phone):
    reds, blues = hall.open(phone, "player", "skirmish"), hall.open(phone, "rival", "skirmish")
    assert (
        reds.evaluate("[isSecureContext, 'randomUUID' in crypto, 'serviceWorker' in navigator]")
        == [False] * 3
    )

    tap(reds, "Ada, Hits: one less")
    show(blues, "Reds")
    expect(hits(blues, "Ada")).to_have_text("2")

    reds.context.set_offline(True)
    show(reds, "Blues")
    tap(reds, "Bob, Hits: one less")
    tap(reds, "Bob, Hits: one less")  # his last, which opens his row
    choose(reds, "Bob: Fate", "Shot")
    choose(reds, "Bob: Killed by", "Ada")
    tap(reds, "Next turn")
    tap(reds, "Bud, Hits: one less")
    tap(reds, "Take that back")
    show(reds, "Reds")
    tap(reds, "Ada, Hits: one less")
    acting.unfold(reds, "Ada")
    tap(reds, "Ada, Medkit: one less")
    expect(reds.locator("#waiting")).to_contain_text("No connection. 9 taps waiting.")
    expect(reds.locator("#turn")).to_have_text("2")
    expect(reds.get_by_role("link", name="End the battle")).to_have_attribute("aria-disabled", "true")

    # Meanwhile the other phone ends the same turn, counts the same hit on Ada, and gives Bob another fate.
    tap(blues, "Next turn")
    tap(blues, "Ada, Hits: one less")
    show(blues, "Blues")
    acting.unfold(blues, "Bob")
    choose(blues, "Bob: Fate", "Melee")
    expect(blues.locator("#latest")).to_contain_text("Bob · Fate: Melee")

    # The tab is closed with its taps unsent, and the first reply to them is lost as well.
    url, context = reds.url, reds.context
    reds.goto("about:blank")  # or its script could outlive the closing, and send them once it is online
    reds.close()
    context.set_offline(False)
    reds = context.new_page()
    reds.add_init_script(LOSE_ONE_REPLY)
    reds.goto(url)

    for page in (reds, blues):
        expect(page.get_by_role("alert")).to_contain_text(
            "Blues had entered: Bob · Fate: Melee", timeout=15_000
        )
    assert reds.evaluate("window.lost") == 200
    expect(reds.locator("#waiting")).to_be_hidden()
    assert_accessible(reds)
    tap(blues, "Count it")
    expect(reds.get_by_role("alert")).to_contain_text("Ada · Hits: −1")
    tap(reds, "Leave it out")
    expect(blues.get_by_role("alert")).to_have_count(0)

    for page in (reds, blues):
        expect(page.locator("#turn")).to_have_text("2")
        show(page, "Reds")
        expect(hits(page, "Ada")).to_have_text("1")
        show(page, "Blues")
        expect(hits(page, "Bob")).to_have_text("0")
        expect(hits(page, "Bud")).to_have_text("2")
    assert reds.evaluate("Object.keys(localStorage).filter(key => key.startsWith('tap:'))") == []

    acting.tap(reds, "End the battle", "link")
    acting.tap(reds, "Send the report")
    blues.goto(reds.url.partition("#")[0])
    result = blues.locator("#result")
    expect(result.get_by_role("heading")).to_have_text("Reds wins, with losses of 0 to 1.")
    expect(result.get_by_role("listitem")).to_have_text(
        ["Ada, Reds Used up Medkit.", "Bob, Blues Shot down by Ada."]
    )
    acting.tap(blues, "Confirm")
    expect(blues.locator("#prompt")).to_contain_text("Bob")  # his wound, as the aftermath begins


def test_setting_up_from_the_briefing_and_scavenging_from_the_tracker(hall, phone):
    page = hall.open(phone, "player", "patrol", "briefing/")
    page.get_by_label("I roll real dice").check()
    tap(page, "Roll how much")
    page.get_by_label("Your dice").fill("2131")
    tap(page, "Done")
    expect(page.locator("#latest")).to_contain_text("Reds has 2 pieces and 1 of cover; Blues has 3 pieces")

    tap(page, "Place one yourself")
    page.get_by_label("west edge").fill("12")
    page.get_by_label("north edge").fill("36")
    assert_accessible(page)
    tap(page, "Done")
    expect(row(page, "Markers")).to_contain_text("A and B are 10″ apart, and have to be 12″.")
    tap(page, "Take that back")
    expect(row(page, "Markers")).to_contain_text("Every distance holds.")

    acting.tap(page, "Tracker", "link")
    acting.unfold(page, "Scavenge a piece of terrain")
    row(page, "Who searches?").get_by_label("Abe").check()
    acting.tap(page, "Scavenge a piece of terrain")
    acting.unfold(page, "Enter my dice")
    page.get_by_role("radio", name="d6: 2").check()
    acting.tap(page, "Use these dice")
    expect(page.locator("#toasts")).to_contain_text("Abe finds nothing.")
    tap(page, "Next turn")
    expect(page.locator("#latest")).to_contain_text("Turn 2 begins.")


@pytest.mark.parametrize("scene", OTHERS)
def test_every_game_fits_a_phone(hall, phone, scene):
    page = hall.open(phone, "player", scene, "briefing/")
    assert_fits_a_phone(page)
    assert_accessible(page)

    acting.tap(page, "Tracker", "link")
    for button in row(page, "Show").get_by_role("button").all():
        button.tap()
        for fold in page.locator(".panels summary:visible").all()[:1]:
            fold.tap()
        assert_fits_a_phone(page)
    page.set_viewport_size({"width": 1280, "height": 800})  # which shows every panel at once
    assert_accessible(page)
    page.locator("#own-dice").evaluate("(box) => (box.style.caretColor = 'red')")  # as an extension might
    page.evaluate("htmx.ajax('GET', location.href, { source: '#page' })")
    page.locator("#next-turn").click()
    expect(page.locator("#latest")).to_contain_text("begins")
