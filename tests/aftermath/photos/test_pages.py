import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from pypdf import PdfReader

from aftermath.photos.models import Photo
from rules.games import registry
from rules.kit import battles
from tests.aftermath.api.club import Club
from tests.aftermath.photos.pictures import add, picture
from tests.queries import queries

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_portraits_show_in_every_game(ruleset):
    club = Club(ruleset).play_until_a_battle()
    game, player = club.look(), club.client("player")
    battle, cards = battles.current(game, 1)[0].key, game.ruleset.sheet(game, 1).cards
    assert "/thumbnail.jpg" not in player.get(club.url("gang")).text  # and now its fragments are kept
    faces = [add(club, "player", seat=1, key=card.key) for card in cards]
    gangs, battles_photo = add(club, "player", seat=1), add(club, "player", battle=battle)
    link = club.organizer.post("links/spectator/")["spectator"]["code"]

    for url, digests in {
        club.url("gang"): [gangs, *faces],
        club.url("fighter", 1, cards[0].key): faces[:1],
        club.url("print_gang", 1): faces,
        club.url("battle", battle): [battles_photo],
        club.url("photos"): [gangs, battles_photo, *faces],
        reverse("watch_tv", args=[link]): [gangs],
        reverse("watch_any_gang", args=[link, 1]): [gangs],
        reverse("watch_battle", args=[link, battle]): [battles_photo],
    }.items():
        page = player.get(url).text
        assert [digest for digest in digests if f"/photos/{digest}/" not in page] == [], url
    tracker = player.get(club.url("tracker", battle)).text
    assert any(digest in tracker for digest in faces)
    assert queries(lambda: player.get(club.url("gang"))) <= 12
    printed = PdfReader(io.BytesIO(club.player.send("GET", "gangs/1/cards/").content))
    assert printed.pages[0].images[0].image.size == (40, 40)


def test_the_form_adds_refuses_and_removes():
    club = Club()
    club.player.give("found-gang", name="Rust Dogs", faction="swat")
    client, url = club.client("player"), club.url("gang_photos", 1)

    def send(data, name="Rust Dogs"):
        return client.post(url, {"_action": "add", "name": name, "file": SimpleUploadedFile("a.png", data)})

    assert "not a JPEG" in send(b"Name,Cost").text
    assert send(picture(), name="An earlier gang").status_code == 409
    assert not Photo.objects.exists()
    assert send(picture()).url == club.url("any_gang", 1)

    digest = Photo.objects.get().digest
    served = client.get(club.url("photo", digest, "preview"))
    assert (served["Content-Type"], served["Cache-Control"].split(",")[0]) == ("image/jpeg", "private")
    removals = [club.post("organizer", url, _action="remove", photo=digest) for _ in range(2)]
    assert [each.status_code for each in removals] == [200, 409]
    assert digest not in removals[0].text
    assert client.get(club.url("photo", digest, "preview")).status_code == 404
