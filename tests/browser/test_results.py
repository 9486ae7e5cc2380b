"""Two players and an organizer get a result agreed, corrected and undone."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.acting import PASSWORD, agree_to_warnings, tap, unfold
from tests.browser.checks import assert_accessible, assert_fits_a_phone
from tests.processes import ROOT, environment


@pytest.fixture
def at_the_battle(server):
    script = "import django; django.setup(); from tests.browser.results_scene import set_up; set_up()"
    env = environment(server.data, DJANGO_SETTINGS_MODULE="aftermath.settings")
    subprocess.run([sys.executable, "-c", script], env=env, cwd=ROOT, check=True)

    def sign_in(page, name):
        agree_to_warnings(page).goto(f"{server.url}/campaigns/1/battles/1/")
        page.get_by_label("Name").fill(name)
        page.get_by_label("Password").fill(PASSWORD)
        tap(page, "Sign in")
        return page

    return sign_in


def report_a_win(page, side):
    page.locator(f"[name=result][value='{side}']").check()
    tap(page, "Send the report")


def test_an_absent_winners_report_is_not_overwritten_and_the_organizer_mends_it(
    at_the_battle, server, phone, laptop
):
    campaign = f"{server.url}/campaigns/1/"
    winner, organizer = at_the_battle(phone(), "player"), at_the_battle(laptop(), "organizer")
    unfold(organizer, "Not played")
    organizer.get_by_role("radio", name="Forfeit The absent").check()
    organizer.locator("[name=absent][value='2']").check()
    expect(organizer.locator(".foreseen", has_text="captures the Stronghold")).to_be_visible()

    report_a_win(winner, 1)
    winner.goto(f"{campaign}seat/")
    tap(winner, "Mark as away")
    loser = at_the_battle(phone(), "rival")
    unfold(loser, "Change the report")
    report_a_win(loser, 2)
    expect(loser.locator("#result")).to_contain_text("This replaces a report")
    expect(loser.locator("#result")).to_contain_text("an organizer settles it")
    assert_fits_a_phone(loser)

    organizer.goto(f"{campaign}manage/")
    unfold(organizer, "End the campaign")
    expect(organizer.get_by_role("radio", name="Settle as reported")).not_to_be_checked()

    organizer.goto(f"{campaign}dashboard/")
    expect(organizer.locator("#turn")).to_contain_text("Settle Assault")
    organizer.goto(f"{campaign}battles/1/")
    tap(organizer, "Settle as reported")
    unfold(organizer, "Correct the result")
    organizer.locator("[name='winners[]'][value='2']").uncheck()
    organizer.locator("[name='winners[]'][value='1']").check()
    organizer.get_by_label("Reason").fill("The first report was right")
    expect(organizer.locator(".foreseen")).to_contain_text("Not handed out")
    assert_accessible(organizer)
    tap(organizer, "Correct the result")
    expect(loser.locator("#result h2")).to_contain_text("Won by", timeout=15_000)

    organizer.goto(f"{campaign}log/")
    tap(organizer, "Undo: An organizer settles", "link")
    expect(organizer.locator("#losses")).to_contain_text("goes back to an unconfirmed report")
    assert_accessible(organizer)
    assert_fits_a_phone(organizer)
    tap(organizer, "Undo all")
    expect(loser.locator("#result .eyebrow").first).to_have_text("Reported", timeout=15_000)
