"""An organizer makes a game with forms alone, and two players go through a battle's aftermath in it."""

from playwright.sync_api import expect

from tests.browser.acting import become_owner, join, open_tab, settle, tap, unfold
from tests.browser.checks import assert_accessible, assert_fits_a_phone
from tests.browser.file_games import enter_dice, figure, now, send_and_confirm, start_battle

INJURIES = """D66 Result
11–16 Dead: The wastes keep
what they take.
21–26 Bad leg: It never quite heals.
31–36 Laid up
41–66 Shaken"""


def check(page):
    assert_accessible(page)
    assert_fits_a_phone(page)


def go(page, name, role="button"):
    """By a control that leads to another page."""
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=role == "button").last.click()


def part(page, name):
    with page.expect_navigation():
        page.get_by_role("navigation").get_by_role("link", name=name, exact=True).click()


def fill(page, fields):
    for label, value in fields.items():
        page.get_by_label(label, exact=True).fill(str(value))


def add(page, what, fields):
    go(page, f"Add {what}", "link")
    fill(page, fields)
    go(page, "Add")


def add_effect(page, link, kind, **chosen):
    go(page, link, "link")
    go(page, kind)
    for name, label in chosen.items():
        page.locator(f"select[name={name}]").select_option(label=label)
    if chosen:
        go(page, "Add")


def make_rosters(page):
    go(page, "Stats", "link")
    fill(page, {"All the stats, in order": "Move, Fight, Shoot, Grit, Wits"})
    tap(page, "Set the stats")
    check(page)
    part(page, "Money")
    go(page, "Credits", "link")
    fill(page, {"Each gang starts with": 200})
    go(page, "Save")
    part(page, "Factions")
    for name in ("Wreckers", "Tinkers"):
        add(page, "faction", {"Name": name})
    part(page, "Profiles")
    go(page, "Add profile", "link")
    stats = {"Move": 5, "Fight": 4, "Shoot": "4+", "Grit": 3, "Wits": 2}
    fill(page, {"Name": "Boss", "Cost to hire": "a lot", **stats})
    page.get_by_label("It leads the gang").check()
    tap(page, "Add", exact=True)
    expect(page.locator(".field", has_text="Cost to hire").locator(".refusal")).to_be_visible()
    check(page)
    fill(page, {"Cost to hire": "50 cr"})
    go(page, "Add, then another")
    fill(page, {"Name": "Hand", "Cost to hire": 20, **stats})
    go(page, "Add")
    part(page, "Gear")
    fill(page, {"Paste a price list": "Weapons\nPipe . . . . 5 cr\nCutter . . . . 25 cr"})
    expect(page.locator(".preview tbody tr")).to_have_count(2)
    tap(page, "Add these prices")
    expect(page.get_by_role("link", name="Cutter 25 cr")).to_be_visible()


def make_campaign_rules(page):
    part(page, "Charts")
    go(page, "Add chart", "link")
    fill(page, {"Name": "Injuries", "Paste its rows": INJURIES})
    expect(page.locator(".preview tr", has_text="Shaken")).to_contain_text("1/2")  # 18 of 36
    check(page)
    go(page, "Add")
    expect(page.get_by_role("link", name="Dies: killed in action")).to_be_visible()
    add_effect(page, "Add effect to Bad leg", "A stat gets worse", stat="Move")
    add_effect(page, "Add effect to Laid up", "Misses the next battle")
    expect(page.get_by_role("link", name="11–16 Dead")).to_contain_text("1/6")
    check(page)
    part(page, "Charts")
    add(page, "chart", {"Name": "Advances", "Paste its rows": "1-3\tFiercer\n4-6\tNothing"})
    add_effect(page, "Add effect to Fiercer", "A stat gets better", stat="Fight")
    part(page, "Experience")
    go(page, "XP", "link")
    fill(page, {"Marks on its track": "1, 4, 9"})
    go(page, "Save")
    part(page, "Territories")
    add(page, "territory", {"Name": "Old well", "Income after each battle": "D6x10"})
    add(page, "territory", {"Name": "Scrap heap", "Income after each battle": "15"})
    part(page, "After a battle")
    go(page, "Add step", "link")
    check(page)
    go(page, "Cancel", "link")
    add_effect(page, "Add step", "Roll on a chart for each fighter who fell", chart="Injuries")
    add_effect(page, "Add step", "Gain experience for playing and for each kill", counter="XP")
    add_effect(page, "Add step", "Roll an advance at each mark on the track", chart="Advances")
    add_effect(page, "Add step", "The winner takes a territory")
    add_effect(page, "Add step", "Income for each territory held")
    check(page)


def test_a_game_is_made_and_played_with_no_yaml(server, laptop, phone):
    page = become_owner(laptop(), server)
    for link in ("Start a campaign", "Another game", "Make a game in the editor"):
        go(page, link, "link")
    fill(page, {"Name of your game": "Rust Belt"})
    check(page)
    go(page, "Start the draft")
    make_rosters(page)
    make_campaign_rules(page)
    go(page, "All parts", "link")
    check(page)

    go(page, "Try it", "link")
    go(page, "Let bots play")
    expect(page.get_by_text("20 campaigns played.")).to_be_visible(timeout=90_000)
    expect(page.locator(".plot")).to_have_count(3)
    check(page)
    go(page, "Back to the draft", "link")
    tap(page, "Publish")
    go(page, "Start a campaign", "link")
    page.get_by_label("Campaign name").fill("Thursdays")
    page.get_by_label("I am playing too").uncheck()
    tap(page, "Create the campaign")

    invite = page.get_by_label("Link", exact=True).input_value()
    reds, rats = (join(phone(), invite, name) for name in ("Ola", "Esi"))
    for player, name, faction in ((reds, "Reds", "Wreckers"), (rats, "Rats", "Tinkers")):
        tap(player, "Open your gang", "link")
        player.get_by_label("Name", exact=True).fill(name)
        player.get_by_role("radio", name=faction).check()
        for button in ("Found the gang", "Recruit Boss", "The gang is ready"):
            tap(player, button)
    page.reload()
    tap(page, "Start the campaign")
    start_battle(reds, rats, "Rats", "battle")
    reds.get_by_role("radio", name="Reds", exact=True).check()
    reds.get_by_role("radio", name="Down").first.check()
    send_and_confirm(reds, rats, "battle")

    expect(now(reds).locator("#prompt h2")).to_contain_text("Injuries")
    enter_dice(reds, 2, 4)  # a bad leg
    enter_dice(reds, 2)  # the XP for playing reaches the first mark
    tap(reds, "Old well")
    enter_dice(reds, 3)
    expect(reds.locator("#debrief")).to_contain_text("Bad leg")
    expect(reds.locator("#debrief")).to_contain_text("Fiercer")
    check(reds)
    open_tab(reds, "Market")
    reds.get_by_role("button", name="One more Cutter").click()
    tap(reds, "Buy", exact=True)
    expect(figure(reds, "Credits")).to_have_text("155")  # 200 - 50 + 30 - 25


def test_typing_outlives_a_change_in_another_tab(server, laptop):
    page = become_owner(laptop(), server)
    page.goto(f"{server.url}/games/editor/")
    page.get_by_role("radio", name="Mordheim").check()
    go(page, "Start the draft")
    go(page, "After a battle", "link")
    check(page)
    part(page, "Profiles")
    go(page, "Mercenary Captain", "link")
    other = page.context.new_page()
    other.goto(page.url)
    fill(other, {"Cost to hire": 77})
    go(other, "Save")

    fill(page, {"Name": "Skipper"})
    tap(page, "Save")
    expect(page.locator("#toasts")).to_contain_text("has changed since")
    expect(page.get_by_label("Cost to hire")).to_have_value("77")
    unfold(page, "More")
    settle(page)
    check(page)
    go(page, "Save")
    expect(page.get_by_role("link", name="Skipper 77")).to_be_visible()
