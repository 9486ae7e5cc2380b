"""The hall's TV, with 16 gangs and 8 battles under way."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from rules.games import registry
from tests.aftermath.dashboard.scenes import LINK
from tests.browser.acting import open_tab, tap
from tests.browser.checks import assert_accessible, assert_fits_a_phone
from tests.processes import ROOT, environment

# Each piece of text that is too small, or reaches out of the screen or of a box that it is in.
UNREADABLE = """(smallest) => {
  const faults = [], texts = document.createTreeWalker(document.getElementById("tv"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, holder = text.parentElement, range = new Range();
    if (!text.data.trim() || !holder.checkVisibility() || holder.closest(".visually-hidden")) continue;
    const size = parseFloat(getComputedStyle(holder).fontSize);
    if (size < smallest - 0.1) faults.push(`${size} px: ${text.data}`);
    range.selectNode(text);
    const own = range.getBoundingClientRect(), leading = size / 5;
    for (const box of ["li", "[data-paged]", "section", "header", "#tv"].map((it) => holder.closest(it))) {
      const { left, right, top, bottom } = box?.getBoundingClientRect() ?? own;
      const sideways = own.left < left - 1 || own.right > right + 1;
      if (sideways || own.top < top - leading || own.bottom > bottom + leading)
        faults.push(`out of its ${box.tagName}: ${text.data}`);
    }
  }
  const { scrollWidth, scrollHeight } = document.documentElement;
  return scrollWidth > innerWidth || scrollHeight > innerHeight ? [...faults, "it scrolls"] : faults;
}"""


def set_up(server, ruleset, gangs=16, long_names=False):
    call = f"set_up({ruleset!r}, {gangs}, {long_names})"
    script = f"import django; django.setup(); from tests.browser.tv_scene import set_up; {call}"
    env = environment(server.data, DJANGO_SETTINGS_MODULE="aftermath.settings")
    return json.loads(subprocess.check_output([sys.executable, "-c", script], env=env, cwd=ROOT))


def switch_on(page, server):
    page.goto(f"{server.url}/watch/{LINK}/tv/")
    page.evaluate("document.fonts.ready")
    return page


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_it_all_fits_and_can_be_read_even_with_the_longest_names(server, device, ruleset):
    set_up(server, ruleset, long_names=True)
    for width, height in ((1920, 1080), (1280, 720), (3840, 2160)):
        tv = switch_on(device(width, height), server)
        expect(tv.locator("#standings li:visible")).to_have_count(16)
        expect(tv.locator(".live:visible .name")).to_have_count(16)
        expect(tv.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
        assert tv.evaluate(UNREADABLE, 24 * height / 1080) == []
        tv.close()


def test_a_tap_shows_up_even_after_the_network_drops_and_the_link_can_be_ended(server, device, phone):
    scene, tv, organizer = set_up(server, "wasteland"), device(1920, 1080, drops_out=True), phone()
    switch_on(tv, server)
    assert_accessible(tv)
    cookies = scene["cookies"].items()
    organizer.context.add_cookies(
        [{"name": name, "value": value, "url": server.url} for name, value in cookies]
    )
    organizer.goto(f"{server.url}/campaigns/1/battles/{scene['battle']}/tracker/?as={scene['seat']}")
    table = tv.locator(f"[data-battle='{scene['battle']}']")
    expect(table).to_contain_text("Turn 2")
    tap(organizer, "Next turn")
    expect(table).to_contain_text("Turn 3", timeout=15_000)

    tv.context.set_offline(True)
    expect(tv.get_by_text("No connection")).to_be_visible(timeout=15_000)
    tap(organizer, "Next turn")
    tv.context.set_offline(False)
    expect(table).to_contain_text("Turn 4", timeout=15_000)
    expect(tv.get_by_text("No connection")).to_be_hidden()
    assert tv.evaluate(UNREADABLE, 24) == []

    spectator = phone()
    spectator.goto(f"{server.url}/watch/{LINK}/")
    open_tab(spectator, "Battles")
    spectator.locator(f"a[href$='/battles/{scene['battle']}/']").click()
    expect(spectator.locator("#turn")).to_have_text("4")
    assert_accessible(spectator)
    assert_fits_a_phone(spectator)
    tap(spectator, "Briefing", "link")
    expect(spectator.get_by_role("link", name="Back to the battle")).to_be_visible()

    organizer.goto(f"{server.url}/campaigns/1/manage/")
    tap(organizer, "Turn the link off")
    expect(tv.get_by_text("has stopped working")).to_be_visible(timeout=15_000)
    expect(tv.locator("#tv")).to_be_empty()


def test_more_than_fits_is_paged_through(server, device):
    set_up(server, "punkapocalyptic", gangs=40, long_names=True)
    tv, seen = device(1920, 1080), {"#standings": set(), "#tables": set()}
    tv.clock.install()
    switch_on(tv, server)
    for _ in range(4):
        assert tv.evaluate(UNREADABLE, 24) == []
        for part, names in seen.items():
            names.update(tv.locator(f"{part} .name:visible").all_inner_texts())
        tv.clock.fast_forward(10_000)
    assert [len(names) for names in seen.values()] == [40, 40]
