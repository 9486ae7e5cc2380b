"""On two phones: a deadline stands, and pages say what is true."""

import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from rules.games import registry
from tests.browser.acting import (
    agree_to_warnings,
    become_owner,
    join,
    open_tab,
    settle,
    start_campaign,
    tap,
    unfold,
)
from tests.browser.checks import assert_accessible, assert_fits_a_phone
from tests.browser.hall import HOST, Hall
from tests.browser.wifi import WiFi

LATER = date.today() + timedelta(days=20)
LONG = [f"long {ruleset}" for ruleset in registry.IDS]
POLLS = 20_000
# Whatever sticks out of the screen, or whose text runs out of its own cell or button.
SPILLING = """() => [...document.querySelectorAll("body *:not(svg *, option)")]
  .filter((each) => each.checkVisibility() && !each.closest(".visually-hidden, .skip, .menu, thead"))
  .filter((each) => !each.parentElement.closest(".truncate"))
  .filter((each) => (each.getBoundingClientRect().right > 391 && !each.closest(".scroll *, .tabs *"))
    || (each.matches("td, th, button, .button, .tabs a") && each.scrollWidth > each.clientWidth + 1))
  .map((each) => each.outerHTML.slice(0, 100)).slice(0, 4)"""


@pytest.fixture(scope="module")
def hall(chromium, tmp_path_factory):
    with Hall(tmp_path_factory.mktemp("hall"), "building_up", "captive", *LONG) as hall:
        yield hall


@pytest.fixture
def wifi(hall):
    relay = WiFi(hall.server)
    yield relay
    relay.close()


def check(page):
    assert_accessible(page)
    assert_fits_a_phone(page)


def test_an_extension_reaches_a_phone_that_was_cut_off_and_outlasts_a_roll_in_town(hall, phone, wifi):
    organizer = hall.open(phone, "organizer", "building_up", "deadlines/", timezone_id="UTC")
    player = hall.open(phone, "player", "building_up", "", through=wifi, drops_out=True)
    now = player.url

    def announce(text):
        organizer.get_by_label("Pinned on").fill(text)
        tap(organizer, "Pin it")

    organizer.get_by_label("Build: day").select_option(label="Every day")
    tap(organizer, "Save the usual times")

    wifi.state = "down"
    organizer.get_by_label("Deadline", exact=True).fill(f"{LATER}T20:00")
    tap(organizer, "the deadline")
    wifi.state = "up"
    deadline, extended = player.locator("#pinned time"), f"{LATER}T20:00:00+00:00"
    expect(deadline).to_have_attribute("datetime", extended, timeout=POLLS)

    agree_to_warnings(player).goto(f"{now}town/")
    player.locator("main select").first.select_option("armory")
    player.locator("#send-them").click()
    settle(player)
    player.goto(now)
    expect(player.locator("#prompt")).to_be_visible()
    announce("Pinned while the question is open, which makes the board look at the phase.")
    while player.locator("#prompt").count():
        player.locator("#prompt button:enabled").first.click()
        player.goto(now)
    announce("And again.")
    player.reload()
    expect(player.locator("#pinned")).to_contain_text("And again.")
    expect(deadline).to_have_attribute("datetime", extended)
    check(player)
    open_tab(player, "Log")
    expect(player.locator("main")).to_contain_text("An organizer moves the deadline for Build from")


def test_the_summary_follows_a_ransom_across_an_outage(hall, phone, wifi):
    captor = hall.open(phone, "player", "captive", "")
    owner = hall.open(phone, "rival", "captive", "", through=wifi, drops_out=True)
    summary = owner.locator("#debrief")
    expect(summary).to_contain_text("Captive of Ash")

    wifi.state = "down"
    tap(captor, "Ask a ransom")
    captor.locator("#prompt input[name='answer.text']").fill("½")
    tap(captor, "Done")
    wifi.state = "up"
    expect(owner.locator("#prompt")).to_contain_text("Pay Ash a ransom for Big?", timeout=POLLS)
    tap(owner, "Pay")

    expect(summary).to_contain_text("Back from captivity")
    expect(summary).to_contain_text("Lost Axe")
    expect(summary).not_to_contain_text("Captive of")
    expect(captor.locator("#debrief")).to_contain_text("Gained Axe", timeout=POLLS)
    check(owner)


def test_a_player_who_joined_first_claims_their_gang_from_paper(server, phone):
    organizer = become_owner(phone(), server)
    invite = start_campaign(organizer, "Dust", "wasteland")
    tap(organizer, "Already playing on paper?", "link")
    tap(organizer, "Start from paper")
    paper, player = organizer.url, join(phone(), invite, "Ash")
    tap(organizer, "Add a player")
    organizer.get_by_label("Name").fill("Reds")
    organizer.locator("main select").first.select_option(index=1)
    tap(organizer, "Enter the gang")
    check(organizer)
    organizer.goto(paper)
    tap(organizer, "Add a player")
    organizer.goto(paper)
    expect(organizer.locator("main .rows li")).to_contain_text(["Ash", "Reds", "An empty seat"])
    check(organizer)
    tap(organizer, "Remove the empty seat")

    open_tab(organizer, "Manage")
    unfold(organizer, "Reds")
    claim = organizer.locator("[id^=fold-seat]").get_by_label("Link", exact=True).input_value()
    player.goto(claim)
    tap(player, "Join as")
    organizer.goto(paper)
    expect(organizer.locator("main .rows li")).to_have_text([re.compile("Reds.*Ash")])

    stranger = phone()
    stranger.goto(claim)
    expect(stranger.get_by_role("alert")).to_contain_text("Somebody has claimed that gang already.")
    check(stranger)


@pytest.mark.parametrize("scene", LONG)
def test_long_names_and_large_text_fit_a_phone(hall, phone, scene):
    spilt = {}
    for name, paths in (
        ("player", ("", "gang/", "battles/", "battles/1/", "map/", "log/")),
        ("organizer", ("dashboard/", "manage/")),
    ):
        page = hall.open(phone, name, scene, "")
        for path in paths:
            if not page.goto(f"http://{HOST}{hall.scenes[scene]}{path}").ok:
                assert path == "map/", "which not every game has"
                continue
            for size in ("100%", "150%"):
                page.evaluate("size => document.documentElement.style.fontSize = size", size)
                if found := page.evaluate(SPILLING):
                    spilt[path, size] = found
    assert not spilt, "\n".join(map(str, spilt.items()))
