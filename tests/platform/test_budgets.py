"""Queries and bytes. Times are measured in the benchmarks."""

import gzip
import re

import pytest

from rules.games import registry
from tests.aftermath.photos.pictures import add
from tests.club import Club
from tests.queries import queries
from tests.shopping import building, with_fighters


@pytest.mark.parametrize(
    "reached", [building, lambda game: game.seat(1).battles], ids=["building", "fighting"]
)
def test_the_gang_page_takes_the_same_few_queries_for_12_fighters_and_32(db, reached):
    club = Club(gangs=4).play_until(reached)
    client, counts = club.client("player"), []
    for size in (12, 32):
        with_fighters(club, size)
        counts.append(queries(lambda: client.get(club.url("gang"))))
    assert counts[0] == counts[1] <= 12


@pytest.mark.parametrize("ruleset", registry.IDS)
@pytest.mark.parametrize("gangs", [3, 8])
def test_the_gang_page_and_the_dashboard_in_every_game(db, ruleset, gangs):
    club = Club(ruleset, gangs).play_until(lambda game: game.turn > 1 and game.seat(1).battles)
    player, organizer = club.client("player"), club.client("organizer")
    assert queries(lambda: player.get(club.url("gang"))) <= 12
    assert queries(lambda: organizer.get(club.url("dashboard"))) <= 15
    assert queries(lambda: player.get(club.url("any_gang", 2))) <= 12
    add(club, "player", seat=1)
    club.post("player", club.url("gang_story", 1), _action="write", text="We came for the water.")
    assert queries(lambda: player.get(club.url("gang"))) <= 12


def test_a_purchase_with_its_response(db):
    club = Club(gangs=4).play_until(building)
    form = {"command": "recruit", "profile": with_fighters(club, 12), "_nonce": "once"}
    client = club.client("player")
    assert queries(lambda: client.post(club.url("gang"), form, headers={"HX-Request": "true"})) <= 30


def test_a_poll_with_no_news(db):
    club = Club().play_until(building)
    client = club.client("player")
    known = {"X-Version": client.get(club.url("now")).context["edition"]}
    assert client.get(club.url("now"), headers=known).status_code == 204
    assert queries(lambda: client.get(club.url("now"), headers=known)) == 1
    assert client.get(club.url("now"), headers={"X-Version": "1"}).status_code == 200


def test_the_gang_page_is_small(db):
    club = Club().play_until(building)
    with_fighters(club, 12)
    client = club.client("player")

    def download(url):
        response = client.get(url)
        assert response.status_code == 200, url
        return response.getvalue()

    page = download(club.url("gang"))
    assets = [download(url.decode()) for url in re.findall(rb'"(/static/[^"]+\.(?:css|js)[^"]*)"', page)]
    fonts = {name.decode() for asset in assets for name in re.findall(rb'url\("(fonts/[^"]+)"\)', asset)}

    assert len(assets) >= 4
    assert sum(len(gzip.compress(text, 6)) for text in (page, *assets)) <= 50_000
    assert 0 < sum(len(download(f"/static/{font}")) for font in fonts) <= 40_000


def test_a_redraw_brings_the_page_without_its_frame(db):
    club = Club().play_until(building)
    client = club.client("player")
    whole, redrawn = (client.get(club.url("now"), headers=sent).text for sent in ({}, {"HX-Request": "true"}))
    for needed in ("<title>", 'id="page"', 'id="task"', 'id="toasts"'):
        assert needed in redrawn
    for frame in ("aftermath.css", "Sign out"):
        assert (frame in whole, frame in redrawn) == (True, False)
