"""The uprising's club night: one player comes on time, and the other late."""

from playwright.sync_api import expect

from tests.browser.acting import settle, tap
from tests.browser.checks import assert_accessible, assert_fits_a_phone
from tests.browser.hall import Hall


def test_one_tap_seats_whoever_has_come(tmp_path, phone, laptop):
    with Hall(tmp_path, "uprising") as hall:
        organizer = hall.open(laptop, "organizer", "uprising", "../../tonight/")
        player = hall.open(phone, "player", "uprising", "../../tonight/")
        tap(player, "I am here")
        expect(organizer.locator("#suggested")).to_contain_text("sits out Plug the Hole", timeout=15_000)
        assert_accessible(organizer)
        assert_fits_a_phone(organizer)
        tap(organizer, "Start Plug the Hole")
        expect(player.get_by_text("Table 1. Plug the Hole")).to_be_visible(timeout=15_000)

        tap(player, "I have left")
        expect(player.get_by_text("Report your game at table 1 first.")).to_be_visible()

        organizer.locator("#here-2").click()
        settle(organizer)
        expect(organizer.locator(".tables bdi")).to_have_count(2, timeout=15_000)
        tap(organizer, "Start Plug the Hole")
        late = hall.open(phone, "rival", "uprising", "../../")
        expect(late.locator("#task")).to_contain_text("Table 1.")
