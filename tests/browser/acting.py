"""What people do in the browser on their way to the thing under test."""

from playwright.sync_api import expect

PASSWORD = "rust and radiation"


def tap(page, name, role="button", exact=False):
    """Tap the first such control, and wait until the page has its answer."""
    page.get_by_role(role, name=name, exact=exact).first.click()
    settle(page)


def settle(page):
    page.wait_for_load_state()
    expect(page.locator("form.htmx-request, a.htmx-request, .htmx-swapping, .htmx-settling")).to_have_count(0)
    page.wait_for_load_state()


def unfold(page, name):
    page.locator("summary", has_text=name).first.click()


def open_tab(page, name):
    page.get_by_role("navigation", name="Campaign").get_by_role("link", name=name).click()
    page.wait_for_load_state()


def agree_to_warnings(page):
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def sign_up(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").first.fill(PASSWORD)
    page.locator("main form button").last.click()
    page.wait_for_load_state()


def become_owner(page, server, name="Morgan"):
    agree_to_warnings(page).goto(server.setup_url)
    sign_up(page, name)
    return page


def start_campaign(page, name, game, *, playing=False):
    """From the list of campaigns. Gives the invite link."""
    tap(page, "Start a campaign", "link")
    page.get_by_label("Campaign name").fill(name)
    page.locator(f"[name=ruleset][value={game}]").check()
    page.get_by_label("I am playing too").set_checked(playing)
    tap(page, "Create the campaign")
    return page.get_by_label("Link", exact=True).input_value()


def join(page, invite, name):
    agree_to_warnings(page).goto(invite)
    tap(page, "I am new here", "link")
    sign_up(page, name)
    tap(page, "Join as")
    return page


def open_demo(page, demo, user, campaign):
    agree_to_warnings(page).goto(demo.url)
    page.locator(f"[action*='demo/{user}'] button, [formaction*='demo/{user}']").click()
    tap(page, campaign, "link")
    return page


def choose_photo(page, name, data):
    page.get_by_label("Take or choose a photo").set_input_files(
        {"name": name, "mimeType": "", "buffer": data}
    )
