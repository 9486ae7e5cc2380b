from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_a_phone

NAME = "Łucja <b>山田</b>"


def check(page):
    assert_accessible(page)
    assert_fits_a_phone(page)


def test_from_an_empty_site_to_a_password_reset_on_a_phone(server, laptop, phone):
    owner = laptop()
    owner.goto(server.setup_url)
    owner.get_by_label("Name").fill(NAME)
    owner.get_by_label("Password").fill("short")
    owner.get_by_role("button", name="Create account").click()
    expect(owner.get_by_role("alert")).to_contain_text("too short")
    expect(owner.get_by_label("Name")).to_have_value(NAME)
    check(owner)
    owner.get_by_label("Password").fill("rust and ruin")
    owner.get_by_role("button", name="Create account").click()

    owner.get_by_label(f"Account: {NAME}").click()
    owner.get_by_role("link", name="Your account").click()
    check(owner)
    owner.get_by_role("link", name="Your site").click()
    check(owner)
    owner.locator("#people").get_by_role("link", name=NAME).click()
    check(owner)
    owner.get_by_role("button", name="Reset link").click()
    owner.get_by_role("button", name="Copy link").click()
    expect(owner.get_by_role("status")).to_have_text("Link copied.")
    check(owner)

    handset = phone()
    handset.goto(owner.get_by_label("Link", exact=True).input_value())
    check(handset)
    handset.get_by_label("New password").fill("ash and ember")
    handset.get_by_role("button", name="Save and sign in").click()
    expect(handset.get_by_role("status")).to_have_text("Your password is changed.")
    handset.goto(f"{server.url}/accounts/password/")
    check(handset)
    handset.get_by_label(f"Account: {NAME}").click()
    handset.get_by_role("button", name="Sign out").click()
    expect(handset.get_by_role("button", name="Sign in")).to_be_visible()


def test_pages_for_visitors(server, phone):
    page = phone()
    for path in ("accounts/login/", "accounts/signup/", "site/setup/wrong/", "nowhere/"):
        page.goto(f"{server.url}/{path}")
        check(page)


def test_gang_colours_are_legible_on_every_background(server, phone):
    page = phone()
    page.goto(f"{server.url}/nowhere/")
    names = "".join(f'<p class="gang-{number} gang-name">Gang {number}</p>' for number in range(12))
    sampler = f'<h1>Gangs</h1>{names}<div class="card">{names}</div><button>{names}</button>'
    page.locator("main").evaluate("(main, html) => main.innerHTML = html", sampler)
    page.evaluate("document.body.style.backgroundImage = 'none'")  # axe cannot judge text over a pattern
    assert_accessible(page)
