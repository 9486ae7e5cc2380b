"""The games that are played from a file, on phones: from founding through two battles."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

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
from tests.browser.file_games import (
    answer_everything,
    enter_dice,
    figure,
    now,
    send_and_confirm,
    start_battle,
)
from tests.processes import ROOT, environment

MOST_TAPS, MOST_PAGE_LOADS = 24, 3
SPELLS = {
    "Necromancer": {
        "Necromancer": ["Bone Dart", "Animate Skull", "Steal Health"],
        "Chronomancer": ["Fleet Feet"],
        "Summoner": ["Leap"],
        "Witch": ["Brew Potion"],
        "Enchanter": ["Telekinesis"],
        "Sigilist": ["Push"],
    },
    "Elementalist": {
        "Elementalist": ["Wall", "Call Storm", "Scatter Shot"],
        "Chronomancer": ["Slow"],
        "Enchanter": ["Grenade"],
        "Summoner": ["Imp"],
        "Thaumaturge": ["Heal"],
        "Witch": ["Fog"],
    },
}


def looks_right(page):
    assert_accessible(page)
    assert_fits_a_phone(page)


def found(page, name, kind, profiles):
    tap(page, "Open your warband", "link")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_role("radio", name=kind).first.check()
    tap(page, "Found the warband")
    for profile in profiles:
        tap(page, f"Recruit {profile}")


def open_fighter(page, title):
    page.locator(".roster a", has_text=title).first.click()
    settle(page)


def equip(page, title, *gear):
    open_fighter(page, title)
    unfold(page, "Buy gear")
    for name in gear:
        page.get_by_role("checkbox", name=name).first.check()
    tap(page, "Buy", exact=True)
    open_tab(page, "Warband")


def two_players(server, phone, game):
    organizer = become_owner(phone(), server)
    invite = start_campaign(organizer, "Thursdays", game)
    return organizer, *(join(phone(), invite, name) for name in ("Ola", "Esi"))


def test_two_warbands_play_mordheim(server, phone):
    organizer, reds, rats = two_players(server, phone, "mordheim")
    found(
        reds,
        "Reds",
        "Reikland",
        ["Mercenary Captain", *["Champion"] * 2, *["Youngblood"] * 2, *["Warrior"] * 3],
    )
    equip(reds, "Mercenary Captain", "Sword", "Light armour")
    equip(reds, "Warrior ×3", "Spear")
    expect(figure(reds, "Gold")).to_have_text("205")  # 500 - 60 - 70 - 30 - 75 - 30 - 30
    expect(figure(reds, "Rating")).to_have_text("76")  # 8 * 5 + 20 + 16
    expect(reds.get_by_role("button", name="Recruit Champion")).to_be_disabled()
    looks_right(reds)
    found(rats, "Rats", "Skaven", ["Assassin Adept", "Black Skaven", *["Verminkin"] * 2])
    for page in (reds, rats):
        tap(page, "The warband is ready")
    organizer.reload()
    tap(organizer, "Start the campaign")

    start_battle(reds, rats, "Rats", "battle")
    reds.get_by_role("radio", name="Reds", exact=True).check()
    reds.get_by_role("group", name="Verminkin").get_by_role("radio", name="1", exact=True).check()
    expect(reds.locator(".send")).to_contain_text("Won by Reds.")
    looks_right(reds)
    send_and_confirm(reds, rats, "battle")

    # Five heroes and the win give six dice. No XP reaches a mark, so exploration comes first.
    expect(now(reds).locator("#prompt h2")).to_have_text("Exploration")
    enter_dice(reds, 1, 3, 3, 5, 5, 5)
    expect(reds.locator("#prompt h2")).to_contain_text("Market Hall")
    enter_dice(reds, 4, 4)
    looks_right(reds)
    tap(reds, "Sell 4 for 70 gc")
    answer_everything(reds)
    expect(reds.locator("#debrief")).to_contain_text("283")  # 205 + 8 + 70
    looks_right(reds)
    answer_everything(now(rats))

    open_tab(reds, "Market")
    reds.get_by_role("button", name="One more Axe").click()
    reds.get_by_role("button", name="One more Sword").click()
    expect(reds.locator(".send").first).to_contain_text("15 gc, which leaves 268 gc")
    looks_right(reds)
    tap(reds, "Buy", exact=True)
    expect(figure(reds, "Gold")).to_have_text("268")

    start_battle(rats, reds, "Reds", "battle")
    rats.get_by_role("radio", name="Reds", exact=True).check()
    send_and_confirm(rats, reds, "battle")
    for page in (reds, rats):
        answer_everything(now(page))
        expect(page.locator("#debrief")).to_contain_text("Won by Reds.")
    open_tab(rats, "Standings")
    expect(rats.locator("tr", has_text="Reds")).to_contain_text("2–0–0")


def choose_spells(page, school):
    open_fighter(page, "Wizard")
    unfold(page, "Choose abilities")
    for shelf, spells in SPELLS[school].items():
        if shelf != school:
            unfold(page, f"{shelf} spells")
        for spell in spells:
            page.get_by_role("checkbox", name=f"{spell} CN").check()
    looks_right(page)
    tap(page, "Save")
    open_tab(page, "Warband")


def test_two_wizards_play_frostgrave(server, phone):
    organizer, bones, sparks = two_players(server, phone, "frostgrave")
    found(
        bones, "Bones", "Necromancer Aligned", ["Wizard", "Apprentice", "Knight", "Archer", "Thug", "Thief"]
    )
    expect(bones.get_by_text("needs 8 spells, and has 0")).to_be_visible()
    choose_spells(bones, "Necromancer")
    expect(figure(bones, "Gold")).to_have_text("100")  # 400 - 100 - 125 - 75
    looks_right(bones)
    found(sparks, "Sparks", "Elementalist Aligned", ["Wizard", "Thug", "Thug"])
    choose_spells(sparks, "Elementalist")
    for page in (bones, sparks):
        tap(page, "The warband is ready")
    organizer.reload()
    tap(organizer, "Start the campaign")

    start_battle(bones, sparks, "Sparks", "game")
    for _ in range(2):
        bones.get_by_role("button", name="One more: Treasure tokens secured").first.click()
    expect(bones.locator(".send")).to_contain_text("Won by Bones, 2–0.")
    looks_right(bones)
    send_and_confirm(bones, sparks, "game")

    expect(now(bones).locator("#prompt h2")).to_contain_text("has 120 XP")  # 40 for playing, 40 a token
    tap(bones, "Raise a stat")
    tap(bones, "F +1")
    looks_right(bones)
    enter_dice(bones, 1)
    enter_dice(bones, 2)
    enter_dice(bones, 12)
    expect(bones.locator("#debrief")).to_contain_text("270")  # 100 + 50 + 120
    looks_right(bones)
    open_tab(bones, "Market")
    looks_right(bones)

    start_battle(sparks, bones, "Bones", "game")
    send_and_confirm(sparks, bones, "game")
    for page in (bones, sparks):
        answer_everything(now(page))
        expect(page.locator("#debrief")).to_contain_text("A draw, 0–0.")
    open_tab(bones, "Warband")
    expect(bones.locator(".roster li", has_text="Apprentice")).to_contain_text("+1")
    looks_right(bones)


@pytest.mark.parametrize(
    ("game", "wares"), [("mordheim", ["Axe", "Sword"]), ("frostgrave", ["Potion of Toughness"] * 2)]
)
def test_an_aftermath_with_two_purchases_keeps_to_the_budget(server, phone, game, wares):
    script = (
        f"import django; django.setup(); from tests.browser.file_game_scene import set_up; set_up({game!r})"
    )
    env = environment(server.data, DJANGO_SETTINGS_MODULE="aftermath.settings")
    scene = json.loads(subprocess.check_output([sys.executable, "-c", script], env=env, cwd=ROOT))
    (page, rival), taps, loads = (agree_to_warnings(phone()) for _ in range(2)), [], []
    page.expose_function("countTap", lambda: taps.append(1))
    page.add_init_script('addEventListener("pointerdown", () => countTap(), true)')
    for each, cookies in zip((page, rival), scene["cookies"], strict=True):
        each.context.add_cookies(
            [{"name": name, "value": value, "url": server.url} for name, value in cookies.items()]
        )
        each.goto(f"{server.url}/campaigns/1/")
    page.on("load", lambda _: loads.append(page.url))

    tap(page, f"Open the {scene['battle']}", "link")
    if game == "mordheim":
        page.get_by_role("radio", name="Reds", exact=True).check()
    else:
        page.get_by_role("button", name="One more: Treasure tokens secured").first.click()
    for name in ("Ada", "Bo", "Cy"):
        page.get_by_role("group", name=name, exact=True).first.get_by_role("radio", name="Down").check()
    tap(page, "Send the report")
    tap(now(rival), f"Open the {scene['battle']}", "link")
    tap(rival, "Confirm", exact=True)
    now(page)
    while page.locator("#prompt").count():
        if page.get_by_role("button", name="Keep the XP").count():
            page.locator("#prompt button.choice").nth(1).click()
        else:
            page.locator("#prompt").locator("#roll-the-rest, button.choice:enabled").first.click()
        settle(page)
    assert page.locator("#debrief li .good").count() >= 2
    open_tab(page, "Market")
    for ware in wares:
        page.get_by_role("button", name=f"One more {ware}", exact=True).click()
    tap(page, "Buy", exact=True)

    expect(page.locator("#toasts")).to_contain_text("Reds buys")
    assert 10 < len(taps) <= MOST_TAPS
    assert len(loads) <= MOST_PAGE_LOADS, loads
