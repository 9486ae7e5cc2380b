"""From a faulty file to a campaign on its second edition, and an offer to the site."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_a_phone
from tests.campaigns.games.files import DEARER, source


def check(page):
    assert_accessible(page)
    assert_fits_a_phone(page)


def upload(page, *changes):
    file = {"name": "scrapyard.yaml", "mimeType": "application/yaml", "buffer": source(*changes)}
    page.get_by_label("Game file").set_input_files(file)
    page.get_by_role("button", name="Check and upload").click()


@pytest.mark.parametrize("screen", ["phone", "laptop"])
def test_an_organizer_uploads_a_game_and_corrects_it(server, screen, request):
    page = request.getfixturevalue(screen)()
    page.goto(server.setup_url)
    page.get_by_label("Name").fill("Olga")
    page.get_by_label("Password").fill("rust and ruin")
    page.get_by_role("button", name="Create account").click()
    page.get_by_role("link", name="Start a campaign").click()
    page.get_by_role("link", name="Another game").click()
    page.get_by_role("link", name="Your own games").click()
    upload(page, ("give: limp", "give: lmp"), ("rank: crowd", "rank: crwod"))
    expect(page.locator("#faults li")).to_have_count(2)
    check(page)

    upload(page)
    expect(page.get_by_role("radio", name="Scrapyard")).to_be_checked()
    expect(page.locator("[name=schedule][value=open]")).to_be_checked()
    page.locator("[name=ruleset][value=wasteland]").check()
    expect(page.locator("[name=schedule][value=rounds]")).to_be_checked()
    page.get_by_role("radio", name="Scrapyard").check()
    expect(page.locator("[name=schedule][value=open]")).to_be_checked()
    page.get_by_label("Campaign name").fill("Dust")
    check(page)
    page.get_by_role("button", name="Create the campaign").click()

    page.goto(f"{server.url}/campaigns/1/manage/")
    page.get_by_role("link", name="Edition").click()
    expect(page.get_by_text("Nothing newer")).to_be_visible()
    check(page)
    page.get_by_role("link", name="Upload an edition").click()
    upload(page, DEARER, ("41-66: {name: Shaken}", "41-66: {name: Rattled}"))
    expect(page.get_by_text("has a new edition")).to_be_visible()
    check(page)
    page.goto(f"{server.url}/campaigns/1/manage/")
    page.get_by_role("link", name="See what differs").click()
    expect(page.get_by_text("Cutter (cost 25 → 30)")).to_be_visible()
    check(page)
    page.get_by_role("button", name="Take it up").click()
    expect(page.get_by_text("Nothing newer")).to_be_visible()

    page.goto(f"{server.url}/site/")
    page.get_by_role("link", name="Uploaded games").click()
    page.get_by_role("button", name="Offer it to the site").click()
    expect(page.get_by_role("button", name="Withdraw it")).to_be_visible()
    check(page)
