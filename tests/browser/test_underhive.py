"""Underhive and the uprising, on phones."""

import re

from playwright.sync_api import expect

from tests.browser.acting import become_owner, join, open_tab, start_campaign, tap, unfold
from tests.browser.checks import assert_accessible, assert_fits_a_phone


def looks_right(page):
    assert_accessible(page)
    assert_fits_a_phone(page)


def heading(page, name):
    expect(page.get_by_role("heading", name=name).first).to_be_visible(timeout=20_000)


def now(page):
    """Without waiting for the page to notice what the others have done."""
    open_tab(page, "Now")
    return page


def fold(page, name):
    found = page.locator("details", has=page.locator("summary", has_text=name)).first
    if found.get_attribute("open") is None:
        found.locator("summary").first.click()
    return found


def build_gang(page, name, kind, ranks, weapons=()):
    """Gives the members' names, highest rank first."""
    tap(page, "Open your gang", "link")
    page.get_by_label("Gang name").fill(name)
    page.get_by_role("radio", name=kind).check()
    tap(page, "Found the gang")
    for rank in ranks:
        tap(page, f"Recruit {rank}")
    for shelf, weapon in weapons:
        fold(page, shelf).get_by_role("radio", name=weapon).first.check()
        tap(page, shelf)
    return page.locator(".roster strong").all_inner_texts()


def confirm(page, what):
    tap(now(page), f"Open the {what}", "link")
    tap(page, "Confirm", exact=True)


def figures(page, tab="Gang"):
    open_tab(page, tab)
    return page.locator(".pinned dd").all_inner_texts()[:3]


def test_three_gangs_fight_one_bids_out_and_the_next_campaign_starts(server, phone):
    organizer = become_owner(phone(), server)
    invite = start_campaign(organizer, "Sump City", "underhive")
    dogs, queens, rats = (join(phone(), invite, name) for name in ("Ola", "Esi", "Sam"))

    # 6 + 4 + 2 + 1 for members, and 5 + 1 + ½ for weapons.
    arms = [
        ("Buy heavy weapons", "Heavy Stub"),
        ("Buy basic weapons", "Autogun"),
        ("Buy melee weapons", "Knife"),
    ]
    boss, heavy, _, _ = build_gang(dogs, "Sump Dogs", "Orlocks", ["Leader", "Heavy", "Ganger", "Juve"], arms)
    expect(dogs.locator(".pinned")).to_contain_text("5½")
    expect(dogs.get_by_role("button", name="Recruit Leader")).to_be_disabled()
    looks_right(dogs)
    dogs.get_by_label("left over as").select_option(label="4½ cr and 1 Fame")
    _, captive, _ = build_gang(queens, "Slag Queens", "Escher", ["Leader", "Ganger", "Ganger"])
    _, victim = build_gang(rats, "Vent Rats", "Scavvy", ["Leader", "Ganger"])
    for page in (dogs, queens, rats):
        tap(page, "The gang is ready")

    organizer.reload()
    tap(organizer, "Start the campaign")
    form = fold(organizer, "Set up a fight")
    for gang in ("Sump Dogs", "Slag Queens", "Vent Rats"):
        form.get_by_role("checkbox", name=gang).check()
    form.get_by_label("Name of the fight").fill("Bridge Toll")
    form.get_by_label("Difficulty").select_option(label="Hard")
    form.get_by_label("Bail value").fill("1")
    unfold(form, "Blips and rewards")
    form.get_by_label("Credits for each winner").fill("20")
    looks_right(organizer)
    tap(organizer, "Set up a fight")

    tap(now(dogs), "Open the fight", "link")
    wounded, taken, killed = (
        dogs.get_by_role("group", name=name, exact=True) for name in (heavy, captive, victim)
    )
    wounded.get_by_role("radio", name="1", exact=True).check()
    taken.get_by_role("radio", name="KO").check()
    taken.get_by_label("Carried off by").select_option(label="Sump Dogs")
    killed.get_by_role("radio", name="Killed").check()
    killed.get_by_label("Brought down by").select_option(label=f"{boss} (Sump Dogs)")
    dogs.get_by_role("checkbox", name="Heavy Stub").check()
    expect(dogs.locator(".send")).to_contain_text("Won by Sump Dogs. Slag Queens and Vent Rats had to bail.")
    looks_right(dogs)
    tap(dogs, "Send the report")
    confirm(queens, "fight")
    confirm(rats, "fight")

    heading(now(dogs), "Recruitment")
    looks_right(dogs)
    tap(dogs, "Ganger")
    tap(dogs, "Juve to Ganger")
    tap(dogs, "Done promoting")
    tap(dogs, "Ask a ransom")
    dogs.get_by_label("How many credits").fill("1½")
    tap(dogs, "Done")
    heading(now(queens), f"Pay Sump Dogs a ransom for {captive}?")
    tap(queens, "Pay")
    tap(queens, "Done recruiting")
    heading(now(dogs), f"Wounded: {heavy}")
    unfold(dogs, "Enter my dice")
    dogs.get_by_role("radio", name="d6: 6").check()
    tap(dogs, "Use these dice")
    expect(dogs.locator("#debrief")).to_contain_text("Promoted to Ganger")
    looks_right(dogs)

    # Credits: 4½ + 20 + 1 + 1½. Fame: 1 + 1, less a Ganger. Experience: 2 + 1 + 1, less a promotion.
    assert figures(dogs) == ["27", "0", "3"]
    heading(dogs, "If you left now")
    looks_right(dogs)
    open_tab(dogs, "Standings")
    unfold(dogs, "Sell or trade")
    looks_right(dogs)

    tap(now(dogs), "Bid out")
    unfold(dogs, "Enter my dice")
    for die in ("Die 1", "Die 2"):
        dogs.get_by_role("group", name=die).get_by_role("radio", name="red die: 0").check()
    looks_right(dogs)
    tap(dogs, "Use these dice")
    # 1 for the scenario, 3 for 16 Fame, 2 for 7 + 3 credits, and the consolation of 2.
    heading(dogs, "You are out, with 8 Out Points")

    open_tab(organizer, "Manage")
    tap(organizer, "End the campaign")
    open_tab(organizer, "Dashboard")
    tap(organizer, "Next season", "link")
    expect(organizer.get_by_role("listitem").filter(has_text="Sump Dogs")).to_contain_text("raised to 10")
    looks_right(organizer)
    tap(organizer, "Start the next season")
    expect(organizer).to_have_title(re.compile("Sump City, season 2"))
    tap(now(dogs), "On to Sump City, season 2", "link")
    tap(dogs, "Open your gang", "link")
    expect(dogs.locator("main")).to_contain_text("You have 10 points")
    assert "agree" in server.run("audit").stdout


def test_one_player_goes_through_the_uprising(server, phone):
    page = become_owner(phone(), server)
    start_campaign(page, "Night Shift", "uprising", playing=True)
    tap(now(page), "Open your force", "link")
    page.get_by_label("Name").fill("Factory Watch")
    tap(page, "Raise the force")
    fold(page, "Add to the roster")
    page.get_by_label("Name").first.fill("Trooper")
    page.get_by_label("Cost").fill("4")
    page.get_by_label("How many?").fill("3")
    looks_right(page)
    tap(page, "Add to the roster")
    tap(page, "The force is ready")
    open_tab(page, "Run")
    tap(page, "Start the first game")

    def report(**numbers):
        heading(now(page), "Play and report")
        tap(page, "Open the game", "link")
        for deed, number in numbers.items():
            page.locator(f"[name='deeds.1.{deed}']").fill(str(number))
        looks_right(page)
        tap(page, "Send the report")
        now(page)

    report(shut=3, mutants=4)
    tap(page, "Ready for the next game")
    report(captives=1)
    unfold(page, "Enter my dice")
    page.get_by_role("radio", name="white die: 2").check()
    looks_right(page)
    tap(page, "Use these dice")
    tap(page, "Ready for the next game")
    report(civilians=3)
    tap(page, "1 CAP")
    assert figures(page, "Force") == ["2", "3", "1"]  # CAP, LOY and EXP
    tap(now(page), "Finish the campaign")
    heading(page, "Final standings")
    looks_right(page)
