"""What a photo stays with, who sees it, and where it travels."""

import base64
import json

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.urls import reverse

from aftermath.photos import keeping
from aftermath.photos.album import Album
from aftermath.photos.models import Photo
from campaigns import undo
from campaigns.access import Access
from campaigns.models import Campaign
from rules.core.errors import Refused
from rules.core.records import Fighter
from rules.games.punkapocalyptic.gangs import AddLine, TypedModel
from rules.games.wasteland.roster.recruiting import Recruit
from rules.kit import battles
from rules.kit.league import lists
from rules.kit.league.rounds import StartCampaign
from tests.aftermath.api.club import Club
from tests.aftermath.exports.files import exported, forged, imported
from tests.aftermath.photos.pictures import add, picture, seen_by

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    club = Club()
    club.player.give("found-gang", name="Rust Dogs", faction="swat")
    return club


@pytest.fixture
def league():
    """Seat 1 has `Scrapper`, who deploys late, and `Scrapper 2`."""
    club = Club("punkapocalyptic")
    for name in ("player", "rival"):
        club.give(name, lists.FoundGang(name=name))
        club.give(name, AddLine(TypedModel(name="Scrapper", cost=50, deploys_late=name == "player")))
    club.give("player", AddLine(TypedModel(name="Scrapper", cost=50)))
    return club


def fighters(club):
    game = club.look()
    return [each for each in game.scan(Fighter, 1) if each.gang == game.seat(1).gang]


def portraits(club, name):
    return Album(club.access(name)).portraits(1)


def test_an_undo_keeps_a_photo_and_the_next_recruit_does_not_inherit_it(club):
    entry = club.give("player", Recruit("cadet"))
    [first] = fighters(club)
    digest, gangs = add(club, "player", seat=1, key=first.key), add(club, "player", seat=1)
    assert seen_by(club, "rival") == {digest: first.name, gangs: "Rust Dogs"}

    undo.undo(club.campaign, club.member("organizer"), entry.reference, "undo")
    club.give("player", Recruit("cadet"))
    assert [each.key for each in fighters(club)] == [first.key]
    assert portraits(club, "player") == {}
    assert seen_by(club, "player") == {digest: None, gangs: "Rust Dogs"}
    assert seen_by(club, "rival") == {gangs: "Rust Dogs"}

    assert add(club, "player", seat=1, key=first.key) == digest
    assert portraits(club, "player") == {first.key: digest}


def test_the_next_battle_does_not_inherit_the_photo_of_one_that_is_undone():
    club = Club(gangs=3).start()
    entry = club.organizer.give("add-battle", attacker=1, defender=3)["entry"]
    key = battles.unsettled(club.look(), 1)[-1].key
    digest = add(club, "player", battle=key)
    with pytest.raises(PermissionDenied):
        add(club, "rival", battle=key)
    undo.undo(club.campaign, club.member("organizer"), entry["number"], "undo")
    club.organizer.give("add-battle", attacker=1, defender=2)
    assert battles.unsettled(club.look(), 1)[-1].key == key
    assert seen_by(club, "organizer") == {digest: None}


def test_a_secret_models_photo_is_secret_though_another_takes_its_name(league):
    late, starting = fighters(league)
    edition = league.access("rival").edition
    secret, shown = (add(league, "player", seat=1, key=each.key) for each in (late, starting))
    keeping.remove(league.access("player"), add(league, "player", "blue", seat=1, key=late.key))
    assert (seen_by(league, "rival"), league.access("rival").edition) == ({}, edition)
    assert seen_by(league, "player") == {secret: "Scrapper", shown: "Scrapper 2"}

    for name in ("player", "rival"):
        league.give(name, lists.Muster())
    league.give("organizer", StartCampaign())
    league.run_jobs()
    assert seen_by(league, "rival") == {shown: "Scrapper"}
    assert seen_by(league, "player") == {secret: "Scrapper 2", shown: "Scrapper"}
    link = league.organizer.post("links/spectator/")["spectator"]["code"]
    assert [each["id"] for each in league.anonymous.get(f"/watch/{link}/photos/")] == [shown]
    for digest, status in ((secret, 404), (shown, 200)):
        for url in (league.url("photo", digest, "full"), reverse("watch_photo", args=[link, digest, "full"])):
            assert league.client("rival").get(url).status_code == status
        assert league.rival.send("GET", f"photos/{digest}/").status_code == status
    with pytest.raises(Http404):
        keeping.remove(league.access("rival"), secret)


@pytest.mark.parametrize("ruleset", ["punkapocalyptic", "apocalypse-z"])
def test_portraits_follow_a_list_into_the_next_round(ruleset):
    club = Club(ruleset).play_until_a_battle()
    first = fighters(club)[0]
    digest, gangs = add(club, "player", seat=1, key=first.key), add(club, "player", seat=1)
    club.play_until(lambda game: game.seat(1).gang != first.gang)
    [copy] = [each for each in fighters(club) if each.name == first.name]
    assert portraits(club, "player")[copy.key] == digest
    assert Album(club.access("rival")).gang_portrait(club.look().gang(1)) == gangs

    newer = add(club, "player", "blue", seat=1, key=copy.key)
    assert (newer in seen_by(club, "rival")) == (not copy.hidden)


def test_a_second_tap_makes_no_second_photo(club):
    first, again = (club.player.post("gangs/1/photos/", picture()) for _ in range(2))
    assert (first["id"], Photo.objects.count()) == (again["id"], 1)
    assert club.rival.send("GET", first["url"].removeprefix("/api/v1")).content == bytes(
        Photo.objects.get().full
    )


def test_the_quotas(club, monkeypatch):
    for shade in range(12):
        add(club, "player", (shade * 20, 0, 0), seat=1)
    with pytest.raises(Refused, match="It has 12 photos"):
        add(club, "player", "blue", seat=1)
    Photo.objects.first().delete()
    monkeypatch.setattr(keeping, "MOST_OF_A_CAMPAIGN", sum(len(each.full) for each in Photo.objects.all()))
    with pytest.raises(Refused, match="used up"):
        add(club, "player", "blue", seat=1)


def test_photos_travel_in_an_export(club):
    assert json.loads(exported(club))["version"] == 1
    digest, content = add(club, "player", seat=1), exported(club)
    copy = Campaign.objects.get(pk=imported(content).campaign.pk)
    assert json.loads(content)["version"] == 2
    assert Album(Access(copy)).pixels(digest, "full") == Album(club.access("rival")).pixels(digest, "full")
    assert Album(Access(copy)).pixels(digest, "thumbnail").startswith(b"\xff\xd8")

    for other in (b"<html>", picture()):
        swapped = {"full": base64.b64encode(other).decode()}
        with pytest.raises(Refused, match="photos cannot be read"):
            imported(
                forged(content, lambda data, swapped=swapped: data["rows"]["photos.photo"][0].update(swapped))
            )
    assert Campaign.objects.count() == 2


@pytest.mark.parametrize("remove", [True, False])
def test_deleting_an_account_offers_to_remove_its_photos(club, remove):
    own, organizers = add(club, "player", seat=1), add(club, "organizer", "blue", seat=1)
    club.users["player"].set_password("rust and radiation")
    club.users["player"].save()
    client, url = club.client("player"), reverse("delete_account")
    assert "remove the 1 photo that I added" in client.get(url).text
    assert seen_by(club, "rival").keys() == {own, organizers}
    client.post(url, {"password": "rust and radiation", **({"remove_photos": "on"} if remove else {})})
    assert seen_by(club, "rival").keys() == ({organizers} if remove else {own, organizers})
