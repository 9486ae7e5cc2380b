"""On a phone: importing a roster, correcting it, sharing it, and entering it into a campaign."""

import pytest
from playwright.sync_api import expect

from tests.browser.acting import become_owner, join, open_tab, start_campaign, tap, unfold
from tests.browser.checks import assert_accessible, assert_fits_a_phone

pytestmark = pytest.mark.browser

SHEET = (
    "Sump Rats;;;;\r\n\r\nNAME;Profile;Gear;Cost;Painted\r\n"
    "Zoë;Leader;Bolter + Knife;8½;yes\r\nBrick;Ganjer;Shotgun;3;\r\nPip;Juve;Lasgun;2;\r\nTotal;;;13½;\r\n"
).encode("cp1252")


def sound(page):
    assert_fits_a_phone(page)
    assert_accessible(page)


def test_a_sheet_is_imported_corrected_and_entered_into_a_campaign(server, phone):
    invite = start_campaign(become_owner(phone(), server), "Sump War", "underhive")
    page = join(phone(), invite, "Robin")
    page.goto(server.url)
    tap(page, "My rosters", "link")
    tap(page, "Import", "link")
    page.get_by_label("Game").select_option("underhive")
    page.get_by_label("File").set_input_files({"name": "rats.csv", "mimeType": "text/csv", "buffer": SHEET})
    sound(page)
    tap(page, "Preview")

    expect(page.get_by_text("Row 5: “Ganjer” is not a rank. The nearest is “Ganger”.")).to_be_visible()
    expect(page.get_by_text("Row 6: Pip is a Juve, and cannot use basic weapons.")).to_be_visible()
    expect(page.get_by_text("no such column: “Painted”")).to_be_visible()
    sound(page)
    page.get_by_role("group", name="Row 5").get_by_label("Profile").fill("Ganger")
    page.get_by_label("Faction").select_option("cawdor")  # whose Juves may carry one
    tap(page, "Check again")
    expect(page.locator(".pinned")).to_contain_text("13½ / 25")
    expect(page.locator(".pinned")).to_contain_text("Legal")
    tap(page, "Save the roster")

    expect(page.get_by_role("heading", name="Sump Rats")).to_be_visible()
    sound(page)
    tap(page, "Enter into Sump War", "link")
    tap(page, "Enter the roster")
    expect(page.locator(".roster > li")).to_contain_text(["Zoë", "Brick", "Pip"])
    expect(page.locator(".pinned")).to_contain_text("11½")
    tap(page, "The gang is ready")
    open_tab(page, "Log")
    expect(page.get_by_text("Sump Rats brings a roster.")).to_be_visible()


def test_a_roster_is_built_and_its_link_shows_no_secret(server, phone):
    page = become_owner(phone(permissions=["clipboard-read", "clipboard-write"]), server)
    tap(page, "My rosters", "link")
    tap(page, "Punkapocalyptic", "link")
    page.get_by_label("Gang name").fill("Scrap Kings")
    tap(page, "Start building")
    for name, late in (("Boss", False), ("Lurker", True)):
        unfold(page, "Add a model")
        page.get_by_label("Name", exact=True).first.fill(name)
        page.get_by_label("Cost without bullets").fill("90")
        page.get_by_label("Deploys late").set_checked(late)
        tap(page, "Add a model")
    expect(page.locator(".pinned")).to_contain_text("180 / 500")

    tap(page, "Share, export", "link")
    tap(page, "Make a link")
    tap(page, "Copy as text")
    assert "• Lurker: 90" in page.evaluate("navigator.clipboard.readText()")
    sound(page)

    stranger = phone()
    stranger.goto(page.get_by_role("textbox", name="Link").input_value())
    expect(stranger.locator("main")).to_contain_text("Boss")
    assert "Lurker" not in stranger.content()
    sound(stranger)


def test_the_player_says_which_table_is_the_roster_and_what_is_models(server, phone):
    page = become_owner(phone(), server)
    page.goto(f"{server.url}/rosters/import/?ruleset=punkapocalyptic")
    cells = (
        "Name,Gear,Cost,Bullets\nBoss,Pistol + 2 Hounds,90,3\nBanner,,10,\n\nName,Type,Cost\nDagger,melee,8"
    )
    page.get_by_label("Or paste cells").fill(cells)
    tap(page, "Preview")
    sound(page)
    tap(page, "Rows 1 to 3")

    expect(page.locator("summary", has_text="Boss")).to_contain_text("Bullets: 3")
    unfold(page, "Boss")
    sound(page)
    tap(page, "2 Hounds: these are models")
    expect(page.locator(".pinned dd")).to_have_text(["100 / 500", "4", "Legal"])
    page.get_by_label("Roster name").press("Enter")  # checks again, and presses no line's button
    expect(page.locator(".pinned dd")).to_have_text(["100 / 500", "4", "Legal"])
