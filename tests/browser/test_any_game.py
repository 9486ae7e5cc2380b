"""A game that the app does not know, on phones: from naming its stats to the first write-up."""

from playwright.sync_api import expect

from tests.browser.acting import become_owner, join, open_tab, tap, unfold
from tests.browser.checks import assert_accessible, assert_fits_a_phone
from tests.browser.file_games import figure, now, send_and_confirm, start_battle


def type_a_gang(page, name, fighter):
    tap(page, "Open your gang", "link")
    page.get_by_label("Name", exact=True).fill(name)
    tap(page, "Found the gang")
    unfold(page, "Add a fighter")
    for label, text in {"Name": fighter, "Cost": "120", "Grit": "4+", "XP": "6"}.items():
        page.get_by_label(label, exact=True).first.fill(text)
    tap(page, "Add a fighter")
    expect(page.locator(".roster li", has_text=fighter)).to_contain_text("4+")
    tap(page, "The gang is ready")


def test_two_gangs_play_a_game_that_they_type_in(server, phone):
    organizer = become_owner(phone(), server)
    tap(organizer, "Start a campaign", "link")
    tap(organizer, "Another game", "link")
    for label, text in {"Campaign name": "Sump", "Stats": "Pace, Grit", "Currencies": "Scrip"}.items():
        organizer.get_by_label(label).fill(text)
    organizer.get_by_label("I am playing too").uncheck()
    tap(organizer, "Create the campaign")
    invite = organizer.get_by_label("Link", exact=True).input_value()
    rust, slag = (join(phone(), invite, name) for name in ("Ola", "Esi"))
    type_a_gang(rust, "Rust", "Vex")
    type_a_gang(slag, "Slag", "Grub")
    organizer.reload()
    tap(organizer, "Start the campaign")

    start_battle(rust, slag, "Slag", "battle")
    rust.get_by_role("radio", name="Rust", exact=True).check()
    rust.get_by_role("group", name="Grub", exact=True).get_by_role("radio", name="Down").check()
    send_and_confirm(rust, slag, "battle")

    now(slag).get_by_label("Grub: XP").fill("3")
    unfold(slag, "Roll dice")
    for dice in ("d66", "d6x10"):  # the roller stays open, and what was typed stays too
        slag.get_by_label("Which?").fill(dice)
        tap(slag, "Roll", exact=True)
        expect(slag.locator("#toasts")).to_contain_text(f"Slag rolls {dice}:")
    slag.get_by_label("Grub: any lasting injury").fill("Bad knee")
    slag.get_by_label("Scrip gained").fill("40")
    assert_accessible(slag)
    assert_fits_a_phone(slag)
    tap(slag, "Save the aftermath")

    expect(slag.locator("#debrief")).to_contain_text("Bad knee")
    open_tab(slag, "Gang")
    expect(figure(slag, "Scrip")).to_have_text("40")
    expect(slag.locator(".roster li", has_text="Grub")).to_contain_text("9 XP")
