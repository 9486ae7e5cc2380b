"""House rules, a start from paper, and a campaign's files."""

from playwright.sync_api import expect

from tests.browser.acting import PASSWORD, become_owner, join, open_demo, settle, start_campaign, tap, unfold
from tests.browser.checks import assert_accessible, assert_fits_a_phone


def check(page):
    assert_fits_a_phone(page)
    assert_accessible(page)


def open_from_menu(page, name):
    page.locator(".menu summary").click()
    page.locator(".menu").get_by_role("link", name=name).click()


def open_house_rules(page):
    open_from_menu(page, "Rules reference")
    tap(page, "house rule", "link")
    settle(page)


def download(page, name, role, path):
    with page.expect_download() as started:
        page.get_by_role(role, name=name).first.click()
    started.value.save_as(path)
    return path


def choose(page, name, label):
    page.locator(f"select[name='{name}']:enabled").select_option(label=label)


def test_an_organizer_sees_the_odds_changes_a_chart_and_takes_it_to_another_campaign(
    server, laptop, tmp_path
):
    page = become_owner(laptop(), server)
    start_campaign(page, "Dust", "wasteland")
    open_house_rules(page)
    tap(page, "Change a chart", "link")
    unfold(page, "Wounds and advancement")
    tap(page, "Melee wounds", "link")
    tap(page, "Gut Wound", "link")
    deaths = page.get_by_role("row", name="Death")
    expect(deaths.locator("small")).to_have_text(["1/6", "1/6"])

    page.get_by_label("Result", exact=True).fill("Winded")
    page.get_by_label("Description").fill("")
    choose(page, "does.effects.0.do", "A stat falls")
    page.get_by_role("radio", name="DC").check()
    expect(deaths.locator("small")).to_have_text(["1/6", "1/12"])
    check(page)
    tap(page, "Save the row")
    expect(page.get_by_role("link", name="Winded (house)")).to_be_visible()

    open_house_rules(page)
    tap(page, "Add a skill", "link")
    page.get_by_label("Name").fill("Parkour")
    choose(page, "category", "Dexterity")
    page.get_by_label("Rules", exact=True).fill("Ignores low walls.")
    check(page)
    tap(page, "Add a skill")
    expect(page.locator("main")).to_contain_text("New skill: Parkour")
    check(page)
    saved = download(page, "Save them as a file", "link", tmp_path / "rules.json")

    page.goto(f"{server.url.rstrip('/')}/campaigns/new/")
    page.get_by_label("Campaign name").fill("Rust")
    page.locator("[name=ruleset][value=wasteland]").check()
    tap(page, "Create the campaign")
    open_house_rules(page)
    page.locator("[type=file]").set_input_files(saved)
    tap(page, "Load the file")
    tap(page, "Withdraw: New skill")
    expect(page.locator("main li")).to_have_count(1)
    tap(page, "The reference, as you play it", "link")
    tap(page, "Wounds and advancement", "link")
    expect(page.get_by_role("row", name="Winded (house)")).to_be_visible()


def test_a_campaign_is_taken_over_from_paper_and_a_player_claims_a_gang_and_leaves(server, laptop, phone):
    page = become_owner(laptop(), server)
    start_campaign(page, "Dust", "wasteland")
    tap(page, "Already playing on paper?", "link")
    tap(page, "Start from paper")
    for name, faction, profile, block in (
        ("Reds", "swat", "cadet", "A1"),
        ("Blues", "raiders", "thug", "D4"),
    ):
        tap(page, "Add a player")
        page.get_by_label("Name", exact=True).fill(name)
        page.locator("[name=faction]").select_option(faction)
        page.get_by_label("Points").fill("1,250")
        tap(page, "Enter the gang")
        page.get_by_label("Profile").select_option(profile)
        page.get_by_label("Level").first.fill("3")
        unfold(page, "Wounds")
        page.get_by_label("One eye").first.check()
        tap(page, "Enter a fighter")
        expect(page.get_by_role("button", name="Strike off")).to_have_count(1)
        tap(page, "Done", "link")
        choose(page, "block", block)
        choose(page, "type", "Commercial")
        page.get_by_label("Gross income").fill("300")
        page.get_by_role("radio", name=name).check()
        page.get_by_role("radio", name="Stronghold").check()
        tap(page, "Enter a block")
    check(page)
    tap(page, "Reds", "link")
    check(page)
    tap(page, "Done", "link")
    page.get_by_label("The next turn to be played").fill("6")
    tap(page, "Take up play")

    unfold(page, "Reds")
    player = join(phone(), page.locator("#fold-seat-1").get_by_label("Link", exact=True).input_value(), "Kim")
    expect(player.locator("main")).to_contain_text("Give your order")
    expect(player.locator("main")).to_contain_text("Turn 6", ignore_case=True)

    open_from_menu(player, "Your account")
    tap(player, "Delete account", "link")
    check(player)
    player.get_by_label("Your password").fill(PASSWORD)
    tap(player, "Delete my account")
    expect(player.locator("#toasts")).to_contain_text("Your account is deleted.")


def test_the_chronicle_and_the_files(demo, laptop, tmp_path):
    page = open_demo(laptop(), demo, "organizer", "Wasteland")
    tap(page, "Log", "link", exact=True)
    tap(page, "Chronicle", "link")
    turns = page.locator(".chapter[id^=turn-]")
    assert turns.locator("svg.board").count() == turns.count() > 1
    check(page)
    tap(page, "Back to the campaign", "link")

    open_from_menu(page, "Print and download")
    tap(page, "Downloads", "link")
    check(page)
    report = download(page, "Report", "link", tmp_path / "report.html")
    export = download(page, "Export the campaign", "button", tmp_path / "campaign.gz")

    page.goto(demo.url)
    tap(page, "Import a campaign", "link")
    page.get_by_label("Exported file").set_input_files(report)
    tap(page, "Import")
    expect(page.get_by_role("alert")).to_contain_text("not a campaign exported from Aftermath")
    check(page)
    page.get_by_label("Exported file").set_input_files(export)
    tap(page, "Import")
    expect(page.get_by_role("heading", name="Manage")).to_be_visible()

    page.goto(report.as_uri())
    expect(page.get_by_role("heading", name="Standings")).to_be_visible()
    assert_fits_a_phone(page)
