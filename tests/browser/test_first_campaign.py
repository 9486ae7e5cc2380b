"""From an empty database through two whole turns, on three phones."""

from playwright.sync_api import expect

from tests.browser.acting import become_owner, join, open_tab, settle, start_campaign, tap, unfold
from tests.browser.checks import assert_accessible, assert_fits_a_phone

ROOKS, OWLS = "Wrony <b>Łódź</b>", "Κουκουβάγιες"


def looks_right(page):
    assert_accessible(page)
    assert_fits_a_phone(page)


def heading(page, name):
    """Waits for it, since pages update by themselves when somebody else acts."""
    expect(page.get_by_role("heading", name=name).first).to_be_visible(timeout=20_000)


def build_gang(page, name, faction, hires, left):
    tap(page, "Open your gang", "link")
    page.get_by_label("Gang name").fill(name)
    page.get_by_role("radio", name=faction).check()
    tap(page, "Found the gang")
    for profile in hires:
        tap(page, f"Hire {profile}")
    expect(page.locator(".pinned")).to_contain_text(left)
    looks_right(page)
    tap(page, "The gang is ready")
    heading(page, "Waiting")


def tap_block(page, block, button):
    page.locator(f"#block-{block}").click()
    expect(page.locator("#selected")).to_contain_text(block)
    settle(page)
    tap(page, button)


def choose_bases(bases):
    """Initiative is rolled, so either may be first."""
    waiting = dict(bases)
    while waiting:
        for page in list(waiting):
            page.reload()
            if page.get_by_role("link", name="Choose on the map").count():
                tap(page, "Choose on the map", "link")
                tap_block(page, waiting.pop(page), "Choose")
                page.wait_for_url(lambda url: "/map/" not in url)


def give_order(page, block, order):
    heading(page, "Give your order")
    tap(page, "Open the map", "link")
    tap_block(page, block, order) if block else tap(page, order)
    page.wait_for_url(lambda url: "/map/" not in url)


def report(page, winner, fallen):
    for name in fallen:
        page.get_by_role("group", name=name, exact=True).get_by_role("radio", name="Shot").check()
    page.get_by_role("radio", name=f"{winner} wins").check()
    expect(page.locator(".send")).to_contain_text(f"{winner} wins")
    tap(page, "Send the report")


def confirm(page):
    heading(page, "Confirm the report")
    tap(page, "Open the battle", "link")
    tap(page, "Confirm", exact=True)
    page.wait_for_url(lambda url: "/battles/" not in url)


def finish_aftermath(page):
    while page.locator("#prompt").count():
        page.locator("#prompt").locator("#roll-the-rest, .choice:enabled, .primary:not(#roll)").first.click()
        settle(page)


def test_two_turns_with_a_battle_and_a_death_undone(server, phone):
    organizer = become_owner(phone(), server)
    invite = start_campaign(organizer, "Winter ruin", "wasteland")
    looks_right(organizer)
    rooks, owls = join(phone(), invite, "Zofia"), join(phone(), invite, "Νίκος")
    build_gang(rooks, ROOKS, "SWAT", ["Lieutenant", "Cadet", "Cadet"], left="7,700")
    build_gang(owls, OWLS, "Raiders", ["Scourge", "Raiders Thug"], left="7,715")

    expect(organizer.get_by_text("2 gangs ready")).to_be_visible(timeout=20_000)
    tap(organizer, "Start the campaign")
    choose_bases({rooks: "B2", owls: "D2"})

    # Turn 1: the Rooks take the block between the two Strongholds.
    give_order(rooks, "C2", "Explore C2")
    owls.reload()
    expect(owls.locator("main")).not_to_contain_text("Explore C2")
    give_order(owls, None, "Pass")
    heading(rooks, "Build, recruit and end your turn")
    looks_right(rooks)
    tap(rooks, "Build an Outpost at C2")
    tap(rooks, "End my turn")
    heading(owls, "Build, recruit and end your turn")
    tap(owls, "End my turn")

    # Turn 2: the Owls attack it, and report a casualty that did not happen.
    heading(rooks, "Turn 2")
    give_order(rooks, None, "Pass")
    give_order(owls, "C2", "Attack")
    heading(owls, "Play and report")
    open_tab(rooks, "Gang")
    victim = rooks.locator(".roster strong").last.inner_text()
    open_tab(rooks, "Now")
    tap(owls, "Open the battle", "link")
    looks_right(owls)
    report(owls, ROOKS, [victim])
    confirm(rooks)

    heading(rooks, f"{victim}: Missile")
    unfold(rooks, "Enter my dice")
    for die in ("Die 1", "Die 2"):
        rooks.get_by_role("group", name=die).get_by_role("radio", name="d6: 6").check()
    looks_right(rooks)
    tap(rooks, "Use these dice")
    open_tab(rooks, "Gang")
    expect(rooks.locator("#fold-former")).to_contain_text(victim)

    open_tab(organizer, "Log")
    looks_right(organizer)
    tap(organizer, f"Undo: {OWLS} reports", "link")
    expect(organizer.locator("main")).to_contain_text("3 entries are undone together")
    tap(organizer, "Undo all 3")
    expect(rooks.locator("#fold-former")).to_have_count(0, timeout=20_000)
    tap(rooks, victim, "link")
    expect(rooks.locator(".gear")).to_contain_text("Tear Gas Grenade")
    looks_right(rooks)

    open_tab(rooks, "Now")
    open_tab(owls, "Now")
    tap(owls, "Open the battle", "link")
    report(owls, ROOKS, [])
    confirm(rooks)
    for page in (rooks, owls):
        open_tab(page, "Now")
        finish_aftermath(page)
        expect(page.locator("#debrief")).to_contain_text(f"{ROOKS} wins")
        looks_right(page)
        tap(page, "End my turn")

    heading(rooks, "Turn 3")
    open_tab(rooks, "Map")
    assert rooks.get_by_role("cell", name="1–0–0").bounding_box()["width"] > 30
    open_tab(organizer, "Dashboard")
    expect(organizer.get_by_role("row", name=ROOKS)).to_contain_text("1–0–0")
    looks_right(organizer)
    assert "agree" in server.run("audit").stdout
