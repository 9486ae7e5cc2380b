"""A portrait from a phone."""

from playwright.sync_api import expect

from tests.aftermath.photos.pictures import colour_at, halves, opened, saved
from tests.browser.acting import choose_photo, open_demo, open_tab, tap
from tests.browser.checks import assert_accessible, assert_fits_a_phone


def portrait(page, demo):
    address = page.locator(".fighter .portrait").get_attribute("src")
    return opened(page.request.get(demo.url.rstrip("/") + address.replace("thumbnail", "full")).body())


def test_a_player_crops_a_portrait_and_removes_it(demo, phone):
    page = open_demo(phone(), demo, "player", "Mordheim")
    open_tab(page, "Warband")
    drawn = page.locator(".roster .portrait").first.get_attribute("src")
    page.locator(".roster a").first.click()
    tap(page, "Add or remove photos", "link")

    choose_photo(page, "roster.jpg", b"Name,Cost")
    tap(page, "Add the photo")
    expect(page.get_by_role("alert")).to_contain_text("not a JPEG")

    choose_photo(page, "captain.jpg", saved(halves((800, 400)), "JPEG"))
    expect(page.locator("[name=crop]")).to_have_value("0.25000,0.00000,0.75000,1.00000")
    page.get_by_label("Zoom").fill("2")
    page.locator("canvas").hover()
    page.mouse.down()
    page.mouse.move(389, page.locator("canvas").bounding_box()["y"], steps=3)
    page.mouse.up()
    expect(page.locator("[name=crop]")).to_have_value("0.75000,0.00000,1.00000,0.50000")
    assert_accessible(page)
    assert_fits_a_phone(page)
    tap(page, "Add the photo")
    cropped = portrait(page, demo)
    assert (cropped.size, colour_at(cropped, 0.1, 0.5)) == ((200, 200), "blue")
    assert_fits_a_phone(page)

    tap(page, "Add or remove photos", "link")
    choose_photo(page, "captain.heic", saved(halves(), "HEIF"))
    expect(page.get_by_text("it goes uncropped")).to_be_visible()
    tap(page, "Add the photo")
    assert portrait(page, demo).size == (400, 200)

    tap(page, "Add or remove photos", "link")
    for left in (2, 1):
        tap(page, "Remove photo 1")
        expect(page.locator(".photo-tiles li")).to_have_count(left)
    open_tab(page, "Warband")
    expect(page.locator(".roster .portrait").first).to_have_attribute("src", drawn)
