"""From a zip of catalogues to a campaign."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_a_phone
from tests.rules.game_files.catalogues.data import DUST, zipped


@pytest.mark.parametrize("screen", ["phone", "laptop"])
def test_an_organizer_starts_a_campaign_from_catalogues(server, screen, request):
    page = request.getfixturevalue(screen)()
    page.goto(server.setup_url)
    page.get_by_label("Name").fill("Olga")
    page.get_by_label("Password").fill("rust and ruin")
    page.get_by_role("button", name="Create account").click()
    for link in ("Start a campaign", "Another game", "From BattleScribe data"):
        page.get_by_role("link", name=link).click()
    page.get_by_label("Zip").set_input_files(
        {"name": "d.zip", "mimeType": "application/zip", "buffer": zipped(DUST)}
    )
    assert_accessible(page)
    page.get_by_role("button", name="Show a preview").click()

    page.get_by_text("Free options").click()
    expect(page.get_by_text("Limp")).to_be_visible()
    expect(page.get_by_label("Starting funds")).to_have_value("300")
    assert_accessible(page)
    assert_fits_a_phone(page)
    page.evaluate("addEventListener('submit', (event) => event.preventDefault(), {once: true})")
    page.get_by_role("button", name="Save it").click()
    expect(page.get_by_text("Bots are trying it out")).to_be_visible()
    page.reload()
    page.get_by_role("button", name="Save it").click()
    expect(page.get_by_role("radio", name="Dust")).to_be_checked()
