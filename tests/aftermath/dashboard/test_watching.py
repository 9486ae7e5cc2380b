"""The pages behind the spectator link, and who is told the players' names."""

import re
from html import unescape

import pytest
from django.test import Client

from accounts.models import User
from aftermath.exports import account_deletion
from campaigns.pages.log import PAGE_SIZE
from rules.games import registry
from rules.kit import battles
from rules.kit.settings import ChangeSettings
from tests.aftermath.dashboard.scenes import LINK, tap, watch_url, watched
from tests.club import Club
from tests.secrets.crawling import addresses, reading

ACCOUNTS = {"player": "Wilhelmina", "rival": "Bartholomew", "organizer": "Anastasia"}


def named(club):
    for role, name in ACCOUNTS.items():
        User.objects.filter(pk=club.users[role].pk).update(username=name)
    club.give("organizer", ChangeSettings(switches={"ranking": "elo"}))
    return club


def crawl(client):
    """Every page that links lead to from the spectator's first."""
    pages, waiting = {}, [watch_url("")]
    while waiting:
        if (url := waiting.pop()) not in pages:
            reply = client.get(url)
            assert reply.status_code == 200, url
            pages[url] = reply
            links = map(unescape, re.findall(r'<a [^>]*href="([^"#]+)', reply.text))
            links = [url.partition("?")[0] + link if link[0] == "?" else link for link in links]
            assert not [link for link in links if link.startswith("/campaigns/")], url
            waiting += [link for link in links if link.startswith("/watch/") and not link.endswith(".pdf")]
    return pages


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_links_lead_to_every_page_and_none_has_a_form(db, ruleset):
    club = watched(Club(ruleset)).play_until(lambda game: game.turn > 1 and battles.current(game))
    pages = crawl(Client())
    reached = {reply.resolver_match.url_name.removeprefix("watch_") for reply in pages.values()}
    assert reached >= {"tv", "any_gang", "fighter", "battles", "battle", "briefing", "log", "chronicle"}
    assert "career" in reached
    sending = re.compile('<form(?![^>]*role="search")')
    assert [url for url, reply in pages.items() if sending.search(reply.text)] == []

    club.post("organizer", club.url("manage"), _action="new_spectator_link")
    assert {Client().get(url).status_code for url in pages} == {404}


def test_the_log_goes_back_to_its_first_entry(db):
    club = watched(Club()).play_until(lambda game: game.turn > 3)
    assert club.campaign.entries.count() > PAGE_SIZE
    pages = crawl(Client()).items()
    logs = [reply for url, reply in pages if url.startswith(watch_url("log")) and "about=" not in url]
    shown = [told.entry.number for reply in logs for told in reply.context["feed"]]
    assert len(logs) > 1
    assert shown == sorted(set(shown), reverse=True)
    rival = club.access("rival")
    assert shown[-1] == rival.tell(rival.entries)[-1].entry.number


def test_a_battle_shows_its_live_score_and_a_tap_is_news(db):
    club = watched(Club("underhive")).play_until_a_battle()
    battle = battles.current(club.look())[0]
    before = Client().get(url := watch_url("battle", battle.key))
    known = {"X-Version": before.context["edition"]}
    assert "Live score" not in before.text
    assert Client().get(url, headers=known).status_code == 204
    tap(club, battle, "the-first-tap")
    assert '<dd id="turn">2</dd>' in Client().get(url, headers=known).text


def test_a_member_who_uses_the_link_is_a_spectator(db):
    club = watched(Club()).play_until_a_battle()
    reply = club.client("organizer").get(watch_url("any_gang", 1, **{"as": 1}))
    assert not reply.context["access"].viewer.knows(1)
    assert "Make a correction" not in reply.text


def test_no_address_behind_the_link_names_an_account(db, settings):
    settings.API_REQUESTS_A_MINUTE = 0
    club = named(watched(Club()).play_until_a_battle())
    assert "Anastasia" in club.page("rival", "log")
    urls = [url for url in addresses(club.campaign) if LINK in url]
    assert len(urls) > 20
    for url in urls:
        assert not re.findall("|".join(ACCOUNTS.values()), "".join(reading(Client().get(url)))), url


def test_members_see_who_plays_until_the_account_is_deleted(db):
    club = named(Club().play_until_a_battle())
    pages = [("map",), ("dashboard",), ("any_gang", 1)]
    assert all("Wilhelmina" in club.page("rival", *page) for page in pages)
    assert "Played by <bdi>Wilhelmina" in club.page("player", "gang")
    assert "Played by <bdi>Wilhelmina" in club.page("organizer", "gang", **{"as": 1})
    for name in ("chronicle.html", "report.html"):
        assert b"Wilhelmina" not in club.client("rival").get(club.url("data_file", name)).getvalue()

    account_deletion.erase(club.users["player"], by_choice=True)
    assert not any("Wilhelmina" in club.page("rival", *page) for page in pages)
