"""The floor-plan editor, the Town screen, and the aftermath's budget of taps."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.acting import PASSWORD, open_tab, settle, tap, unfold
from tests.browser.checks import assert_accessible, assert_fits_a_phone
from tests.processes import ROOT, environment

MOST_TAPS, MOST_PAGE_LOADS = 24, 3


@pytest.fixture
def arrive(server):
    """Signs a page in as the player of `town_scene`, or as its rival."""
    script = "import django; django.setup(); from tests.browser.town_scene import set_up; set_up()"
    env = environment(server.data, DJANGO_SETTINGS_MODULE="aftermath.settings")
    subprocess.run([sys.executable, "-c", script], env=env, cwd=ROOT, check=True)

    def sign_in(page, name="player"):
        page.goto(f"{server.url}/campaigns/1/")
        page.get_by_label("Name").fill(name)
        page.get_by_label("Password").fill(PASSWORD)
        tap(page, "Sign in")
        return page

    return sign_in


def looks_right(page):
    assert_accessible(page)
    assert_fits_a_phone(page)


def report_a_win(page, rival, fallen=()):
    tap(page, "Open the battle", "link")
    for name in fallen:
        page.get_by_role("group", name=name, exact=True).get_by_role("radio", name="Shot").click()
    page.get_by_role("radio", name="Last Precinct wins").click()
    tap(page, "Send the report")
    rival.goto(page.url)
    tap(rival, "Confirm")
    page.evaluate("poll()")
    tap(page, "On to the aftermath", "link")


def answer_everything(page):
    while page.locator("#prompt").count():
        page.locator("#prompt").locator("#roll-the-rest, .choice:enabled, .primary:not(#roll)").first.click()
        settle(page)


def enter_die(page, face):
    if not page.get_by_role("button", name="Use these dice").is_visible():
        unfold(page, "Enter my dice")
    page.get_by_role("radio", name=face).check()
    tap(page, "Use these dice")


def outing(page, name):
    return page.locator(".outing", has=page.get_by_text(name, exact=True))


def treasury(page):
    return int(page.locator(".figures dd").first.inner_text().replace(",", ""))


def on_screen(page, x, y):
    """Where a point of the plan, in inches, is in the window."""
    script = "(plan, [x, y]) => new DOMPoint(x, y).matrixTransform(plan.getScreenCTM()).toJSON()"
    point = page.locator("#plan").evaluate(script, [x, y])
    return point["x"], point["y"]


def test_an_aftermath_with_two_purchases_keeps_to_the_budget(arrive, phone):
    page, taps, loads = phone(), [], []
    page.expose_function("countTap", lambda: taps.append(1))
    page.add_init_script("""
        addEventListener("pointerdown", () => countTap(), true);
        addEventListener("change", ({ target }) => target.matches("select") && countTap(), true);
    """)
    arrive(page)
    taps.clear()
    page.on("load", lambda _: loads.append(page.url))

    report_a_win(page, arrive(phone(), "rival"), fallen=("Amy", "Ash", "Ava"))
    answer_everything(page)
    for name in ("Ada", "Abe"):
        expect(page.locator("#debrief li", has_text=name)).to_contain_text("Level 1")
    open_tab(page, "Town")
    before = treasury(page)
    tap(page, "Send them")
    answer_everything(page)
    armory = page.get_by_role("form", name="Buy: The Armory")
    for ware in ("Pistol Ammo", "Auto Pistol Ammo"):
        armory.get_by_role("button", name=f"One more {ware}", exact=True).click()
    page.evaluate("scrollTo(0, 100)")
    armory.get_by_role("button", name="Buy", exact=True).click()

    expect(page.locator(".story")).to_contain_text("Alba buys Auto Pistol Ammo and Pistol Ammo.")
    assert page.evaluate("scrollY + innerHeight + 1 < document.body.scrollHeight"), "thrown to the foot"
    assert treasury(page) == before - 9 - 3
    assert 10 < len(taps) <= MOST_TAPS
    assert len(loads) <= MOST_PAGE_LOADS, loads


def test_a_room_an_event_and_a_purchase_on_a_phone(arrive, phone, server):
    page = arrive(phone())
    report_a_win(page, arrive(phone(), "rival"))
    answer_everything(page)

    tap(page, "Build rooms and defences", "link")
    funds = treasury(page)
    looks_right(page)
    tap(page, "Rifle Range", "link")
    looks_right(page)
    page.touchscreen.tap(*on_screen(page, 26.5, 31.5))  # the middle of the Mess Hall
    expect(page.locator("#position")).to_contain_text("in the way")
    tap(page, "Build it here")
    expect(page.get_by_role("alert")).to_contain_text("the Mess Hall is in the way")
    page.touchscreen.tap(*on_screen(page, 19.5, 40.5))
    tap(page, "Right")
    tap(page, "Door")
    tap(page, "Build it here")
    expect(page.locator(".notes li", has_text="Rifle Range")).to_contain_text(
        "3″ × 3″, 19″ from the left and 39″ from the top. Wooden door to the west."
    )
    assert treasury(page) == funds - 250

    open_tab(page, "Town")
    expect(page.get_by_role("combobox", name="Alba")).to_have_value("armory")
    page.get_by_role("combobox", name="Alba").select_option("stay")
    page.get_by_role("combobox", name="Amy").select_option("armory")
    page.get_by_role("combobox", name="Ash").select_option("range")
    looks_right(page)
    tap(page, "Send them")
    enter_die(page, "d6: 5")
    enter_die(page, "d8: 5")
    expect(outing(page, "Amy")).to_contain_text("Market Flood")
    expect(outing(page, "Ash")).to_contain_text("+1 to the next advancement roll")

    armory = page.get_by_role("form", name="Buy: The Armory")
    armory.locator("[id$=buy-guns] > summary").click()
    armory.get_by_role("button", name="One more Shotgun", exact=True).click()
    expect(armory.get_by_role("status")).to_contain_text(
        "1 item for 98 pts"
    )  # 130, less a quarter, rounded up
    looks_right(page)
    armory.get_by_role("button", name="Buy", exact=True).click()
    expect(outing(page, "Amy")).to_contain_text("Amy buys Shotgun.")
    assert treasury(page) == funds - 250 - 98

    tap(page, "End my turn")
    open_tab(page, "Gang")
    expect(page.get_by_role("link", name="Stores")).to_contain_text("Shotgun")
    assert "agree" in server.run("audit").stdout


def test_a_plan_by_mouse_and_keyboard_keeps_its_traps_from_rivals(arrive, laptop):
    page, rival = arrive(laptop()), arrive(laptop(), "rival")
    report_a_win(page, rival)
    answer_everything(page)
    tap(page, "Build rooms and defences", "link")

    tap(page, "Barracks", "link")
    page.mouse.move(*on_screen(page, 17.5, 36.5))
    page.mouse.down()
    page.mouse.move(*on_screen(page, 19.5, 37.5), steps=3)
    page.mouse.up()
    page.keyboard.press("t")
    page.keyboard.press("Enter")
    expect(page.locator(".notes li", has_text="Barracks")).to_contain_text(
        "2″ × 5″, 19″ from the left and 37″ from the top"
    )

    tap(page, "Pit Trap", "link")
    page.mouse.click(*on_screen(page, 23.5, 35.5))
    page.keyboard.press("ArrowUp")
    page.get_by_role("button", name="Left", exact=True).click()
    page.keyboard.press("Enter")
    expect(page.locator(".notes li", has_text="Pit Trap")).to_contain_text(
        "22″ from the left and 34″ from the top"
    )
    expect(page.get_by_role("heading", name="Rearrange")).to_have_count(0)

    rival.goto(page.url)
    expect(rival.locator("main")).to_contain_text("Barracks")
    assert "Pit Trap" not in rival.content()
    expect(rival.locator(".trap")).to_have_count(0)
