"""Two phones build their lists and finish a round, in each league."""

from playwright.sync_api import expect

from tests.browser.acting import become_owner, join, open_tab, start_campaign, tap, unfold
from tests.browser.checks import assert_accessible, assert_fits_a_phone


def looks_right(page):
    assert_accessible(page)
    assert_fits_a_phone(page)


def open_league(server, phone, laptop, game):
    organizer = become_owner(laptop(), server)
    invite = start_campaign(organizer, "Winter league", game)
    return organizer, join(phone(), invite, "Ada"), join(phone(), invite, "Bo")


def enter(page, tab, name, faction=None):
    open_tab(page, tab)
    page.get_by_label(f"{tab} name").fill(name)
    if faction:
        page.get_by_role("radio", name=faction).check()
    tap(page, "Enter the league")


def start(organizer):
    organizer.reload()
    tap(organizer, "Start round 1")


def open_battle(page):
    open_tab(page, "Now")
    page.locator("main a[href*='/battles/']").first.click(timeout=30_000)
    page.wait_for_load_state()


def confirm(page):
    open_battle(page)
    tap(page, "Confirm")
    open_tab(page, "Now")
    expect(page.get_by_role("heading", name="Hand in your list for round 2")).to_be_visible(timeout=30_000)


def test_an_army_is_built_another_is_imported_and_a_round_is_finished(server, phone, laptop):
    organizer, ada, bo = open_league(server, phone, laptop, "apocalypse-z")

    enter(ada, "Army", "Mall Walkers", "Zombie Hordes")
    expect(ada.get_by_role("button", name="Plague Zombies")).to_contain_text("Needs 2 Zombie Hordes")
    tap(ada, "Add a unit Zombie Horde")
    tap(ada, "Add a unit Plague Zombies")
    expect(ada.locator("main")).to_contain_text("For Plague Zombies, the army needs 1 more Zombie Horde.")
    expect(ada.get_by_role("button", name="Hand in the list")).to_be_disabled()
    tap(ada, "Add a unit Zombie Horde")
    looks_right(ada)

    tap(ada, "Zombie Horde 2", "link")
    unfold(ada, "Models and options")
    ada.get_by_role("combobox", name="Models").select_option("12")
    ada.get_by_role("group", name="Brute +10 each").get_by_label("1").check()
    ada.get_by_role("radio", name="Quick").check()
    looks_right(ada)
    tap(ada, "Save")
    expect(ada.locator(".fighter")).to_contain_text("4″")
    expect(ada.locator("main")).to_contain_text("the victim rises")
    open_tab(ada, "Army")
    expect(ada.locator(".pinned")).to_contain_text(f"{100 + 60 + (100 + 2 * 10 + 10 + 11 * 4)}")
    tap(ada, "Hand in the list")

    enter(bo, "Army", "Ladder Nine", "The Enclave")
    tap(bo, "Bring a roster", "link")
    sheet = {
        "name": "ladder.csv",
        "mimeType": "text/csv",
        "buffer": b"Profile\nMilitia Squad\nmilitia squad\n",
    }
    bo.get_by_label("File").set_input_files(sheet)
    tap(bo, "Preview")
    tap(bo, "Enter the roster")
    tap(bo, "Hand in the list")
    start(organizer)

    open_battle(bo)
    bo.get_by_role("group", name="Militia Squad 2").get_by_role("radio", name="6").check()
    token = bo.get_by_role("group", name="Resource token 1")
    token.get_by_role("radio", name="Militia Squad", exact=True).check()
    token.get_by_role("radio", name="4").check()
    expect(bo.locator(".send")).to_contain_text("Ladder Nine wins, 180 to 60 victory points.")
    looks_right(bo)
    tap(bo, "Send the report")
    confirm(ada)

    looks_right(ada)
    tap(ada, "Hand in the list as it stands")
    expect(ada.locator("main")).to_contain_text("Your list for round 2 is in")
    open_tab(ada, "Standings")
    expect(ada.locator(".standings tbody tr").first).to_contain_text("Ladder Nine")
    looks_right(ada)


def add_model(page, name, cost, bullets=0, late=False):
    if not page.get_by_label("Cost without bullets").is_visible():
        unfold(page, "Add a model")
    form = page.locator("form", has=page.get_by_label("Cost without bullets"))
    form.get_by_label("Name").fill(name)
    form.get_by_label("Cost without bullets").fill(str(cost))
    form.get_by_label("Act", exact=True).fill("3")
    form.get_by_label("Bullets (secret)", exact=True).fill(str(bullets))
    form.get_by_label("Cost of those bullets").fill(str(bullets * 10))
    form.get_by_label("Deploys late").set_checked(late)
    tap(page, "Add a model")


def test_a_gang_keeps_its_secrets_until_its_battle_is_over(server, phone, laptop):
    organizer, ada, bo = open_league(server, phone, laptop, "punkapocalyptic")
    organizer.get_by_role("link", name="Manage").first.click()
    organizer.get_by_label("Roll only Toxic Effect").check()
    tap(organizer, "Save settings")
    organizer.go_back()

    enter(ada, "Gang", "Tin Saints")
    add_model(ada, "Boss", 120, bullets=3)
    add_model(ada, "Lurker", 61, late=True)
    expect(ada.locator(".pinned")).to_contain_text("211")
    unfold(ada, "Add a model")
    looks_right(ada)
    tap(ada, "Hand in the list")
    enter(bo, "Gang", "Rust Choir")
    add_model(bo, "Nettle", 500)
    tap(bo, "Hand in the list")
    start(organizer)

    open_battle(bo)
    tap(bo, "Tin Saints", "link")
    expect(bo.locator(".roster li")).to_have_count(1)
    assert not [secret for secret in ("Lurker", "3 bullets", "211", "150") if secret in bo.inner_text("main")]

    open_battle(ada)
    unfold(ada, "Deploy a model")
    tap(ada, "Deploy a model")
    bo.reload()
    expect(bo.locator(".roster")).to_contain_text("Lurker")

    first = ada.get_by_role("group", name="Turn 1")
    first.get_by_role("radio", name="Tick").check()
    first.get_by_role("group", name="Held by Tin Saints").get_by_label("Rust Choir zone 1").check()
    ada.get_by_role("radio", name="As turn 1").check()
    points = 2 * (3 if "Attack!" in ada.title() else 1)
    expect(ada.locator(".send")).to_contain_text(f"Tin Saints wins, {points} to 0.")
    looks_right(ada)
    tap(ada, "Send the report")
    confirm(bo)
    open_tab(bo, "Log")
    expect(bo.locator("main")).to_contain_text("The bullets that Tin Saints brought: Boss 3.")
