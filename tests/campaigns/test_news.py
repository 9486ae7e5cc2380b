"""A poll says "no news" only while the page would be drawn just as it is."""

import re
from itertools import islice

import pytest

from rules.games import registry
from rules.kit import schedule
from rules.kit.settings import ChangeSettings
from tests.club import Club
from tests.queries import queries
from tests.shopping import building, with_fighters

MOVES = 40
OF_ONE_DRAWING = re.compile(
    r'(?:csrfmiddlewaretoken|_nonce)" value="[^"]*"|"X-(?:Version|CSRFToken)":"[^"]*"'
)


class Phone:
    def __init__(self, club, name, route, *arguments):
        self.client, self.url = club.client(name), club.url(route, *arguments)
        self.draw()

    def draw(self):
        text = self.client.get(self.url, headers={"HX-Request": "true"}).text
        self.version = re.search(r'"X-Version":"([^"]+)"', text)[1]
        self.parts = re.findall(r'data-part="(\w+)"', text)
        self.text = OF_ONE_DRAWING.sub("", text)
        return self.text

    def poll(self, **headers):
        return self.client.get(self.url, headers={"X-Version": self.version, "HX-Request": "true", **headers})

    @property
    def has_news(self):
        return self.poll().status_code != 204


def schedules():
    for id in registry.IDS:
        yield id, ""
        if id in ("underhive", "apocalypse-z", "mordheim"):
            yield id, schedule.ROUNDS if id == "mordheim" else schedule.OPEN


@pytest.mark.parametrize(("ruleset", "played"), [*schedules()])
def test_a_page_with_no_news_is_as_it_was(db, ruleset, played):
    club = Club(ruleset, gangs=4)
    if played:
        club.give("organizer", ChangeSettings(switches={schedule.SWITCH: played}))
    club.play_until(lambda game: game.turn)
    routes = ["now", "gang", *["market"] * ("market" in club.campaign.ruleset.features)]
    phones, spared = [Phone(club, "player", route) for route in routes], 0
    for _ in islice(club.bots.moves(), MOVES):
        for phone in phones:
            before, has_news = phone.text, phone.has_news
            if not has_news:
                spared += 1
                assert phone.draw() == before
            else:
                phone.draw()
    assert spared or ruleset == "uprising"


@pytest.fixture
def shopping(db):
    club = Club(gangs=4).play_until(building)
    club.profile = with_fighters(club, 6)
    club.buy = lambda: club.post("player", club.url("gang"), command="recruit", profile=club.profile)
    return club


def test_a_purchase_is_news_to_its_buyer_and_to_pages_that_show_the_gang(shopping):
    pages = [("player", "now"), ("rival", "any_gang", 1), ("rival", "log"), ("organizer", "dashboard")]
    told = [Phone(shopping, *page) for page in pages]
    spared = [Phone(shopping, "rival", route) for route in ("now", "gang")]
    assert shopping.buy().status_code == 200
    assert [phone.has_news for phone in (*told, *spared)] == [True] * 4 + [False] * 2


def test_a_version_serves_only_the_browser_and_the_page_that_it_was_given_to(shopping):
    phone = Phone(shopping, "player", "now")
    assert queries(phone.poll) == 1
    known = {"X-Version": phone.version}
    assert shopping.client("outsider").get(phone.url, headers=known).status_code == 404
    assert shopping.client("anonymous").get(phone.url, headers=known).status_code == 302
    assert phone.client.get(shopping.url("gang"), headers=known).status_code == 200
    as_a_referee = {"X-Version": phone.version.replace("1.play", "0.secrets")}
    assert phone.client.get(phone.url, headers=as_a_referee).status_code == 200


@pytest.mark.parametrize("version", ["", ".", "1", "٣.table.0", "9" * 5000, "1.nothing.x"])
def test_any_other_version_gets_the_page(shopping, version):
    assert (
        shopping.client("player").get(shopping.url("now"), headers={"X-Version": version}).status_code == 200
    )


def test_a_redraw_leaves_out_the_parts_that_the_browser_has(shopping):
    phone = Phone(shopping, "rival", "map")
    first = shopping.look().ruleset.board(shopping.look()).tiles[0].key
    assert f'id="block-{first}"' in phone.text
    shopping.buy()
    redrawn = phone.poll(**{"X-Parts": ",".join(phone.parts)}).text
    assert f'id="block-{first}"' not in redrawn
    assert f'<div id="part-{phone.parts[0]}" hx-preserve>' in redrawn
    assert 'class="standings"' in redrawn  # the buyer's value has changed
