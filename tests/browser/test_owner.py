from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_a_phone


def check(page):
    assert_accessible(page)
    assert_fits_a_phone(page)


def test_a_campaign_is_archived_deleted_brought_back_and_suspended(server, phone):
    page = phone()
    page.goto(server.setup_url)
    page.get_by_label("Name").fill("Olga")
    page.get_by_label("Password").fill("rust and ruin")
    page.get_by_role("button", name="Create account").click()
    page.get_by_role("link", name="Start a campaign").click()
    page.get_by_label("Campaign name").fill("Dust")
    page.get_by_role("button", name="Create the campaign").click()

    page.goto(f"{server.url}/campaigns/1/manage/")
    page.get_by_role("button", name="Archive the campaign").click()
    expect(page.get_by_role("button", name="Reopen the campaign")).to_be_visible()
    page.get_by_text("Delete the campaign").click()
    page.get_by_label("to confirm").fill("Rust")
    page.get_by_role("button", name="Delete it").click()
    expect(page.get_by_text("To confirm, type “Dust”.")).to_be_visible()
    check(page)
    page.get_by_label("to confirm").fill("Dust")
    page.get_by_role("button", name="Delete it").click()
    expect(page.get_by_text("erased on")).to_be_visible()
    check(page)
    page.get_by_role("button", name="Bring back").click()

    page.goto(f"{server.url}/site/")
    page.get_by_role("button", name="Back up now").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download it").click()
    assert download.value.suggested_filename.endswith("-by-hand.backup")
    check(page)
    page.get_by_role("link", name="Dust").click()
    page.get_by_role("button", name="Suspend it").click()
    expect(page.get_by_role("button", name="Lift the suspension")).to_be_visible()
    check(page)
    page.get_by_role("link", name="Look inside").click()
    expect(page.get_by_role("heading", name="Standings")).to_be_visible()
