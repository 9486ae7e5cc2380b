"""A season's story and its end, on phones."""

from playwright.sync_api import expect

from tests.aftermath.photos.pictures import halves, saved
from tests.aftermath.printing.reading import Pdf
from tests.browser.acting import choose_photo, open_demo, open_tab, settle, tap, unfold
from tests.browser.checks import assert_accessible, assert_fits_a_phone


def check(page):
    assert_accessible(page)
    assert_fits_a_phone(page)


def from_the_menu(page, name):
    page.locator(".menu > summary").click()
    tap(page, name, "link")


def test_a_portrait_a_write_up_the_end_and_the_next_season(demo, phone):
    player = open_demo(phone(), demo, "player", "Frostgrave at the club")
    open_tab(player, "Warband")
    wizard = player.locator(".roster strong").first.inner_text()
    player.locator(".roster a").first.click()
    tap(player, "Add or remove photos", "link")
    choose_photo(player, "wizard.jpg", saved(halves(), "JPEG"))
    tap(player, "Add the photo")

    open_tab(player, "Now")
    tap(player, "Open the", "link")
    tap(player, "Write it up", "link")
    player.get_by_label("How did it go").fill("The snow was **red**.")
    check(player)
    tap(player, "Save")
    expect(player.locator(".prose strong")).to_have_text("red")

    organizer = open_demo(phone(), demo, "organizer", "Frostgrave at the club")
    open_tab(organizer, "Manage")
    unfold(organizer, "End the campaign")
    tap(organizer, "End the campaign")

    open_tab(player, "Now")
    tap(player, "Vote for the awards", "link")
    choice = player.locator(".ballot button").first
    choice.click()
    settle(player)
    expect(choice).to_have_attribute("aria-pressed", "true")
    check(player)

    open_tab(organizer, "Dashboard")
    tap(organizer, "Next season", "link")
    expect(organizer.locator("form")).to_contain_text(["Best painted (1)"])
    check(organizer)
    tap(organizer, "Start the next season")
    expect(organizer.locator(".masthead")).to_contain_text("season 2")

    open_tab(player, "Now")
    tap(player, "On to", "link")
    open_tab(player, "Warband")
    tap(player, "Found the")
    check(player)
    tap(player, f"Bring back a veteran {wizard}")
    expect(player.locator(".roster li")).to_contain_text([wizard])
    expect(player.locator(".roster .portrait")).to_have_count(1)
    tap(player, "is ready")

    from_the_menu(player, "Hall of fame")
    expect(player.locator(".awards")).to_contain_text("Best painted")
    check(player)


def test_a_gang_is_shared_and_the_last_season_is_read_as_a_book(demo, phone):
    player = open_demo(phone(), demo, "player", "The winter war")
    check(player)
    open_tab(player, "Warband")
    name = player.locator("h1").text_content()
    tap(player, "Share", "link", exact=True)
    tap(player, "Make a link")
    check(player)

    visitor = phone()
    visitor.goto(player.get_by_label("Link", exact=True).input_value())
    expect(visitor.locator("h1")).to_have_text(name)
    check(visitor)
    tap(player, "Stop sharing")
    assert visitor.reload().status == 404

    open_tab(player, "Log")
    tap(player, "Stories", "link")
    check(player)
    tap(player, "Chronicle", "link")
    check(player)
    address = player.get_by_role("link", name="The book, on A4").get_attribute("href")
    assert "Carry the wounded home" in Pdf(player.request.get(demo.url.rstrip("/") + address).body())


def test_progress_shows_until_a_slow_file_arrives(demo, phone):
    player = open_demo(phone(), demo, "player", "Frostgrave at the club")
    from_the_menu(player, "Print and download")
    tap(player, "Downloads", "link")
    report, progress = player.get_by_role("link", name="Report"), player.get_by_role("progressbar")

    player.evaluate("addEventListener('click', (event) => event.preventDefault(), { once: true })")
    report.click()  # which gets no reply
    expect(progress).to_be_visible()
    check(player)

    with player.expect_download():
        report.click()
    expect(progress).to_have_count(0)
