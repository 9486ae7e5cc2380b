import pytest

from campaigns.models import Campaign
from rules.engine.digest import digest
from rules.games import registry
from rules.games.wasteland.roster.recruiting import FoundGang
from rules.kit import battles, money
from rules.kit.roster import RenameFighter, RenameGang
from tests.club import Club


@pytest.fixture
def club(db):
    club = Club()
    club.give("player", FoundGang("Rooks", "swat"))
    return club


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({}, "no such command"),
        ({"command": "win"}, "no such command"),
        ({"_action": "explode"}, "cannot do that"),
        ({"command": "recruit"}, "“Profile” is needed"),
        ({"command": "recruit", "profile": "goose"}, "own faction"),
        ({"command": "recruit", "profile": "cadet", "cost": "1"}, "takes no “cost”"),
        ({"command": "recruit", "profile": "cadet", "name": "a\x00b"}, "control characters"),
        ({"command": "recruit", "profile": "cadet", "name": "x" * 41}, "40 characters"),
        ({"command": "recruit", "profile": "cadet", "profile.id": "x"}, "twice"),
        ({"command": "recruit", "profile[]": "cadet"}, "must be text"),
        ({"command": "dismiss", "fighter": "one"}, "whole number"),
        ({"command": "dismiss", "fighter": "9" * 30}, "at most"),
        ({"command": "dismiss", "fighter": "-1"}, "not in the gang"),
        ({"command": "recruit", ".".join("a" * 50): "1"}, "nested too deeply"),
        ({"command": "end-turn"}, "Stronghold on the map first"),
        ({"command": "report-battle", "battle": "7"}, "no such battle"),
    ],
)
def test_a_bad_form_gets_its_cause_and_changes_nothing(club, form, message):
    before = digest(club.look())
    response = club.post("player", club.url("gang"), **form)
    assert response.status_code == 422
    assert message in response.text
    assert digest(club.look()) == before


def test_a_stale_answer_redraws_the_page_with_the_cause(club):
    response = club.post("player", club.url("now"), command="answer-prompt", prompt="1-1")
    assert response.status_code == 409
    assert "answered already" in response.text
    assert 'id="page"' in response.text


def test_a_double_tap_hires_once_and_the_next_tap_hires_again(club):
    for nonce, left in (("drawn", 9_700), ("drawn", 9_700), ("redrawn", 9_400)):
        club.post("player", club.url("gang"), command="recruit", profile="cadet", _nonce=nonce)
        assert money.balance(club.look(), 1) == left


def test_forms_work_without_scripts(club):
    client = club.client("player")
    assert client.post(club.url("gang"), {"command": "recruit", "profile": "cadet"}).url == club.url("gang")
    refused = client.post(club.url("gang"), {"command": "recruit", "profile": "goose"})
    assert refused.status_code == 422
    assert "own faction" in refused.text


def test_a_post_from_another_site_is_refused(club):
    client = club.client("player")
    client.handler.enforce_csrf_checks = True
    assert client.post(club.url("gang"), {"command": "recruit", "profile": "cadet"}).status_code == 403


@pytest.mark.parametrize("query", [{"before": "x"}, {"before": "9" * 30}, {"block": "\x00"}, {"as": "²"}])
@pytest.mark.parametrize("page", ["log", "map"])
def test_a_mangled_address_is_no_error(club, page, query):
    assert club.client("organizer").get(club.url(page, **query)).status_code in (200, 404)


@pytest.mark.parametrize("page", ["battle", "any_gang", "undo"])
def test_a_huge_number_in_an_address_is_not_found(club, page):
    assert club.client("organizer").get(club.url(page, 10**30)).status_code == 404


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_names_in_any_script_stay_text_on_every_page(db, ruleset):
    club = Club(ruleset).play_until_a_battle()
    name, shown = '<i>"Łódź" 龍 {{7}}', "&lt;i&gt;&quot;Łódź&quot; 龍 {{7}}"
    game = club.look()
    fighter = game.ruleset.sheet(game, 1).cards[0].key
    Campaign.objects.update(name=name)
    club.give("player", RenameGang(name))
    club.give("player", RenameFighter(fighter, name))

    pages = ["now", "gang", "map", "log", "dashboard", "manage", "battles", "corrections"]
    pages = [(page,) for page in pages] + [
        ("fighter", 1, fighter),
        ("battle", battles.current(game, 1)[0].key),
    ]
    client = club.client("organizer")
    for page in pages:
        text = client.get(club.url(*page, **{"as": 1})).text
        assert shown in text, page
        assert '<i>"' not in text, page
        assert "<i>&quot;" not in text, page
