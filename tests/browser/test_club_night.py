"""A whole evening: 9 of 14 members come, one pair plays twice, and four play two against two."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.acting import agree_to_warnings, settle, tap, unfold
from tests.browser.checks import assert_accessible, assert_fits_a_phone
from tests.processes import ROOT, environment

PRESENT = range(1, 10)
COUNT_TAPS = "addEventListener('click', (event) => event.isTrusted && tapped(), true)"


class Evening:
    def __init__(self, server, phone):
        script = "import django; django.setup(); from tests.browser.evening_scene import set_up; set_up()"
        env = environment(server.data, DJANGO_SETTINGS_MODULE="aftermath.settings")
        scene = json.loads(subprocess.check_output([sys.executable, "-c", script], env=env, cwd=ROOT))
        self.cookies, self.gangs = (
            scene["cookies"],
            {int(seat): name for seat, name in scene["gangs"].items()},
        )
        self.site, self.url, self.phone = server.url, f"{server.url}/campaigns/1/", agree_to_warnings(phone())

    def sign_in(self, page, seat, path=""):
        cookies = self.cookies[str(seat)].items()
        page.context.add_cookies(
            [{"name": name, "value": value, "url": self.site} for name, value in cookies]
        )
        page.goto(self.url + path)
        return page

    def now(self, seat):
        return self.sign_in(self.phone, seat)

    def start(self, seat, against, allies=()):
        page = self.now(seat)
        for rival in against:
            page.locator(f"[name='against[]'][value='{rival}']").check()
        if allies:
            unfold(page, "Teams")
        for ally in allies:
            page.locator(f"[name='allies[]'][value='{ally}']").check()
        tap(page, "Start a battle")
        expect(page.locator("#task")).to_contain_text("Yet to accept")
        for invited in (*against, *allies):
            tap(page := self.now(invited), "Open the battle", "link")
            tap(page, "Accept")

    def finish(self, first, *others):
        tap(page := self.now(first), "Open the battle", "link")
        page.locator("[name=ending]").first.check()
        tap(page, "Send the report")
        for seat in others:
            tap(page := self.now(seat), "Open the battle", "link")
            tap(page, "Confirm", exact=True)
        expect(page.locator("#result .eyebrow").first).to_have_text("Result")


@pytest.fixture
def evening(server, phone):
    return Evening(server, phone)


def test_the_organizer_runs_it_in_twelve_taps(evening, laptop):
    organizer, taps = laptop(), []
    organizer.expose_function("tapped", lambda: taps.append(1))
    organizer.add_init_script(COUNT_TAPS)
    evening.sign_in(organizer, 0, "dashboard/")
    organizer.locator("#to-tonight").click()
    for seat in PRESENT[1:]:
        organizer.locator(f"#here-{seat}").click()
    tap(evening.sign_in(evening.phone, 1, "tonight/"), "I am here")
    expect(organizer.get_by_role("status").filter(has_text="of 14")).to_have_text("9 of 14")
    settle(organizer)
    assert_accessible(organizer)
    seats = {name: seat for seat, name in evening.gangs.items()}
    tables = [
        [seats[name.strip()] for name in row.locator("bdi").all_text_contents()]
        for row in organizer.locator(".tables li").all()
    ]
    tap(organizer, "Start 4 battles")
    [ninth] = set(PRESENT).difference(*tables)
    expect(evening.now(tables[2][0]).locator("#task")).to_contain_text("Table 3.")

    for table in tables[:3]:
        evening.finish(*table)
    assert_fits_a_phone(evening.now(ninth))
    assert_accessible(evening.phone)
    evening.start(tables[0][0], tables[0][1:])
    evening.finish(*tables[0])
    evening.start(ninth, tables[1], allies=tables[2][:1])
    evening.finish(ninth, *tables[1], tables[2][0])

    organizer.goto(f"{evening.url}dashboard/")
    rows = organizer.locator(".standings tbody tr").all()
    played = {
        seats[row.locator("bdi").first.text_content()]: sum(
            map(int, row.locator("td").last.inner_text().split("–"))
        )
        for row in rows
    }
    twice = {*tables[0], *tables[1], tables[2][0]}
    assert played == {
        seat: 2 if seat in twice else int(seat in (ninth, tables[2][1])) for seat in seats.values()
    }
    assert 0 < len(taps) <= 12
