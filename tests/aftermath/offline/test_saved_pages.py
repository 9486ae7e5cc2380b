"""What the server tells the service worker. tests/browser/test_offline.py runs the worker itself."""

from io import BytesIO

import pytest
from django.template.loader import render_to_string
from django.urls import reverse
from PIL import Image

from rules.core.records import Fighter
from rules.core.values import replace
from rules.games import registry
from rules.kit import battles, roster
from rules.kit.house_rules.prices import SetHousePrice
from tests.club import Club

AS_COPY = {"X-Saved-Copy": "yes"}


def stamps(club, name="player"):
    return {
        page["url"]: page["stamp"] for page in club.client(name).get(club.url("saved_pages")).json()["pages"]
    }


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_the_roster_briefing_and_reference_are_listed_and_open_as_copies(db, ruleset):
    club = Club(ruleset).play_until_a_battle()
    game, listed, client = club.look(), stamps(club), club.client("player")
    battle = battles.current(game, 1)[0].key
    assert listed.keys() >= {
        club.url("gang"),
        *(club.url("fighter", 1, card.key) for card in game.ruleset.sheet(game, 1).cards),
        *(club.url(name, battle) for name in ("battle", "briefing", "tracker")),
        *(club.url("house_chapter", chapter.id) for chapter in game.ruleset.reference()),
    }
    assert [url for url in listed if "Saved copy" not in client.get(url, headers=AS_COPY).text] == []
    assert "Saved copy" not in client.get(club.url("gang")).text


def test_only_what_has_changed_gets_a_new_stamp(db):
    club = Club().play_until(lambda game: game.turn == 1)
    before = stamps(club)
    renamed = club.arrange(lambda game: game.put(replace(roster.everyone(game, 1, Fighter)[0], name="Rex")))
    changed = {url for url, stamp in stamps(club).items() if stamp != before[url]}
    assert changed == {club.url("gang"), club.url("fighter", 1, renamed.key)}


def test_the_saved_reference_follows_the_house_rules(db):
    club = Club()
    before = stamps(club)
    club.give("organizer", SetHousePrice("armory/pistol", 4_321))
    renewed = [url for url, stamp in stamps(club).items() if stamp != before[url]]
    assert club.url("house_reference") in renewed
    client = club.client("player")
    assert any("4,321" in client.get(url, headers=AS_COPY).text for url in renewed)


def test_an_organizer_with_no_gang_saves_only_the_reference(db):
    listed = stamps(Club().play_until_a_battle(), "organizer")
    assert listed
    assert all("/rules/" in url for url in listed)


def test_saving_a_copy_leaves_a_message_for_the_page_that_it_was_meant_for(db):
    club = Club().play_until(lambda game: game.turn == 1)
    client = club.client("player")
    client.post(club.url("gang"), {"command": "rename-gang", "name": "Rust Dogs"})
    assert "toast success" not in client.get(club.url("gang"), headers=AS_COPY).text
    assert "toast success" in client.get(club.url("gang")).text


def test_pages_that_outlive_a_session_say_nothing_of_who_is_signed_in(db):
    page = Club().client("player").get(reverse("offline")).text
    assert "player" not in page
    assert "data-person" not in page + render_to_string("500.html")


def test_the_icons_are_the_sizes_that_the_manifest_says(client):
    icons = client.get(reverse("manifest")).json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        assert "{}x{}".format(*Image.open(BytesIO(client.get(icon["src"]).getvalue())).size) == icon["sizes"]
