"""From the wall of the fallen to a career, an epitaph and a rivalry."""

from playwright.sync_api import expect

from tests.browser.acting import open_demo, open_tab, tap, unfold
from tests.browser.checks import assert_accessible, assert_fits_a_phone


def check(page):
    assert_fits_a_phone(page)
    assert_accessible(page)


def test_an_epitaph_is_carved_from_a_phone(phone, demo):
    page = open_demo(phone(), demo, "organizer", "Wasteland")
    open_tab(page, "Log")
    tap(page, "The fallen", "link")
    page.locator(".grave h2 a").first.click()
    unfold(page, "Write your own epitaph")
    page.get_by_label("Last words").fill("She said it was not loaded.")
    tap(page, "Carve it")
    expect(page.locator("blockquote")).to_have_text("She said it was not loaded.")
    check(page)

    tap(page, "The wall of the fallen", "link")
    expect(page.locator("blockquote").first).to_have_text("She said it was not loaded.")
    check(page)

    open_tab(page, "Log")
    tap(page, "Head to head", "link")
    expect(page.locator(".rivalry").first).to_contain_text("Won")
    check(page)
