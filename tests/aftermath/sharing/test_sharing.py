"""A gang's own public page."""

import html
import re

import pytest
from django.test import Client

from aftermath.sharing import preview
from campaigns import closing, membership
from rules.core.records import Fighter, Heraldry, Modifier
from rules.games import registry
from rules.games.punkapocalyptic.gangs import AddLine, TypedModel
from rules.kit import roster
from rules.kit.league import lists
from rules.kit.roster import RenameGang
from tests.aftermath.api.club import Club
from tests.aftermath.photos.pictures import add, colour_at, opened
from tests.processes import ROOT

pytestmark = pytest.mark.django_db


def link(club):
    return club.player.call("PUT", "gangs/1/link/")["url"]


def poster(page):
    return opened(Client().get(html.unescape(re.search(r'og:image" content="(.*?)"', page.text)[1])).content)


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_it_shows_the_gang_and_leads_nowhere_else_in_the_campaign(ruleset):
    club = Club(ruleset).play_until(lambda game: game.turn == 2).play_until_a_battle()
    club.give("player", RenameGang('Rust "Dogs"'))
    page = Client().get(link(club))
    assert 'og:title" content="Rust &quot;Dogs&quot;"' in page.text
    assert (
        html.escape(club.access("rival").game.ruleset.sheet(club.access("rival").game, 1).cards[0].name)
        in page.text
    )
    assert not re.search(r"/campaigns/|/watch/|>player<", page.text)
    assert poster(page).size == (1200, 630)


def test_it_is_live_with_wounds_stories_and_photos():
    club = Club().start()
    url, visitor = link(club), Client()
    known = {"X-Version": visitor.get(url).context["edition"]}
    assert visitor.get(url, headers=known).status_code == 204

    fighter = roster.living(club.look(), 1, Fighter)[0]
    club.arrange(lambda game: roster.modify(game, fighter, Modifier(id="limp", name="Bad knee", tone="bad")))
    club.player.put("gangs/1/story/", text="We came for the water.")
    club.player.put(f"gangs/1/fighters/{fighter.key}/notes/", text="Hates rats.")
    add(club, "player", "blue", seat=1)
    page = visitor.get(url, headers=known)
    assert all(text in page.text for text in ("Bad knee", "We came for the water.", "Hates rats."))
    assert colour_at(poster(page), 0.9, 0.5) == "blue"


def test_it_has_no_secret_even_for_its_own_player():
    club = Club("punkapocalyptic")
    club.give("player", lists.FoundGang("Rust Dogs", ""))
    club.give("player", AddLine(TypedModel(name="Lurker", cost=10)))
    digest = add(club, "player", seat=1, key=club.look().scan(Fighter, 1)[0].key)
    url, player = link(club), club.client("player")
    assert "Lurker" not in player.get(url).text
    assert player.get(f"{url}photos/{digest}/full.jpg").status_code == 404


@pytest.mark.parametrize(
    "end",
    [
        lambda club: club.organizer.call("DELETE", "gangs/1/link/"),
        lambda club: membership.remove(club.member("player"), club.member("player")),
        lambda club: closing.delete(club.campaign, club.member("organizer")),
    ],
    ids=["stopped", "left", "deleted"],
)
def test_it_ends(end):
    club = Club().start()
    url = link(club)
    assert link(club) == url
    known = {"X-Version": Client().get(url).context["edition"]}
    end(club)
    assert [Client().get(url + rest, headers=known).status_code for rest in ("", "preview.jpg")] == [404, 404]


def test_the_picture_has_the_pages_colours_and_every_emblem():
    styles = (ROOT / "static/aftermath.css").read_text()
    assert re.findall(r"--g\d+: #(\w+)", styles)[:12] == preview.COLOURS.split()
    drawn = {
        preview.draw(preview.Poster("W" * 40, "", "", Heraldry(0, each), (), None)) for each in range(12)
    }
    assert len(drawn) == 12
